/** A place in a table's journal: one page of it, and the chosen entry on that page. */

import { reportId, tokenOf } from "./entry.js";

/** @import * as M from "../../lib/messages.js" */
/** @import { Client } from "../../lib/client.js" */

const PAGE_LENGTH = 20;
const LOOK_BACK = 200;

export class Journal {
  /** @type {M.Entry[]} Oldest first. */
  entries = [];
  index = 0;
  older = false;
  newer = false;
  /** The id or name of the only token to keep. */
  token = "";
  #client;
  /** @type {Promise<unknown>} */
  #moves = Promise.resolve();

  /** @param {Client} client */
  constructor(client) {
    this.#client = client;
  }

  /** @returns {M.Entry | undefined} */
  get entry() {
    return this.entries[this.index];
  }

  get isAtEnd() {
    return !this.newer && this.index >= this.entries.length - 1;
  }

  oldest() {
    return this.#queue(() => this.#load({ after: 0 }, "first"));
  }

  latest() {
    return this.#queue(() => this.#load({}, "last"));
  }

  /** @param {-1 | 1} direction */
  turn(direction) {
    return this.#queue(() => this.#turn(direction));
  }

  /** @param {-1 | 1} direction */
  step(direction) {
    return this.#queue(async () => {
      if (this.entries[this.index + direction]) this.index += direction;
      else await this.#turn(direction);
    });
  }

  /** Moves on to any new entries. One who is reading further back only learns of them. */
  follow() {
    return this.#queue(async () => {
      if (this.isAtEnd) return this.#load({}, "last");
      const range = { after: this.entries.at(-1)?.seq, token: this.token || undefined, limit: 1 };
      this.newer ||= (await this.#client.history(range)).entries.length > 0;
    });
  }

  /**
   * An entry that only closes a report does not repeat it, so it is looked for on this page.
   * @param {M.Entry} entry
   */
  reportOf(entry, entries = this.entries) {
    const id = reportId(entry);
    const upTo = entries.slice(0, entries.indexOf(entry) + 1 || undefined);
    return upTo.findLast((other) => id && other.case?.id === id)?.case;
  }

  /**
   * Like `reportOf`, but also looks on earlier pages.
   * @param {M.Entry} entry
   */
  async findReportOf(entry) {
    const token = tokenOf(entry)?.id;
    let report = this.reportOf(entry);
    for (let before = entry.seq, older = !!token; older && !report;) {
      const page = await this.#client.history({ before, token, limit: LOOK_BACK });
      report = this.reportOf(entry, page.entries);
      [before, older] = [page.entries[0]?.seq, page.older];
    }
    return report ?? undefined;
  }

  /**
   * Each move starts where the last one ended, however fast the keys are pressed.
   * @param {() => Promise<void>} move
   */
  #queue(move) {
    return (this.#moves = this.#moves.then(move, move));
  }

  /** @param {-1 | 1} direction */
  async #turn(direction) {
    if (direction < 0 && this.older) await this.#load({ before: this.entries[0].seq }, "last");
    if (direction > 0 && this.newer) await this.#load({ after: this.entries.at(-1)?.seq }, "first");
  }

  /**
   * @param {Pick<M.History, "before" | "after">} range
   * @param {"first" | "last"} chosen
   */
  async #load(range, chosen) {
    const token = this.token || undefined;
    const page = await this.#client.history({ ...range, token, limit: PAGE_LENGTH });
    ({ entries: this.entries, older: this.older, newer: this.newer } = page);
    this.index = chosen === "first" ? 0 : page.entries.length - 1;
  }
}
