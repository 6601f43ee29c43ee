// Settings. Every change is saved, and applies, at once. Python supplies the controls and their values.

import { html, note } from "../dom.js";
import { Form } from "../panels/form.js";
import { _ } from "../words.js";
import { dataSection } from "./data.js";

/** @import {PlayAction} from "../messages.js" */
/** @import {Play} from "./main.js" */

const ELSEWHERE = _("Choose the box and who plays under New game.");

/** @param {Play} play */
export async function openSettings(play) {
  const { board } = play;
  /** What was entered in a control and refused, by its name. @type {Map<string, {value: unknown, problem: string}>} */
  const refusals = new Map();
  let unanswered = 0;

  /** @param {PlayAction} action */
  async function fill(action = { type: "settings" }) {
    unanswered++;
    const reply = await board.request(action);
    if (action.type === "change") {
      if (reply.refused) refusals.set(action.name, { value: action.value, problem: reply.refused });
      else refusals.delete(action.name);
    }
    const { controls } = reply.controls ? reply : await board.request({ type: "settings" });
    // An earlier answer would undo, on screen, a later change that is still on its way.
    if (--unanswered === 0 && controls)
      form.show(controls.map((one) => ({ ...one, ...refusals.get(one.name) })));
    return controls;
  }

  /** The panel may close before its last refusal could be read. */
  function tellRefusal() {
    if (!panel?.open)
      for (const { problem } of refusals.values())
        play.tell("refused", `${_("Nothing was changed.")} ${problem}`);
  }

  const form = new Form((name, value) => fill({ type: "change", name, value }).then(tellRefusal));
  const outcome = html("p", { role: "alert" });
  const data = dataSection(play, outcome, () => {
    refusals.clear();
    return fill();
  });
  const panel = await board.panels.openFilled(
    _("Settings"),
    fill,
    [note(ELSEWHERE), form.element, data],
    outcome,
  );
  if (!panel) return;
  board.notices.withdraw("refused");
  panel.addEventListener("close", tellRefusal);
  play.refreshPanel = () => panel.open && fill();
}
