import assert from "node:assert/strict";
import { test } from "node:test";
import { logTraffic, saveTraffic } from "../../../js-client/foundry/traffic.js";

test("the traffic log keeps the latest whole messages within its bound", () => {
  let saved;
  globalThis.foundry = { utils: { saveDataToFile: (text) => (saved = text) } };
  for (let id = 0; id < 5000; id++) logTraffic({ message: { id, text: "x".repeat(1000) } });
  saveTraffic();
  const ids = saved
    .trimEnd()
    .split("\n")
    .map((line) => JSON.parse(line).id);
  assert.ok(saved.length <= 2_000_000 && ids.length > 1900);
  assert.deepEqual([ids[0], ids.at(-1)], [5000 - ids.length, 4999]);
});
