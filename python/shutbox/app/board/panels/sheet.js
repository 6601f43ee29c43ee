// The score sheet: a line for each round, a column for each player.

import { html } from "../dom.js";

/** @import {ScoreSheet} from "../messages.js" */

/** @param {ScoreSheet} sheet */
export function scoreSheet({ names, rows, remarks }) {
  const head = ["Round", ...names].map((name) => html("th", { scope: "col" }, name));
  const lines = rows.map(({ title, cells, winners }) =>
    html(
      "tr",
      { class: /^\d+$/.test(title) ? null : "sum" },
      html("th", { scope: "row" }, title),
      cells.map((cell, index) =>
        winners.includes(index)
          ? html("td", { class: "won" }, cell, html("span", { class: "unseen" }, ", winner"))
          : html("td", {}, cell),
      ),
    ),
  );
  const table = html("table", {}, html("thead", {}, html("tr", {}, head)), html("tbody", {}, lines));
  return html(
    "div",
    {},
    remarks.map((remark) => html("p", {}, remark)),
    html("div", { class: "sheet", tabindex: 0, role: "group", "aria-label": "Scores by round" }, table),
  );
}
