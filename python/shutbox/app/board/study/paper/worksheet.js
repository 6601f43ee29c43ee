// Prints a worksheet, and its answer key on a page of its own.

import { html } from "../../dom.js";
import { drawBox, whyButton } from "../../panels/why.js";
import { table } from "../../table.js";
import { _, listed, pgettext, withMovesUnbroken } from "../../words.js";
import { printPages } from "./print.js";
import { drawTiles } from "./tiles.js";

/** @import {Worksheet} from "../../messages.js" */

const KEY_HEADINGS = [
  pgettext("short for number", "No."),
  _("Open tiles"),
  pgettext("heading over rolls", "Roll"),
  pgettext("heading over moves", "Best"),
  _("Mean score"),
  _("Other choices"),
  _("Why?"),
];

/** With no-break spaces, so that a line never ends in the middle of a move. @param {string} text */
const unbroken = (text) => text.replaceAll(" ", "\u00a0");

/** @param {Worksheet} worksheet */
function drawQuestions({ rules, rows, exercises }) {
  const items = exercises.map(({ open, question }, place) =>
    html(
      "li",
      {},
      html("p", {}, html("strong", {}, `${place + 1}. `), question),
      drawTiles(rows, open),
      html("p", { class: "blank" }, _("Answer:")),
    ),
  );
  return html(
    "section",
    { class: "sheet worksheet" },
    html(
      "header",
      {},
      html("h2", {}, _("Shut the Box: worksheet")),
      html("p", { class: "blank" }, _("Name:")),
    ),
    html("p", { class: "small" }, rules),
    html("p", {}, _("The tiles with numbers are open. Choose what gives the lowest score on average.")),
    html("ol", {}, items),
  );
}

/** @param {Worksheet} worksheet */
function drawKey({ rules, exercises }) {
  const rows = exercises.map(({ tiles_text, roll_text, best, mean_score, worse, reason }, place) => [
    `${place + 1}.`,
    tiles_text,
    roll_text,
    unbroken(best),
    mean_score,
    listed(worse.map(unbroken)),
    withMovesUnbroken(reason),
  ]);
  return html(
    "section",
    { class: "sheet answer-key" },
    html("h2", {}, _("Shut the Box: answer key")),
    html("p", { class: "small" }, rules),
    html(
      "p",
      {},
      _(
        "The mean score is the average final score after the best choice, with perfect play. Any other choice loses points on average. The figures count every way that the dice can fall, and are then rounded.",
      ),
    ),
    table({ headings: KEY_HEADINGS, rows }),
  );
}

/** The key for a screen, where each answer has its Why? button. @param {Worksheet} worksheet */
export function drawKeyOnScreen({ rows, exercises }) {
  return exercises.map(({ open, tiles_text, question, best, why }) =>
    html(
      "li",
      {},
      drawBox(rows, { open, open_text: _("Open tiles: {tiles}", { tiles: tiles_text }) }),
      html("p", { class: "explained" }, [
        html("span", {}, `${question} `, html("strong", {}, unbroken(best))),
        whyButton(why),
      ]),
    ),
  );
}

/** Opens the browser's print dialog, from any page. @param {Worksheet} worksheet */
export function printWorksheet(worksheet) {
  return printPages([drawQuestions(worksheet), drawKey(worksheet)]);
}
