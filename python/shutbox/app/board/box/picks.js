// The tiles that a player has picked for this roll. The legal moves and totals come from the server.

import { _, listed } from "../words.js";

/** @import {BoxView, Tile} from "../messages.js" */

export class Picks {
  /** @type {Tile[]} */
  #lit = [];
  #view;

  /** @param {BoxView} view */
  constructor(view) {
    this.#view = view;
  }

  get ids() {
    return this.#lit.map((tile) => tile.id);
  }

  /** The move that the picks make, if they make one. */
  get move() {
    return this.#movesWith(this.#lit).find((move) => move.length === this.#lit.length);
  }

  /** Whether more tiles could make the picks another move. */
  get canGrow() {
    return this.#movesWith(this.#lit).some((move) => move.length > this.#lit.length);
  }

  /** Such as "4 + 5". */
  get named() {
    const names = this.#lit.toSorted((a, b) => a.id - b.id).map((tile) => tile.name);
    return this.#view.choice?.sums.length ? names.join(" + ") : listed(names);
  }

  /** Such as "Selected 7 of 9 or 20". */
  get counter() {
    if (!this.#view.choice) return "";
    const { sums, prompt } = this.#view.choice;
    if (!sums.length) return prompt;
    // Translators: what the picked tiles add up to so far, and what they must add up to.
    return _("Selected {sum} of {sums}", { sum: sum(this.#lit), sums: listed(sums, "or") });
  }

  /**
   * Picks a tile, or drops it if it is picked. Returns why it cannot be picked, or else "".
   * @param {Tile} tile
   */
  toggle(tile) {
    if (this.#lit.includes(tile)) {
      this.#lit = this.#lit.filter((other) => other !== tile);
      return "";
    }
    const refusal = this.#refusal(tile);
    if (!refusal) this.#lit.push(tile);
    return refusal;
  }

  /**
   * Why a tile cannot be picked, or "". Any tile that keeps the sum within the roll is allowed, even if no
   * move has it: refusing it would reveal the legal moves.
   * @param {Tile} tile
   */
  #refusal(tile) {
    const { choice, covered, idle, rows } = this.#view;
    if (!choice) return idle;
    const picks = [...this.#lit, tile];
    if (this.#movesWith(picks).length) return "";
    const over = choice.sums.length > 0 && sum(picks) > Math.max(...choice.sums);
    if (covered.includes(tile.id)) {
      const front = rows[0][rows[1].indexOf(tile)];
      if (!over || !this.#lit.includes(front))
        return _("{tile} is covered by {front}", { tile: tile.name, front: front.name });
    } else if (choice.sums.length && !over) return "";
    if (this.#lit.length) return _("Tap a lit tile to let it go");
    return over
      ? _("{tile} is more than {sum}", { tile: tile.name, sum: Math.max(...choice.sums) })
      : _("No move shuts {tile}", { tile: tile.name });
  }

  /** @param {Tile[]} tiles */
  #movesWith(tiles) {
    return this.#view.choice?.moves.filter((move) => tiles.every((tile) => move.includes(tile.id))) ?? [];
  }
}

/** @param {Tile[]} tiles */
function sum(tiles) {
  return tiles.reduce((total, tile) => total + tile.number, 0);
}
