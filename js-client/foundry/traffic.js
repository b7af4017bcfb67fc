/** The latest messages between this browser and the server, for a bug report. */

const MAX_CHARACTERS = 2_000_000;

/** @type {string[]} */
const lines = [];
let characters = 0;

/** @param {{ message: object }} traffic The client never passes on its `hello`, with the key. */
export function logTraffic({ message }) {
  const line = `${JSON.stringify(message)}\n`;
  lines.push(line);
  characters += line.length;
  while (characters > MAX_CHARACTERS) characters -= lines.shift()?.length ?? 0;
}

export function saveTraffic() {
  foundry.utils.saveDataToFile(lines.join(""), "application/jsonl", "hardfall-traffic.jsonl");
}
