/** The protocol's codes and values in plain English. */

import { signed } from "../lib/display.js";

/** @import * as M from "../lib/messages.js" */

/** @type {Record<string, string>} Those that are more than their code with spaces. */
const LABELS = {
  temp: "Temporary HP",
  max_wounds: "Max Wounds",
  max_stamina: "Max Stamina",
  cat_fall_ft: "Cat Fall (ft)",
  slow_fall: "Slow Fall",
  dex_mod: "Dex modifier",
  strength_mod: "Attacker’s Str modifier",
  armor_check_penalty: "Armor penalty",
  spin_dc: "Spin DC",
  fall_ft: "Falling (ft)",
  fall_rounds: "Rounds to land",
  fall_check: "Check on landing",
  dc: "DC",
  gravity: "Gravity (g)",
  d20: "d20",
  dice: "Damage dice",
  airborne: "In the air",
  undo: "Reversal",
  provokes: "Provokes attacks of opportunity",
};

/** @type {Record<string, string>} */
const REASONS = {
  kills: "It kills",
  dying: "It raises Dying",
  no_wounds: "It leaves no Wounds",
  long_fall: "A long fall: time for a rescue?",
  always: "This table asks about every ruling",
  inferred: "It is a guess, or a player’s claim",
  worse: "The sheet has changed, and it is now worse",
  overdue: "It has waited a long time",
  amended: "Amended",
  rerolled: "Rerolled",
};

/** @type {Record<string, string>} */
const ABILITIES = {
  str: "a Strength",
  dex: "a Dexterity",
  con: "a Constitution",
  int: "an Intelligence",
  wis: "a Wisdom",
  cha: "a Charisma",
};

/** @type {Record<string, string>} */
const TYPES = { int: "a whole number", float: "a decimal number", null: "nothing" };

/** @param {string} code A field, an outcome, a status or a tag. */
export function label(code) {
  return LABELS[code] ?? code[0].toUpperCase() + code.slice(1).replaceAll("_", " ");
}

/** @param {string} code */
export function reason(code) {
  return REASONS[code] ?? label(code);
}

/**
 * The server ends a refusal with the path of the field. People know the field by its label.
 * @param {unknown} error
 */
export function explain(error) {
  const { message } = /** @type {Error} */ (error);
  const [, complaint, field] = /^(.*) - at `\$[\w.]*\.(\w+)(?:\[\d+\])?`$/.exec(message) ?? [];
  if (!field) return message.replace(/^./, (first) => first.toUpperCase());
  const plain = complaint.replaceAll(/`(\w+)[^`]*`/g, (whole, type) => TYPES[type] ?? whole);
  return `${label(field)}: ${plain}.`;
}

/** @param {unknown} value Of a sheet's field or an option. */
export function show(value) {
  if (typeof value === "boolean") return value ? "yes" : "no";
  return String(value ?? "–");
}

/** @param {object} values */
export function listValues(values) {
  return Object.entries(values)
    .map(([name, value]) => `${label(name)}: ${show(value)}`)
    .join(" · ");
}

/**
 * What happened, to follow a name.
 * @param {M.Event} event
 * @param {M.Ruling} [ruling]
 */
export function describe(event, ruling) {
  const endsFall = ruling?.changes.some(({ field }) => field === "fall_ft");
  if (event.kind === "round_passed" && endsFall) return "landed as the round passed";
  return clauses(event).filter(Boolean).join(", ");
}

/**
 * @param {M.Event} event
 * @returns {unknown[]}
 */
function clauses(event) {
  switch (event.kind) {
    case "fell":
      return [`fell ${length(event)}`, unchecked(event), event.delayed && "with a rescue round"];
    case "landed":
      return [
        event.distance == null ? "landed" : `landed after ${length(event)}`,
        unchecked(event),
      ];
    case "round_passed":
      return ["fell for another round"];
    case "rescued":
      return ["was rescued"];
    case "attacked":
      return [
        `${event.hit === false ? "missed with" : "made"} a ${event.range} attack`,
        event.recoilless && "recoilless",
        event.opportunity && "of opportunity",
      ];
    case "struck":
      return [
        `was hit by a ${event.by === "spell" ? "spell" : `${event.by} attack`}`,
        event.strength_mod && `Str ${signed(event.strength_mod)}`,
        event.has_mass === false && "without mass",
        event.touch && "by touch",
      ];
    case "maneuvered":
      return [
        event.distance == null ? "maneuvered" : `maneuvered ${length(event)}`,
        event.through_foes && "through foes",
      ];
    case "reflex_save":
      return ["made a Reflex save"];
    case "stunt":
      return [`tried a DC ${event.dc} stunt`];
    case "recover":
      return ["tried to stop spinning"];
    case "collided":
      return ["hit something solid"];
    case "cast_spell":
      return [event.attack ? `cast a spell with a ${event.attack} attack` : "cast a spell"];
    case "used_skill":
      return [`used ${ABILITIES[event.ability]} skill`];
    case "gravity_changed":
      return ["entered other gravity"];
  }
}

/** @param {{ distance?: number | null, units?: string }} event */
function length({ distance, units = "ft" }) {
  return `${distance?.toLocaleString("en")} ${units}`;
}

/** @param {{ check?: string | null }} event */
function unchecked({ check }) {
  return (check === "decline" && "declining the check") || (check === "unable" && "unable to roll");
}

const CLOCK = new Intl.DateTimeFormat(undefined, { timeStyle: "short" });
const CALENDAR = new Intl.DateTimeFormat(undefined, { dateStyle: "medium", timeStyle: "short" });

/**
 * The time, with the date unless it is today.
 * @param {Date} moment
 */
export function when(moment) {
  return (moment.toDateString() === new Date().toDateString() ? CLOCK : CALENDAR).format(moment);
}
