import assert from "node:assert/strict";
import { test } from "node:test";
import { dnd5e, layouts } from "./fakes/dnd5e.js";
import { world } from "./world.js";

const SAVE = layouts[5].save("dex");

test("only the client that rolled gives the signal", () => {
  const { post, signals, token } = world(dnd5e);
  post(SAVE, "someone else");
  post({ ...SAVE, id: "message" });
  assert.deepEqual(signals, [{ kind: "reflex_save", source: "message.0", token, blind: false }]);
});

test("a roll that no token speaks is no signal", () => {
  const { post, signals } = world(dnd5e);
  post(SAVE, "me", null);
  assert.deepEqual(signals, []);
});

test("blind and whispered rolls are marked", () => {
  const { post, signals } = world(dnd5e);
  post({ ...SAVE, blind: true });
  post({ ...SAVE, whisper: ["gm"] });
  assert.deepEqual(
    signals.map(({ blind }) => blind),
    [true, true],
  );
});

test("a skill of a home-made ability is no signal", () => {
  const { post, signals } = world(dnd5e);
  post(layouts[6].skill("arc", "san"));
  assert.deepEqual(signals, []);
});
