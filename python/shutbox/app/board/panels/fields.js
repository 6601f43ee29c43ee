// Form controls. Each is `{element, show(value)}` and reports a change by calling `change(value)`.
// An option is `{value, label, disabled}`; values may be of any JSON type.

import { button, html } from "../dom.js";

let count = 0;
const newId = () => `field-${++count}`;

function labelled(label, control) {
  control.id = newId();
  return html("div", { class: "field" }, html("label", { for: control.id }, label), control);
}

/** Leaves a field alone while it is being typed in. */
function showUnlessTyping(input, value) {
  if (!input.matches(":focus")) input.value = value;
}

/** A row of radio buttons, for a few short options. */
export function segments(label, change) {
  const name = newId();
  const row = html("div", { class: "segments" });
  const radio = ({ value, label: text }) =>
    html("label", {}, html("input", { type: "radio", name, onchange: () => change(value) }), text);
  return {
    element: html("fieldset", { class: "choice" }, html("legend", {}, label), row),
    show(value, options) {
      if (row.children.length !== options.length) row.replaceChildren(...options.map(radio));
      for (const [index, input] of row.querySelectorAll("input").entries()) {
        input.checked = options[index].value === value;
        input.disabled = options[index].disabled;
      }
    },
  };
}

export function menu(label, change) {
  const select = html("select", { onchange: () => change(JSON.parse(select.value)) });
  const option = ({ value, label: text, disabled }) =>
    html("option", { value: JSON.stringify(value), disabled }, text);
  return {
    element: labelled(label, select),
    show(value, options) {
      select.replaceChildren(...options.map(option));
      select.value = JSON.stringify(value);
    },
  };
}

export function toggle(label, change) {
  const onchange = () => change(input.checked);
  const input = html("input", { type: "checkbox", role: "switch", class: "switch", onchange });
  return {
    element: labelled(label, input),
    show(value) {
      input.checked = value;
    },
  };
}

/** A whole number that may be left empty, which is null. */
export function limit(label, change) {
  const onchange = () => change(input.value === "" ? null : Number(input.value));
  const input = html("input", { type: "number", min: 1, placeholder: "No limit", onchange });
  return { element: labelled(label, input), show: (value) => showUnlessTyping(input, value ?? "") };
}

/** A list of names that can grow and shrink between `fewest` and `most`. */
export function names(label, change) {
  const rows = html("div");
  const inputs = () => [...rows.querySelectorAll("input")];
  const typed = () => inputs().map((input) => input.value);
  const unusedName = () => {
    let number = rows.children.length + 1;
    while (typed().includes(`Player ${number}`)) number++;
    return `Player ${number}`;
  };
  const add = button("Add a player", () => change([...typed(), unusedName()]));
  const row = (index, longest) =>
    html(
      "div",
      { class: "row" },
      html("input", {
        type: "text",
        maxlength: longest,
        autocomplete: "off",
        "aria-label": `Name of player ${index + 1}`,
        onchange: () => change(typed()),
      }),
      button("Remove", () => change(typed().filter((_, other) => other !== index)), {
        "aria-label": `Remove player ${index + 1}`,
      }),
    );
  return {
    element: html("fieldset", { class: "choice" }, html("legend", {}, label), rows, add),
    show(value, { fewest, most, longest }) {
      while (rows.children.length > value.length) rows.lastChild.remove();
      while (rows.children.length < value.length) rows.append(row(rows.children.length, longest));
      for (const [index, input] of inputs().entries()) showUnlessTyping(input, value[index]);
      for (const remove of rows.querySelectorAll("button")) remove.hidden = value.length <= fewest;
      add.hidden = value.length >= most;
    },
  };
}
