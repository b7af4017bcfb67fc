/** Draws a ruling: who, what, the dice, the changes and the steps. */

import { signed } from "../../lib/display.js";
import { h } from "../dom.js";
import { describe, label, show } from "../words.js";

/** @import * as M from "../../lib/messages.js" */
/** @typedef {Pick<M.Prompt, "token" | "event" | "ruling" | "undo">} Verdict */

const DICE_SHOWN = 12;

/** @param {Verdict} verdict */
export function sentence({ token, event, ruling, undo }) {
  return `${undo ? "Undo: " : ""}${token.name} ${describe(event, ruling)}`;
}

/** @param {Verdict} verdict */
export function tone({ ruling, undo }) {
  return undo ? "undo" : ruling.outcome;
}

/** @param {Verdict} verdict */
export function headline(verdict) {
  const { token, event, ruling } = verdict;
  return h(
    "div",
    "headline",
    h(
      "h3",
      {},
      h("bdi", {}, token.name),
      ` ${describe(event, ruling)} `,
      token.hidden && h("span", "chip", "Hidden token"),
    ),
    h("span", `outcome ${tone(verdict)}`, label(tone(verdict))),
  );
}

/** @param {M.Ruling} ruling */
export function dice({ check, damage }) {
  if (!check && !damage) return undefined;
  return h("div", "rolls", check && checkRoll(check), damage && damageRoll(damage));
}

/** @param {M.Check} check */
function checkRoll({ skill, d20, bonus, total, dc }) {
  return h(
    "div",
    "roll",
    h("span", { className: "die d20", role: "img", ariaLabel: `d20: ${d20}` }, String(d20)),
    figure(`${signed(bonus)} = ${total}`, `${label(skill)}, DC ${dc}`),
  );
}

/** @param {M.Damage} damage */
function damageRoll({ dice, total }) {
  const faces = dice
    .slice(0, DICE_SHOWN)
    .map((face) => h("span", { className: `die face-${face}`, role: "img", ariaLabel: `${face}` }));
  const rest = dice.length - faces.length;
  return h(
    "div",
    "roll",
    h("span", "faces", ...faces, rest > 0 && h("small", {}, `+${rest} more`)),
    figure(String(total), "damage"),
  );
}

/**
 * @param {string} value
 * @param {string} caption
 */
function figure(value, caption) {
  return h("span", "figure", h("b", {}, value), " ", h("small", {}, caption));
}

/** @param {M.Ruling} ruling */
export function effects({ changes, modifier, tags = [] }) {
  const chips = [
    ...changes.filter(isNews).map(change),
    ...(modifier ? [h("li", "chip", `${signed(modifier)} to the roll`)] : []),
    ...tags.map((tag) => h("li", "chip", label(tag))),
  ];
  return h("ul", "chips", ...(chips.length ? chips : [h("li", "muted", "Nothing changes.")]));
}

/**
 * "Fall ends" speaks for the other fields of a fall, which go back to their blanks.
 * @param {M.Change} change
 */
function isNews({ field, to }) {
  return !(field === "fall_rounds" && to === 0) && !(field === "fall_check" && to === "roll");
}

/** @param {M.Change} change */
function change({ field, from, to }) {
  const name = label(field);
  const className = `chip change ${field}`;
  if (typeof to === "boolean") return h("li", className, to ? name : `No longer ${name}`);
  if (field === "spin_dc") {
    return h("li", className, to === null ? "Spin ends" : `Spinning, DC ${to}`);
  }
  if (field === "fall_ft") return h("li", className, to ? `Falling ${to} ft` : "Fall ends");
  if (field.startsWith("fall_")) return h("li", className, `${name}: ${to}`);
  return h("li", className, `${name} ${show(from)} → `, h("b", {}, show(to)));
}

/** @param {M.Ruling} ruling */
export function steps({ steps }) {
  const list = h("ol", {}, ...steps.map((step) => h("li", {}, step)));
  return h("details", "steps", h("summary", {}, "Steps"), list);
}

/**
 * Lets the dice of a new card drop into place.
 * @param {HTMLElement} card
 */
export function tumble(card) {
  if (matchMedia("(prefers-reduced-motion: reduce)").matches) return;
  card.querySelectorAll(".die").forEach((die, index) => {
    const thrown = { transform: "translateY(-1.5rem) rotate(-200deg) scale(0.4)", opacity: 0 };
    die.animate([thrown, {}], {
      duration: 420,
      delay: index * 30,
      easing: "cubic-bezier(0.2, 0.9, 0.3, 1.2)",
      fill: "backwards",
    });
  });
}
