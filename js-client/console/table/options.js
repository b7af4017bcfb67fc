/** The table's options. Each takes effect as it is changed, for later reports. */

import { attempt, h, section } from "../dom.js";
import { choice, fieldGroup, flag, number } from "../fields.js";

/** @import { Client } from "../../lib/client.js" */

const OPTIONS = [
  choice(
    "approval",
    [
      ["serious", "About serious rulings"],
      ["always", "About every ruling"],
      ["never", "Only about guesses"],
    ],
    "Ask the GM",
  ),
  choice(
    "below_one_wound",
    [
      ["wounded", "Wounded, then Dying"],
      ["zero", "Wounds stop at 0"],
      ["negative", "Wounds go below 0"],
    ],
    "Below 1 Wound",
  ),
  flag("natural_shifts", "A natural 20 or 1 moves Break Fall one step", true),
  flag("cat_fall_lowers_dc", "Cat Fall lowers the DC too"),
  flag("cap_at_terminal_velocity", "Cap falls at terminal velocity"),
  number("reflex_save_dc", null, "Freefall DC of a Reflex save"),
];

/** @param {Client} client */
export function optionsPanel(client) {
  const group = fieldGroup("Changes count from the next report on.", OPTIONS);
  const problem = h("p", { className: "problem", role: "alert" });

  function draw() {
    group.reset(client.options);
    group.node.disabled = client.status.state !== "online";
  }

  group.node.onchange = ({ target }) => {
    const { name } = /** @type {HTMLInputElement} */ (target);
    problem.textContent = "";
    attempt(
      () => client.configure({ [name]: group.value(name) }),
      (message) => {
        problem.textContent = message;
        draw();
      },
    );
  };
  client.on("status", draw);
  client.on("configured", draw);
  draw();
  return section("Options", "options", h("div", "card", group.node, problem));
}
