// Draws the two sheets that are filled in by hand: a box with a score sheet, and a record of games.

import { html } from "../../dom.js";
import { _ } from "../../words.js";
import { drawTiles } from "./tiles.js";

/** @import {PaperBox, RecordSheet} from "../../messages.js" */

const PLAYERS = 5;
const ROUNDS = 10;
/** The record's height in lines of handwriting, and the rolls that fit on such a line. */
const [RECORD_LINES, ROLLS_ON_A_LINE] = [24, 5];

/** @param {number} count */
const blanks = (count) => Array.from({ length: count }, () => html("td"));

/** @param {PaperBox} box */
export function drawPaperBox({ rules, rows }) {
  const titles = [
    _("Name"),
    ...Array.from({ length: ROUNDS }, (_row, before) => _("Round {round}", { round: before + 1 })),
    _("Total"),
  ];
  const lines = titles.map((title) => html("tr", {}, html("th", {}, title), blanks(PLAYERS)));
  return html(
    "section",
    { class: "sheet paper-box" },
    html("h2", {}, _("Shut the Box")),
    html("p", { class: "small" }, rules),
    html("p", {}, _("To shut a tile, cover it with a counter or a coin.")),
    drawTiles(rows),
    html("table", { class: "ruled" }, lines),
  );
}

/** @param {RecordSheet} sheet */
export function drawRecordSheet({ rules, headings, example, explanation, command, longest_turn }) {
  const turns = Math.floor(RECORD_LINES / Math.max(2, Math.ceil(longest_turn / ROLLS_ON_A_LINE)));
  const row = (/** @type {"th" | "td"} */ tag, /** @type {string[]} */ texts) =>
    html(
      "tr",
      {},
      texts.map((text) => html(tag, {}, text)),
    );
  return html(
    "section",
    { class: "sheet record-sheet" },
    html("h2", {}, _("Shut the Box: record of games")),
    html("p", { class: "small" }, rules),
    html(
      "p",
      {},
      _(
        "Use a row for each turn. For each roll write every die, a colon and the tiles that you shut, with + between numbers. Then leave a space. A roll with no move has no colon.",
      ),
    ),
    html("p", {}, explanation),
    html(
      "table",
      { class: "ruled", style: `--rows: ${turns}` },
      html("thead", {}, row("th", headings), row("td", example)),
      Array.from({ length: turns }, () => html("tr", {}, blanks(headings.length))),
    ),
    html(
      "p",
      { class: "small" },
      _("To tell luck from skill, type the table and its headings into a spreadsheet, and run:"),
      " ",
      html(
        "code",
        {},
        command.split(" ").map((word) => [html("span", {}, word), " "]),
      ),
    ),
  );
}
