// The coach's report on a finished turn. Each mistake can be tried again before its answer is shown.

import { diceName } from "../controls.js";
import { button, html } from "../dom.js";
import { Rack } from "../rack.js";
import { chart } from "./chart.js";

function retry({ question, tiles, open, choice, attempts, answer, best }, number) {
  const counter = html("span", { class: "note" });
  const outcome = html("p", { "aria-live": "polite" });
  const setUp = () => {
    rack.show(tiles, open, choice);
    counter.textContent = rack.counter;
  };
  const reveal = (words) => {
    setUp();
    if (choice) rack.hint(best);
    outcome.textContent = words;
  };
  const attempt = (chosen) => {
    const { right, verdict } = attempts.find((other) => String(other.choice) === String(chosen));
    if (right) return reveal(verdict);
    setUp();
    outcome.textContent = verdict;
  };
  const rack = new Rack((tile) => {
    rack.toggle(tile);
    counter.textContent = rack.counter;
    if (rack.move) attempt(rack.move);
  });
  setUp();

  const rolls = choice ? [] : attempts.map(({ choice: dice }) => button(diceName(dice), () => attempt(dice)));
  return html(
    "div",
    { class: "retry", role: "group", "aria-label": `Mistake ${number}` },
    html("p", {}, question),
    rack.element,
    html(
      "div",
      { class: "row" },
      rolls,
      button("Show the answer", () => reveal(answer)),
      counter,
    ),
    outcome,
  );
}

export function coachReport({ seat, turns, verdict, summary, expected, rolls, mistakes }, showSeat) {
  const tabs = turns.map((turn) =>
    button(turn.name, () => showSeat(turn.seat), { "aria-pressed": String(turn.seat === seat) }),
  );
  return [
    ...(tabs.length > 1
      ? [html("div", { class: "row turns", role: "group", "aria-label": "Whose turn" }, tabs)]
      : []),
    html("p", { class: "verdict" }, verdict),
    html("p", {}, summary),
    chart(expected, rolls),
    ...mistakes.map((mistake, index) => retry(mistake, index + 1)),
  ];
}
