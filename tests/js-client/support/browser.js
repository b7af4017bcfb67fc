/** Real Chromium: the one that `CHROMIUM` names, the one on the PATH, or else Playwright's. */

import { existsSync } from "node:fs";
import { delimiter, join } from "node:path";
import { chromium } from "playwright-core";

export function findBrowser() {
  const onPath = (process.env.PATH ?? "")
    .split(delimiter)
    .flatMap((folder) => ["chromium", "google-chrome"].map((name) => join(folder, name)));
  return process.env.CHROMIUM || [...onPath, chromium.executablePath()].find(existsSync);
}

export function launchBrowser(...args) {
  return chromium.launch({ executablePath: findBrowser(), args: ["--disable-quic", ...args] });
}
