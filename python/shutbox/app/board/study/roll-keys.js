// The Adviser's keys for entering a roll: its total, or each die in turn.

import { button, html, redrawOnChange } from "../dom.js";
import { _ } from "../words.js";

/** @import {RollKeypad} from "../messages.js" */

export class RollKeys {
  #prompt = html("p", { class: "prompt" });
  #pad = html("div", { class: "roll-keys", role: "group", "aria-label": _("Your roll") });
  element = html("div", {}, this.#prompt, this.#pad);
  #showKeys;

  /** @param {(number: number) => void} onKey */
  constructor(onKey) {
    this.#showKeys = redrawOnChange(this.#pad, (/** @type {number[]} */ numbers) =>
      numbers.map((number) => button(number, () => onKey(number))),
    );
  }

  /**
   * A key that is not allowed is dimmed but still works, since a move that awaits its reply may allow it.
   * @param {RollKeypad} view
   */
  show({ prompt, slots, keys }) {
    this.#prompt.replaceChildren(`${prompt} `, ...slots.map((slot) => html("kbd", {}, slot)));
    this.#showKeys(keys.map(({ number }) => number));
    for (const [place, key] of [...this.#pad.children].entries()) {
      key.classList.toggle("dimmed", !keys[place].allowed);
      key.ariaPressed = String(keys[place].chosen);
    }
  }
}
