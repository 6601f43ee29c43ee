// The statistics: progress under one set of rules, then a record for each set played, by size of box.

import { Chart } from "../chart.js";
import { button, html, note, setChildren } from "../dom.js";
import { pauseTaps } from "../double-tap.js";
import { _, pgettext } from "../words.js";

/** @import {LossChart, PlayAction, Progress, ScoresChart, ShownRecord} from "../messages.js" */
/** @import {Play} from "./main.js" */

/** @param {ScoresChart} scores */
function scoresChart({ labels, own, perfect, readings, summary }) {
  const title = _("Your scores");
  const { element } = new Chart({
    title,
    x: { labels },
    y: { percent: true },
    layers: [
      { kind: "bars", points: [...own.entries()], name: _("Your turns") },
      { kind: "steps", points: [...perfect.entries()], tone: "exact", name: _("Perfect play") },
    ],
    readings,
  });
  return [html("h4", {}, title), note(summary), element];
}

/** @param {LossChart} history */
function lossChart({ labels, losses, readings }) {
  const [title, points] = [_("Points lost by your choices"), [...losses.entries()]];
  const layers = /** @type {const} */ (["line", "dots"]).map((kind) => ({ kind, points }));
  const plot = { title, x: { title: _("Turns played"), labels }, y: {}, layers, readings };
  return [html("h4", {}, title), new Chart(plot, losses.length - 1).element];
}

/** @param {string} rules @param {Progress} progress */
function drawProgress(rules, { level, about_level, scores, losses }) {
  return html(
    "section",
    { class: "progress" },
    html("h3", {}, rules),
    level && html("p", { class: "verdict" }, level),
    note(about_level),
    scores && scoresChart(scores),
    losses && lossChart(losses),
  );
}

/** @param {Play} play */
export async function openStatistics(play) {
  const { board } = play;
  const content = html("div");
  /** The record whose progress was asked for. @type {string | null} */
  let chosen = null;

  /** @param {PlayAction} action */
  async function refill(action) {
    await fill(action);
    pauseTaps(content);
    content.parentElement?.focus({ preventScroll: true });
  }

  /** @param {ShownRecord} shown */
  async function forget({ key, rules }) {
    const question = _("This deletes your record under {rules}.", { rules });
    if (await board.panels.confirm(question, _("Delete the record"))) await refill({ type: "forget", key });
  }

  /** @param {ShownRecord} shown */
  async function showProgress({ key }) {
    chosen = key;
    await refill({ type: "statistics", key });
    content.parentElement?.scrollTo(0, 0);
  }

  /** @param {ShownRecord} shown */
  function record(shown) {
    const { rules, figures, progress } = shown;
    const pairs = figures.map(([name, value]) =>
      html("div", {}, html("dt", {}, name), html("dd", {}, value)),
    );
    const show = button(_("Progress"), () => showProgress(shown), {
      "aria-label": _("Progress: {rules}", { rules }),
    });
    const remove = button(pgettext("button", "Delete"), () => forget(shown), {
      "aria-label": _("Delete: {rules}", { rules }),
    });
    return html(
      "div",
      { class: "record" },
      html("header", {}, html("h4", {}, rules), !progress && show, remove),
      html("dl", { class: "figures" }, pairs),
    );
  }

  /** @param {PlayAction} action */
  async function fill(action = { type: "statistics", key: chosen }) {
    const { statistics } = await board.request(action);
    if (!statistics) return false;
    const { sections, notes } = statistics;
    setChildren(
      content,
      sections.flatMap(({ records }) =>
        records.map(({ rules, progress }) => progress && drawProgress(rules, progress)),
      ),
      sections.map(({ title, records }) => [html("h3", {}, title), ...records.map(record)]),
      note(notes.join(" ")),
    );
    return true;
  }

  const panel = await board.panels.openFilled(_("Statistics"), fill, content);
  if (panel) play.refreshPanel = () => panel.open && fill();
}
