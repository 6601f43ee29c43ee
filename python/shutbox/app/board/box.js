// The wooden box: the rack of tiles, the dice on the felt, the counter and the lid.

import { Dice } from "./dice.js";
import { html, wantsStillness } from "./dom.js";
import { Rack } from "./rack.js";

const CONFETTI_COLOURS = ["#ffd65a", "#fffaf0", "#e2553a", "#52c98f", "#63a9f2"];
const CONFETTI_PIECES = 90;

export class Box {
  dice = new Dice();
  #counter = html("p", { class: "counter" });
  #confetti = html("div", { class: "confetti" });

  constructor({ onTile, onFelt }) {
    this.rack = new Rack(onTile);
    this.element = html(
      "div",
      { class: "box" },
      html("div", { class: "frame" }),
      this.rack.element,
      html("div", { class: "divider" }),
      html("div", { class: "felt", onclick: onFelt }, this.dice.element, this.#counter),
      html("div", { class: "lid", "aria-hidden": "true" }, html("div", { class: "plate" }, "Box shut!")),
      this.#confetti,
    );
  }

  show(view) {
    this.element.dataset.phase = view.phase;
    this.rack.show(view.tiles, view.open, view.choice);
    this.dice.show(view.dice, view.sides, view.phase === "roll");
    this.label(view.label);
    this.closeLid(view.open.length === 0);
  }

  /** Writes on the felt: the given words, or else the count of the picks. */
  label(words = "") {
    this.#counter.textContent = words || this.rack.counter;
  }

  closeLid(closed) {
    this.element.classList.toggle("closed", closed);
  }

  /** Throws confetti, after `delay` milliseconds. */
  celebrate(delay) {
    if (wantsStillness()) return;
    const { width, height } = this.element.getBoundingClientRect();
    for (let index = 0; index < CONFETTI_PIECES; index++) {
      const piece = html("i", { style: `background: ${CONFETTI_COLOURS[index % CONFETTI_COLOURS.length]}` });
      const [x, rise] = [(Math.random() - 0.5) * width, (0.1 + Math.random() * 0.45) * height];
      const axis = `${Math.random()} ${Math.random()} 1`;
      const flight = [
        { translate: "0 0", rotate: `${axis} 0deg`, opacity: 1, easing: "ease-out" },
        { translate: `${x * 0.75}px ${-rise}px`, offset: 0.25, easing: "ease-in" },
        { translate: `${x * 1.1}px ${height / 2}px`, rotate: `${axis} 1100deg`, opacity: 1 },
      ];
      this.#confetti.append(piece);
      piece.animate(flight, { delay, duration: 1700 + Math.random() * 1300 }).onfinish = () => piece.remove();
    }
  }
}
