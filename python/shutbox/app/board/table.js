// Every table on the board, on the screen and on paper.

import { html } from "./dom.js";

/** @import {Child} from "./dom.js" */

/** @typedef {Child | Child[]} Cell */

/**
 * @param {object} parts
 * @param {Cell[][]} parts.rows
 * @param {Cell[]} [parts.headings]
 * @param {string} [parts.caption]
 * @param {number} [parts.nameColumn] the column whose cells name their rows; -1 for none
 * @param {(row: number) => boolean} [parts.isShaded] picks rows that stand out, such as totals
 * @param {"figures" | "scores" | "blanks" | "calendar"} [parts.look] see style/table.css
 */
export function table({ rows, headings, caption, nameColumn = 0, isShaded, look = "figures" }) {
  const head = headings?.map((cell) => html("th", { scope: "col" }, cell));
  const body = rows.map((cells, row) =>
    html(
      "tr",
      { class: isShaded?.(row) && "shaded" },
      cells.map((cell, column) =>
        column === nameColumn ? html("th", { scope: "row" }, cell) : html("td", {}, cell),
      ),
    ),
  );
  return html(
    "table",
    { class: `table of-${look}` },
    caption && html("caption", {}, caption),
    head && html("thead", {}, html("tr", {}, head)),
    html("tbody", {}, body),
  );
}

/**
 * A table that scrolls, by keyboard too, if it is too large for the screen.
 * @param {string} title for screen readers
 * @param {Parameters<typeof table>[0]} parts
 */
export function scrollingTable(title, parts) {
  return html("div", { class: "scrolling", role: "region", tabindex: 0, "aria-label": title }, table(parts));
}
