/** The small form for one actor: the fields that are mapped nowhere, and the DC of a spin. */

import { Character } from "./character.js";
import { CHECKBOXES, FRACTIONAL, label, ownPath, sourcesOf } from "./fields.js";
import { FieldsForm, element, fieldsets } from "./form.js";
import { say } from "./text.js";

/** @import { Field } from "./types.js" */

const SIGNED = ["wounds", "toughness", "acrobatics", "dex_mod", "armor_check_penalty"].concat([
  "freefall_bonus",
  "concentration",
  "spin_dc",
]);

export class SheetForm extends FieldsForm {
  static DEFAULT_OPTIONS = { classes: ["hardfall-own-sheet"], position: { width: 520 } };

  #actor;

  /** @param {Actor.Implementation} actor */
  constructor(actor) {
    super();
    this.#actor = actor;
  }

  get title() {
    return say("Sheet.title", { name: this.#actor.name });
  }

  async _renderHTML() {
    const sources = sourcesOf(this.#actor);
    const own = fieldsets((field) => {
      if (sources[field] !== undefined) return undefined;
      return newRow(field, label(field), foundry.utils.getProperty(this.#actor, ownPath(field)));
    });
    const { spin_dc } = new Character(this.#actor).statuses();
    const legend = element("legend", {}, say("Spinning"));
    return [
      element("p", { className: "hint" }, say("Sheet.help")),
      element("fieldset", {}, legend, newRow("spin_dc", say("Fields.spin_dc"), spin_dc)),
      ...own,
    ];
  }

  /**
   * Writes only what was edited: a ruling may have changed the rest while the form was open.
   * @param {HTMLInputElement[]} inputs
   */
  async save(inputs) {
    /** @type {Record<string, unknown>} */
    const update = {};
    for (const input of inputs) {
      if (input.value === input.defaultValue && input.checked === input.defaultChecked) continue;
      const number = input.value === "" ? null : input.valueAsNumber;
      if (input.name === "spin_dc") {
        await new Character(this.#actor).setConditions({ spin_dc: number });
      } else {
        const path = ownPath(/** @type {Field} */ (input.name));
        update[path] = input.type === "checkbox" ? input.checked : number;
      }
    }
    if (Object.keys(update).length) await this.#actor.update(update);
  }
}

/**
 * @param {string} name
 * @param {string} text
 * @param {unknown} value
 */
function newRow(name, text, value) {
  const input = CHECKBOXES.includes(name)
    ? element("input", { type: "checkbox", name, defaultValue: "on", defaultChecked: !!value })
    : element("input", {
        type: "number",
        name,
        defaultValue: String(value ?? ""),
        step: FRACTIONAL.includes(name) ? "any" : "1",
        ...(!SIGNED.includes(name) && { min: "0" }),
      });
  return element("label", { className: "hardfall-field" }, text, input);
}
