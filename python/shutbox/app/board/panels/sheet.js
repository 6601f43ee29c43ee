// The score sheet: a row for each round, a column for each player. Players who do not fit across the screen
// go into further tables below, so that no figure is cut off.

import { html } from "../dom.js";

/** @import {ScoreSheet} from "../messages.js" */

/**
 * @param {ScoreSheet} sheet
 * @param {number[]} players indices of those to show
 */
function table({ names, rows }, players) {
  const [first, last] = [players[0] + 1, players[0] + players.length];
  const range = first === last ? `Player ${first}` : `Players ${first} to ${last}`;
  const head = ["Round", ...players.map((player) => names[player])].map((name) =>
    html("th", { scope: "col" }, html("bdi", {}, name)),
  );
  const body = rows.map(({ title, cells, winners }) =>
    html(
      "tr",
      { class: /^\d+$/.test(title) ? null : "sum" },
      html("th", { scope: "row" }, title),
      players.map((player) =>
        winners.includes(player)
          ? html("td", { class: "won" }, cells[player], html("span", { class: "unseen" }, ", winner"))
          : html("td", {}, cells[player]),
      ),
    ),
  );
  return html(
    "table",
    {},
    players.length < names.length && html("caption", { class: "note" }, `${range} of ${names.length}`),
    html("thead", {}, html("tr", {}, head)),
    html("tbody", {}, body),
  );
}

/** @param {ScoreSheet} sheet */
export function scoreSheet(sheet) {
  const everyone = [...sheet.names.keys()];
  const tables = html("div", { class: "sheet", role: "group", "aria-label": "Scores by round" });
  const show = (/** @type {number} */ count) => {
    const edge = (/** @type {number} */ part) => Math.ceil((part * everyone.length) / count);
    const parts = Array.from({ length: count }, (_, part) => everyone.slice(edge(part), edge(part + 1)));
    tables.replaceChildren(...parts.map((players) => table(sheet, players)));
  };
  let width = 0;
  const fit = () => {
    if (tables.clientWidth === width) return;
    width = tables.clientWidth;
    let count = 0;
    do show(++count);
    while (tables.scrollWidth > width && count < everyone.length);
  };
  show(1);
  // Fitting waits for a frame, since it alters the size that is being observed.
  new ResizeObserver(() => requestAnimationFrame(fit)).observe(tables);
  return html(
    "div",
    {},
    sheet.remarks.map((remark) => html("p", {}, remark)),
    tables,
  );
}
