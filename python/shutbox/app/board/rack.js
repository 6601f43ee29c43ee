// A row of hinged tiles, and the picks made on it. Which picks are a move is the server's word.

import { html, wantsStillness } from "./dom.js";

const sum = (tiles) => tiles.reduce((total, tile) => total + tile, 0);

/**
 * What may be shut: the legal `moves`; the `total` to make, or null when the rules match the dice in
 * another way; and a `prompt` to show in place of, or after, the counter.
 * @typedef {{moves: number[][], total: number | null, prompt: string}} Choice
 */

export class Rack {
  element = html("div", { class: "rack", role: "group", "aria-label": "Tiles" });
  #buttons = new Map();
  #onTap;
  #open = [];
  #picks = [];
  /** @type {Choice | null} */
  #choice = null;

  constructor(onTap) {
    this.#onTap = onTap;
  }

  /** Stands the `open` tiles up and lays the rest down, dropping picks and hints. */
  show(tiles, open, choice = null) {
    if (String(tiles) !== String([...this.#buttons.keys()])) this.#build(tiles);
    this.#open = open;
    this.#choice = choice;
    for (const [tile, button] of this.#buttons) {
      button.disabled = !open.includes(tile);
      button.classList.toggle("shut", button.disabled);
    }
    this.light([]);
    this.hint([]);
  }

  isOpen(tile) {
    return this.#open.includes(tile);
  }

  /** Picks or drops an open tile. Returns false, and shakes it, if it may not be picked. */
  toggle(tile) {
    const dropping = this.#picks.includes(tile);
    const picks = dropping ? this.#picks.filter((other) => other !== tile) : [...this.#picks, tile];
    const allowed = dropping || this.#mayLight(picks);
    if (allowed) this.light(picks);
    else this.#shake(tile);
    return allowed;
  }

  /** The move that the picks make, if they make one. */
  get move() {
    const picked = (move) => move.every((tile) => this.#picks.includes(tile));
    return this.#choice?.moves.find((move) => move.length === this.#picks.length && picked(move));
  }

  get counter() {
    if (!this.#choice) return "";
    const { total, prompt } = this.#choice;
    return total === null ? prompt : `Selected ${sum(this.#picks)} of ${total}${prompt}`;
  }

  /** Lays down the tiles of a move. */
  shut(move) {
    const open = this.#open.filter((tile) => !move.includes(tile));
    this.show([...this.#buttons.keys()], open);
  }

  light(picks) {
    this.#picks = picks;
    for (const [tile, button] of this.#buttons) button.setAttribute("aria-pressed", picks.includes(tile));
  }

  hint(tiles) {
    for (const [tile, button] of this.#buttons) button.classList.toggle("hinted", tiles.includes(tile));
  }

  focus() {
    this.#buttons.get(this.#open[0])?.focus();
  }

  #mayLight(picks) {
    if (!this.#choice) return false;
    const { total, moves } = this.#choice;
    if (total !== null) return sum(picks) <= total;
    return moves.some((move) => picks.every((tile) => move.includes(tile)));
  }

  #shake(tile) {
    if (wantsStillness()) return;
    this.#buttons.get(tile).animate({ translate: ["0", "-3px", "3px", "-2px", "0"] }, 200);
  }

  #build(tiles) {
    this.#buttons = new Map(tiles.map((tile) => [tile, this.#tile(tile)]));
    this.element.style.setProperty("--count", tiles.length);
    this.element.style.setProperty("--half", Math.ceil(tiles.length / 2));
    this.element.replaceChildren(...this.#buttons.values());
  }

  #tile(number) {
    const parts = [
      html("span", { class: "edge" }),
      html("span", { class: "back" }),
      html("span", { class: "face" }, number),
    ];
    return html(
      "button",
      {
        type: "button",
        class: "tile",
        style: `--number: ${number}`,
        "data-number": number,
        "aria-label": `Tile ${number}`,
        onclick: () => this.#onTap(number),
      },
      html("span", { class: "flap", "aria-hidden": "true" }, parts),
    );
  }
}
