/** The Hardfall client: reports events, follows prompts, and applies updates through a tabletop. */

import { tableUrl } from "./address.js";
import { Applier } from "./applier.js";
import { fingerprint, randomId } from "./ids.js";
import { Link, TIMING } from "./link.js";
import { Outbox } from "./outbox.js";
import { HardfallError, Replies } from "./replies.js";

export { parseConnectionString } from "./address.js";
export { HardfallError };

/** @import * as M from "./messages.js" */
/** @import { Tabletop } from "./applier.js" */
/** @import { Status } from "./link.js" */
/** @import { Store } from "./outbox.js" */

/** @typedef {M.Prompt | M.Update | M.Ruled | M.Closed} Answer */

/**
 * Each message from the server under its `type`, and these.
 * - `closed` also tells of this client's own acknowledgements.
 * - `error` tells only of refusals that no caller is waiting for.
 * - `prompts` fires whenever the open prompts change.
 * - `traffic` has every message in either direction but pings and the `hello` with its key.
 * @typedef {{ [R in M.Reply as R["type"]]: R } & {
 *   status: Status,
 *   prompts: ReadonlyMap<string, M.Prompt>,
 *   traffic: { direction: "sent", message: M.Request }
 *     | { direction: "received", message: M.Reply },
 * }} Events
 */

const PROTOCOL = 1;
const MAX_NAME = 200;

/**
 * A name as the server takes it: no longer than its limit, and with no half of a character.
 * @param {string} name
 */
export function fitName(name) {
  return name.slice(0, MAX_NAME).toWellFormed();
}

export class Client {
  /** Whether this is the tabletop that applies updates. */
  active = false;
  /** @type {M.TableOptions | undefined} */
  options;
  /** @type {string | undefined} The server's version. */
  version;
  /** @type {Map<string, M.Prompt>} */
  prompts = new Map();

  #link;
  #outbox;
  #applier;
  #replies = new Replies();
  /** @type {Map<string, Set<(payload: any) => void>>} */
  #listeners = new Map();
  /** @type {Map<string, M.Token>} Reports that have a ruling but are not closed. */
  #open = new Map();
  /** @type {M.Request[]} Acknowledgements of writes that ended while the link was down. */
  #owed = [];
  /** @type {Promise<boolean> | undefined} */
  #confirmation;
  /** @type {Set<string>} Reports whose next update the applier is itself waiting for. */
  #reruling = new Set();
  #saidFull = false;

