// A class's scores as bars, growing over the outline that perfect play would give.

import { html } from "../dom.js";

/** @import {Bar} from "../messages.js" */

const MOST_LABELS = 10;

export class Histogram {
  #plot = html("div", { class: "plot", role: "img" });
  #top = html("span", { class: "note" });
  element = html(
    "figure",
    { class: "histogram" },
    this.#top,
    this.#plot,
    html(
      "figcaption",
      {},
      html("span", { class: "key counted" }, "The class's turns, by score"),
      html("span", { class: "key expected" }, "Perfect play, exactly"),
    ),
  );

  /** @param {Bar[]} bars */
  show(bars) {
    if (this.#plot.children.length !== bars.length) {
      this.#plot.replaceChildren(...bars.map(() => html("div", {}, html("i"), html("b"), html("span"))));
    }
    const tallest = Math.max(...bars.flatMap(({ count, expected }) => [count, expected]));
    const longest = Math.max(...bars.map(({ label }) => label.length));
    const every = Math.ceil((bars.length * (longest > 3 ? 2 : 1)) / MOST_LABELS);
    for (const [index, { label, count, expected }] of bars.entries()) {
      const column = /** @type {HTMLElement} */ (this.#plot.children[index]);
      column.style.setProperty("--counted", String(count / tallest));
      column.style.setProperty("--expected", String(expected / tallest));
      column.title = `${label}: ${count}, where perfect play averages ${expected.toFixed(1)}`;
      column.children[2].textContent = index % every ? "" : label;
    }
    const scored = bars.filter(({ count }) => count);
    const most = Math.max(...bars.map(({ count }) => count));
    this.#top.textContent = most ? `Tallest bar: ${most} turn${most === 1 ? "" : "s"}` : "";
    const spoken = scored.map(({ label, count }) => `${label}: ${count}`).join("; ");
    this.#plot.setAttribute("aria-label", `Turns by score. ${spoken || "None yet"}.`);
  }
}
