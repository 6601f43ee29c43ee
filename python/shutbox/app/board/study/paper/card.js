// Draws the strategy card, for the screen and for paper.

import { html } from "../../dom.js";
import { scrollingTable } from "../../table.js";
import { _, pgettext } from "../../words.js";

/** @import {StrategyCard} from "../../messages.js" */

/** With more first rolls than this, they are set in smaller type. */
const MANY_ROLLS = 24;
const EXCEPTION_HEADINGS = [
  _("Open tiles"),
  pgettext("heading over rolls", "Roll"),
  pgettext("heading over moves", "Shut"),
  pgettext("heading over worse moves", "Not"),
  _("Points saved"),
];

/** @param {StrategyCard} card */
export function drawCard(card) {
  const firstMoves = card.first_moves.map(({ name, value }) =>
    html("div", {}, html("dt", {}, name), html("dd", {}, value)),
  );
  const diceExceptions = card.one_die_exceptions.flatMap(({ heading, positions }) => [
    html("p", {}, heading),
    html(
      "p",
      { class: "positions" },
      positions.map((tiles) => [html("span", {}, tiles), " "]),
    ),
  ]);
  return html(
    "section",
    { class: "study-card", "aria-label": _("Strategy card") },
    html("h2", {}, _("Shut the Box: strategy card")),
    html("p", { class: "small" }, card.rules),
    html("p", {}, card.perfect_play),
    html("h3", {}, _("The first move")),
    html("p", {}, card.first_move_advice),
    html("dl", { class: firstMoves.length > MANY_ROLLS && "dense" }, firstMoves),
    html("h3", {}, _("When to roll one die")),
    html("p", {}, card.one_die_advice),
    diceExceptions,
    card.one_die_unlisted && html("p", {}, card.one_die_unlisted),
    html("h3", {}, _("The simple rule: fewest tiles, highest first")),
    html(
      "p",
      {},
      _("Shut as few tiles as you can. If that leaves a choice, take the move with the highest tile."),
      ` ${card.simple_rule_advice}`,
    ),
    card.exceptions.length > 0 && [
      html("p", {}, _("After the first move, this is where it loses most over many games:")),
      scrollingTable(_("Exceptions to the simple rule"), {
        headings: EXCEPTION_HEADINGS,
        rows: card.exceptions,
      }),
    ],
  );
}
