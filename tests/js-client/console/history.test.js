import assert from "node:assert/strict";
import { readFile } from "node:fs/promises";
import { test } from "node:test";
import { until } from "../support/tabletop.js";
import { button, goTo, MARKUP, sees, setTable, visit } from "./console.js";

const RAT = { id: "rat", name: MARKUP };

/** Three entries for Mira, then two pages and more for another token. */
async function visitEvening(t) {
  const table = await setTable(t);
  const { client, report, link, mira } = table;
  const prompt = await report("fell 60 ft", { rolls: { d20: 15, dice: [1, 2, 3, 1, 2, 3] } });
  await client.decide(prompt, "approve").then(() => until(() => mira.sheet().stamina === 6));
  for (let dc = 1; dc <= 22; dc++) await report(`stunt dc ${dc}`, { token: RAT });
  const page = await visit(t, link);
  await sees(page.locator(".feed"), "DC 22 stunt");
  await goTo(page, "History");
  const entry = page.locator(".entry");
  await sees(entry, "Applied", `${MARKUP} tried a DC 22 stunt`);
  return { ...table, page, entry };
}

test("one can step and page through the journal, by button and by key", async (t) => {
  const { page, entry, report } = await visitEvening(t);
  assert.equal(await page.locator("main img").count(), 0);
  await button(page, "Older page").click();
  await sees(entry, "Applied", "DC 12 stunt");
  await page.keyboard.press("ArrowRight");
  await sees(entry, "Reported", "DC 13 stunt");
  await page.locator(".entries [aria-current=true]").focus();
  await page.keyboard.press("Home");
  await sees(
    entry,
    "Reported",
    "by Foundry",
    "Typed as “fell 60 ft”",
    "Put to the GM: A long fall",
  );
  await button(page, "Forward →").click();
  await sees(entry, "Approved", "After, if applied");
  await button(page, "Forward →").click();
  await sees(entry, "Applied", "Before After Stamina 18 6", "Wounds 23 23");

  // The first entry of this page closes a report that is on the page before.
  await button(page, "Newer page").click();
  await sees(entry, "Applied", "DC 9 stunt");
  await button(page, "Latest").click();
  await sees(entry, "DC 22 stunt");
  await report("fell 5 ft");
  await sees(entry, "Applied", "Mira fell 5 ft");
});

test("a token filter narrows the journal and the export, and an old ruling undoes", async (t) => {
  const { page, entry, client, mira, table } = await visitEvening(t);
  const download = async () => {
    const [file] = await Promise.all([
      page.waitForEvent("download"),
      button(page, "Download export").click(),
    ]);
    return [file.suggestedFilename(), await readFile(await file.path(), "utf8")];
  };
  const filter = async (name) => {
    await page.getByLabel("Token", { exact: true }).fill(name);
    await page.keyboard.press("Enter");
  };
  assert.deepEqual(await download(), [
    `hardfall-${table}.jsonl`,
    await (await client.export()).text(),
  ]);
  await filter("Nobody");
  await sees(page.locator(".detail"), "No token is called “Nobody”");
  await filter("Mira");
  await sees(entry, "Applied", "Mira fell 60 ft");
  assert.equal(await page.locator(".entries li").count(), 3);
  const [, text] = await download();
  assert.match(text, /fell 60 ft/);
  assert.doesNotMatch(text, /stunt/);

  await button(page, "Undo").click();
  await sees(entry, "Undone", "Stamina 6 18");
  assert.equal(mira.sheet().stamina, 18);
});
