/** Draws the server's exact odds. */

import { percent } from "../../lib/display.js";
import { h } from "../dom.js";
import { label } from "../words.js";

/** @import * as M from "../../lib/messages.js" */

const BEST_FIRST = ["critical_success", "success", "failure", "critical_failure"];

/**
 * @param {M.OddsGiven} odds
 * @param {string} caption Whose odds, unless they are those of a landing.
 */
export function oddsChart(odds, caption) {
  const outcomes = Object.entries(odds.outcomes)
    .filter(([, chance]) => chance > 0)
    .sort(([a], [b]) => BEST_FIRST.indexOf(a) - BEST_FIRST.indexOf(b));
  const segments = outcomes.map(([outcome, chance]) => {
    const segment = h("span", outcome);
    segment.style.flexGrow = String(chance * 100);
    return segment;
  });
  const legend = outcomes.map(([outcome, chance]) => {
    return h("li", outcome, `${label(outcome)} `, h("b", {}, percent(chance)));
  });
  const harms = [
    ["Prone", percent(odds.prone)],
    ["Wounds damage", percent(odds.wounds_damage)],
    ["Dead", percent(odds.dead), odds.dead > 0 ? "grave" : ""],
    ["Mean damage", odds.mean_damage.toFixed(1)],
  ];
  const spin = odds.spinning ? [["Spinning", percent(odds.spinning)]] : [];
  const figures = (odds.mean_damage ? harms : spin).map(([name, value, className = ""]) => {
    return h("div", className, h("dt", {}, name), h("dd", {}, value));
  });
  return h(
    "div",
    "odds",
    h("p", "caption", odds.landing ? `${caption}, on landing` : caption),
    h("div", "spread", ...segments),
    h("ul", "legend", ...legend),
    h("dl", {}, ...figures),
  );
}
