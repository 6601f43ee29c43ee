// A form that the server describes. Controls are kept from one showing to the next, so none is rebuilt
// under a finger, and text that is being typed is left alone.

import { html } from "../dom.js";
import { FIELDS } from "./fields.js";

/** @import {Control} from "../messages.js" */
/** @import {Field} from "./fields.js" */

/** @typedef {(name: string, value: unknown) => unknown} Change */

/**
 * @param {Control} control
 * @param {Change} change
 * @returns {Field}
 */
function fold({ label }, change) {
  const form = new Form(change);
  return {
    element: html("details", { class: "fold" }, html("summary", {}, label), form.element),
    show: ({ controls }) => form.show(controls),
  };
}

export class Form {
  element = html("div");
  /** @type {Map<string, Field>} */
  #fields = new Map();
  #change;

  /** @param {Change} change */
  constructor(change) {
    this.#change = change;
  }

  /** @param {Control[]} controls */
  show(controls) {
    const keyOf = (/** @type {Control} */ { kind, name }) => `${kind} ${name}`;
    const wanted = controls.map(keyOf);
    for (const [key, field] of this.#fields) {
      if (!wanted.includes(key)) field.element.remove();
    }
    for (const [place, control] of controls.entries()) {
      const field = this.#fields.get(keyOf(control)) ?? this.#make(control);
      this.#fields.set(keyOf(control), field);
      const there = this.element.children[place] ?? null;
      if (there !== field.element) this.element.insertBefore(field.element, there);
      field.show(control);
    }
  }

  /** @param {Control} control */
  #make(control) {
    if (control.kind === "fold") return fold(control, this.#change);
    return FIELDS[control.kind](control, (value) => this.#change(control.name, value));
  }
}
