/** Table: the prompts, the live feed, who is connected, and the options. */

import { fill, h, section } from "../dom.js";
import { feedList } from "../rulings/feed-list.js";
import { optionsPanel } from "./options.js";
import { promptTray } from "../rulings/prompts.js";

/** @import * as M from "../../lib/messages.js" */
/** @import { Session } from "../session.js" */

/** @param {Session} session */
export function tableView(session) {
  const { client } = session;
  const feed = feedList(session, "No rulings yet. They appear here as they are made.");
  return h(
    "div",
    "table",
    h("div", "stack", promptTray(client, feed), feed),
    h("div", "stack", peersPanel(session), optionsPanel(client)),
  );
}

/** @param {Session} session */
function peersPanel(session) {
  const { client } = session;
  const panel = h("div", "card");

  function draw() {
    const { peers } = session;
    if (client.status.state !== "online")
      return fill(panel, h("p", "muted", "Not known just now."));
    const unattended = peers.length > 0 && !peers.some(({ active }) => active);
    return fill(
      panel,
      h("ul", {}, ...peers.map(peerLine)),
      unattended && h("p", "warning", "No tabletop is connected. Rulings wait until one is."),
    );
  }

  client.on("peers", draw);
  client.on("status", draw);
  return section("Connected", "peers", draw());
}

/** @param {M.Presence} peer */
function peerLine({ name, role, active }) {
  const duty = role === "console" ? "Console" : active ? "Applies rulings" : "Standing by";
  return h("li", active ? "active" : "", h("bdi", {}, name || "Unnamed"), h("small", {}, duty));
}
