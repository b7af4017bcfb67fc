/** Connection strings, as `hardfall serve` and `hardfall key` print them. */

/**
 * @typedef {object} Address
 * @property {string} url The server's `ws://` or `wss://` address, ending in a slash.
 * @property {string} key
 * @property {string} [table] Present if the key opens this table alone.
 */

/**
 * Reads `ws://127.0.0.1:8765/#key=…&table=…`. The key sits in the fragment, so no request has it.
 * @param {string} text
 * @returns {Address}
 */
export function parseConnectionString(text) {
  const pasted = /\b(?:ws|http)s?:\/\/[^\s"'“”‘’<>`]+/i.exec(text)?.[0] ?? "";
  const link = URL.canParse(pasted) ? new URL(pasted) : null;
  const fields = new URLSearchParams(link?.hash.slice(1));
  const key = fields.get("key");
  if (!link || !key) {
    throw new Error("A connection string looks like ws://127.0.0.1:8765/#key=…");
  }
  const scheme = link.protocol.replace("http", "ws");
  const url = `${scheme}//${link.host}${link.pathname.replace(/\/?$/, "/")}`;
  return { url, key, table: fields.get("table") ?? undefined };
}

/**
 * @param {string} url The server's address.
 * @param {string} table
 */
export function tableUrl(url, table) {
  return `${url.replace(/\/$/, "")}/tables/${encodeURIComponent(table)}`;
}
