// The Rules and strategy page: how to play, the headline odds, a strategy card, and sheets to print.

import { button, html, list, redrawOnChange } from "../dom.js";
import { _ } from "../words.js";
import { Page } from "./page.js";
import { drawCard } from "./paper/card.js";
import { offerToBrowser, printPages } from "./paper/print.js";
import { drawPaperBox, drawRecordSheet } from "./paper/sheets.js";
import { drawKeyOnScreen, printWorksheet } from "./paper/worksheet.js";
import { drawHeadline, drawRemark } from "./parts.js";

/** @import {StrategyView} from "../messages.js" */

/** @param {HTMLElement} root @param {{signal: AbortSignal}} given */
export default function (root, { signal }) {
  /** @type {StrategyView | undefined} */
  let shown;
  const [rules, card, houseRules, remark] = [html("div"), html("div"), html("ul"), drawRemark()];
  const answers = html("ol");
  const key = html(
    "details",
    { class: "worksheet-key" },
    html("summary", {}, _("The worksheet's key")),
    answers,
  );
  const showKey = redrawOnChange(answers, drawKeyOnScreen);
  const otherNames = html("p");
  const showRules = redrawOnChange(rules, (/** @type {StrategyView} */ view) => [
    html("p", {}, view.introduction),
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
      showKey(view.worksheet);
      key.hidden = !view.worksheet.exercises.length;
      card.replaceChildren(drawCard(view.card));
      otherNames.textContent = view.other_names;
      houseRules.replaceChildren(
        ...view.house_rules.map(([name, text]) => html("li", {}, html("strong", {}, `${name}.`), ` ${text}`)),
      );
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
    printButton(_("Print the card"), (view) => printPages([drawCard(view.card)])),
    printButton(_("Print a box and score sheet"), (view) => printPages([drawPaperBox(view.paper_box)])),
    printButton(_("Print a record sheet"), (view) => printPages([drawRecordSheet(view.record_sheet)])),
    printButton(_("Print a worksheet and key"), ({ worksheet }) => {
      if (worksheet.exercises.length) printWorksheet(worksheet);
      else remark.textContent = _("No choice makes a clear difference, so a worksheet has nothing to ask.");
    }),
  ];
  offerToBrowser(() => (shown ? [drawCard(shown.card)] : []), signal);
  page.content.classList.add("strategy");
  page.content.append(
    html("h2", {}, _("How to play")),
    rules,
    html("h2", {}, _("On paper")),
    html("div", { class: "print-buttons" }, printButtons),
    remark,
    key,
    card,
    html("h2", {}, _("House rules and other names")),
    otherNames,
    houseRules,
  );
}
