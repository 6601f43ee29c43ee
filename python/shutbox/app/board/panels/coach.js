// The coach's report on a finished turn. Each mistake can be tried again before its answer is shown.

import { Box } from "../box/box.js";
import { Chart } from "../chart.js";
import { diceName } from "../controls.js";
import { button, html, row } from "../dom.js";
import { copyable } from "../files.js";
import { _, pgettext, withMovesUnbroken } from "../words.js";
import { drawExplained } from "./why.js";

/** @import {ChartedRoll, CoachReport, Explained, Retry} from "../messages.js" */

/**
 * @param {Retry} mistake
 * @param {number} number
 */
function retry({ question, box: position, attempts, answer, best }, number) {
  const outcome = html("div", { class: "outcome", "aria-live": "polite" });
  /** @type {(said: Explained[], solved: boolean) => void} */
  const tell = (said, solved) => {
    box.show(position);
    if (solved && Array.isArray(best)) box.rack.hint(best);
    outcome.replaceChildren(...said.map(drawExplained));
    outcome.scrollIntoView({ block: "nearest" });
  };
  const attempt = (/** @type {number | number[]} */ chosen) => {
    const tried = attempts.find((other) => String(other.choice) === String(chosen));
    if (tried) tell([tried.verdict], tried.right);
  };
  const box = new Box({ onMove: attempt, felt: false });
  box.show(position);

  const rolls = attempts.map(
    ({ choice }) => typeof choice === "number" && button(diceName(choice), () => attempt(choice)),
  );
  const reveal = button(_("Show the answer"), () => tell(answer, true));
  return html(
    "div",
    { class: "retry", role: "group", "aria-label": _("Mistake {number}", { number }) },
    html("p", {}, withMovesUnbroken(question)),
    box.element,
    row(rolls, reveal),
    outcome,
  );
}

/**
 * The expected final score through a turn. Slopes show each roll's luck, and bars what a choice cost.
 * @param {number} expected
 * @param {ChartedRoll[]} rolls
 */
function chart(expected, rolls) {
  const path = rolls.flatMap(({ before, dice_cost, rolled }, at) => [
    [at, before],
    [at, before + dice_cost],
    [at + 1, rolled],
  ]);
  const costs = rolls.flatMap(({ before, dice_cost, rolled, move_cost }, at) => [
    [at, before + dice_cost, before],
    [at + 1, rolled + move_cost, rolled],
  ]);
  const afterDice = [expected, ...rolls.map(({ rolled }) => rolled)];
  return new Chart({
    title: _("Expected score, roll by roll"),
    x: {
      title: pgettext("under a chart of a turn", "Roll"),
      labels: [pgettext("under a chart of a turn", "Start"), ...rolls.map((_roll, at) => String(at + 1))],
    },
    y: { title: _("Expected score (points)") },
    layers: [
      { kind: "line", points: path },
      { kind: "bars", tone: "warning", width: 0.25, points: costs, name: _("Cost of a choice") },
      { kind: "dots", points: [...afterDice.entries()], name: _("After the dice") },
    ],
    readings: ["", ...rolls.map(({ text }) => text)],
  }).element;
}

/**
 * @param {CoachReport} report
 * @param {(seat: number) => unknown} showSeat
 */
export function coachReport(report, showSeat) {
  const { seat, turns, verdict, summary, accepted, expected, rolls, mistakes, text } = report;
  const tabs = turns.map((turn) =>
    button(turn.name, () => showSeat(turn.seat), { "aria-pressed": String(turn.seat === seat) }),
  );
  return [
    tabs.length > 1 &&
      html("div", { class: "row turns", role: "group", "aria-label": _("Whose turn") }, tabs),
    html("p", { class: "verdict" }, verdict),
    html("p", {}, summary),
    accepted.map(drawExplained),
    rolls.length > 0 && chart(expected, rolls),
    mistakes.map((mistake, index) => retry(mistake, index + 1)),
    html("h3", {}, _("This game as text")),
    copyable(_("This game as text"), text, _("Copy as text")),
  ];
}
