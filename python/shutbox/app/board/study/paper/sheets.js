// Draws the two sheets that are filled in by hand: a box with a score sheet, and a record of games.

import { html } from "../../dom.js";
import { table } from "../../table.js";
import { _ } from "../../words.js";
import { drawTiles } from "./tiles.js";

/** @import {PaperBox, RecordSheet} from "../../messages.js" */

const PLAYERS = 5;
const ROUNDS = 10;
/** The record's height in lines of handwriting, and the rolls that fit on such a line. */
const [RECORD_LINES, ROLLS_ON_A_LINE] = [24, 5];

/** @param {number} count */
const blanks = (count) => Array(count).fill("");

/** @param {PaperBox} box */
export function drawPaperBox({ rules, rows }) {
  const titles = [
    _("Name"),
    ...Array.from({ length: ROUNDS }, (_row, before) => _("Round {round}", { round: before + 1 })),
    _("Total"),
  ];
  return html(
    "section",
    { class: "sheet paper-box" },
    html("h2", {}, _("Shut the Box")),
    html("p", { class: "small" }, rules),
    html("p", {}, _("To shut a tile, cover it with a counter or a coin.")),
    drawTiles(rows),
    table({ look: "blanks", rows: titles.map((title) => [title, ...blanks(PLAYERS)]) }),
  );
}

/** @param {RecordSheet} sheet */
export function drawRecordSheet({ rules, headings, example, explanation, command, longest_turn }) {
  const turns = Math.floor(RECORD_LINES / Math.max(2, Math.ceil(longest_turn / ROLLS_ON_A_LINE)));
  const rows = [example, ...Array(turns).fill(blanks(headings.length))];
  return html(
    "section",
    { class: "sheet record-sheet", style: `--rows: ${turns}` },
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
    table({ look: "blanks", headings, rows, nameColumn: -1 }),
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
