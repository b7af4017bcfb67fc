/** For each count given, hits that many tokens at once in a new world, and prints a JSON line. */

import { hitAtOnce } from "../../js-client/foundry/support/burst.js";
import { startFoundry } from "../../js-client/foundry/support/foundry.js";

const foundry = await startFoundry();
try {
  for (const count of process.argv.slice(2).map(Number)) {
    const world = foundry.openWorld();
    console.log(JSON.stringify(await hitAtOnce(await world.join("gm"), count)));
    await world.close();
  }
} finally {
  await foundry.stop();
}
