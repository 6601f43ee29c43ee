// Every chart on the board: layers of bars, lines and bands over a row of evenly spaced places.
// A chart with readings is one slider: point at it or use the arrow keys to read a place.

import { html, keyedList, svg } from "./dom.js";
import { LOCALE } from "./words.js";

/**
 * @typedef {object} Layer
 * @property {keyof typeof SHAPES} kind
 * @property {number[][]} points each `[place, value]`, or `[place, value, base]` for a bar or a band that does not
 *   rise from 0. Places count from 0, and may be fractions. `[...values.entries()]` is a value at every place.
 * @property {"main" | "exact" | "warning" | "quiet"} [tone] its colour
 * @property {number} [width] of a bar, as a share of the room for one place
 * @property {string} [name] puts it in the legend
 */
/**
 * @typedef {object} Plot
 * @property {string} title for screen readers
 * @property {{title?: string, labels: string[]}} x a label for each place, or "". Those that do not fit are left out.
 * @property {{title?: string, from?: number, to?: number, percent?: boolean}} y from 0 to the highest value, unless
 *   told. With `percent`, the values are shares of 1.
 * @property {Layer[]} layers the last is on top
 * @property {string[]} [readings] a sentence for each place. Leading places may have "".
 */
/** @typedef {{left: number, middle: number, right: number, top: number, base: number}} Mark in pixels */

const TICKS = 4;
const BAR_WIDTH = 0.7;
/** In units of the font's size, as are the margins. */
const LETTER_WIDTH = 0.6;
const [ABOVE, BELOW, BESIDE] = [0.8, 1.6, 0.6];
/** @type {Record<string, number>} */
const STEPS = { ArrowLeft: -1, ArrowDown: -1, ArrowRight: 1, ArrowUp: 1, Home: -Infinity, End: Infinity };

/** The SVG path of each kind of layer. `steps` is the outline of a histogram, whose bars touch. */
const SHAPES = /** @satisfies {Record<string, (marks: Mark[]) => string>} */ ({
  bars: (marks) =>
    marks.map(({ left, right, top, base }) => `M${left} ${base}V${top}H${right}V${base}z`).join(""),
  steps: (marks) =>
    `M${marks[0].left} ${marks[0].base}${marks.map(({ top, right }) => `V${top}H${right}`).join("")}V${marks[0].base}`,
  line: (marks) => `M${marks.map(({ middle, top }) => `${middle} ${top}`).join("L")}`,
  band: (marks) => {
    const back = marks.map(({ middle, base }) => `L${middle} ${base}`).reverse();
    return `M${marks.map(({ middle, top }) => `${middle} ${top}`).join("L")}${back.join("")}z`;
  },
  dots: (marks) => marks.map(({ middle, top }) => `M${middle} ${top}h0.01`).join(""),
});

/**
 * Round numbers that reach from `low` or below to `high` or above.
 * @param {number} low
 * @param {number} high
 */
export function ticksOver(low, high) {
  const rough = (high - low || 1) / TICKS;
  const power = 10 ** Math.floor(Math.log10(rough));
  const step = ([1, 2, 5].find((factor) => factor * power >= rough) ?? 10) * power;
  const first = Math.floor(low / step + 1e-9);
  const last = Math.max(Math.ceil(high / step - 1e-9), first + 1);
  return Array.from({ length: last - first + 1 }, (_, index) => (first + index) * step);
}

/**
 * The places whose labels are shown: every one, or every 2nd, 5th, 10th and so on, so that none touch.
 * @param {string[]} labels
 * @param {number} room for one place, in letters
 */
export function placesToLabel(labels, room) {
  const places = [...labels.keys()].filter((place) => labels[place]);
  const fit = (/** @type {number[]} */ kept) =>
    kept.slice(1).every((place, before) => {
      const letters = (labels[place].length + labels[kept[before]].length) / 2 + 1;
      return (place - kept[before]) * room >= letters;
    });
  const thinned = [1, 2, 5, 10, 20, 50].map((every) => places.filter((_, index) => index % every === 0));
  return thinned.find(fit) ?? places.slice(0, 1);
}

export class Chart {
  #axes = svg("g");
  #cursor = svg("rect", { class: "cursor" });
  #layers = svg("g");
  #picture = svg("svg", {}, this.#cursor, this.#axes, this.#layers);
  #yTitle = html("p", { class: "y-title" });
  #xTitle = html("p", { class: "x-title" });
  #slider = html("div", { class: "plot" }, this.#yTitle, this.#picture, this.#xTitle);
  #legend = html("p", { class: "legend" });
  #reading = html("p", { class: "reading" });
  element = html("figure", { class: "chart" }, this.#slider, this.#legend, this.#reading);
  /** A layer keeps its element, so that bars grow smoothly. */
  #showLayers = keyedList(
    this.#layers,
    (/** @type {{index: number, look: string, d: string}} */ { index, look }) => `${index} ${look}`,
    ({ look }) => {
      const element = svg("path", { class: look });
      return { element, show: ({ d }) => element.setAttribute("d", d) };
    },
  );
  /** @type {Plot | undefined} */
  #plot;
  #place = 0;
  /** In pixels: where the first place begins, and the room for each. */
  #left = 0;
  #room = 0;

