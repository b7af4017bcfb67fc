/** The module's entry point: it only wires the parts together. */

import { addChatCommand, api } from "./api.js";
import { registerCards, rememberRuling } from "./cards.js";
import { watchChat } from "./chat.js";
import { client, connect } from "./connection.js";
import { watchForDiagnostics } from "./diagnostics.js";
import { watchMovement } from "./events/movement.js";
import { catchUp, noteFallStart, watchRounds } from "./events/rounds.js";
import { watchSignals } from "./events/signals.js";
import { watchSpins } from "./events/spins.js";
import { registerGravity } from "./gravity.js";
import { addMarkControls } from "./marks.js";
import { listenToSocket } from "./relay.js";
import { registerSettings } from "./settings.js";
import { registerSheets } from "./sheets/index.js";
import { registerStatuses } from "./statuses.js";
import { tabletop } from "./tabletop.js";
import { complain, t, tell } from "./ui/dom.js";
import { addHudButtons } from "./ui/event-form.js";
import { redrawTray, showTray } from "./ui/tray.js";

Hooks.once("init", () => {
  registerSettings(reconnect);
  registerSheets();
  registerGravity();
  registerCards();
  watchChat();
  watchMovement();
  watchRounds();
  watchSpins();
  watchSignals();
  watchForDiagnostics();
  addHudButtons();
  addChatCommand();
  addMarkControls();
  Object.assign(game.modules.get("hardfall"), { api });
});

Hooks.once("setup", registerStatuses);

Hooks.once("ready", () => {
  listenToSocket();
  if (game.user.isGM) showTray();
  reconnect();
});

function reconnect() {
  if (!game.user.isGM) return;
  redrawTray();
  connect(tabletop);
  if (!client) return;
  client.on("status", redrawTray);
  client.on("prompts", redrawTray);
  client.on("update", rememberRuling);
  client.on("ruled", rememberRuling);
  client.on("prompt", (prompt) => noteFallStart(prompt).catch(complain));
  client.on("closed", (closed) => {
    const { status, token, reason } = closed;
    const key = status === "failed" ? "Report.failed" : "Report.partly";
    if (reason) tell(t(key, { name: token.name, reason }), "error");
    catchUp(closed);
    redrawTray();
  });
}
