/**
 * One of the interface strings about sheets.
 * @param {string} key
 * @param {Record<string, string>} [slots]
 */
export function say(key, slots = {}) {
  return game.i18n.format(`HARDFALL.Sheets.${key}`, slots);
}
