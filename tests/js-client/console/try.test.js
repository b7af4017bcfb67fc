import assert from "node:assert/strict";
import { readFile } from "node:fs/promises";
import { test } from "node:test";
import { EXAMPLES, suggestions } from "../../../js-client/console/try/examples.js";
import { describe } from "../../../js-client/console/words.js";
import { SHEET } from "../support/tabletop.js";
import * as ui from "./console.js";

const { button, field, member, newest, say, sees, server, visitDemo } = ui;
const HARD = { d20: 6, dice: "3 4, 2+5" };

test("a fall shows its dice and changes the character, and Undo gives it back", async (t) => {
  const page = await visitDemo(t);
  assert.equal(page.url(), `${server.httpUrl}#try`);
  await say(page, "fell 40 ft", HARD);
  await sees(newest(page), "Failure", "+8 = 14", "DC 18", "14 damage", "Stamina 18 → 4", "Applied");
  const dice = await newest(page)
    .locator(".die")
    .evaluateAll((all) => all.map((d) => d.ariaLabel));
  assert.deepEqual(dice, ["d20: 6", "3", "4", "2", "5"]);
  await sees(member(page, "Mira"), "Stamina 4 / 18", "Prone");
  assert.equal(await field(page, "d20").inputValue(), "");

  await button(page, "Undo: Mira fell 40 ft").click();
  await sees(newest(page), "Stamina 4 → 18", "No longer Prone", "Applied");
  await sees(page.locator(".ruling").last(), "Undone");
  await sees(member(page, "Mira"), /Stamina 18 \/ 18 Wounds 23 \/ 23$/);
});

test("the odds follow the phrase and the character, and a typo gets advice", async (t) => {
  const page = await visitDemo(t);
  const [phrase, odds] = [page.getByLabel("What happens to"), page.locator(".phrase-box .well")];
  await sees(odds, "Critical success 5% Success 50% Failure 40% Critical failure 5%", "Dead 0%");
  assert.doesNotMatch(await odds.innerText(), /Spinning/);
  await page.getByRole("radio", { name: "Wren" }).check();
  await sees(odds, /odds for Wren/i, "Critical success 25%");
  await phrase.fill("ixa hit by ranged attack in zero-g");
  await sees(odds, /odds for Ixa/i, /Failure 50% Spinning 50%$/);
  await phrase.fill("fell 700 ft");
  await sees(odds, /on landing/i, /Dead (100|>99)%/);
  await say(page, "fel 40 ft");
  await sees(page.locator(".phrase-box .problem"), "fell 40 ft");
  await say(page, "fell 40 ft", { d20: 21 });
  await sees(page.locator(".phrase-box .problem"), /^d20: .*20/);
  assert.equal(await page.locator(".ruling").count(), 0);
});

test("a spin and a long fall offer what may come next", async (t) => {
  const page = await visitDemo(t);
  await say(page, "hit by fireball", { gravity: 0, d20: 2 });
  await sees(member(page, "Mira"), "Spinning, DC 20");
  await button(page.locator(".phrase-box > .phrases"), "hit a wall in zero-g").click();
  await sees(newest(page), "Spin ends", "Applied");
  await say(page, "stunt dc 0 in 0g, gravity modifier -50");
  await sees(newest(page), "Spinning, DC 0", "Applied");
  await sees(member(page, "Mira"), "Spinning, DC 0");

  await say(page, "fell 80 ft");
  await sees(page.locator(".prompt:focus"), "A long fall");
  await button(page, "Hold for a round").click();
  await sees(member(page, "Mira"), "Falling 80 ft");
  await button(page.locator(".phrase-box > .phrases"), "rescued").click();
  await sees(newest(page), "Mira was rescued", "Fall ends", "Applied");

  await say(page, "fell 700 ft");
  await button(page, "Approve").click();
  await button(page.locator(".phrase-box > .phrases"), "round passed").click();
  await sees(page.locator(".prompt"), "It kills", "Mira landed as the round passed", "+58 more");
});

test("an edited sheet is checked by the server, used, and kept", async (t) => {
  const page = await visitDemo(t);
  const dialog = page.getByRole("dialog");
  await button(page, "Edit Mira").click();
  await dialog.getByLabel("Name").fill(ui.MARKUP);
  await field(dialog, "stunned").fill("1.5");
  await button(dialog, "Save").click();
  await sees(dialog, "Stunned: Expected a whole number");
  await field(dialog, "stunned").fill("4");
  await button(dialog, "Save").click();
  await dialog.waitFor({ state: "detached" });

  await page.reload();
  await say(page, "fell 10 ft", { dice: 3 });
  await sees(newest(page), `${ui.MARKUP} fell 10 ft`, "Critical failure", "Wounds 23 → 20");
  await sees(member(page, ui.MARKUP), "Wounds 20 / 23", "Stunned 4");
  await button(page, "Heal").click();
  await sees(member(page, ui.MARKUP), /Wounds 23 \/ 23$/);
  assert.equal(await page.locator("main img").count(), 0);
});

test("two tabs share their characters and apply once; another browser has its own", async (t) => {
  const first = await visitDemo(t);
  const second = await first.context().newPage();
  await second.goto(server.httpUrl);
  await say(second, "fell 40 ft", HARD);
  for (const page of [first, second]) {
    await sees(newest(page), "Applied");
    await sees(member(page, "Mira"), "Stamina 4 / 18 Wounds 23 / 23");
  }
  await sees(member(await visitDemo(t), "Mira"), "Stamina 18 / 18");

  await first.close();
  await button(second, "Undo: Mira fell 40 ft").click();
  await sees(member(second, "Mira"), "Stamina 18 / 18");
});

test("the phrases on offer are understood, and reach every kind of event", async (t) => {
  const { client } = await ui.setTable(t);
  await client.configure({ approval: "always" });
  const kinds = new Set();
  for (const text of [...suggestions({}), ...Object.values(EXAMPLES).flat()]) {
    const { event } = await client.report({ token: { id: "a", name: "A" }, sheet: SHEET, text });
    assert.doesNotMatch(describe(event), /undefined|null/);
    kinds.add(event.kind);
  }
  const types = await readFile(
    new URL("../../../js-client/lib/messages.d.ts", import.meta.url),
    "utf8",
  );
  const all = [...types.matchAll(/kind: "(\w+)"/g)].map(([, kind]) => kind);
  assert.deepEqual([...kinds].sort(), all.sort());
});
