/** Finds falls in token movement. Only the user who moved looks, so each is reported once. */

import { BEHAVIOR, behaviorsAt, isWeightless } from "../gravity.js";
import { idFrom, report } from "../reports.js";
import { isFalling } from "../statuses.js";
import { complain } from "../ui/dom.js";

/** @typedef {TokenDocument.Position & { action?: string, level?: string }} Point */

/**
 * A move so far, of one leg or several.
 * @typedef {object} Descent
 * @property {string} id Of its first leg.
 * @property {string} method
 * @property {number} distance
 * @property {boolean} inferred
 * @property {ReturnType<typeof setTimeout>} [timer]
 */

const NO_FALL_METHODS = ["undo", "paste", "config"];
const CONTROLLED_ACTIONS = ["fly", "climb", "swim", "burrow"];
const ALOFT_STATUSES = ["fly", "flying", "hover", "hovering"];
const STAIR_BEHAVIORS = ["changeLevel", "teleportToken"];
/** Each key press is a move of its own, so a descent by keyboard ends with a pause. */
const KEY_PAUSE_MS = 1200;

/** @type {Map<TokenDocument, Descent>} */
const descents = new Map();

/** At `init`: Foundry completes the actions' defaults after it. */
export function watchMovement() {
  CONFIG.Token.movement.actions.fall ??= {
    label: "HARDFALL.Status.fallAction",
    icon: "fa-solid fa-person-falling",
    img: "icons/svg/falling.svg",
    order: 900,
    measure: false,
  };

  Hooks.on("moveToken", (token, movement, _operation, user) => {
    if (!user.isSelf) return;
    const { method } = movement;
    const id = movement.chain[0] ?? movement.id;
    const earlier = descents.get(token);
    clearTimeout(earlier?.timer);
    if (method === "undo") descents.delete(token);
    const goesOn = earlier?.id === id || (earlier?.method === "keyboard" && method === "keyboard");
    if (!goesOn) finish(token);
    if (NO_FALL_METHODS.includes(method) || !token.actor || isFalling(token)) return;

    const descent = descents.get(token) ?? { id, method, distance: 0, inferred: false };
    descents.set(token, descent);
    // Foundry fills in a step for each square, and the first step off a roof looks like a stair.
    const { waypoints } = movement.passed;
    const given = waypoints.filter((point) => !point.intermediate || point === waypoints.at(-1));
    /** @type {Point[]} */
    const path = [movement.origin, ...given];
    for (const [index, to] of path.slice(1).entries()) {
      if (!isDrop(token, path[index], to)) continue;
      descent.distance += path[index].elevation - to.elevation;
      descent.inferred ||= to.action !== "fall";
    }
    if (method === "keyboard") descent.timer = setTimeout(() => finish(token), KEY_PAUSE_MS);
    else if (!movement.pending.waypoints.length) finish(token);
  });
  Hooks.on("stopToken", finish);
}

/** @param {TokenDocument} token */
function finish(token) {
  const descent = descents.get(token);
  descents.delete(token);
  if (!descent?.distance) return;
  const distance = Number(descent.distance.toFixed(4));
  report(token, {
    id: idFrom(descent.id, token.uuid, "fell"),
    event: { kind: "fell", distance, units: token.parent?.grid.units },
    inferred: descent.inferred,
  }).catch(complain);
}

/**
 * Whether a stretch of a move goes down with nothing to explain it.
 * @param {TokenDocument} token
 * @param {Point} from
 * @param {Point} to
 */
function isDrop(token, from, to) {
  const { action = "" } = to;
  if (to.elevation >= from.elevation || isWeightless(token, to)) return false;
  if (action === "fall") return true;
  if (CONTROLLED_ACTIONS.includes(action)) return false;
  if (CONFIG.Token.movement.actions[action]?.teleport) return false;
  if (ALOFT_STATUSES.some((status) => token.actor?.statuses.has(status))) return false;
  return action === "jump" || !isStairs(token, from, to);
}

/**
 * A change of level, a region that says so, or a slope no steeper than a staircase.
 * @param {TokenDocument} token
 * @param {Point} from
 * @param {Point} to
 */
function isStairs(token, from, to) {
  const { size = 1, distance = 1 } = token.parent?.grid ?? {};
  const across = (Math.hypot(to.x - from.x, to.y - from.y) / size) * distance;
  if (to.level !== from.level || across >= from.elevation - to.elevation) return true;
  return [...behaviorsAt(token, from), ...behaviorsAt(token, to)].some(({ type, system }) => {
    return STAIR_BEHAVIORS.includes(type) || (type === BEHAVIOR && system.stairs);
  });
}
