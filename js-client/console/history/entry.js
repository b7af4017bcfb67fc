/** Draws one entry of the journal: what was done, the ruling, and the sheet before and after. */

import { h } from "../dom.js";
import { itemOf } from "../rulings/feed.js";
import { dice, effects, headline, steps, tone } from "../rulings/ruling.js";
import { describe, label, listValues, reason, show, when } from "../words.js";

/** @import * as M from "../../lib/messages.js" */

const DECISIONS = {
  approve: "Approved",
  reject: "Rejected",
  reroll: "Rerolled",
  amend: "Amended",
};

/**
 * What the entry's message did, in a word or three.
 * @param {M.Entry} entry
 */
function deed({ message, ending }) {
  switch (message.type) {
    case "configure":
      return "Options";
    case "report":
      return "Reported";
    case "decide":
      return DECISIONS[message.decision];
    case "applied":
      return ending === "undone" ? "Undone" : "Applied";
    case "stale":
      return "New sheet";
    case "failed":
      return "Not applied";
    case "undo":
      return "Undo asked";
  }
}

/** @param {M.Entry} entry */
export function tokenOf(entry) {
  return entry.case?.token ?? entry.token;
}

/** @param {M.Entry} entry */
export function reportId({ message }) {
  return "id" in message ? message.id : undefined;
}

/**
 * The parts of an entry's line in a list.
 * @param {M.Entry} entry
 * @param {M.Case | null | undefined} report The one that the entry is about, if that is at hand.
 */
export function entryLine(entry, report) {
  const { message, ending } = entry;
  const at = new Date(entry.at);
  const options = message.type === "configure" ? listValues(message.options) : "";
  const about = report ? describe(report.event, report.ruling) : options;
  const died = ending === "applied" && report?.ruling.changes.some(({ field }) => field === "dead");
  return [
    h(
      "span",
      `what ${message.type} ${entry.case ? `dot ${tone(itemOf(entry.case, at))}` : ""}`,
      deed(entry),
    ),
    h("span", "who", h("bdi", {}, tokenOf(entry)?.name), ` ${about}`),
    died && h("span", "chip dead", "Dead"),
    h("time", { dateTime: entry.at }, when(at)),
  ];
}

/**
 * @param {M.Entry} entry
 * @param {M.Case | undefined} report The one that the entry is about, as it then stood.
 * @param {HTMLElement} actions
 */
export function entryCard(entry, report, actions) {
  const at = new Date(entry.at);
  const item = report && itemOf(report, at);
  const origin = `${when(at)} · by ${entry.by || "an unnamed client"} · Hardfall ${entry.version}`;
  const working = item && Object.assign(steps(item.ruling), { open: true });
  return h(
    "article",
    `card entry ${item ? tone(item) : ""}`,
    h("div", "deed", h("h2", {}, deed(entry)), h("p", "muted", origin), actions),
    item && headline(item),
    ...notes(entry).map((note) => h("p", "note", note)),
    item && dice(item.ruling),
    item && effects(item.ruling),
    working,
    item && sheetTable(report.sheet, item.ruling, entry),
  );
}

/**
 * @param {M.Entry} entry
 * @returns {string[]}
 */
function notes({ message, case: report }) {
  const { circumstances = {}, rolls, reported, reasons = [], status } = report ?? {};
  const amended = message.type === "decide" && {
    ...message.event,
    ...message.sheet,
    ...message.circumstances,
    ...message.rolls,
  };
  /** @type {(title: string, values: object | false | null | undefined) => string} */
  const list = (title, values) => {
    return values && Object.keys(values).length ? `${title} ${listValues(values)}` : "";
  };
  return [
    message.type === "configure" ? listValues(message.options) : "",
    message.type === "stale" ? "The sheet had changed: the same dice on the new one." : "",
    message.type === "report" && message.text ? `Typed as “${message.text}”` : "",
    list("Amended to", amended),
    reported ? `First reported as: ${describe(reported)}` : "",
    listValues(circumstances),
    list("Rolled by hand:", rolls),
    status === "prompt" ? `Put to the GM: ${reasons.map(reason).join(" · ")}` : "",
    ("reason" in message && message.reason) || "",
  ].filter(Boolean);
}

/**
 * @param {M.Sheet} sheet
 * @param {M.Ruling} ruling
 * @param {M.Entry} entry
 */
function sheetTable(sheet, { changes }, { message }) {
  const changed = changes.map(({ field }) => field);
  const same = Object.entries(sheet).filter(([field]) => !changed.includes(field));
  /** @type {(field: string, from: unknown, to: unknown) => HTMLElement} */
  const row = (field, from, to) => {
    const name = h("th", { scope: "row" }, label(field));
    return h(
      "tr",
      from === to ? "" : "changed",
      name,
      ...[from, to].map((value) => h("td", {}, show(value))),
    );
  };
  const titles = ["Sheet", "Before", message.type === "applied" ? "After" : "After, if applied"];
  return h(
    "table",
    "sheet",
    h("thead", {}, h("tr", {}, ...titles.map((title) => h("th", { scope: "col" }, title)))),
    h(
      "tbody",
      {},
      ...changes.map(({ field, from, to }) => row(field, from, to)),
      ...same.map(([field, value]) => row(field, value, value)),
    ),
  );
}
