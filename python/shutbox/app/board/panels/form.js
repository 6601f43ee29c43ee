// A form that the server describes. Controls are kept from one showing to the next, so none is rebuilt
// under a finger, and text that is being typed is left alone.

import { html, keyedList } from "../dom.js";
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
  /** @type {(controls: Control[]) => void} */
  show;

  /** @param {Change} change */
  constructor(change) {
    this.show = keyedList(
      this.element,
      ({ kind, name }) => `${kind} ${name}`,
      (control) =>
        control.kind === "fold"
          ? fold(control, change)
          : FIELDS[control.kind](control, (value) => change(control.name, value)),
    );
  }
}
