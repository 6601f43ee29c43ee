// The kinds of control that a form can have. An option's value may be of any JSON type.

import { button, html, list, note, redrawOnChange, row } from "../dom.js";
import { pauseTaps } from "../double-tap.js";
import { _, pgettext } from "../words.js";

/** @import {Control, Option} from "../messages.js" */

/** @typedef {{element: HTMLElement, show: (control: Control) => void}} Field */
/** @typedef {(control: Control, change: (value: unknown) => unknown) => Field} Kind */

let count = 0;
const newId = () => `field-${++count}`;

/**
 * @param {Control} control
 * @param {HTMLElement} input
 */
function labelled({ label, help }, input) {
  input.id = newId();
  return html("div", { class: "field", title: help || null }, html("label", { for: input.id }, label), input);
}

/**
 * A text input that calls `commit` when typing is finished. Until then `show` leaves its text alone.
 * @param {import("../dom.js").Attributes} attributes
 * @param {() => unknown} commit
 */
function typedInto(attributes, commit) {
  let typing = false;
  const input = html("input", {
    autocomplete: "off",
    oninput: () => {
      typing = true;
    },
    onchange: () => {
      typing = false;
      commit();
    },
    ...attributes,
  });
  return {
    input,
    show(/** @type {unknown} */ value) {
      if (!(typing && input.matches(":focus"))) input.value = String(value ?? "");
    },
  };
}

/**
 * Radio buttons.
 * @param {string} look the class of their row
 * @param {(option: Option) => import("../dom.js").Children} caption
 * @returns {Kind}
 */
function radios(look, caption) {
  return ({ label }, change) => {
    const name = newId();
    const choices = html("div", { class: look });
    const helpLine = note();
    let built = "";
    const radio = (/** @type {Option} */ option) => {
      const input = html("input", {
        type: "radio",
        name,
        "aria-label": option.label,
        "aria-description": option.about || null,
        onchange: () => change(option.value),
      });
      return html("label", {}, input, caption(option));
    };
    return {
      element: html("fieldset", { class: "choice" }, html("legend", {}, label), choices, helpLine),
      show({ value, options, help }) {
        helpLine.textContent = help;
        helpLine.hidden = !help;
        const values = JSON.stringify(options.map((option) => option.value));
        if (values !== built) choices.replaceChildren(...options.map(radio));
        built = values;
        for (const [index, input] of choices.querySelectorAll("input").entries()) {
          input.checked = options[index].value === value;
          input.disabled = options[index].disabled;
        }
      },
    };
  };
}

/** @type {Kind} */
function menu(control, change) {
  /** @type {HTMLSelectElement} */
  const select = html("select", { onchange: () => change(JSON.parse(select.value)) });
  const option = (/** @type {Option} */ { value, label, about, disabled }) =>
    html("option", { value: JSON.stringify(value), title: about || null, disabled }, label);
  const showOptions = redrawOnChange(select, (/** @type {Option[]} */ options) => options.map(option));
  return {
    element: labelled(control, select),
    show({ value, options }) {
      showOptions(options);
      select.value = JSON.stringify(value);
    },
  };
}

/** @type {Kind} */
function toggle(control, change) {
  const input = html("input", { type: "checkbox", role: "switch", class: "switch" });
  input.addEventListener("change", () => change(input.checked));
  return {
    element: labelled(control, input),
    show({ value, options }) {
      input.checked = Boolean(value);
      input.disabled = options.some((option) => option.disabled && option.value !== value);
    },
  };
}

/**
 * A whole number that may be left empty, which is null.
 * @type {Kind}
 */
function number(control, change) {
  // An input of the type "number" would hide a typo such as "45-". Here it is sent as text, and refused.
  const commit = () => {
    const typed = input.value.toWellFormed().trim();
    change(/^\d+$/.test(typed) ? Number(typed) : typed || null);
  };
  const attributes = { type: "text", inputmode: "numeric", maxlength: 20, placeholder: control.placeholder };
  /** @type {ReturnType<typeof typedInto>} */
  const { input, show } = typedInto(attributes, commit);
  return { element: labelled(control, input), show: ({ value }) => show(value) };
}

/** @type {Kind} */
function text(control, change) {
  const { input, show } = typedInto({ type: "text", maxlength: 200, autocapitalize: "off" }, () => commit());
  /** @type {() => unknown} */
  const commit = () => change(input.value.toWellFormed());
  const help = note(control.help);
  return { element: html("div", {}, labelled(control, input), help), show: ({ value }) => show(value) };
}

/**
 * A list of names that can grow and shrink.
 * @type {Kind}
 */
function names({ label, limits }, change) {
  const { fewest, most, longest } = limits ?? { fewest: 0, most: Infinity, longest: null };
  const rows = html("div");
  /** @type {ReturnType<typeof typedInto>[]} */
  const fields = [];
  const typed = () => fields.map(({ input }) => input.value.toWellFormed());
  const add = button(_("Add a player"), () => change([...typed(), ""]));
  const addRow = () => {
    const index = fields.length;
    const attributes = {
      type: "text",
      maxlength: longest,
      "aria-label": _("Name of player {number}", { number: index + 1 }),
    };
    const remove = button(pgettext("button", "Remove"), () => change(typed().toSpliced(index, 1)), {
      "aria-label": _("Remove player {number}", { number: index + 1 }),
    });
    fields.push(typedInto(attributes, () => change(typed())));
    rows.append(row(fields[index].input, remove));
  };
  return {
    element: html("fieldset", { class: "choice" }, html("legend", {}, label), rows, add),
    show({ value, options }) {
      const people = /** @type {string[]} */ (value);
      // The names below move up, so each button now removes someone else.
      if (fields.length > people.length)
        for (const remove of rows.querySelectorAll("button")) pauseTaps(remove);
      for (const { input } of fields.splice(people.length)) input.parentElement?.remove();
      while (fields.length < people.length) addRow();
      for (const [index, field] of fields.entries()) {
        field.show(people[index]);
        field.input.placeholder = options[index]?.label ?? "";
      }
      for (const remove of rows.querySelectorAll("button")) remove.hidden = people.length <= fewest;
      add.hidden = people.length >= most;
    },
  };
}

/**
 * Sentences to read.
 * @type {Kind}
 */
function lines() {
  const element = html("div", { class: "note" });
  return { element, show: ({ value }) => element.replaceChildren(list(/** @type {string[]} */ (value))) };
}

export const FIELDS = {
  segments: radios("segments", ({ label }) => label),
  boxes: radios("boxes", ({ label, about }) => [html("b", {}, label), html("span", {}, about)]),
  switch: toggle,
  menu,
  number,
  text,
  names,
  lines,
};
