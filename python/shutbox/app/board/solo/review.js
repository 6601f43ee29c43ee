// A place to paste a written game for the coach.

import { button, fold, html, note, row } from "../dom.js";
import { _, pgettext } from "../words.js";

const LONGEST = 4000;
const HOW = _(
  "Write a line for each player. For each roll, write its dice or total, and then the tiles. The rules of this game are used.",
);

/** @param {import("../panels/panels.js").Panels} panels */
export function reviewForm(panels) {
  const area = html("textarea", {
    rows: 3,
    maxlength: LONGEST,
    placeholder: "5+3:8 12:3+9 2:2 3",
    "aria-label": _("A game to review"),
    autocapitalize: "off",
    spellcheck: "false",
  });
  const problem = html("p", { class: "problem", "aria-live": "polite" });
  const review = () => {
    problem.textContent = "";
    panels.coach({ type: "review", text: area.value }, (refusal) => {
      problem.textContent = refusal;
      problem.scrollIntoView({ block: "nearest" });
    });
  };
  return fold(
    _("Review a written game"),
    note(HOW),
    area,
    row(button(pgettext("button", "Review"), review)),
    problem,
  );
}
