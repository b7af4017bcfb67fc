/** A connection to one table, with what the views know of it. */

import { Client } from "../lib/client.js";
import { DEMO_PREFIX, SERVER } from "./access.js";
import { notify } from "./dom.js";
import { Feed } from "./rulings/feed.js";

/** @import * as M from "../lib/messages.js" */
/** @import { Tabletop } from "../lib/applier.js" */

export class Session {
  /** @type {M.Presence[]} */
  peers = [];

  /**
   * @param {string} key
   * @param {string} table
   * @param {Tabletop} [tabletop]
   */
  constructor(key, table, tabletop) {
    this.table = table;
    this.client = newClient(key, table, tabletop);
    this.feed = new Feed(this.client);
    this.client.on("peers", ({ peers }) => (this.peers = peers));
    this.client.on("error", ({ message }) => notify(message));
    this.client.connect();
  }
}

/**
 * Tries a key, and asks what it opens. Connecting creates no table.
 * @param {string} key
 * @param {string} [table] Needed for a key that opens one table alone.
 * @returns {Promise<string[]>} Those with a journal, or else the only one that it opens.
 */
export async function tablesOpenedBy(key, table) {
  const client = newClient(key, table ?? DEMO_PREFIX);
  try {
    /** @type {Client["status"]} */
    const { state, cause, detail } = await new Promise((resolve) => {
      client.on("status", resolve);
      client.connect();
    });
    if (cause === "bad_key") {
      throw new Error(
        table
          ? `That key does not open the table “${table}” on this server.`
          : "This server does not know that key. If it is for one table, name the table too.",
      );
    }
    if (state !== "online") throw new Error(detail ?? "The server does not answer. Is it running?");
    return await client.tables();
  } finally {
    client.close();
  }
}

/**
 * @param {string} key
 * @param {string} table
 * @param {Tabletop} [tabletop]
 */
function newClient(key, table, tabletop) {
  const name = tabletop ? "Console demo" : "Web console";
  // The outbox in localStorage may be that of a Foundry on this host, under another path.
  return new Client({ url: SERVER, key, table, tabletop, name, storage: sessionStorage });
}
