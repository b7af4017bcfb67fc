/** Phrases to click. Between them they reach every event. */

/** @import * as M from "../../lib/messages.js" */

const OPENERS = ["fell 40 ft", "fell 12 m", "fell 700 ft", "hit by ranged attack in zero-g"];
const IN_THE_AIR = ["round passed", "rescued", "landed after 20 ft"];
const SPINNING = [
  "recover with a handhold in zero-g",
  "cast a spell in zero-g",
  "hit a wall in zero-g",
];

export const EXAMPLES = {
  Falling: [
    "fell 5 ft",
    "fell 3 squares",
    "fell 30 ft without a check",
    "fell 150 ft",
    "fell 80 ft, delayed",
    ...IN_THE_AIR,
  ],
  "In zero gravity": [
    "made a successful melee attack in zero-g",
    "missed with a melee attack in zero-g while braced",
    "made a ranged attack in 0.1g",
    "fired a laser in zero-g",
    "hit by melee attack (str +3) in zero-g",
    "hit by a melee touch attack in zero-g",
    "hit by fireball in zero-g",
    "hit by inflict light wounds in zero-g",
    "maneuvered 20 ft in zero-g",
    "maneuvered 15 ft through foes in zero-g, climbing",
    "made a reflex save in zero-g",
    "stunt dc 22 in zero-g, acrobatic",
    "made a reflex save in zero-g, gravity modifier -2",
  ],
  "While spinning": [
    ...SPINNING,
    "recover with thrusters in zero-g",
    "cast a spell with a ranged attack in zero-g",
    "used a wisdom skill in zero-g",
    "made a melee attack of opportunity in zero-g",
    "gravity changed to 1g",
  ],
};

/**
 * The few that are most likely to come next.
 * @param {M.Sheet} sheet
 */
export function suggestions(sheet) {
  if (sheet.fall_ft != null) return IN_THE_AIR;
  return sheet.spin_dc != null ? SPINNING : OPENERS;
}
