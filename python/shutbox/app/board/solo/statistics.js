// The statistics: a section for each size of box, and in it a record for each set of rules played.

import { button, html } from "../dom.js";
import { renewed } from "../double-tap.js";

/** @import {PlayAction, StatisticsReport} from "../messages.js" */
/** @import {Play} from "./main.js" */

/** @typedef {StatisticsReport["sections"][number]["lines"][number]} Line */

/** @param {Play} play */
export async function openStatistics(play) {
  const { board } = play;
  const content = html("div");

  /** @param {Line} line */
  async function forget({ key, rules }) {
    if (!(await board.panels.confirm(`This deletes your record under ${rules}.`, "Delete the record")))
      return;
    await fill({ type: "forget", key });
    renewed(content);
    content.parentElement?.focus({ preventScroll: true });
  }

  /** @param {Line} line */
  function record(line) {
    const pairs = Object.entries(line.figures).map(([name, value]) =>
      html("div", {}, html("dt", {}, name), html("dd", {}, value)),
    );
    const remove = button("Delete", () => forget(line), { "aria-label": `Delete: ${line.rules}` });
    return html(
      "div",
      { class: "record" },
      html("header", {}, html("h4", {}, line.rules), remove),
      html("dl", { class: "figures" }, pairs),
    );
  }

  /** @param {PlayAction} action */
  async function fill(action = { type: "statistics" }) {
    const { statistics } = await board.request(action);
    if (!statistics) return false;
    const sections = statistics.sections.flatMap(({ title, lines }) => [
      html("h3", {}, title),
      ...lines.map(record),
    ]);
    content.replaceChildren(...sections, html("p", { class: "note" }, statistics.note));
    return true;
  }

  const panel = await board.panels.openFilled("Statistics", fill, content);
  if (panel) play.refreshPanel = () => panel.open && fill();
}
