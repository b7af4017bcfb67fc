/** Try it: sample characters on a demo table of the real server. */

import { h } from "../dom.js";
import { feedList } from "../rulings/feed-list.js";
import { foundrySteps } from "../open/foundry-steps.js";
import { partyList } from "./party-list.js";
import { phraseBox } from "./phrase-box.js";
import { promptTray } from "../rulings/prompts.js";

/** @import { Party } from "./party.js" */
/** @import { Session } from "../session.js" */

/**
 * @param {Session} session
 * @param {Party} party
 */
export function tryView(session, party) {
  const { client } = session;
  /** @type {string | undefined} The report whose card is still to be brought into view. */
  let awaited;
  const box = phraseBox(client, party, (id) => (awaited = id));
  const feed = feedList(session, "Nobody has fallen yet. Press Roll, or click a phrase.");
  const stack = h("div", "stack", box.node, promptTray(client, box.roll), feed);

  // On a small screen the dice would land out of sight.
  session.feed.onChange(() => {
    const card = [...stack.querySelectorAll("article")].find(
      ({ dataset }) => dataset.id === awaited,
    );
    if (!card) return;
    awaited = undefined;
    if (card.matches(".prompt")) card.focus({ preventScroll: true });
    const gist = card.querySelector(".actions") ?? card.querySelector(".chips");
    gist?.scrollIntoView({ block: "nearest" });
  });

  const members = partyList(client, party);
  return h("div", "try", h("h1", "unseen", "Try it"), members, stack, foundrySteps());
}
