/** Puts each update on its character exactly once: one at a time for each, and all in parallel. */

import { fingerprint } from "./ids.js";

/** @import { Applied, Change, Failed, Reply, Sheet, Stale, Token, Update } from "./messages.js" */

/**
 * Says that an update is on a character. A tabletop stores it as it is given.
 * @typedef {object} Marker
 * @property {string} id
 * @property {number} revision
 * @property {boolean} [undo]
 * @property {Sheet} [conditions] Those that are still to be set.
 */

/**
 * @typedef {object} Character
 * @property {string} key The same for all tokens that share this sheet.
 * @property {() => Sheet} sheet
 * @property {() => Marker[]} markers
 * @property {(pools: Sheet, markers: Marker[]) => Promise<void> | void} write
 *   Stores both in one write, or neither and throws.
 * @property {(conditions: Sheet) => Promise<void> | void} setConditions
 *   Sets absolute values. It may be called twice with the same ones.
 */

/**
 * All that Hardfall needs of a tabletop. Whatever throws closes that update, with the message.
 * @typedef {object} Tabletop
 * @property {(token: Token) => Character | null | undefined} find Nothing if the token is gone.
 * @property {(update: Update) => void} [check] Last word before a write: throw to veto it.
 * @property {(update: Update) => Promise<void> | void} [announce]
 *   Shows an update that has landed. A reload or a takeover may show the same one again.
 */

/**
 * @typedef {object} Server
 * @property {() => Promise<boolean>} confirm Whether the connection is still up.
 * @property {(message: Stale) => Promise<Reply | undefined>} rerule
 * @property {(message: Applied | Failed, update: Update) => void} acknowledge
 */

const POOLS = ["temp", "stamina", "wounds"];
const MARKERS_KEPT = 20;
const ANNOUNCEMENTS_KEPT = 5000;
const MAX_RERULINGS = 25;
const MAX_REASON = 400;

export class Applier {
  #tabletop;
  #server;
  /** @type {Map<string, Promise<void>>} The end of each character's queue. */
  #queues = new Map();
  /** @type {Map<string, Update>} The latest update of each report that waits in a queue. */
  #waiting = new Map();
  /** @type {Set<string>} An update comes again whenever its acknowledgement is lost. */
  #announced = new Set();

  /**
   * @param {Tabletop} tabletop
   * @param {Server} server
   */
  constructor(tabletop, server) {
    this.#tabletop = tabletop;
    this.#server = server;
  }

  /** @param {Update} update */
  receive(update) {
    if (this.#waiting.get(update.id)?.revision === update.revision) return;
    this.#waiting.set(update.id, update);
    try {
      const { key } = this.#find(update);
      const end = (this.#queues.get(key) ?? Promise.resolve()).then(async () => {
        await this.#run(update);
        if (this.#queues.get(key) === end) this.#queues.delete(key);
      });
      this.#queues.set(key, end);
    } catch (error) {
      this.#fail(update, error);
    }
  }

  /**
   * Forgets what waits for one report or for all: it is no longer ours to apply.
   * @param {string} [id]
   */
  forget(id) {
    if (id === undefined) this.#waiting.clear();
    else this.#waiting.delete(id);
  }

  /** @param {Update} update */
  async #run(update) {
    const isOurs = () => this.#isOurs(update);
    try {
      for (let reruled = 0; reruled < MAX_RERULINGS; reruled++) {
        const stale = await this.#apply(update);
        if (!stale || !isOurs()) return;
        // The character's later updates wait, or each would go stale once for every earlier one.
        const answer = await this.#server.rerule(stale);
        if (answer?.type !== "update" || !isOurs()) return;
        this.#waiting.set(update.id, (update = answer));
      }
      throw new Error("The sheet kept changing.");
    } catch (error) {
      if (isOurs()) this.#fail(update, error);
    } finally {
      if (isOurs()) this.#waiting.delete(update.id);
    }
  }

