// The chance to win through a match of two. The shading shows who was ahead, and by how much.

import { Chart } from "../chart.js";
import { html } from "../dom.js";
import { _ } from "../words.js";

/** @import {WinningChances} from "../messages.js" */

const EVEN = 0.5;
/** With more moments than this, their dots would touch on a phone. */
const MOST_DOTS = 25;

/** @param {WinningChances} chances */
export function winningChances({ title, moments, note }) {
  const points = moments.map(({ chance }, place) => [place, chance]);
  const chart = new Chart({
    title,
    x: { title: _("Round"), labels: moments.map(({ label }) => label) },
    y: { to: 1, percent: true },
    layers: [
      { kind: "band", points: points.map((point) => [...point, EVEN]) },
      { kind: "line", points },
      { kind: "dots", points: points.length > MOST_DOTS ? [] : points },
    ],
    readings: moments.map(({ text }) => text),
  });
  return [html("h3", {}, title), chart.element, html("p", {}, note)];
}
