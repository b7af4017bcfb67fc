/** Reports that the server has not answered yet: stored, so as to outlive a reload, and resent. */

import { HardfallError } from "./replies.js";

/** @import { Report } from "./messages.js" */
/** @typedef {Pick<Storage, "length" | "key" | "getItem" | "setItem" | "removeItem">} Store */
/** @typedef {{ at: number, report: Report }} Kept */

/** The server hangs up on a frame much larger, so that report would be sent again for ever. */
const MAX_BYTES = 65_000;
/** Reports in flight: a long queue neither floods the server nor delays this client's pings. */
const WINDOW = 200;
const RETRY_MS = 500;
/** A report that waited longer is from another game, so the GM is asked about it. */
const OVERDUE_MS = 3_600_000;

export class Outbox {
  #store;
  #prefix;
  #send;
  #latest = 0;
  /** @type {Map<string, Kept>} */
  #queued = new Map();
  /** @type {Map<string, Kept>} */
  #inFlight = new Map();
  /** @type {ReturnType<typeof setTimeout> | undefined} */
  #pause;

  /**
   * Each report has a key of its own, so that two tabs never write over each other's.
   * @param {Store} store
   * @param {string} table Not the address: reports still arrive after the server has moved.
   * @param {(report: Report) => boolean} send False if the link is down.
   */
  constructor(store, table, send) {
    this.#store = store;
    this.#prefix = `hardfall.outbox.1/${encodeURIComponent(table)}/`;
    this.#send = send;
  }

  get size() {
    return this.#queued.size + this.#inFlight.size;
  }

  tokens() {
    return this.#held().map(({ report }) => report.token);
  }

  /**
   * Throws if the report is too large, or the storage is full.
   * @param {Report} report
   */
  add(report) {
    if (this.#inFlight.has(report.id) || this.#queued.has(report.id)) return;
    // Distinct times keep a burst of reports in order.
    this.#latest = Math.max(Date.now(), this.#latest + 0.01);
    const text = JSON.stringify({ at: this.#latest, report });
    if (new TextEncoder().encode(text).length > MAX_BYTES) {
      throw new HardfallError("bad_message", "The report is too large.");
    }
    this.#store.setItem(this.#prefix + report.id, text);
    this.#queued.set(report.id, JSON.parse(text));
    this.#flush();
  }

  /** @param {string} id */
  answered(id) {
    if (!this.#inFlight.delete(id) && !this.#queued.delete(id)) return;
    this.#store.removeItem(this.#prefix + id);
    this.#flush();
  }

  /**
   * @param {string} id
   * @returns {boolean} Whether that is a report of ours.
   */
  retryLater(id) {
    if (!this.#inFlight.has(id) && !this.#queued.has(id)) return false;
    this.#pause ??= setTimeout(() => this.resend(), RETRY_MS);
    return true;
  }

  /** Sends everything again, oldest first, with whatever other tabs have left in storage. */
  resend() {
    clearTimeout(this.#pause);
    this.#pause = undefined;
    const waiting = [...this.#stored(), ...this.#held()].sort((a, b) => a.at - b.at);
    this.#queued = new Map(waiting.map((kept) => [kept.report.id, kept]));
    this.#inFlight.clear();
    this.#flush();
  }

  #flush() {
    for (const [id, kept] of this.#queued) {
      if (this.#pause || this.#inFlight.size >= WINDOW) return;
      const overdue = Date.now() - kept.at > OVERDUE_MS;
      if (!this.#send(overdue ? { ...kept.report, inferred: true } : kept.report)) return;
      this.#queued.delete(id);
      this.#inFlight.set(id, kept);
    }
  }

  #held() {
    return [...this.#inFlight.values(), ...this.#queued.values()];
  }

  /** @returns {Kept[]} */
  #stored() {
    return Array.from({ length: this.#store.length }, (_, index) => this.#store.key(index) ?? "")
      .filter((key) => key.startsWith(this.#prefix))
      .flatMap((key) => JSON.parse(this.#store.getItem(key) ?? "[]"));
  }
}
