// The Adviser's keys for entering a roll: its total, or each die in turn.

import { button, html } from "../dom.js";
import { _ } from "../words.js";

/** @import {RollKeypad} from "../messages.js" */

export class RollKeys {
  #prompt = html("p", { class: "prompt" });
  #pad = html("div", { class: "roll-keys", role: "group", "aria-label": _("Your roll") });
  element = html("div", {}, this.#prompt, this.#pad);
  /** @type {Map<number, HTMLButtonElement>} */
  #keys = new Map();
  #onKey;

  /** @param {(number: number) => void} onKey */
  constructor(onKey) {
    this.#onKey = onKey;
  }

  /**
   * A key that is not allowed is dimmed but still works, since a move that awaits its reply may allow it.
   * @param {RollKeypad} view
   */
  show({ prompt, slots, keys }) {
    this.#prompt.replaceChildren(`${prompt} `, ...slots.map((slot) => html("kbd", {}, slot)));
    const numbers = keys.map(({ number }) => number);
    if (String(numbers) !== String([...this.#keys.keys()])) {
      this.#keys = new Map(numbers.map((number) => [number, button(`${number}`, () => this.#onKey(number))]));
      this.#pad.replaceChildren(...this.#keys.values());
    }
    for (const { number, allowed, chosen } of keys) {
      this.#keys.get(number)?.classList.toggle("dimmed", !allowed);
      this.#keys.get(number)?.setAttribute("aria-pressed", String(chosen));
    }
  }
}
