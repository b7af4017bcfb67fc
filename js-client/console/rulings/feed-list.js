/** The feed as a list of cards, newest first, each with its Undo. */

import { arrange } from "../../lib/display.js";
import { finalButton, h, section } from "../dom.js";
import { FEED_LENGTH, keyOf } from "./feed.js";
import { dice, effects, headline, sentence, steps, tone, tumble } from "./ruling.js";
import { label, when } from "../words.js";

/** @import { Client } from "../../lib/client.js" */
/** @import { Item } from "./feed.js" */
/** @import { Session } from "../session.js" */

/**
 * @param {Session} session
 * @param {string} invitation What to say while there is no ruling.
 */
export function feedList({ client, feed }, invitation) {
  const list = h("div", "cards");
  const empty = h("p", "empty", invitation);
  const more = h(
    "p",
    "muted",
    "Older rulings are in ",
    h("a", { href: "#history" }, "History"),
    ".",
  );
  const spoken = h("p", { className: "unseen", role: "status" });
  /** @type {Map<string, ReturnType<typeof card>>} */
  let cards = new Map();
  let drawn = false;

  function draw() {
    const { items } = feed;
    const before = cards;
    cards = new Map();
    for (const [index, item] of items.entries()) {
      const key = `${item.revision}/${keyOf(item)}`;
      const shown = before.get(key) ?? card(client, item);
      cards.set(key, shown);
      shown.update(item, index === 0);
      if (index === 0 && drawn && !before.has(key)) {
        tumble(shown.node);
        spoken.textContent = `${sentence(item)}: ${label(tone(item))}`;
      }
    }
    arrange(
      list,
      [...cards.values()].map(({ node }) => node),
    );
    empty.hidden = !feed.loaded || items.length > 0;
    more.hidden = items.length < FEED_LENGTH;
    drawn = feed.loaded;
  }

  feed.onChange(draw);
  draw();
  return Object.assign(section("Rulings", "feed", empty, list, more, spoken), { tabIndex: -1 });
}

/**
 * @param {Client} client
 * @param {Item} first
 */
function card(client, first) {
  const { id, ruling, at } = first;
  const working = steps(ruling);
  const state = h("span", "state");
  const problem = h("p", "problem");
  const undo = finalButton(
    "Undo",
    () => {
      node.focus({ preventScroll: true }); // The button is about to go.
      return client.undo(id);
    },
    "small",
  );
  undo.ariaLabel = `Undo: ${sentence(first)}`;
  const time = h("time", { dateTime: at.toISOString() }, when(at));
  const node = h(
    "article",
    { tabIndex: -1 },
    headline(first),
    dice(ruling),
    effects(ruling),
    problem,
    h("div", "foot", working, h("div", "fate", time, state, undo)),
  );
  node.dataset.id = id;
  let wasNewest = false;

  /**
   * @param {Item} item
   * @param {boolean} isNewest
   */
  function update(item, isNewest) {
    const { status, reason } = item;
    node.className = `card ruling ${tone(item)} is-${status}`;
    state.textContent = status === "update" ? "Waiting for the tabletop" : label(status);
    state.hidden = status === "applied" && !ruling.changes.length;
    problem.textContent = reason ?? "";
    undo.hidden = status !== "applied" || !!item.undo || !ruling.changes.length;
    if (isNewest !== wasNewest) working.open = wasNewest = isNewest;
  }

  return { node, update };
}
