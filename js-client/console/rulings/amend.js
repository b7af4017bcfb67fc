/** The form in which the GM corrects what a prompt rests on. The dice stay as they fell. */

import { button, form, h } from "../dom.js";
import { choice, fieldGroup, flag, number, ROLLS } from "../fields.js";
import { BREAK_FALL, FREEFALL } from "./sheet-fields.js";

/** @import * as M from "../../lib/messages.js" */
/** @import { Client } from "../../lib/client.js" */
/** @import { Field } from "../fields.js" */

/** @type {Field[]} */
const DISTANCE = [number("distance", null), { name: "units", type: "text", blank: "ft" }];
/** @type {[string, string][]} */
const CHECKS = [
  ["roll", "Rolls"],
  ["decline", "Declines"],
  ["unable", "Is unable"],
];
/** @type {[string, string][]} */
const RANGES = [
  ["melee", "Melee"],
  ["ranged", "Ranged"],
];

/** @type {Partial<Record<M.Event["kind"], Field[]>>} */
const EVENTS = {
  fell: [...DISTANCE, choice("check", CHECKS), flag("delayed", "Rescue round")],
  landed: [...DISTANCE, choice("check", [[null, "As for the fall"], ...CHECKS])],
  attacked: [
    choice("range", RANGES),
    flag("hit", "It hit", true),
    flag("recoilless"),
    flag("opportunity", "Of opportunity"),
  ],
  struck: [
    choice("by", [...RANGES, ["spell", "Spell"]]),
    number("strength_mod"),
    flag("has_mass", "It has mass", true),
    flag("touch", "Touch attack"),
  ],
  maneuvered: [...DISTANCE, flag("through_foes")],
  stunt: [number("dc", null)],
  cast_spell: [choice("attack", [[null, "None"], ...RANGES])],
};

const FALLS = ["fell", "round_passed", "landed", "rescued"];
const HINDRANCES = [number("stunned"), number("slowed"), flag("restrained")];

export const GRAVITY = number("gravity", 1);
const CIRCUMSTANCES = [
  GRAVITY,
  number("gravity_modifier"),
  ...["braced", "handhold", "propulsion", "climbing", "acrobatic"].map((name) => flag(name)),
];

/** @param {M.Event} event */
export function isFall({ kind }) {
  return FALLS.includes(kind);
}

/**
 * @param {Client} client
 * @param {M.Prompt} prompt
 * @param {() => void} cancel
 */
export function amendForm(client, prompt, cancel) {
  const fall = isFall(prompt.event);
  const eventFields = EVENTS[prompt.event.kind];
  const groups = Object.entries({
    event: eventFields && fieldGroup("What happened", eventFields, prompt.event),
    circumstances: !fall && fieldGroup("Circumstances", CIRCUMSTANCES, prompt.circumstances),
    sheet: fieldGroup("Sheet", fall ? [...BREAK_FALL, ...HINDRANCES] : FREEFALL, prompt.sheet),
    rolls: fieldGroup("Rolled by hand", fall ? ROLLS : ROLLS.slice(0, 1), prompt.rolls),
  }).flatMap(([part, group]) => (group ? [{ part, ...group }] : []));

  function submit() {
    const changed = groups.map(({ part, changes }) => [part, changes()]).filter(([, to]) => to);
    return changed.length ? client.decide(prompt, "amend", Object.fromEntries(changed)) : cancel();
  }

  const node = form(
    "amend",
    submit,
    ...groups.map((group) => group.node),
    h("div", "actions", h("button", "primary", "Rule again"), button("Cancel", cancel)),
  );
  node.addEventListener("keydown", ({ key }) => key === "Escape" && cancel());
  return node;
}
