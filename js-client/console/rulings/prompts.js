/** The tray of rulings that wait for the GM. */

import { arrange, batched } from "../../lib/display.js";
import { amendForm, GRAVITY, isFall } from "./amend.js";
import { button, finalButton, h, section } from "../dom.js";
import { oddsChart } from "./odds.js";
import { dice, effects, headline, sentence, steps, tone } from "./ruling.js";
import { listValues, reason } from "../words.js";

/** @import * as M from "../../lib/messages.js" */
/** @import { Client } from "../../lib/client.js" */

const PROMPTS_SHOWN = 10;
const REDRAW_MS = 20;

/**
 * @param {Client} client
 * @param {HTMLElement} next Takes the focus when the last card goes with it.
 */
export function promptTray(client, next) {
  const list = h("div", "cards");
  const more = h("p", "muted");
  const spoken = h("p", { className: "unseen", role: "status" });
  const tray = section("Waiting for you", "tray", list, more);
  /** @type {Map<string, { revision: number, node: HTMLElement }>} */
  const cards = new Map();

  function draw() {
    const focused = [...list.children].findIndex((node) => node.contains(document.activeElement));
    const prompts = [...client.prompts.values()].slice(0, PROMPTS_SHOWN);
    const nodes = prompts.map((prompt) => {
      const { id, revision } = prompt;
      const known = cards.get(id);
      if (known?.revision === revision) return known.node;
      const node = promptCard(client, prompt);
      node.dataset.id = id;
      cards.set(id, { revision, node });
      spoken.textContent = `Waiting for you: ${sentence(prompt)}`;
      return node;
    });
    // A half-filled form outlasts a lost connection, during which there are no prompts.
    for (const [id, { node }] of cards) {
      if (!client.prompts.has(id) && !node.querySelector("form")) cards.delete(id);
    }
    arrange(list, nodes);
    const unseen = client.prompts.size - prompts.length;
    more.textContent = unseen ? `${unseen} more will follow as you decide these.` : "";
    tray.hidden = !prompts.length;
    if (focused < 0 || list.contains(document.activeElement)) return;
    if (nodes.length) (nodes[focused] ?? nodes[focused - 1] ?? nodes[0]).focus();
    else next.focus({ preventScroll: true });
  }

  client.on("prompts", batched(draw, REDRAW_MS));
  client.on("closed", ({ id }) => cards.delete(id));
  draw();
  return h("div", "contents", tray, spoken);
}

/**
 * @param {Client} client
 * @param {M.Prompt} prompt
 */
function promptCard(client, prompt) {
  const { event, ruling, sheet, circumstances, reasons, undo } = prompt;
  /** @type {(text: string, decision: M.Decide["decision"], more?: object) => HTMLElement} */
  const decide = (text, decision, amendments) => {
    const className = decision === "approve" ? "primary" : amendments && "small plain";
    return finalButton(text, () => client.decide(prompt, decision, amendments), className);
  };
  const amend = button("Amend…", () => {
    const form = amendForm(client, prompt, () => {
      form.replaceWith(actions);
      amend.focus();
    });
    actions.replaceWith(form);
    form.querySelector("input")?.select();
  });
  const actions = h("div", "actions", decide("Approve", "approve"), decide("Reject", "reject"));
  if (!undo) {
    if (ruling.check || ruling.damage) actions.append(decide("Reroll", "reroll"));
    const shortcuts = h("div", "shortcuts");
    actions.append(amend, shortcuts);
    if (reasons.includes("long_fall") && event.kind === "fell" && !event.delayed) {
      shortcuts.append(finalButton("Hold for a round", () => client.hold(prompt), "small plain"));
    }
    if (isFall(event) && ruling.damage) {
      shortcuts.append(decide("Has Slow Fall", "amend", { sheet: { slow_fall: true } }));
    }
  }
  const chart = h("div", { className: "well", hidden: undo });
  if (!undo) {
    client.odds({ sheet, event, circumstances }).then(
      (odds) => chart.append(oddsChart(odds, "Odds before the dice")),
      ({ message }) => chart.append(h("p", "muted", `No odds: ${message}`)),
    );
  }
  return h(
    "article",
    { className: `card prompt ${tone(prompt)}`, tabIndex: -1, ariaLabel: sentence(prompt) },
    h("p", "reasons", reasons.map(reason).join(" · ")),
    headline(prompt),
    dice(ruling),
    effects(ruling),
    !isFall(event) && h("p", "note", listValues({ gravity: GRAVITY.blank, ...circumstances })),
    actions,
    chart,
    steps(ruling),
  );
}
