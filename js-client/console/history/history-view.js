/** History: the journal, page by page and entry by entry. */

import { batched } from "../../lib/display.js";
import { attempt, button, fill, finalButton, form, h, notify } from "../dom.js";
import { entryCard, entryLine, reportId, tokenOf } from "./entry.js";
import { Journal } from "./journal.js";

/** @import * as M from "../../lib/messages.js" */
/** @import { Session } from "../session.js" */

const FOLLOW_MS = 300;

/** @param {Session} session */
export function historyView({ client, feed, table }) {
  const journal = new Journal(client);
  const list = h("ol", { className: "card entries", ariaLabel: "Journal, oldest first" });
  const detail = h("div", "detail");
  const names = h("datalist", { id: "token-names" });
  const filter = h("input", { type: "search", placeholder: "All", maxLength: 200 });
  filter.setAttribute("list", names.id);
  /** @type {Set<string>} */
  const seen = new Set();
  /** @type {number | undefined} The `seq` of the entry that is shown in full. */
  let drawn;

  /** @param {() => unknown} move */
  const go = (move) => attempt(async () => (await move(), draw()));
  const moves = {
    oldest: button("Oldest", () => go(() => journal.oldest())),
    older: button("Older page", () => go(() => journal.turn(-1))),
    newer: button("Newer page", () => go(() => journal.turn(1))),
    latest: button("Latest", () => go(() => journal.latest())),
    back: button("← Back", () => go(() => journal.step(-1))),
    forward: button("Forward →", () => go(() => journal.step(1))),
  };

  /**
   * @param {string} name
   * @param {string} [id] Tells apart the tokens of one name.
   */
  function keepOnly(name, id) {
    filter.value = name;
    journal.token = id ?? name;
    drawn = undefined;
    return go(() => journal.latest());
  }

  async function download() {
    const href = URL.createObjectURL(await client.export(journal.token || undefined));
    const name = ["hardfall", table, journal.token && filter.value].filter(Boolean).join("-");
    h("a", { href, download: `${name}.jsonl` }).click();
    URL.revokeObjectURL(href);
  }

  function draw() {
    const { entries, entry, index, older, newer, isAtEnd } = journal;
    const hadFocus = list.contains(document.activeElement);
    fill(list, ...entries.map(row));
    list.hidden = !entry;
    const current = list.children[index]?.querySelector("button");
    if (hadFocus) current?.focus({ preventScroll: true });
    if (current) list.scrollTop = scrolledTo(list, current);
    const isAtStart = !older && index <= 0;
    const spent = { oldest: isAtStart, back: isAtStart, older: !older, newer: !newer };
    // Not `disabled`, which would drop the focus on reaching either end.
    for (const [name, is] of Object.entries({ ...spent, latest: isAtEnd, forward: isAtEnd })) {
      moves[/** @type {keyof moves} */ (name)].ariaDisabled = String(is);
    }
    for (const name of entries.flatMap((entry) => tokenOf(entry)?.name ?? [])) {
      if (!seen.has(name)) names.append(h("option", { value: name }));
      seen.add(name);
    }
    const nothing = journal.token ? `No token is called “${journal.token}”.` : "Nothing yet.";
    if (!entry) fill(detail, h("p", "empty", nothing));
    else attempt(() => drawEntry(entry));
  }

  /**
   * @param {M.Entry} entry
   * @param {number} index
   */
  function row(entry, index) {
    const chosen = index === journal.index;
    const onclick = () => go(() => (journal.index = index));
    const state = { onclick, ariaCurrent: String(chosen), tabIndex: chosen ? 0 : -1 };
    return h("li", {}, h("button", state, ...entryLine(entry, journal.reportOf(entry))));
  }

  /** @param {M.Entry} entry */
  async function drawEntry(entry) {
    const report = await journal.findReportOf(entry);
    if (entry !== journal.entry || entry.seq === drawn) return;
    drawn = entry.seq;
    const token = tokenOf(entry);
    const undoable = entry.ending === "applied" && !!report?.ruling.changes.length;
    const actions = h(
      "div",
      "actions",
      token &&
        !journal.token &&
        button("Only this token", () => keepOnly(token.name, token.id), "small"),
      undoable && finalButton("Undo", () => undo(entry), "small"),
    );
    const hadFocus = detail.contains(document.activeElement);
    fill(detail, entryCard(entry, report, actions));
    if (hadFocus) moves.back.focus({ preventScroll: true });
  }

  /** @param {M.Entry} entry */
  async function undo(entry) {
    const answer = await client.undo(reportId(entry) ?? "");
    if (answer.type === "closed") notify("That ruling has been undone already.");
    else await go(() => journal.latest());
  }

  filter.oninput = () => filter.value || keepOnly("");
  filter.onchange = () => keepOnly(filter.value.trim());
  const node = h(
    "div",
    "history",
    h(
      "div",
      "tools",
      form("filter", () => keepOnly(filter.value.trim()), h("label", {}, "Token", filter), names),
      button("Download export", download),
    ),
    h(
      "div",
      "pages",
      h("div", "actions", moves.oldest, moves.older, moves.newer, moves.latest),
      list,
    ),
    h("div", "reading", h("div", "actions", moves.back, moves.forward), detail),
  );

  /** @type {Record<string, () => unknown>} */
  const keys = { ArrowLeft: () => journal.step(-1), ArrowRight: () => journal.step(1) };
  /** @type {typeof keys} */
  const listKeys = {
    ArrowUp: keys.ArrowLeft,
    ArrowDown: keys.ArrowRight,
    PageUp: () => journal.turn(-1),
    PageDown: () => journal.turn(1),
    Home: () => journal.oldest(),
    End: () => journal.latest(),
  };

  /** @param {KeyboardEvent} event */
  function onKey(event) {
    const inList = list.contains(document.activeElement);
    const move = keys[event.key] ?? (inList && listKeys[event.key]);
    if (!move || event.target === filter || event.altKey || event.metaKey) return;
    event.preventDefault();
    go(move);
  }

  function follow() {
    if (node.isConnected && client.status.state === "online") go(() => journal.follow());
  }

  const followSoon = batched(follow, FOLLOW_MS);
  feed.onChange(followSoon);
  client.on("configured", followSoon);
  return { node, onShow: follow, onKey };
}

/**
 * The nearest position of a list that shows this row. `scrollIntoView` would move the page too.
 * @param {HTMLElement} list
 * @param {HTMLElement} row
 */
function scrolledTo({ scrollTop, clientHeight }, { offsetTop, offsetHeight }) {
  return Math.min(offsetTop, Math.max(scrollTop, offsetTop + offsetHeight - clientHeight));
}
