/** The way in: explains the links that the server prints, takes a key, and lists its tables. */

import { HERE, kept, readPasted, SERVER } from "../access.js";
import { attempt, button, fill, form, h } from "../dom.js";
import { foundrySteps } from "./foundry-steps.js";
import { tablesOpenedBy } from "../session.js";

/** @import { Keys } from "../access.js" */

/**
 * @typedef {object} Doors
 * @property {(keys: Keys) => Promise<void>} enter Throws if the server refuses the key.
 * @property {(table: string | undefined) => void} watch Without a name, the demo table.
 * @property {() => void} forget
 */

/** A browser hides why a socket was refused, so a name that the server refuses is caught here. */
const TABLE_NAME = {
  pattern: "[^\\/]*",
  title: "A table’s name has no slash.",
  maxLength: 100,
  autocapitalize: "off",
  spellcheck: false,
};

/**
 * @param {Doors} doors
 * @param {string} problem Why the last key did not work.
 * @param {boolean} wantsDemo
 */
export function openView(doors, problem, wantsDemo) {
  const key = kept.key.get();
  return h(
    "div",
    "open",
    h(
      "div",
      "stack",
      h("h1", {}, "Falls and zero gravity, ruled in an instant"),
      h(
        "p",
        "lead",
        "Hardfall rolls Break Fall and Freefall for Foundry VTT. This console lets you try it, ",
        "run a table from a second screen, and look back over any evening.",
      ),
      problem && h("p", { className: "problem", role: "alert" }, problem),
      !wantsDemo && key && tableChooser(doors, key),
      keyForm(
        doors,
        !key ? "Paste a link to begin" : wantsDemo ? "Paste the demo link" : "Use another key",
      ),
    ),
    foundrySteps(),
  );
}

/**
 * @param {Doors} doors
 * @param {string} title
 */
function keyForm({ enter }, title) {
  const pasted = h("input", { type: "password", required: true, autocomplete: "off" });
  const table = h("input", TABLE_NAME);
  const submit = () => {
    const keys = readPasted(pasted.value);
    return enter({ ...keys, table: table.value.trim() || keys.table });
  };
  return form(
    "card key-form",
    submit,
    h("h2", {}, title),
    h("p", {}, h("code", {}, "hardfall serve"), " prints two, in the window where it runs:"),
    h(
      "dl",
      "links",
      h("dt", {}, "The demo link"),
      h("dd", {}, h("code", {}, `${HERE}#demo=…`), " gives you sample characters to throw about."),
      h("dt", {}, "The connection string"),
      h("dd", {}, h("code", {}, `${SERVER}#key=…`), " opens your real tables."),
    ),
    h(
      "div",
      "joined",
      h("label", "wide", "Link, connection string or key", pasted),
      h("label", {}, "Table (optional)", table),
      h("button", "primary", "Open"),
    ),
    h(
      "p",
      "muted",
      h("code", {}, "hardfall key"),
      " prints the key again. It is kept here only until this tab closes.",
    ),
  );
}

/**
 * @param {Doors} doors
 * @param {string} key
 */
function tableChooser({ enter, watch, forget }, key) {
  const list = h("div", "actions");
  const name = h("input", { ...TABLE_NAME, required: true });
  attempt(
    async () => {
      const tables = await tablesOpenedBy(key, kept.table.get());
      fill(
        list,
        !tables.length && h("p", "muted", "No table has a journal yet. Name one to wait for it."),
        ...tables.map((table) => button(table, () => watch(table))),
        kept.demoKey.get() && button("Demo table", () => watch(undefined), "plain"),
      );
    },
    (message) => fill(list, h("p", "problem", message)),
  );
  return form(
    "card chooser",
    () => enter({ key, table: name.value.trim() }),
    h("div", "headline", h("h2", {}, "Choose a table"), button("Forget the key", forget, "small")),
    list,
    h(
      "div",
      "joined",
      h("label", "wide", "Or its name, which in Foundry is the world’s id", name),
      h("button", {}, "Watch"),
    ),
  );
}
