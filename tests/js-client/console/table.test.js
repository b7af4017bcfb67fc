import assert from "node:assert/strict";
import { test } from "node:test";
import { SHEET, until } from "../support/tabletop.js";
import { button, field, MARKUP, newest, sees, server, setTable, visit } from "./console.js";

const SIXTY_FEET = { rolls: { d20: 15, dice: [1, 2, 3, 1, 2, 3] } };

async function amend(page, values) {
  await button(page, "Amend…").click();
  for (const [name, value] of Object.entries(values)) {
    const input = field(page.locator(".amend"), name);
    if (typeof value === "boolean") await input.setChecked(value);
    else if (name === "check") await input.selectOption(value);
    else await input.fill(String(value));
  }
  await button(page, "Rule again").click();
}

test("a prompt shows its reason and odds, and a fall can be amended in every way", async (t) => {
  const { link, report, mira } = await setTable(t);
  await report("fell 60 ft", SIXTY_FEET);
  const page = await visit(t, link);
  const prompt = page.locator(".prompt");
  await sees(prompt, "A long fall", "Mira fell 60 ft", "DC 22", "12 damage", "Mean damage 20.5");
  assert.equal(await page.title(), "(1) Hardfall");

  await amend(page, { distance: 9, units: "m" });
  await sees(prompt, "Amended", "fell 9 m", "DC 16", "6 damage");
  await amend(page, { cat_fall_ft: 10, d20: 2, dice: "6 5" });
  await sees(prompt, "+8 = 10", "11 damage");
  await amend(page, { units: "cubits" });
  await sees(prompt.locator(".problem"), "cubits");
  await page.keyboard.press("Escape");
  await button(page, "Has Slow Fall").click();
  await sees(prompt, "No check", "Nothing changes");
  await amend(page, { slow_fall: false, check: "Declines" });
  await sees(prompt, "declining the check", "Critical failure", "Wounds 23 → 12");
  assert.deepEqual(mira.sheet(), SHEET);

  await button(page, "Approve").click();
  await sees(newest(page), "Wounds 23 → 12", "Applied");
  assert.deepEqual(mira.sheet(), { ...SHEET, wounds: 12, prone: true });
});

test("an undo that fails can be tried again, and one that asks takes yes or no", async (t) => {
  const { link, report, tabletop, mira } = await setTable(t);
  const update = await report("fell 10 ft", { rolls: { d20: 10, dice: [5] } });
  const page = await visit(t, link);
  const undo = button(page, "Undo: Mira fell 10 ft");
  tabletop.characters.delete("mira");
  await undo.click();
  await sees(newest(page), "Stamina 18 → 13", "The token no longer exists.");

  // The server asks only about an undo that has waited an hour, so the test plays that part.
  await page.routeWebSocket(/tables/, (socket) => {
    socket.connectToServer().onMessage((frame) => {
      socket.send(frame);
      if (JSON.parse(frame).type !== "welcome") return;
      const prompt = { type: "prompt", id: "old", undo: true, reasons: ["overdue"] };
      socket.send(JSON.stringify({ ...update, ...prompt }));
    });
  });
  await page.reload();
  await sees(page.locator(".prompt .actions"), /^Approve Reject$/);
  await sees(newest(page), "Stamina 18 → 13", "The token no longer exists.");
  tabletop.characters.set("mira", mira);
  await undo.click();
  await sees(newest(page), "Stamina 13 → 18", "Applied");
});

test("options reach the table, and a Freefall prompt takes bracing and a reroll", async (t) => {
  const { link, report, client, mira } = await setTable(t);
  const page = await visit(t, link);
  const prompt = page.locator(".prompt");
  await field(page, "approval").selectOption("About every ruling");
  await until(() => client.options.approval === "always");
  await client.configure({ cat_fall_lowers_dc: true });
  await page.locator("[name=cat_fall_lowers_dc]:checked").waitFor();
  await field(page, "reflex_save_dc").fill("");
  await page.keyboard.press("Tab");
  await sees(page.locator(".options .problem"), "Expected a whole number");
  assert.equal(await field(page, "reflex_save_dc").inputValue(), "15");

  await report("hit by ranged attack in zero-g", { rolls: { d20: 16 } });
  await sees(prompt, "asks about every ruling", "Spinning, DC 20", "Spinning 95%");
  await amend(page, { braced: true });
  await sees(prompt, "DC 15", "Nothing changes", "Gravity (g): 0 · Braced: yes", "Spinning 70%");
  await button(page, "Reroll").click();
  await sees(prompt, "Rerolled");
  await button(page, "Reject").click();
  await sees(newest(page), "was hit by a ranged attack", "Rejected");
  assert.deepEqual(mira.sheet(), SHEET);
});

