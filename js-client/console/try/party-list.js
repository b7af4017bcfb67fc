/** The sample characters as cards, one of which is chosen. */

import { signed } from "../../lib/display.js";
import { button, fill, h, section } from "../dom.js";
import { editSheet } from "./sheet-editor.js";
import { CONDITIONS } from "../rulings/sheet-fields.js";
import { label } from "../words.js";

/** @import * as M from "../../lib/messages.js" */
/** @import { Client } from "../../lib/client.js" */
/** @import { Party } from "./party.js" */

/** @type {M.Sheet} */
const UNHURT = {
  ...Object.fromEntries(CONDITIONS.map(({ name, blank }) => [name, blank])),
  fall_ft: null,
  fall_rounds: 0,
  fall_check: "roll",
};

/**
 * @param {Client} client
 * @param {Party} party
 */
export function partyList(client, party) {
  const cards = party.ids.map((id) => memberCard(client, party, id));
  return section("Sample characters", "party", h("div", "members", ...cards));
}

/**
 * @param {Client} client
 * @param {Party} party
 * @param {string} id
 */
function memberCard(client, party, id) {
  const radio = h("input", { type: "radio", name: "member", onchange: () => party.choose(id) });
  const name = h("bdi");
  const talents = h("p", "talents");
  const [stamina, wounds] = [gauge("stamina"), gauge("wounds")];
  const conditions = h("ul", "chips");
  /** @type {(text: string, fields: () => M.Sheet) => HTMLElement} */
  const shortcut = (text, fields) => {
    const apply = () => {
      radio.focus(); // The button is about to go.
      party.edit(id, fields());
    };
    return button(text, apply, "small plain");
  };
  const standUp = shortcut("Stand up", () => ({ prone: false }));
  const heal = shortcut("Heal", () => healed(party.get(id).sheet));
  const edit = button("Edit", () => editSheet(client, party, id), "small plain");

  function draw() {
    const member = party.get(id);
    const { sheet } = member;
    const states = statesOf(sheet);
    if (id === party.chosen && !radio.checked)
      radio.closest(".member")?.scrollIntoView({ block: "nearest" });
    radio.checked = id === party.chosen;
    name.textContent = member.name;
    edit.ariaLabel = `Edit ${member.name}`;
    talents.textContent = talentsOf(sheet);
    stamina.set(sheet.stamina, sheet.max_stamina);
    wounds.set(sheet.wounds, sheet.max_wounds);
    fill(conditions, ...states.map(([field, text]) => h("li", `chip change ${field}`, text)));
    const full = healed(sheet);
    heal.hidden = !states.length && full.stamina === sheet.stamina && full.wounds === sheet.wounds;
    standUp.hidden = !sheet.prone;
  }

  party.onChange(draw);
  draw();
  return h(
    "div",
    "card member",
    h("div", "headline", h("label", {}, radio, name), edit),
    talents,
    stamina.node,
    wounds.node,
    h("div", "actions", conditions, standUp, heal),
  );
}

/** @param {string} pool */
function gauge(pool) {
  const level = h("span");
  const amount = h("b");
  return {
    node: h("div", `gauge ${pool}`, `${label(pool)} `, amount, h("span", "track", level)),
    /** @type {(value?: number | null, max?: number | null) => void} */
    set(value, max) {
      amount.textContent = max == null ? `${value ?? "–"}` : `${value ?? "–"} / ${max}`;
      level.style.width = `${Math.max(0, (100 * (value ?? 0)) / (max || value || 1))}%`;
    },
  };
}

/**
 * @param {M.Sheet} sheet
 * @returns {M.Sheet}
 */
function healed(sheet) {
  const stamina = sheet.max_stamina ?? sheet.stamina;
  return { ...UNHURT, stamina, wounds: sheet.max_wounds ?? sheet.wounds };
}

/** @param {M.Sheet} sheet */
function talentsOf(sheet) {
  return [
    `Acrobatics ${signed(sheet.acrobatics ?? 0)}`,
    sheet.cat_fall_ft && "Cat Fall",
    sheet.slow_fall && "Slow Fall",
    sheet.freefall_ranks && `Freefall ${sheet.freefall_ranks}`,
    sheet.armor_check_penalty && "Armored",
    sheet.temp && `${sheet.temp} temporary HP`,
  ]
    .filter(Boolean)
    .join(" · ");
}

/**
 * @param {M.Sheet} sheet
 * @returns {[field: string, text: string][]}
 */
function statesOf(sheet) {
  return [...CONDITIONS.map(({ name }) => name), "fall_ft"].flatMap((field) => {
    const value = sheet[/** @type {keyof M.Sheet} */ (field)];
    if (field === "spin_dc" && value != null) return [[field, `Spinning, DC ${value}`]];
    if (!value) return [];
    if (field === "fall_ft") return [[field, `Falling ${value} ft`]];
    return [[field, value === true ? label(field) : `${label(field)} ${value}`]];
  });
}