  /**
   * @param {Update} update
   * @returns {Promise<Stale | undefined>} What to send if the sheet has moved on.
   */
  async #apply(update) {
    const { id, undo, ruling } = update;
    if (!(await this.#confirm(update))) return;
    const character = this.#find(update);
    let reason;
    if (character.markers().some((marker) => marker.conditions)) {
      reason = await finish(character);
      if (!(await this.#confirm(update))) return;
    }
    // Any revision counts: a tabletop that was replaced may have written an earlier one.
    let marker = character.markers().find((old) => old.id === id && !old.undo === !undo);
    if (!marker) {
      const sheet = character.sheet();
      if (hasMovedOn(sheet, update)) {
        return { type: "stale", id, revision: update.revision, sheet, basis: fingerprint(sheet) };
      }
      this.#tabletop.check?.(update);
      const { pools, conditions } = split(ruling.changes);
      marker = { id, revision: update.revision, ...(undo && { undo }) };
      const kept = character.markers().filter((old, index, all) => {
        return index > all.length - MARKERS_KEPT || this.#waiting.has(old.id);
      });
      await character.write(pools, [...kept, conditions ? { ...marker, conditions } : marker]);
      reason = conditions && (await finish(character));
    }
    const { revision } = marker;
    try {
      if (revision === update.revision) await this.#announce(update);
    } catch (error) {
      reason ??= explain(error);
    }
    this.#server.acknowledge({ type: "applied", id, revision, marked: true, reason }, update);
  }

  /** @param {Update} update */
  #isOurs(update) {
    return this.#waiting.get(update.id) === update;
  }

  /**
   * The round trip proves that nobody has taken over, and that our last `applied` is on disk.
   * @param {Update} update
   */
  async #confirm(update) {
    return this.#isOurs(update) && (await this.#server.confirm()) && this.#isOurs(update);
  }

  /** @param {Update} update */
  async #announce(update) {
    const name = `${update.revision} ${update.id}`;
    if (this.#announced.has(name)) return;
    this.#announced.add(name);
    const [oldest] = this.#announced;
    if (this.#announced.size > ANNOUNCEMENTS_KEPT) this.#announced.delete(oldest);
    await this.#tabletop.announce?.(update);
  }

  /** @param {Update} update */
  #find({ token }) {
    const character = this.#tabletop.find(token);
    if (!character) throw new Error("The token no longer exists.");
    return character;
  }

  /**
   * @param {Update} update
   * @param {unknown} error
   */
  #fail(update, error) {
    const { id, revision } = update;
    this.#waiting.delete(id);
    this.#server.acknowledge({ type: "failed", id, revision, reason: explain(error) }, update);
  }
}

/**
 * Sets the conditions that markers still owe, and notes that it did, so that a repeated update
 * cannot knock down someone who has stood up since.
 * @param {Character} character
 * @returns {Promise<string | undefined>} What went wrong. The pools have landed all the same.
 */
async function finish(character) {
  let problem;
  const note = (/** @type {unknown} */ error) => (problem = explain(error));
  try {
    const owed = character.markers().map((marker) => marker.conditions);
    await character.setConditions(Object.assign({}, ...owed));
  } catch (error) {
    note(error);
  }
  try {
    const markers = character.markers().map((marker) => ({ ...marker }));
    for (const marker of markers) delete marker.conditions;
    await character.write({}, markers);
  } catch (error) {
    note(error);
  }
  return problem;
}

/**
 * An undo carries the basis of the sheet before the ruling, which healing can bring back, so the
 * values that the changes start from are compared too.
 * @param {Sheet} sheet
 * @param {Update} update
 */
function hasMovedOn(sheet, { basis, ruling }) {
  const differs = (/** @type {Change} */ { field, from }) => {
    const value = sheet[/** @type {keyof Sheet} */ (field)];
    return value !== undefined && value !== from;
  };
  return basis !== fingerprint(sheet) || ruling.changes.some(differs);
}

/**
 * @param {Change[]} changes
 * @returns {{ pools: Sheet, conditions?: Sheet }}
 */
function split(changes) {
  const values = changes.map(({ field, to }) => /** @type {const} */ ([field, to]));
  const pools = values.filter(([field]) => POOLS.includes(field));
  const rest = values.filter(([field]) => !POOLS.includes(field));
  return {
    pools: Object.fromEntries(pools),
    conditions: rest.length ? Object.fromEntries(rest) : undefined,
  };
}

/** @param {unknown} error */
function explain(error) {
  return String(error instanceof Error ? error.message : error)
    .slice(0, MAX_REASON)
    .toWellFormed();
}
