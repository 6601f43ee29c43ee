// Small pieces that the study pages share.

import { html } from "../dom.js";

/** @import {Figure, HeadlineFigure} from "../messages.js" */

/** @param {Figure[]} named */
export function figures(named) {
  return named.flatMap(({ name, value }) => [html("span", {}, `${name} `, html("strong", {}, value)), " "]);
}

/** @param {HeadlineFigure[]} headline */
export function drawHeadline(headline) {
  const groups = headline.map(({ name, value, note, exact }) =>
    html(
      "div",
      {},
      html("dt", {}, name),
      html("dd", { class: "value" }, value),
      html("dd", {}, note),
      html("dd", { class: "exact" }, exact),
    ),
  );
  return html("dl", { class: "study-headline" }, groups);
}

/**
 * A table whose first column names its rows. It scrolls if it is too large for the screen.
 * @param {string} title for screen readers
 * @param {string[]} headings
 * @param {string[][]} rows
 */
export function drawTable(title, headings, rows) {
  const head = headings.map((text) => html("th", { scope: "col" }, text));
  const body = rows.map(([first, ...cells]) =>
    html("tr", {}, [html("th", { scope: "row" }, first), ...cells.map((cell) => html("td", {}, cell))]),
  );
  return html(
    "div",
    { class: "study-table", role: "region", tabindex: 0, "aria-label": title },
    html("table", {}, html("thead", {}, html("tr", {}, head)), html("tbody", {}, body)),
  );
}

/** A place for the reason that an action was refused. */
export function remarkLine() {
  return html("p", { class: "remark", role: "alert" });
}

/**
 * Fills an element afresh only if what it shows has changed, so that a tap or the focus is not lost.
 * @template Data
 * @param {HTMLElement} element
 * @param {(data: Data) => (Node | string)[]} draw
 * @returns {(data: Data) => void}
 */
export function drawnBy(element, draw) {
  let shown = "";
  return (data) => {
    if (JSON.stringify(data) !== shown) element.replaceChildren(...draw(data));
    shown = JSON.stringify(data);
  };
}
