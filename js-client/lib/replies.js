/** Pairs the server's replies with the callers that wait for them. */

/** @import * as M from "./messages.js" */

export class HardfallError extends Error {
  name = "HardfallError";

  /**
   * @param {M.Error["code"] | "offline"} code
   * @param {string} message
   */
  constructor(code, message) {
    super(message);
    this.code = code;
  }

  static offline() {
    return new HardfallError("offline", "Not connected to the Hardfall server.");
  }
}

/**
 * @typedef {object} Caller
 * @property {(reply: any) => void} resolve
 * @property {(error: Error) => void} reject
 * @property {boolean} lasting Whether it goes on waiting when the link is cut.
 */

export class Replies {
  /** @type {Map<string, Caller[]>} */
  #callers = new Map();

  /**
   * @param {string} id
   * @returns {Promise<any>} The next reply with this id.
   */
  expect(id, { lasting = false } = {}) {
    return new Promise((resolve, reject) => {
      this.#callers.set(id, [...(this.#callers.get(id) ?? []), { resolve, reject, lasting }]);
    });
  }

  /**
   * @param {string} id
   * @param {M.Reply} reply
   * @returns {boolean} Whether anyone was waiting.
   */
  settle(id, reply) {
    const callers = this.#callers.get(id);
    if (!callers) return false;
    this.#callers.delete(id);
    for (const { resolve, reject } of callers) {
      if (reply.type === "error") reject(new HardfallError(reply.code, reply.message));
      else resolve(reply);
    }
    return true;
  }

  /** The link is down: only stored reports will be asked again. */
  cut() {
    for (const [id, callers] of this.#callers) {
      const lasting = callers.filter((caller) => caller.lasting);
      if (lasting.length) this.#callers.set(id, lasting);
      else this.#callers.delete(id);
      for (const caller of callers) if (!caller.lasting) caller.reject(HardfallError.offline());
    }
  }
}
