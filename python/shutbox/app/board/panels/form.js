// A form that the server describes. Controls are kept from one showing to the next, so none is rebuilt
// under a finger, and text that is being typed is left alone.

import { fold, html, keyedList, problemLine } from "../dom.js";
import { FIELDS } from "./fields.js";

/** @import {Control} from "../messages.js" */
/** @import {Field} from "./fields.js" */

/** @typedef {(name: string, value: unknown) => unknown} Change */

/**
 * @param {Control} control
 * @param {Change} change
 * @returns {Field}
 */
function foldedForm({ label }, change) {
  const form = new Form(change);
  return {
    element: fold(label, form.element),
    show: ({ controls }) => form.show(controls),
  };
}

/**
 * A control, and under it the reason why its value is refused.
 * @param {Field} field
 * @returns {Field}
 */
function withProblem(field) {
  const problem = problemLine();
  return {
    element: html("div", {}, field.element, problem),
    show(control) {
      field.show(control);
      problem.hidden = !control.problem;
      if (problem.textContent !== control.problem) problem.textContent = control.problem;
    },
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
          ? foldedForm(control, change)
          : withProblem(FIELDS[control.kind](control, (value) => change(control.name, value))),
    );
  }

  /** Brings the first control whose value is refused into view, and says whether there is one. */
  revealProblem() {
    const control = this.element.querySelector(".problem:not([hidden])")?.parentElement;
    control?.closest("details")?.setAttribute("open", "");
    control?.querySelector("input")?.focus({ preventScroll: true });
    control?.scrollIntoView({ block: "nearest" });
    return Boolean(control);
  }
}
