/** The GM's form that maps fields to data paths, with a live preview on an actor. */

import { currentSystem } from "../systems/index.js";
import { FIELDS, label, read, sourcesOf } from "./fields.js";
import { FieldsForm, element, fieldsets } from "./form.js";
import { say } from "./text.js";

/** @import { Field } from "./types.js" */

const DEEPEST_SUGGESTION = 5;

export class MappingForm extends FieldsForm {
  static DEFAULT_OPTIONS = {
    id: "hardfall-mapping",
    window: { title: "HARDFALL.Sheets.Mapping.title", resizable: true },
    position: { width: 680 },
  };

  async _renderHTML() {
    const selected = canvas?.tokens?.controlled.flatMap((token) => token.actor ?? []) ?? [];
    const actors = [...new Set([...selected, ...game.actors])];
    const chooser = element("select", {}, ...actors.map(({ name }) => element("option", {}, name)));
    const suggestions = element("datalist", { id: "hardfall-paths" });
    const mapping = game.settings.get("hardfall", "mapping");
    const rows = new Map(FIELDS.map((field) => [field, newRow(field, mapping[field])]));

    const preview = () => {
      const actor = actors[chooser.selectedIndex];
      if (!actor) return;
      const sources = sourcesOf(actor, typed([...rows.values()].map(({ input }) => input)));
      const preset = currentSystem().fields(actor);
      for (const [field, { input, output }] of rows) {
        const source = preset[field] ?? say("Mapping.own");
        input.placeholder = typeof source === "object" ? say("Preset") : String(source);
        show(output, () => read(actor, field, sources[field]));
      }
    };
    const choose = () => {
      const paths = pathsIn(actors[chooser.selectedIndex]?.system ?? {}, ["system"]);
      suggestions.replaceChildren(...paths.map((value) => element("option", { value })));
      preview();
    };
    chooser.addEventListener("change", choose);
    for (const { input } of rows.values()) input.addEventListener("input", preview);
    choose();

    return [
      element("p", { className: "hint" }, say("Mapping.help")),
      actors.length
        ? element("label", { className: "hardfall-field" }, say("Mapping.preview"), chooser)
        : element("p", { className: "hint" }, say("Mapping.noActor")),
      ...fieldsets((field) => rows.get(field)?.row),
      suggestions,
    ];
  }

  /** @param {HTMLInputElement[]} inputs */
  save(inputs) {
    return game.settings.set("hardfall", "mapping", typed(inputs));
  }
}

/** @param {Field} field */
function newRow(field, value = "") {
  const id = `hardfall-mapping-${field}`;
  const input = element("input", { type: "text", id, name: field, value, spellcheck: false });
  input.setAttribute("list", "hardfall-paths");
  const output = element("output", {});
  const name = element("label", { htmlFor: id }, label(field));
  return {
    input,
    output,
    row: element("div", { className: "hardfall-field" }, name, input, output),
  };
}

/** @param {HTMLInputElement[]} inputs */
function typed(inputs) {
  const entries = inputs.map(({ name, value }) => [name, value.trim()]);
  return Object.fromEntries(entries.filter(([, text]) => text));
}

/**
 * @param {HTMLOutputElement} output
 * @param {() => number | boolean | undefined} get
 */
function show(output, get) {
  let text;
  try {
    const value = get();
    text = typeof value === "boolean" ? say(value ? "Yes" : "No") : String(value ?? "–");
    output.className = "";
  } catch (error) {
    text = /** @type {Error} */ (error).message;
    output.className = "hardfall-problem";
  }
  // An output is a live region: screen readers would repeat every row on every key.
  if (output.value !== text) output.value = text;
}

/**
 * The paths of numbers, checkboxes and numeric text. Prepared data can be circular.
 * @param {object} data
 * @param {string[]} keys
 * @returns {string[]}
 */
function pathsIn(data, keys) {
  return Object.entries(data).flatMap(([key, value]) => {
    const path = [...keys, key];
    if (value && typeof value === "object") {
      const isData = !Array.isArray(value) && !("documentName" in value);
      return isData && path.length < DEEPEST_SUGGESTION ? pathsIn(value, path) : [];
    }
    return /^([+-]?\d+|true|false)$/.test(String(value)) ? path.join(".") : [];
  });
}
