// The row of buttons under the box. They are built once and shown as the game needs them.

import { button, html, icon } from "./dom.js";

export const diceName = (count) => `Roll ${count} ${count === 1 ? "die" : "dice"}`;

export class Controls {
  #options = [];

  constructor({ onRoll, onHint, onCoach, onNext, onSkip }) {
    const brass = { class: "button brass" };
    this.hint = button([icon("hint"), "Hint"], onHint, { disabled: true });
    this.coach = button([icon("coach"), "Coach"], onCoach, { hidden: true, title: "Bad luck or bad play?" });
    this.rollFewer = button("", () => onRoll(this.#options[0]), { ...brass, hidden: true });
    this.roll = button("Roll", () => onRoll(), { ...brass, disabled: true });
    this.next = button("", onNext, { ...brass, hidden: true });
    this.skip = button("Skip", onSkip, { hidden: true });
    this.buttons = [this.coach, this.hint, this.rollFewer, this.roll, this.next, this.skip];
    this.element = html("div", { class: "controls" }, this.buttons);
  }

  show({ phase, dice_options: options, next, coach }) {
    const over = phase === "over";
    const choosing = options.length > 1;
    this.#options = options;
    this.#only(
      coach && this.coach,
      !over && this.hint,
      choosing && this.rollFewer,
      over ? this.next : this.roll,
    );
    this.rollFewer.textContent = choosing ? diceName(options[0]) : "";
    this.roll.textContent = choosing ? diceName(options.at(-1)) : "Roll";
    this.next.textContent = next?.label ?? "";
    this.roll.disabled = phase !== "roll";
    this.hintDice(null);
  }

  /** Between a roll or a move and its outcome there is nothing to roll. */
  wait() {
    this.roll.disabled = this.rollFewer.disabled = this.next.disabled = true;
  }

  offerSkip() {
    this.#only(this.skip);
  }

  hintDice(count) {
    this.rollFewer.classList.toggle("hinted", count === this.#options[0]);
    this.roll.classList.toggle("hinted", count === this.#options.at(-1));
  }

  focus() {
    (this.roll.hidden ? this.next : this.roll).focus();
  }

  #only(...shown) {
    for (const control of this.buttons) {
      control.hidden = !shown.includes(control);
      control.disabled = false;
    }
  }
}
