/** The fields of a sheet, in the groups in which people look for them. */

import { flag, number } from "../fields.js";

export const POOLS = [
  number("stamina"),
  number("max_stamina", null),
  number("wounds", null),
  number("max_wounds", null),
  number("temp"),
  number("toughness", null),
];

export const BREAK_FALL = [number("acrobatics"), number("cat_fall_ft"), flag("slow_fall")];

export const FREEFALL = [
  number("freefall_ranks"),
  number("dex_mod"),
  number("freefall_bonus"),
  number("armor_check_penalty"),
  number("climb_ranks"),
  number("tumble_ranks"),
  number("concentration"),
];

export const CONDITIONS = [
  number("stunned"),
  number("slowed"),
  number("wounded"),
  number("dying"),
  number("spin_dc", null),
  flag("prone"),
  flag("unconscious"),
  flag("restrained"),
  flag("dead"),
];
