// The settings. Every change is saved at once; the server supplies the controls and their values.

import { button, html } from "../dom.js";
import { Form } from "../panels/form.js";
import { dataSection } from "./data.js";

/** @import {PlayAction} from "../messages.js" */
/** @import {Play} from "./main.js" */

/** @param {Play} play */
export async function openSettings(play) {
  const { board } = play;
  const outcome = html("p", { role: "alert" });
  const form = new Form((name, value) => send({ type: "change", name, value }));
  const waiting = html(
    "div",
    { class: "row", hidden: true },
    html("p", { class: "note" }, "Your game goes on as it was set up."),
    button("Start a new game now", async () => (await play.newGame()) && send({ type: "settings" })),
  );
  let unanswered = 0;

  /**
   * Performs an action and shows why it was refused, or else `done`.
   * @param {PlayAction} action
   */
  async function send(action, done = "") {
    unanswered++;
    const reply = await board.request(action);
    outcome.textContent = reply.refused ?? done;
    outcome.classList.toggle("problem", Boolean(reply.refused));
    const { settings, status } = reply.settings ? reply : await board.request({ type: "settings" });
    // An earlier answer would undo, on screen, a later change that is still on its way.
    if (--unanswered === 0) {
      if (settings) form.show(settings);
      waiting.hidden = !status?.waiting;
    }
    return reply;
  }

  const fill = () => send({ type: "settings" });
  const data = dataSection(send, board.panels, play.limits.file);
  const panel = await board.panels.openFilled("Settings", fill, [form.element, data], [outcome, waiting]);
  if (panel) play.refreshPanel = () => panel.open && fill();
}
