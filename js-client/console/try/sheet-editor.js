/** The dialog that edits a sample character. */

import { button, form, h } from "../dom.js";
import { fieldGroup } from "../fields.js";
import { BREAK_FALL, CONDITIONS, FREEFALL, POOLS } from "../rulings/sheet-fields.js";

/** @import { Client } from "../../lib/client.js" */
/** @import { Party } from "./party.js" */

/**
 * @param {Client} client
 * @param {Party} party
 * @param {string} id
 */
export function editSheet(client, party, id) {
  const { name, sheet } = party.get(id);
  const nameBox = h("input", { value: name, required: true, maxLength: 60, autocomplete: "off" });
  const groups = [
    fieldGroup("Health", POOLS, sheet),
    fieldGroup("Break Fall", BREAK_FALL, sheet),
    fieldGroup("Freefall", FREEFALL, sheet),
    fieldGroup("Conditions", CONDITIONS, sheet),
  ];

  async function save() {
    const changes = Object.assign({}, ...groups.map((group) => group.changes()));
    // Only the server knows what a sheet may hold, and asking for odds journals nothing.
    await client.odds({ sheet: { ...sheet, ...changes }, event: { kind: "rescued" } });
    party.edit(id, changes, { name: nameBox.value.trim() || name });
    dialog.close();
  }

  function restore() {
    party.restore(id);
    dialog.close();
  }

  /** @type {HTMLDialogElement} */
  const dialog = h(
    "dialog",
    { ariaLabel: `Edit ${name}`, onclose: () => dialog.remove() },
    form(
      "editor",
      save,
      h("label", {}, "Name", nameBox),
      ...groups.map((group) => group.node),
      h(
        "div",
        "actions",
        h("button", "primary", "Save"),
        button("Cancel", () => dialog.close()),
        button("Restore the sample", restore, "plain last"),
      ),
    ),
  );
  document.body.append(dialog);
  dialog.showModal();
}
