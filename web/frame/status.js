// The line under the header: how far the runtime has loaded, or what has gone wrong with it.

import { button, html } from "../../python/shutbox/app/board/dom.js";
import { _ } from "../../python/shutbox/app/board/words.js";

/** @import {WorkerState} from "../../python/shutbox/app/board/net/worker.js" */

const TROUBLE = {
  silent: _("The game is slow to answer. Your save is safe."),
  "not-loaded": _("The game could not be loaded. Your save is safe."),
  stopped: _("The game has stopped. Your save is safe."),
  unsupported: _("This browser cannot run the game: its WebAssembly is too old, or is switched off."),
};
const ANNOUNCEMENT_MS = 5000;

const progress = html("progress", { "aria-label": _("Loading the game") });
const line = html("div");
const announcements = html("div", { "aria-live": "polite" });
document.getElementById("status")?.append(line, announcements);
/** @type {WorkerState | undefined} */
let shown;

/**
 * @param {WorkerState} state
 * @param {number} downloaded the share of the runtime that has arrived
 * @param {() => unknown} tryAgain
 */
export function showWorkerState(state, downloaded, tryAgain) {
  progress.value = downloaded;
  if (state === shown) return;
  shown = state;
  if (state === "ready") line.replaceChildren();
  else if (state === "loading")
    line.replaceChildren(html("p", { class: "loading" }, _("Loading the game"), progress));
  else {
    const offer = state !== "unsupported" && button(_("Try again"), tryAgain);
    line.replaceChildren(html("p", { role: "alert" }, TROUBLE[state], offer));
  }
}

/** Shows a sentence for a few seconds. @param {string} text */
export function announce(text) {
  announcements.replaceChildren(html("p", {}, text));
  setTimeout(() => announcements.replaceChildren(), ANNOUNCEMENT_MS);
}