test("a double click decides one prompt, and the keyboard goes on to the next", async (t) => {
  const { link, report, client } = await setTable(t);
  for (const id of "ABC") await report("fell 60 ft", { token: { id, name: id }, ...SIXTY_FEET });
  const page = await visit(t, link);
  await sees(page.locator(".prompt").last(), "C fell");
  await button(page, "Approve").first().click();
  await sees(newest(page), "A fell", "Applied");
  await page.mouse.down({ clickCount: 2 });
  await page.mouse.up({ clickCount: 2 });

  await page.keyboard.press("Tab");
  await page.keyboard.press("Enter");
  await sees(newest(page), "B fell", "Rejected");
  await sees(page.locator(".prompt:focus"), "C fell");
  assert.equal(client.prompts.size, 1);
});

test("markup in a name is text, and the table tells who is there and what failed", async (t) => {
  const { link, report, client, tabletop } = await setTable(t);
  const page = await visit(t, link);
  const peers = page.locator(".peers");
  await sees(peers, "Foundry Applies rulings", "Web console");
  const token = { id: "odd", name: MARKUP, hidden: true };
  await report("fell 60 ft", { token, ...SIXTY_FEET });
  await sees(page.locator(".prompt"), `${MARKUP} fell 60 ft`, "Hidden token");
  assert.equal(await page.locator("main img").count(), 0);

  client.close();
  await sees(peers, "No tabletop is connected");
  await button(page, "Approve").click();
  await sees(newest(page), `${MARKUP} fell 60 ft`, "Waiting for the tabletop");
  tabletop.characters.delete(token.id);
  client.connect();
  await sees(newest(page), "Failed", "The token no longer exists.");
  assert.equal(await page.locator("main img").count(), 0);
});

test("a restart keeps the feed, a prompt's dice and a half-filled amendment", async (t) => {
  const { link, report } = await setTable(t);
  await report("fell 10 ft", { rolls: { d20: 10, dice: [1] } });
  await report("fell 60 ft");
  const page = await visit(t, link);
  const dice = await page.locator(".prompt .rolls").innerHTML();
  await button(page, "Amend…").click();
  await field(page, "acrobatics").fill("9");

  await server.kill();
  await sees(page.locator("#status"), "Reconnecting");
  await server.restart();
  await sees(page.locator(".prompt"), "fell 60 ft");
  await sees(page.locator("#status"), "Connected");
  assert.equal(await page.locator(".prompt .rolls").innerHTML(), dice);
  await button(page, "Rule again").click();
  await sees(page.locator(".prompt"), "+9 =");
  await sees(page.locator(".feed"), "Mira fell 10 ft", "Applied");
  assert.equal(await page.locator(".ruling").count(), 1);
});

test("in a burst of 3,000 rulings the feed stays short and a prompt can be decided", async (t) => {
  const { link, report, client, tabletop, mira } = await setTable(t);
  await report("fell 60 ft", SIXTY_FEET);
  const page = await visit(t, link);
  await sees(page.locator(".prompt"), "Mira");
  await page.evaluate(() => {
    const list = document.querySelector(".feed .cards");
    window.longest = 0;
    const watch = () => (window.longest = Math.max(window.longest, list.childElementCount));
    new MutationObserver(watch).observe(list, { childList: true });
  });

  const fall = { event: { kind: "fell", distance: 10 }, rolls: { dice: [4] } };
  const burst = (from) =>
    Array.from({ length: 1500 }, (_, index) => {
      const id = `Rat ${from + index}`;
      return client.report({ token: { id, name: id }, sheet: tabletop.add(id).sheet(), ...fall });
    });
  const firstHalf = burst(1);
  await firstHalf[100];
  await button(page, "Approve").click();
  await Promise.all([...firstHalf, ...burst(1501)]);

  await sees(newest(page), "Rat 3000 fell", "Applied");
  await sees(page.locator(".feed"), "Older rulings are in History");
  assert.equal(mira.sheet().stamina, 6);
  assert.equal(await page.evaluate(() => window.longest), 50);
});
