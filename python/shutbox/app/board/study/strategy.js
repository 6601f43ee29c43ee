// The Rules and strategy page: how to play, the headline odds, a strategy card, and sheets to print.

import { button, html, list } from "../dom.js";
import { Page } from "./page.js";
import { drawCard } from "./paper/card.js";
import { offerToBrowser, printPages } from "./paper/print.js";
import { drawPaperBox, drawRecordSheet } from "./paper/sheets.js";
import { printWorksheet } from "./paper/worksheet.js";
import { drawHeadline, drawRemark, redrawOnChange } from "./parts.js";

/** @import {StrategyView} from "../messages.js" */

const INTRODUCTION =
  "Shut the Box is played with dice and a row of numbered tiles, alone or in turns. Every tile starts " +
  "open. Roll, shut tiles to match, and roll again for as long as you can. Shut them all and you have " +
  "shut the box. Each player takes one whole turn on a fresh box.";
const OTHER_NAMES =
  "The game also goes by Canoga, Klackers and Batten Down the Hatches. Names change from table to table " +
  "and so do the rules, so agree on these before you start. Each can be set under Rules, above.";
const HOUSE_RULES = {
  "The box.":
    "Nine tiles are usual, and ten or twelve are common. Other numbers and dice work too, such as odd " +
    "tiles only, or six tiles and one die for small children.",
  "Two rows.":
    "The same numbers stand behind the first row, in reverse. A back tile, written b9, can be shut only " +
    "once the tile in front of it is or, at most tables, in the same move.",
  "One die.":
    "Near the end a single die may be allowed, or even required. That starts when the tiles too high for " +
    "one die are shut, or when what is left adds up to little enough.",
  "What a roll shuts.":
    "Any tiles that add up to it; or just one tile, matching a die or the total (often called Thai style " +
    "or Jackpot); the total's tile or a tile for each die; or any of those.",
  "Times tables.": "The tiles may make the product of the dice, or their difference.",
  "An unlucky roll.": "A 7, say, or a double, ends the turn.",
  "A tile to go first.": "In “2 to go”, the first move must shut the 2.",
  "A limit": "on the number of tiles in one move.",
  "The score.":
    "Add up the open tiles, perhaps with the front row doubled; count them; or read them as the digits of " +
    "one number.",
  "Sudden victory.": "Shutting the box wins the round before the others have had their turn.",
};

/** @param {HTMLElement} root @param {{signal: AbortSignal}} given */
export default function (root, { signal }) {
  /** @type {StrategyView | undefined} */
  let shown;
  const [rules, card, remark] = [html("div"), html("div"), drawRemark()];
  const showRules = redrawOnChange(rules, (/** @type {StrategyView} */ view) => [
    list(view.rules),
    drawHeadline(view.headline),
  ]);
  /** @type {Page<"strategy">} */
  const page = new Page(root, {
    handler: "strategy",
    signal,
    formFirst: true,
    show({ view }) {
      shown = view;
      remark.replaceChildren();
      showRules(view);
      card.replaceChildren(drawCard(view.card));
    },
  });

  /**
   * A button that waits for any change of rules that is under way, and then prints.
   * @param {string} label
   * @param {(view: StrategyView) => unknown} print
   */
  function printButton(label, print) {
    const element = button(label, async () => {
      element.disabled = true;
      const isAccepted = await page.settled();
      element.disabled = false;
      if (isAccepted && shown) print(shown);
    });
    return element;
  }

  const printButtons = [
    printButton("Print the card", (view) => printPages([drawCard(view.card)])),
    printButton("Print a box and score sheet", (view) => printPages([drawPaperBox(view.paper_box)])),
    printButton("Print a record sheet", (view) => printPages([drawRecordSheet(view.record_sheet)])),
    printButton("Print a worksheet and key", ({ worksheet }) => {
      if (worksheet.exercises.length) printWorksheet(worksheet);
      else remark.textContent = "No choice matters under these rules, so a worksheet has nothing to ask.";
    }),
  ];
  offerToBrowser(() => (shown ? [drawCard(shown.card)] : []), signal);
  page.content.classList.add("strategy");
  page.content.append(
    html("h2", {}, "How to play"),
    html("p", {}, INTRODUCTION),
    rules,
    html("h2", {}, "On paper"),
    html("div", { class: "print-buttons" }, printButtons),
    remark,
    card,
    html("h2", {}, "House rules and other names"),
    html("p", {}, OTHER_NAMES),
    html(
      "ul",
      {},
      Object.entries(HOUSE_RULES).map(([name, text]) => html("li", {}, html("strong", {}, name), ` ${text}`)),
    ),
  );
}
