// The row of buttons under the box. They are built once and shown as the game needs them.

import { button, html, icon } from "./dom.js";
import { _, ngettext, pgettext } from "./words.js";

/** @import {MatchView} from "./messages.js" */

/** @param {number} count */
export const diceName = (count) => ngettext("Roll {count} die", "Roll {count} dice", count);
const ROLL = pgettext("button", "Roll");

/**
 * @typedef {Record<"onHint" | "onCoach" | "onSheet" | "onUndo" | "onEntered" | "onNext" | "onPlayOn" | "onSkip",
 *   () => unknown> & {onRoll: (dice: number | null) => unknown}} Handlers
 */

export class Controls {
  /** @type {number[]} */
  #options = [];

  /** @param {Handlers} handlers */
  constructor({ onRoll, onHint, onCoach, onSheet, onUndo, onEntered, onNext, onPlayOn, onSkip }) {
    const [plain, brass] = [{ hidden: true }, { class: "button brass", hidden: true }];
    this.undo = button([icon("undo"), pgettext("button", "Undo")], onUndo, plain);
    this.coach = button([icon("coach"), _("Coach")], onCoach, {
      ...plain,
      title: _("Bad luck or bad play?"),
    });
    this.sheet = button([icon("sheet"), _("Scores")], onSheet, { ...plain, title: _("Score sheet") });
    this.hint = button([icon("hint"), _("Hint")], onHint, { disabled: true });
    this.rollFewer = button("", () => onRoll(this.#options[0]), brass);
    this.roll = button(ROLL, () => onRoll(null), { class: "button brass", disabled: true });
    this.entered = button(_("One die"), onEntered, brass);
    this.playOn = button(_("Play on"), onPlayOn, { ...plain, title: _("Go on with this match") });
    this.next = button("", onNext, brass);
    this.skip = button(pgettext("button", "Skip"), onSkip, plain);
    const { undo, coach, sheet, hint, rollFewer, roll, entered, playOn, next, skip } = this;
    this.buttons = [undo, coach, sheet, hint, rollFewer, roll, entered, playOn, next, skip];
    this.element = html("div", { class: "controls" }, this.buttons);
  }

  /**
   * @param {MatchView} view
   * @param {{begun: boolean, canFinish: boolean}} entry how far a roll of real dice has been tapped in
   */
  show(view, entry = { begun: false, canFinish: false }) {
    const { phase, dice_options: options, own_dice: ownDice } = view;
    const over = phase === "over";
    const choosing = options.length > 1;
    this.#options = options;
    this.#only(
      ownDice && this.undo,
      view.coach && this.coach,
      view.sheet && this.sheet,
      !over && view.hints && this.hint,
      choosing && (ownDice ? this.entered : this.rollFewer),
      view.play_on && this.playOn,
      over ? view.next !== null && this.next : !ownDice && this.roll,
    );
    this.rollFewer.textContent = choosing ? diceName(options[0]) : "";
    this.roll.textContent = choosing ? diceName(Math.max(...options)) : ROLL;
    this.next.textContent = view.next_label;
    this.roll.disabled = phase !== "roll";
    this.hint.disabled = phase === "wait";
    this.undo.disabled = !view.undo && !entry.begun;
    this.entered.disabled = !entry.canFinish;
    this.hintDice(null);
  }

  /** Disables the buttons that move the game on, until `show` is called with the reply. */
  wait() {
    this.roll.disabled = this.rollFewer.disabled = this.entered.disabled = this.next.disabled = true;
  }

  offerSkip() {
    this.#only(this.skip);
  }

  /** @param {number | null} count */
  hintDice(count) {
    this.rollFewer.classList.toggle("hinted", count === this.#options[0]);
    this.roll.classList.toggle("hinted", count === this.#options.at(-1));
  }

  focus() {
    (this.roll.hidden ? this.next : this.roll).focus();
  }

  /** @param {(HTMLButtonElement | false)[]} shown */
  #only(...shown) {
    for (const control of this.buttons) {
      control.hidden = !shown.includes(control);
      control.disabled = false;
    }
  }
}
