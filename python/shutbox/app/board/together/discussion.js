// A position in which a class went wrong, with its answer folded away.

import { Box } from "../box/box.js";
import { html } from "../dom.js";
import { drawExplained } from "../panels/why.js";
import { _, listed } from "../words.js";

/** @import {Discussion} from "../messages.js" */

/** @param {Discussion} mistake */
export function discussion({ box: view, question, best, answer }) {
  const box = new Box({});
  box.show(view);
  box.element.inert = true;
  const open = view.rows
    .flat()
    .filter(({ id }) => view.open.includes(id))
    .map(({ name }) => name);
  const reveal = () => box.rack.hint(details.open ? best : []);
  /** @type {HTMLDetailsElement} */
  const details = html(
    "details",
    { ontoggle: reveal },
    html("summary", {}, _("The answer")),
    drawExplained(answer),
  );
  const tally = html("p", { class: "tally note" });
  const element = html(
    "li",
    { class: "card-of-paper" },
    tally,
    box.element,
    html(
      "p",
      {},
      html("span", { class: "unseen" }, _("Open tiles: {tiles}.", { tiles: listed(open) }), " "),
      question,
    ),
    details,
  );
  return { element, show: (/** @type {Discussion} */ mistake) => tally.replaceChildren(mistake.tally) };
}
