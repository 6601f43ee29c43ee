// The dice on the felt. The faces come from the server; only the way they tumble is random here.

import { html, wantsStillness } from "../dom.js";
import { _, listed } from "../words.js";

/** Where the pips of each face sit on a grid of three by three, read like a page. */
const PIPS = [[4], [2, 6], [2, 4, 6], [0, 2, 6, 8], [0, 2, 4, 6, 8], [0, 2, 3, 5, 6, 8]];
/** The top of a cube first, then each side followed by its opposite, then the bottom. */
const FACINGS = ["Y(0deg)", "Y(90deg)", "Y(-90deg)", "X(90deg)", "X(-90deg)", "Y(180deg)"];

/** @type {(low: number, high: number) => number} */
const between = (low, high) => low + Math.random() * (high - low);

/**
 * The faces of a cube with `top` up, in the order of FACINGS. Opposite faces add up as on a real die.
 * @param {number} top
 * @param {number} sides
 */
function facesAround(top, sides) {
  const opposite = (/** @type {number} */ face) => sides + 1 - face;
  const low = [1, 2, 3].filter((face) => face !== top && face !== opposite(top) && face <= sides);
  const [first = top, second = first] = low;
  return [top, first, opposite(first), second, opposite(second), opposite(top)];
}

/**
 * The pips of a face or, on a die with many sides, its number.
 * @param {number} face
 * @param {number} sides
 */
export function drawFace(face, sides) {
  if (sides > PIPS.length) return html("b", {}, face);
  return PIPS[face - 1].map((cell) =>
    html("i", { class: "pip", style: `grid-area: ${Math.floor(cell / 3) + 1} / ${(cell % 3) + 1}` }),
  );
}

/**
 * @param {number} top
 * @param {number} sides
 */
function die(top, sides) {
  const parts = facesAround(top, sides).flatMap((face, index) => {
    const style = `--facing: rotate${FACINGS[index]}`;
    return [
      html("span", { class: "core", style }),
      html("span", { class: index ? "side" : "side top", style }, drawFace(face, sides)),
    ];
  });
  const style = `--turn: ${between(-16, 16)}deg; top: ${between(-5, 3)}px`;
  return html("span", { class: "die", style }, html("span", { class: "cube" }, parts));
}

/**
 * @param {Element} element
 * @param {number} duration
 */
function tumble(element, duration) {
  const [x, y] = [between(-230, -150), between(10, 60)];
  const path = [`${x}px ${y}px`, `${x * 0.4}px ${-y * 0.4}px`, `${x * 0.1}px ${y * 0.15}px`, "0 0"];
  const timing = { duration, easing: "cubic-bezier(0.2, 0.55, 0.35, 1)" };
  element.animate({ translate: path, scale: [1.3, 1, 1.1, 1] }, timing);
  const spun = (/** @type {number} */ turns) =>
    `rotateY(${-turns * between(450, 630)}deg) rotateX(${turns * between(200, 400)}deg) rotateZ(${-turns * 120}deg)`;
  element.firstElementChild?.animate({ transform: [spun(1), spun(0)] }, { ...timing, composite: "add" });
}

export class Dice {
  element = html("div", { class: "dice", role: "img", "aria-label": _("Dice") });
  #shown = "";

  /**
   * Lays the dice down.
   * @param {number[]} faces
   * @param {number} sides
   * @param {boolean} resting whether they wait to be rolled
   */
  show(faces, sides, resting) {
    if (this.#shown !== `${faces}/${sides}`) {
      this.#shown = `${faces}/${sides}`;
      this.element.replaceChildren(...faces.map((face) => die(face, sides)));
    }
    this.element.hidden = faces.length === 0;
    this.element.style.setProperty("--count", String(faces.length));
    this.element.classList.toggle("resting", resting);
    this.element.ariaLabel = resting
      ? _("Dice, not yet rolled")
      : _("Dice showing {faces}", { faces: listed(faces) });
  }

  /**
   * @param {number[]} faces
   * @param {number} sides
   * @param {number} duration
   */
  roll(faces, sides, duration) {
    this.#shown = "";
    this.show(faces, sides, false);
    if (!duration || wantsStillness()) return;
    for (const element of this.element.children) tumble(element, duration * between(0.85, 1.1));
  }
}
