/** Groups of inputs over the fields of a message. The server judges the values. */

import { h } from "./dom.js";
import { label } from "./words.js";

/**
 * @typedef {object} Field
 * @property {string} name
 * @property {"number" | "flag" | "text" | "dice" | [value: string | null, label: string][]} type
 * @property {unknown} blank What it means when it is left out or empty.
 * @property {string} [text] Its label, if that is more than its name.
 */

/** @type {(name: string, blank?: number | null, text?: string) => Field} */
export const number = (name, blank = 0, text) => ({ name, type: "number", blank, text });

/** @type {(name: string, text?: string, blank?: boolean) => Field} */
export const flag = (name, text, blank = false) => ({ name, type: "flag", blank, text });

/** @type {(name: string, type: [string | null, string][], text?: string) => Field} */
export const choice = (name, type, text) => ({ name, type, blank: type[0][0], text });

/** @type {Field[]} */
export const ROLLS = [number("d20", null), { name: "dice", type: "dice", blank: [] }];

/**
 * @param {string} legend
 * @param {Field[]} fields
 * @param {object | null} [present] The values to start from.
 */
export function fieldGroup(legend, fields, present) {
  const inputs = fields.map((field) => ({ ...field, ...input(field), start: field.blank }));
  const grid = h("div", "fields", ...inputs.map(({ node }) => node));
  const group = {
    node: h("fieldset", {}, h("legend", {}, legend), grid),
    /** @param {Record<string, any> | null} [values] To start from afresh. */
    reset(values) {
      for (const each of inputs) each.write((each.start = values?.[each.name] ?? each.blank));
    },
    /** @param {string} name */
    value: (name) => inputs.find((each) => each.name === name)?.read(),
    /** @returns {Record<string, any> | undefined} The fields that differ from the start, if any. */
    changes() {
      const changed = inputs.filter(({ start, read }) => String(read()) !== String(start));
      if (!changed.length) return undefined;
      return Object.fromEntries(changed.map(({ name, read }) => [name, read()]));
    },
  };
  group.reset(present);
  return group;
}

/**
 * @param {Field} field
 * @returns {{ node: HTMLElement, read: () => unknown, write: (value: any) => void }}
 */
function input({ name, type, blank, text = label(name) }) {
  if (type === "flag") {
    const box = h("input", { type: "checkbox", name });
    return {
      node: h("label", "flag", box, text),
      read: () => box.checked,
      write: (value) => (box.checked = value),
    };
  }
  if (Array.isArray(type)) {
    const select = h("select", { name }, ...type.map(([, title]) => h("option", {}, title)));
    return {
      node: h("label", {}, text, select),
      read: () => type[select.selectedIndex][0],
      write: (value) => (select.selectedIndex = type.findIndex(([id]) => id === value)),
    };
  }
  const box = h("input", { name, autocomplete: "off" });
  if (type === "number") Object.assign(box, { type, step: "any" });
  if (type === "dice") box.placeholder = "e.g. 3 5 1";
  const parse = { number: Number, dice: readDice, text: String }[type];
  return {
    node: h("label", {}, text, box),
    read: () => (box.value.trim() ? parse(box.value.trim()) : blank),
    write: (value) => (box.value = [value].flat().join(" ")),
  };
}

/** @param {string} typed */
function readDice(typed) {
  const faces = typed.split(/[\s,;+]+/).filter(Boolean);
  const stray = faces.find((face) => !/^\d+$/.test(face));
  if (stray) throw new Error(`“${stray}” is no face of a die. List the faces, as in 3 5 1.`);
  return faces.map(Number);
}
