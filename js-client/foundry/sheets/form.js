/** What the two forms share: a window with a fieldset for each group of fields, and Save. */

import { GROUPS } from "./fields.js";
import { say } from "./text.js";

/** @import { Field, Untyped } from "./types.js" */

/**
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {Partial<HTMLElementTagNameMap[Tag]>} properties
 * @param {(Node | string)[]} children Strings stay text.
 */
export function element(tag, properties, ...children) {
  const node = Object.assign(document.createElement(tag), properties);
  node.append(...children);
  return node;
}

/** @param {(field: Field) => HTMLElement | undefined} row A group without rows is left out. */
export function fieldsets(row) {
  return Object.entries(GROUPS).flatMap(([group, fields]) => {
    const rows = fields.flatMap((field) => row(field) ?? []);
    const legend = element("legend", {}, say(`Groups.${group}`));
    return rows.length ? element("fieldset", {}, legend, ...rows) : [];
  });
}

export class FieldsForm extends foundry.applications.api.ApplicationV2 {
  /** @type {foundry.applications.api.ApplicationV2.DefaultOptions} */
  static DEFAULT_OPTIONS = {
    tag: "form",
    classes: ["hardfall-fields"],
    form: {
      closeOnSubmit: true,
      /** @this {Untyped} */
      handler(_event, form) {
        return this.save([...form.querySelectorAll("input")]);
      },
    },
  };

  /**
   * @param {HTMLElement[]} parts What `_renderHTML` made.
   * @param {HTMLElement} content
   */
  _replaceHTML(parts, content) {
    content.replaceChildren(
      element("div", { className: "hardfall-fields-body" }, ...parts),
      element("button", { type: "submit" }, say("Save")),
    );
  }
}
