/** The demo's sample characters: a real tabletop, kept in storage that every tab shares. */

/** @import * as M from "../../lib/messages.js" */
/** @import { Character, Marker } from "../../lib/applier.js" */

/** @typedef {{ name: string, sheet: M.Sheet, markers?: Marker[] }} Member */

/** @type {(stamina: number, wounds: number) => M.Sheet} */
const rested = (stamina, wounds) => ({ stamina, max_stamina: stamina, wounds, max_wounds: wounds });

/** @type {Record<string, Member>} */
const SAMPLES = {
  mira: {
    name: "Mira",
    sheet: { ...rested(18, 23), toughness: 4, acrobatics: 8, dex_mod: 3, tumble_ranks: 5 },
  },
  brannoc: {
    name: "Brannoc",
    sheet: { ...rested(26, 34), toughness: 7, acrobatics: 1, armor_check_penalty: 4 },
  },
  wren: {
    name: "Wren",
    sheet: { ...rested(12, 14), toughness: 2, acrobatics: 12, cat_fall_ft: 10, dex_mod: 4 },
  },
  ixa: {
    name: "Ixa",
    sheet: {
      ...rested(15, 19),
      toughness: 3,
      acrobatics: 4,
      freefall_ranks: 7,
      climb_ranks: 5,
      dex_mod: 2,
      concentration: 6,
    },
  },
};

const PREFIX = "hardfall.console.party/";

export class Party {
  ids = Object.keys(SAMPLES);
  /** The one to whom things happen, in this tab. */
  chosen = this.ids[0];
  /** @type {(() => void)[]} */
  #listeners = [];

  constructor() {
    // Only one tab applies updates. The others hear of them here.
    addEventListener("storage", () => this.#changed());
  }

  /** @param {() => void} listener */
  onChange(listener) {
    this.#listeners.push(listener);
  }

  /**
   * @param {string} id
   * @returns {Member}
   */
  get(id) {
    return JSON.parse(localStorage.getItem(PREFIX + id) ?? "null") ?? SAMPLES[id];
  }

  /**
   * @param {string} id
   * @param {M.Sheet} fields Those that change.
   * @param {Partial<Member>} [rest]
   */
  edit(id, fields, rest) {
    const member = this.get(id);
    const edited = { ...member, sheet: { ...member.sheet, ...fields }, ...rest };
    localStorage.setItem(PREFIX + id, JSON.stringify(edited));
    this.#changed();
  }

  /** @param {string} id */
  choose(id) {
    this.chosen = id;
    this.#changed();
  }

  /** @param {string} id */
  restore(id) {
    this.edit(id, {}, SAMPLES[id]);
  }

  /**
   * @param {M.Token} token
   * @returns {Character | undefined}
   */
  find({ id }) {
    if (!this.ids.includes(id)) return undefined;
    return {
      key: id,
      sheet: () => this.get(id).sheet,
      markers: () => this.get(id).markers ?? [],
      write: (pools, markers) => this.edit(id, pools, { markers }),
      setConditions: (conditions) => this.edit(id, conditions),
    };
  }

  #changed() {
    for (const listener of this.#listeners) listener();
  }
}