  /**
   * @param {object} settings
   * @param {string} settings.url The server, such as `ws://127.0.0.1:8765/`.
   * @param {string} settings.key
   * @param {string} settings.table
   * @param {Tabletop} [settings.tabletop] Without one, the client is a console.
   * @param {string} [settings.name] Who this is, for the journal.
   * @param {Store} [settings.storage]
   * @param {typeof WebSocket} [settings.Socket]
   * @param {Partial<typeof TIMING>} [settings.timing]
   */
  constructor({ url, key, table, tabletop, name, storage, Socket = WebSocket, timing }) {
    name &&= fitName(name);
    const role = tabletop ? "tabletop" : "console";
    this.#outbox = new Outbox(storage ?? localStorage, table, (report) => this.#send(report));
    this.#link = new Link({
      url: tableUrl(url, table),
      hello: { type: "hello", protocol: PROTOCOL, key, role, name, instance: randomId() },
      onMessage: (message) => this.#receive(message),
      onStatus: (status) => this.#changed(status),
      Socket,
      timing: { ...TIMING, ...timing },
    });
    this.#applier =
      tabletop &&
      new Applier(tabletop, {
        confirm: () => this.#confirm(),
        rerule: (stale) => this.#rerule(stale),
        acknowledge: (message, update) => this.#acknowledge(message, update),
      });
  }

  /** Connects, and reconnects until `close` or a refused key. */
  connect() {
    this.#outbox.resend();
    this.#link.start();
    return this;
  }

  close() {
    this.#link.stop();
  }

  get status() {
    return this.#link.status;
  }

  /** How many reports wait for an answer. */
  get unanswered() {
    return this.#outbox.size;
  }

  /**
   * Whether any report of this token is unanswered, waits for the GM, or is not yet applied.
   * @param {string} tokenId
   */
  isOpen(tokenId) {
    const tokens = [...this.#open.values(), ...this.#outbox.tokens()];
    return tokens.some(({ id }) => id === tokenId);
  }

  /**
   * @template {keyof Events} K
   * @param {K} name
   * @param {(payload: Events[K]) => void} listener
   * @returns {() => void} Stops listening.
   */
  on(name, listener) {
    const listeners = this.#listeners.get(name) ?? new Set();
    this.#listeners.set(name, listeners.add(listener));
    return () => void listeners.delete(listener);
  }

  /**
   * Stores a report, and sends it until it is answered, across reconnections and reloads.
   * @param {Omit<M.Report, "type" | "id" | "basis"> & { id?: string }} fields
   * @returns {Promise<Answer>} Pending while offline. A `HardfallError` if it is refused, or if the
   *   client has stopped: then it stays stored for the next one.
   */
  async report(fields) {
    const { id = randomId(), sheet } = fields;
    this.#outbox.add({ ...fields, type: "report", id, basis: fingerprint(sheet) });
    if (this.status.state === "stopped") throw HardfallError.kept();
    return this.#replies.expect(id, { lasting: true });
  }

  /**
   * @param {Pick<M.Prompt, "id" | "revision">} prompt The one that the GM saw.
   * @param {M.Decide["decision"]} decision
   * @param {Pick<M.Decide, "event" | "sheet" | "circumstances" | "rolls">} [amendments]
   * @returns {Promise<Answer>}
   */
  decide({ id, revision }, decision, amendments) {
    return this.#act({ ...amendments, type: "decide", id, revision, decision });
  }

  /**
   * Grants a round for a rescue, and approves that unless the creature would land even so.
   * @param {Pick<M.Prompt, "id" | "revision">} prompt
   * @returns {Promise<Answer>}
   */
  async hold(prompt) {
    const held = await this.decide(prompt, "amend", { event: { delayed: true } });
    const isAloft = held.type === "prompt" && held.ruling.outcome === "airborne";
    return isAloft ? this.decide(held, "approve") : held;
  }

  /**
   * @param {string} id
   * @returns {Promise<Answer>}
   */
  undo(id) {
    return this.#act({ type: "undo", id });
  }

  /**
   * @param {M.TableOptions} options Those to change.
   * @returns {Promise<M.TableOptions | undefined>} All of them.
   */
  async configure(options) {
    await this.#act({ type: "configure", id: randomId(), options });
    return this.options;
  }

  /**
   * @param {Omit<M.AskOdds, "type" | "id">} question
   * @returns {Promise<M.OddsGiven>}
   */
  odds(question) {
    return this.#ask({ ...question, type: "odds", id: randomId() });
  }

  /**
   * @param {Omit<M.History, "type" | "id">} [range]
   * @returns {Promise<M.Page>}
   */
  history(range) {
    return this.#ask({ ...range, type: "history", id: randomId() });
  }

  /**
   * @param {string} [token] The id or name of the only token to keep.
   * @returns {Promise<Blob>} What `hardfall export` writes.
   */
  async export(token) {
    const texts = [];
    for (let after = /** @type {number | null} */ (0); after !== null;) {
      /** @type {M.Exported} */
      const piece = await this.#ask({ type: "export", id: randomId(), after, token });
      texts.push(piece.text);
      after = piece.after;
    }
    return new Blob(texts, { type: "application/jsonl" });
  }

  /** @returns {Promise<string[]>} The tables that this key opens. */
  async tables() {
    return (await this.#ask({ type: "list_tables", id: randomId() })).names;
  }

  /**
   * @param {M.Request & { id: string }} message
   * @returns {Promise<any>} A `HardfallError` if it is refused, or the link is or goes down.
   */
  async #ask(message) {
    if (!this.#send(message)) throw HardfallError.offline();
    return this.#replies.expect(message.id);
  }

  /**
   * For a message whose answer goes to everyone. The first to come may be that of another GM's,
   * so only a pong shows that ours was not refused.
   * @param {M.Request & { id: string }} message
   * @returns {Promise<any>}
   */
  async #act(message) {
    const stop = this.#replies.collect(message.id);
    let replies;
    try {
      this.#send(message);
      await this.#ask({ type: "ping", id: randomId() });
    } finally {
      replies = stop();
    }
    const refusal = replies.find((reply) => reply.type === "error");
    if (refusal) throw new HardfallError(refusal.code, refusal.message);
    return replies.at(-1);
  }

  /** @param {M.Request} message */
  #send(message) {
    const sent = this.#link.send(message);
    if (sent && message.type !== "ping") this.#emit("traffic", { direction: "sent", message });
    return sent;
  }

  /** @param {M.Reply} message */
  #receive(message) {
    if (message.type !== "pong") this.#emit("traffic", { direction: "received", message });
    if (message.type === "error" && this.#willRetry(message)) return;
    const id = "id" in message ? message.id : undefined;
    // `unknown_id` answers an undo or a decision. The report itself may still be on its way.
    if (id && !("code" in message && message.code === "unknown_id")) this.#outbox.answered(id);
    this.#saidFull &&= this.#outbox.size > 0;
    switch (message.type) {
      case "welcome":
        this.#welcomed(message);
        break;
      case "activated":
        this.active = true;
        break;
      case "configured":
        this.options = message.options;
        break;
      case "prompt":
      case "update":
      case "ruled":
      case "closed":
        this.#track(message);
    }
    const awaited = id && this.#replies.settle(id, message);
    if (message.type !== "error" || !awaited) this.#emit(message.type, message);
  }

  /** @param {M.Welcome} welcome */
  #welcomed({ active, options, version }) {
    Object.assign(this, { active, options, version });
    this.#open.clear();
    for (const message of this.#owed.splice(0)) this.#send(message);
    if (this.#listeners.get("peers")?.size) this.#send({ type: "who" });
    this.#outbox.resend();
  }

  /** @param {Status} status */
  #changed(status) {
    if (status.state !== "online") {
      this.active = false;
      this.#applier?.forget();
      this.#replies.cut({ forGood: status.state === "stopped" });
      // Nobody can decide them now, and the server sends them again.
      this.prompts.clear();
      this.#emit("prompts", this.prompts);
    }
    this.#emit("status", status);
  }

  /** @param {Answer} message */
  #track(message) {
    const { id } = message;
    if (message.type === "closed") this.#open.delete(id);
    else this.#open.set(id, message.token);
    // Only the first reply goes to the applier's `rerule`, though more may come in the same tick.
    const isAwaited = this.#reruling.delete(id);
    if (message.type !== "update") this.#applier?.forget(id);
    else if (!isAwaited) this.#applier?.receive(message);
    if (message.type === "prompt") this.prompts.set(id, message);
    else if (!this.prompts.delete(id)) return;
    this.#emit("prompts", this.prompts);
  }

  /** @param {M.Stale} stale */
  async #rerule(stale) {
    this.#reruling.add(stale.id);
    try {
      return await this.#ask(stale);
    } catch (error) {
      if (error instanceof HardfallError && error.code === "offline") return undefined;
      throw error;
    } finally {
      this.#reruling.delete(stale.id);
    }
  }

  /** One ping serves all the updates that are ready at the same moment. */
  #confirm() {
    return (this.#confirmation ??= Promise.resolve().then(async () => {
      this.#confirmation = undefined;
      const pong = this.#ask({ type: "ping", id: randomId() });
      return pong.then(
        () => true,
        () => false,
      );
    }));
  }

  /**
   * @param {M.Applied | M.Failed} message
   * @param {M.Update} update
   */
  #acknowledge(message, { id, token, undo }) {
    const sent = this.#send(message);
    if (message.type === "failed") return;
    if (!sent) this.#owed.push(message);
    this.#open.delete(id);
    const status = undo ? "undone" : "applied";
    this.#emit("closed", { type: "closed", id, token, status, reason: message.reason });
  }

  /**
   * A full table or a fast one is no fault of the report. Only the GM can empty a full one.
   * @param {M.Error} error
   */
  #willRetry(error) {
    const { id, code } = error;
    if (code !== "rate_limited" && code !== "too_many_open") return false;
    if (!id || !this.#outbox.retryLater(id)) return false;
    if (code === "too_many_open" && !this.#saidFull) this.#emit("error", error);
    this.#saidFull ||= code === "too_many_open";
    return true;
  }

  /**
   * @param {keyof Events} name
   * @param {unknown} payload
   */
  #emit(name, payload) {
    for (const listener of this.#listeners.get(name) ?? []) {
      try {
        listener(payload);
      } catch (error) {
        console.error(error); // One listener's bug must not cost the table an update.
      }
    }
  }
}
