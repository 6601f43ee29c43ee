// The statistics: a section for each size of box, and in it a record for each set of rules played.

import { button, html } from "../dom.js";
import { renewed } from "../double-tap.js";

/** @import {PlayAction, ShownRecord} from "../messages.js" */
/** @import {Play} from "./main.js" */

/** @param {Play} play */
export async function openStatistics(play) {
  const { board } = play;
  const content = html("div");

  /** @param {ShownRecord} shown */
  async function forget({ key, rules }) {
    if (!(await board.panels.confirm(`This deletes your record under ${rules}.`, "Delete the record")))
      return;
    await fill({ type: "forget", key });
    renewed(content);
    content.parentElement?.focus({ preventScroll: true });
  }

  /** @param {ShownRecord} shown */
  function record(shown) {
    const pairs = Object.entries(shown.figures).map(([name, value]) =>
      html("div", {}, html("dt", {}, name), html("dd", {}, value)),
    );
    const remove = button("Delete", () => forget(shown), { "aria-label": `Delete: ${shown.rules}` });
    return html(
      "div",
      { class: "record" },
      html("header", {}, html("h4", {}, shown.rules), remove),
      html("dl", { class: "figures" }, pairs),
    );
  }

  /** @param {PlayAction} action */
  async function fill(action = { type: "statistics" }) {
    const { statistics } = await board.request(action);
    if (!statistics) return false;
    const sections = statistics.sections.flatMap(({ title, records }) => [
      html("h3", {}, title),
      ...records.map(record),
    ]);
    content.replaceChildren(...sections, html("p", { class: "note" }, statistics.note));
    return true;
  }

  const panel = await board.panels.openFilled("Statistics", fill, content);
  if (panel) play.refreshPanel = () => panel.open && fill();
}
