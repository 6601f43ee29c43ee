// Die faces on the felt, for tapping in a roll of real dice.

import { drawFace } from "./box/dice.js";
import { button, html } from "./dom.js";
import { _ } from "./words.js";

export class Keypad {
  element = html("div", { class: "keypad", role: "group", "aria-label": _("Your dice"), hidden: true });
  /** @type {number[]} */
  faces = [];
  /** @type {number[]} */
  #counts = [];
  #handlers;

  /**
   * @param {object} handlers
   * @param {(act: () => unknown) => unknown} handlers.enqueue
   * @param {(faces: number[]) => unknown} handlers.onFaces the roll is complete
   * @param {() => unknown} handlers.onChange a face was added or taken back
   */
  constructor(handlers) {
    this.#handlers = handlers;
  }

  /**
   * @param {number[]} counts the numbers of dice that may be rolled, rising; none hides the keypad
   * @param {number} sides
   */
  show(counts, sides) {
    this.#counts = counts;
    this.faces = [];
    this.element.hidden = counts.length === 0;
    if (this.element.children.length === sides) return;
    const key = (/** @type {number} */ face) =>
      button(drawFace(face, sides), () => this.#handlers.enqueue(() => this.press(face)), {
        class: "die-key",
        // Translators: for screen readers: the key for a die that shows this number.
        "aria-label": _("Die {face}", { face }),
      });
    this.element.replaceChildren(...Array.from({ length: sides }, (_, index) => key(index + 1)));
  }

  /** Whether the faces so far make a whole roll, as one face does when one die is allowed. */
  get canFinish() {
    return this.#counts.includes(this.faces.length);
  }

  /** @param {number} face */
  press(face) {
    if (this.element.hidden || face > this.element.children.length) return;
    this.faces.push(face);
    return this.faces.length === this.#counts.at(-1) ? this.finish() : this.#handlers.onChange();
  }

  finish() {
    return this.canFinish && this.#handlers.onFaces(this.faces.splice(0));
  }

  /** Takes back the last face, and returns whether there was one. */
  takeBack() {
    if (this.faces.pop() === undefined) return false;
    this.#handlers.onChange();
    return true;
  }

  focus() {
    this.element.querySelector("button")?.focus();
  }
}
