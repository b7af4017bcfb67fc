/** Where one says what happens to a sample character, and sees the odds while typing. */

import { GRAVITY } from "../rulings/amend.js";
import { button, fill, form, h } from "../dom.js";
import { EXAMPLES, suggestions } from "./examples.js";
import { fieldGroup, ROLLS } from "../fields.js";
import { oddsChart } from "../rulings/odds.js";
import { explain } from "../words.js";

/** @import { Client } from "../../lib/client.js" */
/** @import { Party } from "./party.js" */

const TYPING_MS = 120;

/**
 * @param {Client} client
 * @param {Party} party
 * @param {(reportId: string) => void} onAnswer
 */
export function phraseBox(client, party, onAnswer) {
  const name = h("bdi");
  const phrase = h("input", {
    id: "phrase",
    value: "fell 40 ft",
    required: true,
    maxLength: 500,
    autocomplete: "off",
    autocapitalize: "off",
    spellcheck: false,
    enterKeyHint: "go",
  });
  const scene = fieldGroup("Scene", [GRAVITY]);
  const hand = fieldGroup("Rolled by hand, for the next ruling", ROLLS);
  const suggested = h("div", "phrases");
  const chart = h("div", "well");
  const catalogue = h(
    "details",
    "catalogue",
    h("summary", {}, "More phrases"),
    ...Object.entries(EXAMPLES).flatMap(([title, phrases]) => [
      h("p", "caption", title),
      h("div", "phrases", ...phrases.map(example)),
    ]),
  );
  const roll = h("button", "primary", "Roll");
  const extras = h("summary");
  const node = form(
    "card phrase-box",
    report,
    h("h2", {}, h("label", { htmlFor: phrase.id }, "What happens to ", name, "?")),
    h("div", "joined", phrase, roll),
    suggested,
    chart,
    h("div", "drawers", catalogue, h("details", "extras", extras, scene.node, hand.node)),
  );

  /** @param {string} text */
  function example(text) {
    const say = () => {
      phrase.value = text;
      if (catalogue.open) catalogue.querySelector("summary")?.focus();
      catalogue.open = false;
      node.requestSubmit();
    };
    return button(text, say, "example");
  }

  function question() {
    return {
      sheet: party.get(party.chosen).sheet,
      text: phrase.value,
      circumstances: scene.changes(),
    };
  }

  async function report() {
    const token = { id: party.chosen, name: party.get(party.chosen).name };
    const answer = client.report({ ...question(), token, rolls: hand.changes() });
    draw();
    // A refusal leaves the dice for another try. Offline, none comes before the next roll.
    if (client.status.state === "online") onAnswer((await answer).id);
    hand.reset();
    await answer;
  }

  /** "Wren fell 20 ft" chooses Wren. */
  function takeName() {
    for (const id of party.ids) {
      const opening = `${party.get(id).name} `.toLowerCase();
      if (!phrase.value.toLowerCase().startsWith(opening)) continue;
      phrase.value = phrase.value.slice(opening.length);
      return party.choose(id);
    }
  }

  /** @type {ReturnType<typeof setTimeout> | undefined} */
  let timer;
  let asked = 0;

  function draw() {
    const member = party.get(party.chosen);
    const gravity = scene.changes()?.gravity;
    name.textContent = member.name;
    extras.textContent = `Gravity and dice${gravity === undefined ? "" : ` (${gravity} g)`}`;
    const phrases = suggestions(member.sheet);
    if (suggested.textContent !== phrases.join("")) {
      const hadFocus = suggested.contains(document.activeElement);
      fill(suggested, ...phrases.map(example));
      if (hadFocus) suggested.querySelector("button")?.focus({ preventScroll: true });
    }
    const turn = ++asked;
    clearTimeout(timer);
    timer = setTimeout(async () => {
      const content = await preview(member.name);
      if (turn === asked) fill(chart, content);
    }, TYPING_MS);
  }

  /** @param {string} who */
  async function preview(who) {
    if (client.status.state !== "online") {
      const kept = client.unanswered;
      return hint(`No connection. Rolls are kept until the server is back: ${kept} so far.`);
    }
    if (!phrase.value.trim()) return hint("Type a phrase to see its exact odds.");
    try {
      return oddsChart(await client.odds(question()), `Odds for ${who}`);
    } catch (error) {
      return hint(explain(error));
    }
  }

  phrase.addEventListener("input", takeName);
  node.addEventListener("input", draw);
  party.onChange(draw);
  client.on("status", draw);
  client.on("configured", draw);
  draw();
  return { node, roll };
}

/** @param {string} text */
function hint(text) {
  return h("p", "hint", text);
}
