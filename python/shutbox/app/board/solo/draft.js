// New game and Play on: a form whose edits count only when its button is pressed. See `_play/solo/drafts.py`.

import { button, html, scopeOf } from "../dom.js";
import { Form } from "../panels/form.js";

/** @import {PlayAction} from "../messages.js" */
/** @import {Play} from "./main.js" */

/**
 * @param {Play} play
 * @param {{type: "set_up", link?: string} | {type: "play_on"}} action
 * @param {string} title
 * @param {string} label of the button
 */
export async function openDraft(play, action, title, label) {
  const { board } = play;
  /** @type {Extract<PlayAction, {type: "change"}>[]} */
  const changes = [];
  let unanswered = 0;

  const form = new Form((name, value) => {
    if (changes.at(-1)?.name === name) changes.pop();
    changes.push({ type: "change", name, value });
    fill();
  });
  const warning = html("p", { class: "note", role: "alert" });

  async function fill() {
    unanswered++;
    const { controls, losses, refused } = await board.request({ ...action, changes: [...changes] });
    // An earlier answer would undo, on screen, a later edit that is still on its way.
    if (--unanswered === 0 && controls) form.show(controls);
    const text = refused ?? losses?.join(" ") ?? "";
    if (warning.textContent !== text) warning.textContent = text;
    return controls;
  }

  async function start() {
    // On an iPhone, a tap on a button leaves the focus in a field, whose text has then not been sent.
    const focused = scopeOf(form.element).activeElement;
    if (focused instanceof HTMLInputElement) focused.blur();
    if (!(await fill()) || !panel?.open || form.revealProblem()) return;
    board.panels.close(panel);
    board.request({ ...action, changes, start: true });
  }

  const go = button(label, start, { class: "button brass" });
  const panel = await board.panels.openFilled(
    title,
    fill,
    form.element,
    html("div", { class: "go" }, warning, go),
  );
  if (!panel) return;
  play.refreshPanel = () => panel.open && fill();
  if (!warning.textContent) go.focus();
}
