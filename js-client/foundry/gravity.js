/** Gravity and handholds: a scene's own, and those of the regions that a token is in. */

import { t } from "./ui/dom.js";
import { Form, fields } from "./ui/form.js";

export const BEHAVIOR = "hardfall.gravity";
export const ORDINARY = { gravity: 1, gravity_modifier: 0 };

export function registerGravity() {
  const { BooleanField, NumberField } = foundry.data.fields;
  /** @param {string} name */
  const labelled = (name) => ({ label: `HARDFALL.Field.${name}`, hint: `HARDFALL.Region.${name}` });

  /** @extends {foundry.data.regionBehaviors.RegionBehaviorType<any>} */
  class GravityBehavior extends foundry.data.regionBehaviors.RegionBehaviorType {
    /** @override */
    static defineSchema() {
      return {
        gravity: new NumberField({ ...labelled("gravity"), min: 0 }),
        gravity_modifier: new NumberField({ ...labelled("gravity_modifier"), integer: true }),
        handhold: new BooleanField(labelled("handhold")),
        stairs: new BooleanField(labelled("stairs")),
      };
    }
  }
  Object.assign(CONFIG.RegionBehavior.dataModels, { [BEHAVIOR]: GravityBehavior });
  Object.assign(CONFIG.RegionBehavior.typeIcons, { [BEHAVIOR]: "fa-solid fa-user-astronaut" });

  Hooks.on("getSceneControlButtons", ({ tokens }) => {
    tokens.tools.hardfall = {
      name: "hardfall",
      title: "HARDFALL.Gravity.tool",
      icon: "fa-solid fa-user-astronaut",
      order: Object.keys(tokens.tools).length,
      button: true,
      visible: game.user.isGM,
      onChange: () => void (canvas.scene && editGravity(canvas.scene)),
    };
  });
}

/**
 * The enabled behaviours of the regions that hold a token.
 * @param {TokenDocument} token
 * @param {TokenDocument.Position} [position] By default, where it is.
 * @returns {{ type: string, system: Record<string, any> }[]}
 */
export function behaviorsAt(token, position) {
  return (token.parent?.regions.contents ?? [])
    .filter((region) => token.testInsideRegion(region, position))
    .flatMap((region) => region.behaviors.filter((behavior) => !behavior.disabled));
}

/**
 * @param {TokenDocument} token
 * @param {TokenDocument.Position} [position]
 */
export function surroundings(token, position) {
  const around = { ...ORDINARY, ...token.parent?.getFlag("hardfall", "gravity"), handhold: false };
  for (const { type, system } of behaviorsAt(token, position)) {
    if (type !== BEHAVIOR) continue;
    around.gravity = system.gravity ?? around.gravity;
    around.gravity_modifier = system.gravity_modifier ?? around.gravity_modifier;
    around.handhold ||= system.handhold;
  }
  return around;
}

/**
 * @param {TokenDocument} token
 * @param {TokenDocument.Position} [position]
 */
export function isWeightless(token, position) {
  return surroundings(token, position).gravity <= game.settings.get("hardfall", "microgravity");
}

/**
 * @param {Scene} scene
 * @param {{ gravity?: number, gravity_modifier?: number }} values
 */
export async function setGravity(scene, values) {
  const { gravity = ORDINARY.gravity, gravity_modifier = ORDINARY.gravity_modifier } = values;
  if (!Number.isFinite(gravity) || gravity < 0 || !Number.isInteger(gravity_modifier)) {
    throw new Error(t("Gravity.invalid"));
  }
  await scene.setFlag("hardfall", "gravity", { gravity, gravity_modifier });
}

/** @param {Scene} scene */
function editGravity(scene) {
  const values = { ...ORDINARY, ...scene.getFlag("hardfall", "gravity") };
  const form = fields({ gravity: "number", gravity_modifier: "number" }, values);
  return Form.open({
    title: t("Gravity.title", { name: scene.name }),
    body: [form.element],
    submit: () => setGravity(scene, form.read()),
  });
}
