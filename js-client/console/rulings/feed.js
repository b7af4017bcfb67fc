/** The latest rulings of a table: read from its journal on each connection, then followed live. */

import { batched } from "../../lib/display.js";
import { attempt } from "../dom.js";

/** @import * as M from "../../lib/messages.js" */
/** @import { Answer, Client } from "../../lib/client.js" */

/**
 * A ruling, or the undoing of one.
 * @typedef {object} Item
 * @property {string} id
 * @property {number} revision
 * @property {M.Token} token
 * @property {M.Event} event
 * @property {M.Ruling} ruling
 * @property {boolean} [undo]
 * @property {M.Case["status"]} status
 * @property {string | null} [reason] What the tabletop could not do.
 * @property {Date} at
 */

export const FEED_LENGTH = 50;
const JOURNAL_ENTRIES = 200;
const REDRAW_MS = 40;

export class Feed {
  /** Whether the journal has been read. */
  loaded = false;
  /** @type {Map<string, Item>} Oldest first. */
  #items = new Map();
  /** @type {Map<string, Item>} Those that the GM has yet to decide. */
  #asked = new Map();
  /** @type {Answer[] | undefined} What has arrived since the journal was asked for. */
  #backlog;
  /** @type {(() => void)[]} */
  #listeners = [];
  #changed = batched(() => this.#listeners.forEach((listener) => listener()), REDRAW_MS);

  /** @param {Client} client */
  constructor(client) {
    for (const type of /** @type {const} */ (["prompt", "update", "ruled", "closed"])) {
      client.on(type, (message) => {
        if (this.#backlog) this.#backlog.push(message);
        else this.#follow(message);
      });
    }
    client.on("welcome", () => attempt(() => this.#load(client)));
  }

  /** Newest first. */
  get items() {
    return [...this.#items.values()].reverse();
  }

  /** @param {() => void} listener Called once for a whole burst of changes. */
  onChange(listener) {
    this.#listeners.push(listener);
  }

  /** @param {Client} client */
  async #load(client) {
    /** @type {Answer[]} */
    const backlog = (this.#backlog = []);
    try {
      const { entries } = await client.history({ limit: JOURNAL_ENTRIES });
      this.#items.clear();
      this.#asked.clear();
      for (const entry of entries) this.#read(entry);
    } finally {
      this.#backlog = undefined;
      this.loaded = true;
      for (const message of backlog) this.#follow(message);
      this.#changed();
    }
  }

  /** @param {M.Entry} entry */
  #read({ at, case: report, ending, message }) {
    if (report) this.#put(itemOf(report, new Date(at)));
    const status = report?.status ?? ending;
    const id = "id" in message && message.id;
    if (!id || !status || status === "prompt" || status === "update") return;
    this.#close(id, status, "reason" in message ? message.reason : null);
  }

  /** @param {Answer} message */
  #follow(message) {
    if (message.type === "closed") this.#close(message.id, message.status, message.reason);
    else {
      const status = message.type === "prompt" ? "prompt" : "update";
      this.#put({ ...message, status, at: new Date() });
    }
    this.#changed();
  }

  /** @param {Item} item */
  #put(item) {
    const key = keyOf(item);
    if (item.status === "prompt") {
      this.#items.delete(key);
      this.#asked.set(item.id, item);
      return;
    }
    this.#asked.delete(item.id);
    const known = this.#items.get(key);
    this.#items.set(key, known ? { ...item, at: known.at } : item);
    const [oldest] = this.#items.keys();
    if (this.#items.size > FEED_LENGTH) this.#items.delete(oldest);
  }

  /**
   * @param {string} id
   * @param {M.Closed["status"]} status
   * @param {string | null} [reason]
   */
  #close(id, status, reason) {
    const asked = this.#asked.get(id);
    const ruling = this.#items.get(keyOf({ id }));
    const undoing = this.#items.get(keyOf({ id, undo: true }));
    this.#asked.delete(id);
    if (asked && status === "rejected" && !asked.undo) this.#put({ ...asked, status });
    if (ruling) this.#put({ ...ruling, status, reason });
    if (undoing && status === "undone") this.#put({ ...undoing, status: "applied", reason });
    else this.#items.delete(keyOf({ id, undo: true }));
  }
}

/** @param {{ id: string, undo?: boolean }} item */
export function keyOf({ id, undo }) {
  return `${undo ? "undo" : "ruling"}/${id}`;
}

/**
 * @param {M.Case} report
 * @param {Date} at
 * @returns {Item}
 */
export function itemOf(report, at) {
  return { ...report, ruling: report.reversal ?? report.ruling, undo: !!report.reversal, at };
}
