// A run's figures: its histogram against the exact one, and its mean so far inside the band.

import { Chart } from "../../chart.js";
import { html } from "../../dom.js";
import { _ } from "../../words.js";
import { figures } from "../parts.js";

/** @import {Layer, Plot} from "../../chart.js" */
/** @import {Calls, RunHistogram, RunningMean} from "../../messages.js" */

/** @param {RunHistogram} histogram @returns {Plot} */
function histogramPlot({ labels, counts, expected, expected_name, readings, latest }) {
  return {
    title: _("Scores of the run"),
    x: { title: _("Score"), labels },
    y: { title: _("Games") },
    layers: [
      { kind: "steps", tone: "exact", name: expected_name, points: [...expected.entries()] },
      { kind: "bars", name: _("Games played"), points: [...counts.entries()] },
      { kind: "dots", tone: "warning", points: latest === null ? [] : [[latest, counts[latest]]] },
    ],
    readings,
  };
}

/** @param {RunningMean} runningMean @returns {Plot} */
function meanPlot({ labels, means, band, exact, perfect }) {
  const level = (/** @type {number} */ value) => [0, labels.length - 1].map((place) => [place, value]);
  const [, top, bottom] = band[0];
  const heights = [top, bottom, perfect, ...means.map(([, mean]) => mean)];
  /** @type {Layer[]} */
  const layers = [
    { kind: "band", tone: "exact", name: _("Usual range"), points: band },
    { kind: "line", tone: "quiet", name: _("Perfect play"), points: level(perfect) },
    { kind: "line", tone: "exact", name: _("Exact mean"), points: level(exact) },
    { kind: "line", name: _("Mean so far"), points: means },
    { kind: "dots", points: means.slice(-1) },
  ];
  return {
    title: _("Mean so far"),
    x: { title: _("Games"), labels },
    y: { title: _("Mean score"), from: Math.min(...heights), to: Math.max(...heights) },
    layers,
  };
}

export class RunCharts {
  #tally = html("p", { class: "tally", role: "status" });
  #histogram = new Chart();
  #mean = new Chart();
  #finding = html("p", { class: "footnote" });
  element = html(
    "div",
    { class: "run-charts" },
    this.#tally,
    this.#histogram.element,
    this.#mean.element,
    this.#finding,
  );

  /** While it is set, a screen reader does not read out each new tally. @param {boolean} isChanging */
  set isChanging(isChanging) {
    this.#tally.ariaBusy = String(isChanging);
  }

  /** @param {Calls["lab-run"]["reply"]} reply */
  show({ tally, histogram, running_mean }) {
    this.#tally.replaceChildren(...figures(tally));
    this.#histogram.show(histogramPlot(histogram), histogram.latest ?? undefined);
    this.#mean.show(meanPlot(running_mean));
    this.#finding.textContent = running_mean.finding;
  }
}
