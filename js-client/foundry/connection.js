/** This browser's connection to the server. Only a GM's has one. */

import { Client, parseConnectionString } from "../lib/client.js";
import { currentSystem } from "./systems/index.js";
import { logTraffic } from "./traffic.js";
import { complain, t } from "./ui/dom.js";

/** @import { Tabletop } from "../lib/applier.js" */

/** @type {Client | undefined} */
export let client;

/** This world's, since the worlds on one Foundry server share their client settings. */
export function connectionString() {
  return game.settings.get("hardfall", "connections")[game.world.id] ?? "";
}

/** @param {string} text Empty to disconnect. */
export async function saveConnectionString(text) {
  if (text) parseConnectionString(text);
  const others = game.settings.get("hardfall", "connections");
  await game.settings.set("hardfall", "connections", { ...others, [game.world.id]: text });
}

/**
 * Replaces the connection with the one that the settings name, if any.
 * @param {Tabletop} tabletop
 */
export function connect(tabletop) {
  client?.close();
  client = undefined;
  if (!connectionString()) return;
  const { url, key, table = tableName() } = parseConnectionString(connectionString());
  const opened = new Client({ url, key, table, tabletop, name: game.user.name });
  opened.on("traffic", logTraffic);
  opened.on("error", complain);
  opened.on("status", ({ state }) => state === "online" && settleIn(opened, table).catch(complain));
  client = opened.connect();
}

export function tableName() {
  return game.settings.get("hardfall", "table") || game.world.id;
}

export function requireClient() {
  if (!client) throw new Error(t("Connection.unset"));
  return client;
}

/** Whether a report would be ruled with options that fit the game system. */
export function isPrepared() {
  return game.settings.get("hardfall", "prepared") !== "";
}

/**
 * Gives a new table the game system's options, and shares the gravity threshold with the players.
 * @param {Client} opened
 * @param {string} table
 */
async function settleIn(opened, table) {
  const { microgravity = 0 } = opened;
  const isKnown = game.settings.get("hardfall", "prepared") === table;
  if (!isKnown || !(await opened.history({ limit: 1 })).entries.length) {
    await opened.configure(currentSystem().options);
  }
  if (microgravity !== game.settings.get("hardfall", "microgravity")) {
    await game.settings.set("hardfall", "microgravity", microgravity);
  }
  if (!isKnown) await game.settings.set("hardfall", "prepared", table);
}

/** @returns {{ state: string, advice?: string }} With the likely cause and fix of a failure. */
export function health() {
  if (!client) return { state: "unset", advice: t("Connection.unset") };
  const { state, cause, detail } = client.status;
  if (!cause) {
    const versions = { module: game.modules.get("hardfall")?.version, server: client.version };
    const differ = state === "online" && versions.module !== versions.server;
    return { state, advice: differ ? t("Connection.versions", versions) : undefined };
  }
  const { url } = parseConnectionString(connectionString());
  const advice = [t(`Connection.${cause}`, { url, detail })];
  // A browser that keeps a page from the local network looks just like a server that is down.
  if (cause === "unreachable" && isLocal(new URL(url).hostname) && !isLocal(location.hostname)) {
    advice.push(t(location.protocol === "https:" ? "Connection.permission" : "Connection.plain"));
  }
  return { state, advice: advice.join(" ") };
}

/** @param {string} host */
function isLocal(host) {
  return /^(localhost$|\[::1]$|127\.|10\.|192\.168\.|172\.(1[6-9]|2\d|3[01])\.)|\.local$/.test(
    host,
  );
}
