/** Reports that the server has not answered yet, kept in storage so that they outlive a reload. */

/** @import { Report } from "./messages.js" */
/** @typedef {Pick<Storage, "length" | "key" | "getItem" | "setItem" | "removeItem">} Store */
/** @typedef {{ at: number, report: Report }} Kept */

export class Outbox {
  #store;
  #prefix;
  #latest = 0;

  /**
   * Each report has a key of its own, so that two tabs never write over each other's.
   * @param {Store} store
   * @param {string} table Not the address: reports still arrive after the server has moved.
   */
  constructor(store, table) {
    this.#store = store;
    this.#prefix = `hardfall.outbox.1/${encodeURIComponent(table)}/`;
  }

  /**
   * Throws if the storage is full.
   * @param {Report} report
   * @returns {Kept}
   */
  add(report) {
    // Distinct times keep a burst of reports in order.
    this.#latest = Math.max(Date.now(), this.#latest + 0.01);
    const kept = { at: this.#latest, report };
    this.#store.setItem(this.#prefix + report.id, JSON.stringify(kept));
    return kept;
  }

  /** @param {string} id */
  remove(id) {
    this.#store.removeItem(this.#prefix + id);
  }

  /** @returns {Kept[]} Oldest first. */
  all() {
    return Array.from({ length: this.#store.length }, (_, index) => this.#store.key(index) ?? "")
      .filter((key) => key.startsWith(this.#prefix))
      .flatMap((key) => JSON.parse(this.#store.getItem(key) ?? "[]"))
      .sort((a, b) => a.at - b.at);
  }
}