  /** @param {Plot} [plot] @param {number} [place] the one to read */
  constructor(plot, place) {
    const point = (/** @type {PointerEvent} */ { clientX }) =>
      this.#read(
        Math.floor((clientX - this.#picture.getBoundingClientRect().left - this.#left) / this.#room),
      );
    this.#slider.addEventListener("pointerdown", point);
    this.#slider.addEventListener("pointermove", point);
    this.#slider.addEventListener("keydown", (event) => {
      if (!(event.key in STEPS)) return;
      event.preventDefault();
      this.#read(this.#place + STEPS[event.key]);
    });
    new ResizeObserver(() => this.#draw()).observe(this.#slider);
    if (plot) this.show(plot, place);
  }

  /** @param {Plot} plot @param {number} [place] the one to read, if not the one read last */
  show(plot, place = this.#place) {
    const { title, x, y, layers, readings } = plot;
    this.#plot = plot;
    this.#slider.setAttribute("role", readings ? "slider" : "img");
    this.#slider.setAttribute("aria-label", title);
    if (readings) this.#slider.tabIndex = 0;
    this.#yTitle.textContent = y.title ?? "";
    this.#xTitle.textContent = x.title ?? "";
    const named = layers.filter(({ name }) => name);
    this.#legend.replaceChildren(...named.map((layer) => html("span", { class: lookOf(layer) }, layer.name)));
    this.#draw();
    this.#read(place);
  }

  #draw() {
    const { clientWidth: width, clientHeight: height } = this.#picture;
    if (!this.#plot || !width) return;
    const { x, y, layers } = this.#plot;
    const em = Number.parseFloat(getComputedStyle(this.#picture).fontSize);
    const values = layers.flatMap(({ points }) => points.map(([, value]) => value));
    const ticks = ticksOver(y.from ?? 0, y.to ?? Math.max(0, ...values));
    const [low, high] = [ticks[0], ticks[ticks.length - 1]];
    const { format } = new Intl.NumberFormat(LOCALE, {
      style: y.percent ? "percent" : "decimal",
      notation: high < 100_000 ? "standard" : "compact",
      maximumSignificantDigits: 6,
    });
    const left = (Math.max(...ticks.map((tick) => format(tick).length)) * LETTER_WIDTH + BESIDE) * em;
    const [top, bottom, right] = [ABOVE * em, height - BELOW * em, width - BESIDE * em];
    const room = (right - left) / x.labels.length;
    const across = (/** @type {number} */ place) => left + (place + 0.5) * room;
    const up = (/** @type {number} */ value) =>
      bottom - ((Math.max(low, Math.min(value, high)) - low) / (high - low)) * (bottom - top);

    const labels = placesToLabel(x.labels, room / (LETTER_WIDTH * em)).map((place) => {
      const half = (x.labels[place].length * LETTER_WIDTH * em) / 2;
      return svg("text", { x: Math.min(across(place), width - half), y: height - 0.4 * em }, x.labels[place]);
    });
    const lines = ticks.flatMap((tick) => [
      svg("line", { x1: left, x2: right, y1: up(tick), y2: up(tick) }),
      svg("text", { class: "tick", x: left - 0.4 * em, y: up(tick) + 0.35 * em }, format(tick)),
    ]);
    this.#axes.replaceChildren(...lines, ...labels);
    this.#showLayers(
      layers.map((layer, index) => {
        const half = ((layer.width ?? (layer.kind === "steps" ? 1 : BAR_WIDTH)) * room) / 2;
        const marks = layer.points.map(([place, value, base = 0]) => {
          const middle = across(place);
          return { left: middle - half, middle, right: middle + half, top: up(value), base: up(base) };
        });
        return { index, look: lookOf(layer), d: marks.length ? SHAPES[layer.kind](marks) : "" };
      }),
    );
    [this.#left, this.#room] = [left, room];
    this.#cursor.setAttribute("y", String(top));
    this.#cursor.setAttribute("height", String(bottom - top));
    this.#read(this.#place);
  }

  /** @param {number} place */
  #read(place) {
    const readings = this.#plot?.readings;
    if (!readings) return;
    const [min, max] = [readings.findIndex(Boolean), readings.length - 1];
    const now = Math.max(min, Math.min(place, max));
    this.#place = now;
    this.#reading.textContent = readings[now];
    this.#cursor.setAttribute("x", String(this.#left + now * this.#room));
    this.#cursor.setAttribute("width", String(this.#room));
    for (const [name, value] of Object.entries({ min, max, now, text: readings[now] })) {
      this.#slider.setAttribute(`aria-value${name}`, String(value));
    }
  }
}

/** The classes that style a layer, and its key in the legend. @param {Layer} layer */
const lookOf = ({ kind, tone = "main" }) => `${kind} tone-${tone}`;
