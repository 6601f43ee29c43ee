// The coach's chart of the expected final score. Slopes show each roll's luck, and bars what a choice cost.
// The whole chart is one slider: point at it or use the arrow keys to read a roll.

import { html, svg } from "../dom.js";

/** @import {ChartedRoll} from "../messages.js" */

/** @typedef {(value: number) => number} Scale */

const HEIGHT = 210;
const [LEFT, RIGHT, TOP, BOTTOM] = [50, 14, 12, 40];
const TICKS = 4;
/** @type {Record<string, number>} */
const STEPS = { ArrowLeft: -1, ArrowDown: -1, ArrowRight: 1, ArrowUp: 1, Home: -Infinity, End: Infinity };

/**
 * Round numbers from 0 to at least `highest`.
 * @param {number} highest
 */
function ticksUpTo(highest) {
  const rough = Math.max(highest, 1) / TICKS;
  const power = 10 ** Math.floor(Math.log10(rough));
  const step = ([1, 2, 5].find((factor) => factor * power >= rough) ?? 10) * power;
  return Array.from({ length: Math.ceil(Math.max(highest, 1) / step) + 1 }, (_, index) => index * step);
}

/**
 * @param {number[]} ticks
 * @param {number} count
 * @param {number} width
 * @param {Scale} x
 * @param {Scale} y
 */
function axes(ticks, count, width, x, y) {
  const short = new Intl.NumberFormat("en", { notation: "compact" });
  /** @type {(attributes: import("../dom.js").Attributes, words: string | number) => SVGElement} */
  const text = (attributes, words) => svg("text", { "text-anchor": "middle", ...attributes }, words);
  const middle = (TOP + HEIGHT - BOTTOM) / 2;
  return [
    ...ticks.flatMap((tick) => [
      svg("line", { class: "grid", x1: LEFT, x2: width - RIGHT, y1: y(tick), y2: y(tick) }),
      text({ x: LEFT - 8, y: y(tick) + 4, "text-anchor": "end" }, short.format(tick)),
    ]),
    ...Array.from({ length: count + 1 }, (_, roll) => text({ x: x(roll), y: y(0) + 17 }, roll || "Start")),
    text({ x: (LEFT + width - RIGHT) / 2, y: HEIGHT - 5 }, "Roll"),
    text({ transform: `translate(11 ${middle}) rotate(-90)` }, "Expected score (points)"),
  ];
}

/**
 * @param {number} expected
 * @param {ChartedRoll[]} rolls
 * @param {Scale} x
 * @param {Scale} y
 */
function path(expected, rolls, x, y) {
  /** @type {SVGElement[]} */
  const lines = [];
  /** @type {SVGElement[]} */
  const points = [svg("circle", { class: "rolled", cx: x(0), cy: y(expected), r: 4 })];
  /** @type {(at: number, from: number, to: number) => void} */
  const cost = (at, from, to) => {
    if (to <= from) return;
    lines.push(svg("line", { class: "cost", x1: x(at), x2: x(at), y1: y(from), y2: y(to) }));
    points.push(svg("path", { class: "chosen", d: `M${x(at)} ${y(to) - 9}l6 10h-12z` }));
  };
  for (const [index, { before, dice_cost: diceCost, rolled, move_cost: moveCost }] of rolls.entries()) {
    const thrown = before + diceCost;
    cost(index, before, thrown);
    lines.push(svg("line", { class: "luck", x1: x(index), y1: y(thrown), x2: x(index + 1), y2: y(rolled) }));
    points.push(svg("circle", { class: "rolled", cx: x(index + 1), cy: y(rolled), r: 4 }));
    cost(index + 1, rolled, rolled + moveCost);
  }
  return [...lines, ...points];
}

/**
 * @param {number} expected
 * @param {ChartedRoll[]} rolls
 */
export function chart(expected, rolls) {
  const width = Math.min(innerWidth - 50, 526);
  const heights = rolls.flatMap((roll) => [roll.before + roll.dice_cost, roll.rolled + roll.move_cost]);
  const ticks = ticksUpTo(Math.max(...heights));
  const column = (width - LEFT - RIGHT) / rolls.length;
  /** @type {Scale} */
  const x = (roll) => LEFT + roll * column;
  /** @type {Scale} */
  const y = (score) => HEIGHT - BOTTOM - (score / Math.max(...ticks)) * (HEIGHT - TOP - BOTTOM);

  const cursor = svg("rect", { class: "cursor", y: TOP, width: column, height: HEIGHT - TOP - BOTTOM });
  const reading = html("p", { class: "reading" });
  let current = 1;
  const read = (/** @type {number} */ roll) => {
    current = Math.max(1, Math.min(roll, rolls.length));
    cursor.setAttribute("x", String(x(current - 1)));
    reading.textContent = rolls[current - 1].text;
    plot.setAttribute("aria-valuenow", String(current));
    plot.setAttribute("aria-valuetext", rolls[current - 1].text);
  };
  const point = (/** @type {PointerEvent} */ event) => {
    const bounds = plot.getBoundingClientRect();
    read(Math.ceil((((event.clientX - bounds.left) * width) / bounds.width - LEFT - 6) / column));
  };
  const onkeydown = (/** @type {KeyboardEvent} */ event) => {
    if (!(event.key in STEPS)) return;
    event.preventDefault();
    read(current + STEPS[event.key]);
  };
  /** @type {SVGSVGElement} */
  const plot = svg(
    "svg",
    {
      class: "chart",
      viewBox: `0 0 ${width} ${HEIGHT}`,
      role: "slider",
      tabindex: 0,
      "aria-label": "Expected score, roll by roll",
      "aria-valuemin": 1,
      "aria-valuemax": rolls.length,
      onpointerdown: point,
      onpointermove: point,
      onkeydown,
    },
    cursor,
    axes(ticks, rolls.length, width, x, y),
    path(expected, rolls, x, y),
  );
  read(1);
  const legend = [html("span", {}, "after the dice"), html("span", {}, "cost of a choice")];
  return html("div", {}, plot, html("p", { class: "legend note" }, legend), reading);
}
