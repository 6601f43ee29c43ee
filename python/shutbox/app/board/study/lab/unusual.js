// Is that unusual? A form for a result, and where it falls among all runs of as many games.

import { Chart } from "../../chart.js";
import { html, redrawOnChange } from "../../dom.js";
import { Form } from "../../panels/form.js";
import { _ } from "../../words.js";
import { drawRemark } from "../parts.js";

/** @import {Layer} from "../../chart.js" */
/** @import {Comparison, RunsChart, UnusualView} from "../../messages.js" */

/** @param {RunsChart} runs */
function drawChart({ title, labels, shares, as_far, place, readings }) {
  /** @type {Layer[]} */
  const layers = [{ kind: "bars", tone: "exact", name: _("All such runs"), points: [...shares.entries()] }];
  if (place !== null) {
    layers.push(
      // Translators: in a chart's key: results at least as far from the usual as the reader's.
      { kind: "bars", name: _("As far out as yours"), points: [...as_far.entries()] },
      { kind: "dots", tone: "warning", name: _("Your result"), points: [[place, shares[place]]] },
    );
  }
  return new Chart({ title, x: { title, labels }, y: { percent: true }, layers, readings }, place ?? 0)
    .element;
}

/** @param {Comparison} comparison */
const drawVerdict = ({ verdict, is_unusual }) =>
  html("p", { class: is_unusual ? "answer wrong" : "answer" }, verdict && html("strong", {}, verdict));

export class Unusual {
  #remark = drawRemark();
  #answers = html("div", { class: "advice", role: "status" });
  #showAnswers = redrawOnChange(this.#answers, (/** @type {UnusualView} */ { runs, comparisons }) => [
    html("p", { class: comparisons.every(({ verdict }) => !verdict) && "answer" }, runs),
    ...comparisons.map(drawVerdict),
  ]);
  #charts = html("div", { class: "advice" });
  #showCharts = redrawOnChange(this.#charts, (/** @type {Comparison[]} */ comparisons) =>
    comparisons.map(({ chart }) => chart && drawChart(chart)),
  );
  #note = html("p", { class: "footnote" });
  #form;

  /** @param {(name: string, value: unknown, remark: HTMLElement) => void} change */
  constructor(change) {
    this.#form = new Form((name, value) => change(name, value, this.#remark));
    this.#form.element.className = "result-form";
    // Typing replaces a number, and Enter goes on from the games to the boxes shut, which saves taps.
    this.#form.element.addEventListener("focusin", ({ target }) => {
      if (target instanceof HTMLInputElement && target.type === "text") target.select();
    });
    this.#form.element.onkeydown = (/** @type {KeyboardEvent} */ { key, target }) => {
      const [games, shut] = this.#form.element.querySelectorAll("input");
      if (key === "Enter" && target === games) shut.focus();
    };
    this.element = html(
      "div",
      { class: "comparing" },
      html("div", { class: "advice" }, this.#form.element, this.#remark, this.#answers),
      html("div", { class: "advice" }, this.#charts, this.#note),
    );
  }

  /** @param {UnusualView} view */
  show(view) {
    this.#form.show(view.controls);
    this.#showAnswers(view);
    this.#showCharts(view.comparisons);
    this.#note.textContent = view.note;
  }
}
