// The tiles that a player has picked for this roll. The legal moves and totals come from the server.

/** @import {BoxView, Tile} from "../messages.js" */

const LET_GO = "Tap a lit tile to let it go";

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
    return names.join(this.#view.choice?.sums.length ? " + " : " and ");
  }

  /** Such as "Selected 7 of 9 or 20". */
  get counter() {
    if (!this.#view.choice) return "";
    const { sums, prompt } = this.#view.choice;
    if (!sums.length) return prompt;
    const wanted = new Intl.ListFormat("en-GB", { type: "disjunction" }).format(sums.map(String));
    return `Selected ${sum(this.#lit)} of ${wanted}`;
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
      if (!over || !this.#lit.includes(front)) return `${tile.name} is covered by ${front.name}`;
    } else if (choice.sums.length && !over) return "";
    if (this.#lit.length) return LET_GO;
    return over ? `${tile.name} is more than ${Math.max(...choice.sums)}` : `No move shuts ${tile.name}`;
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
