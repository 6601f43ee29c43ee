// The rack: the hinged tiles, in one row or two. On a narrow screen it wraps into two halves, called banks,
// and each back tile stays with its front one.

import { html, wantsStillness } from "../dom.js";
import { _ } from "../words.js";

/** @import {Tile} from "../messages.js" */

/** The width that a tile needs for a finger, and the rack's padding. */
const [TARGET, PADDING] = [44, 8];

export class Rack {
  element = html("div", { class: "rack", role: "group", "aria-label": _("Tiles") });
  /** @type {Map<number, {button: HTMLButtonElement, label: string}>} */
  #tiles = new Map();
  #built = "";
  #columns = 0;
  #onTap;

  /** @param {(tile: number) => void} onTap */
  constructor(onTap) {
    this.#onTap = onTap;
    // The change waits for a frame, since it alters the size that is being observed. The width is read now:
    // read then, it would have the page laid out again for each rack.
    new ResizeObserver(() => {
      const width = this.element.clientWidth;
      requestAnimationFrame(() => this.#fold(width));
    }).observe(this.element);
  }

  /**
   * Stands the `open` tiles up and lays the rest down, dropping picks and hints.
   * @param {{rows: Tile[][], open: number[], covered: number[]}} view
   * @param {boolean} canReopen whether shut tiles can be tapped too, as in the Adviser
   */
  show({ rows, open, covered }, canReopen) {
    if (JSON.stringify(rows) !== this.#built) this.#build(rows);
    for (const [tile, { button, label }] of this.#tiles) {
      const [isShut, isCovered] = [!open.includes(tile), covered.includes(tile)];
      button.disabled = isShut && !canReopen;
      button.classList.toggle("shut", isShut);
      button.classList.toggle("covered", isCovered);
      // Translators: for screen readers. {tile} is such as "Back tile 9".
      if (isCovered) button.ariaLabel = _("{tile}, covered", { tile: label });
      else button.ariaLabel = isShut && canReopen ? _("{tile}, shut", { tile: label }) : label;
    }
    this.light([]);
    this.hint([]);
  }

  /** Highlights the picked tiles, or those of a move that is being shown. @param {number[]} picks */
  light(picks) {
    for (const [tile, { button }] of this.#tiles) button.ariaPressed = String(picks.includes(tile));
  }

  /** @param {number[]} tiles */
  hint(tiles) {
    for (const [tile, { button }] of this.#tiles) button.classList.toggle("hinted", tiles.includes(tile));
  }

  focus() {
    const buttons = [...this.#tiles.values()].map(({ button }) => button);
    buttons.find((button) => !button.matches(".shut, .covered"))?.focus();
  }

  /** @param {number} tile */
  shake(tile) {
    if (wantsStillness()) return;
    this.#tiles.get(tile)?.button.animate({ translate: ["0", "-3px", "3px", "-2px", "0"] }, 200);
  }

  /** @param {Tile[][]} rows */
  #build(rows) {
    this.#built = JSON.stringify(rows);
    this.#tiles.clear();
    this.#columns = rows[0].length;
    const column = (/** @type {Tile} */ _tile, /** @type {number} */ place) =>
      html(
        "div",
        { class: "column" },
        rows.map((row, depth) => this.#tile(row[place], depth > 0)),
      );
    this.element.replaceChildren(...rows[0].map(column));
    this.element.dataset.rows = String(rows.length);
    this.#fold(this.element.clientWidth);
  }

  /** @param {number} width 0 if the rack is not on the page */
  #fold(width) {
    const banks = this.#columns * TARGET + PADDING > (width || innerWidth) ? 2 : 1;
    this.element.style.setProperty("--banks", String(banks));
    this.element.style.setProperty("--columns", String(Math.ceil(this.#columns / banks)));
  }

  /**
   * @param {Tile} tile
   * @param {boolean} behind
   */
  #tile({ id, number, name }, behind) {
    const mark = name.replace(String(number), "");
    const parts = [
      html("span", { class: "edge" }),
      html("span", { class: "back" }),
      html("span", { class: "face" }, html("span", { "data-mark": mark }, number)),
    ];
    const button = html(
      "button",
      {
        type: "button",
        class: behind ? "tile behind" : "tile",
        style: `--number: ${number}`,
        "data-tile": id,
        "data-number": number,
        onclick: () => this.#onTap(id),
      },
      html("span", { class: "flap", "aria-hidden": "true" }, parts),
    );
    this.#tiles.set(id, {
      button,
      label: behind ? _("Back tile {number}", { number }) : _("Tile {number}", { number }),
    });
    return button;
  }
}
