// The score sheet: a row for each round, a column for each player. Players who do not fit across the screen
// go into further tables below, so that no figure is cut off.

import { html } from "../dom.js";
import { table } from "../table.js";
import { _ } from "../words.js";
import { winningChances } from "./winning-chances.js";

/** @import {ScoreSheet} from "../messages.js" */

/**
 * @param {ScoreSheet} sheet
 * @param {number[]} players indices of those to show
 */
function drawTable({ names, rows }, players) {
  const [first, last, all] = [players[0] + 1, players[0] + players.length, names.length];
  const range =
    first === last
      ? _("Player {first} of {all}", { first, all })
      : _("Players {first} to {last} of {all}", { first, last, all });
  return table({
    look: "scores",
    caption: players.length < all ? range : "",
    headings: [_("Round"), ...players.map((player) => html("bdi", {}, names[player]))],
    rows: rows.map(({ title, cells, winners }) => [
      title,
      ...players.map((player) => [
        cells[player],
        winners.includes(player) && html("span", { class: "unseen won" }, ", ", _("winner")),
      ]),
    ]),
    isShaded: (row) => !/^\d+$/.test(rows[row].title),
  });
}

/** @param {ScoreSheet} sheet */
export function scoreSheet(sheet) {
  const everyone = [...sheet.names.keys()];
  const tables = html("div", { class: "sheet", role: "group", "aria-label": _("Scores by round") });
  const show = (/** @type {number} */ count) => {
    const edge = (/** @type {number} */ part) => Math.ceil((part * everyone.length) / count);
    const parts = Array.from({ length: count }, (_none, part) => everyone.slice(edge(part), edge(part + 1)));
    tables.replaceChildren(...parts.map((players) => drawTable(sheet, players)));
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
    sheet.chances && winningChances(sheet.chances),
  );
}
