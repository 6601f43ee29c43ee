// The wooden box, as every page draws it: the rack of tiles, the dice on the felt, and the lid. The picks are
// the tiles that the player has selected so far, and the counter is the text that adds them up.

import { button, html, scopeOf, wantsStillness } from "../dom.js";
import { _ } from "../words.js";
import { Dice } from "./dice.js";
import { Picks } from "./picks.js";
import { Rack } from "./rack.js";

/** @import {BoxView} from "../messages.js" */

const CONFETTI_COLOURS = ["#ffd65a", "#fffaf0", "#e2553a", "#52c98f", "#63a9f2"];
const CONFETTI_PIECES = 90;
const REFUSAL_MS = 2500;

/** @type {BoxView} */
const EMPTY = {
  rows: [[]],
  open: [],
  covered: [],
  choice: null,
  dice: [],
  sides: 6,
  resting: true,
  label: "",
  idle: "",
};

/**
 * @typedef {object} Options
 * @property {(tiles: number[]) => unknown} [onMove] the picks have made this move
 * @property {(tile: number) => unknown} [onTile] a tile, up or down, was tapped with no roll to play
 * @property {() => unknown} [onFelt]
 * @property {(outcome: "pick" | "refuse" | "shut") => unknown} [onPick] the result of a tap, to play a sound
 * @property {(act: () => unknown) => unknown} [enqueue] lets a page queue taps; by default they act at once
 * @property {boolean} [felt] false shows only the rack and the counter
 */

export class Box {
  dice = new Dice();
  #view = EMPTY;
  #picks = new Picks(EMPTY);
  #options;
  #counter = html("p", { class: "counter", "data-name": _("Shut the Box"), "aria-live": "polite" });
  #confetti = html("div", { class: "confetti" });
  #confirm;
  #refusalEnds = 0;

  /** @param {Options} options */
  constructor(options) {
    const { onFelt, enqueue = (act) => act(), felt = true } = options;
    this.#options = options;
    this.rack = new Rack((tile) => enqueue(() => this.tap(tile)));
    this.#confirm = button("", () => enqueue(() => this.confirm()), { class: "button brass", hidden: true });
    const onclick = (/** @type {MouseEvent} */ { target }) =>
      target instanceof Element && !target.closest("button") && onFelt?.();
    this.cloth = html("div", { class: "cloth" }, felt && this.dice.element, this.#counter, this.#confirm);
    this.element = html(
      "div",
      { class: felt ? "box" : "box bare" },
      html("div", { class: "frame" }),
      this.rack.element,
      html("div", { class: "divider" }),
      html("div", { class: "felt", onclick }, this.cloth),
      html("div", { class: "lid", "aria-hidden": "true" }, html("div", { class: "plate" }, _("Box shut!"))),
      this.#confetti,
    );
  }

  /** @param {BoxView} view */
  show(view) {
    this.#view = view;
    this.rack.show(view, Boolean(this.#options.onTile) && !view.choice);
    this.dice.show(view.dice, view.sides, view.resting);
    this.closeLid(view.open.length === 0);
    this.dropPicks();
  }

  /**
   * What a tap on a tile does.
   * @param {number} id
   */
  tap(id) {
    const { onTile, onPick } = this.#options;
    const { choice, open, rows } = this.#view;
    if (onTile && !choice) return onTile(id);
    const tile = rows.flat().find((other) => other.id === id);
    if (!tile || !open.includes(id)) return;
    const refusal = this.#picks.toggle(tile);
    if (!refusal && this.#picks.move && !this.#picks.canGrow) return this.confirm();
    this.#showPicks(refusal);
    if (refusal) this.rack.shake(id);
    onPick?.(refusal ? "refuse" : "pick");
  }

  /**
   * Taps the tile with a typed number. On two rows that is the front one, unless it is down or `back` is set.
   * @param {number} number
   */
  tapNumber(number, back = false) {
    const [front, behind] = this.#view.rows.map((row) => row.find((tile) => tile.number === number));
    const frontIsDown = this.#view.choice && front && !this.#view.open.includes(front.id);
    const tile = behind && (back || frontIsDown) ? behind : front;
    return tile && this.tap(tile.id);
  }

  /** Shuts the picked tiles, if they make a legal move. */
  confirm() {
    const move = this.#picks.move;
    if (!move) return;
    this.#options.onPick?.("shut");
    const made = this.#options.onMove?.(move);
    this.dropPicks();
    return made;
  }

  dropPicks() {
    this.#picks = new Picks(this.#view);
    this.#showPicks();
  }

  /**
   * Flips tiles down at once, without waiting for the server's next view.
   * @param {number[]} tiles
   */
  shut(tiles, covered = this.#view.covered) {
    const open = this.#view.open.filter((tile) => !tiles.includes(tile));
    this.#view = {
      ...this.#view,
      open,
      covered: covered.filter((tile) => open.includes(tile)),
      choice: null,
    };
    this.rack.show(this.#view, false);
    this.dropPicks();
  }

  /** Writes on the felt, in place of the count of the picks. */
  label(label = "") {
    this.#view = { ...this.#view, label };
    this.#showPicks();
  }

  /** @param {boolean} closed */
  closeLid(closed) {
    this.element.classList.toggle("closed", closed);
  }

  /**
   * Throws confetti.
   * @param {number} delay in milliseconds
   */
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

  #showPicks(refusal = "") {
    const picks = this.#picks;
    const asking = Boolean(picks.move) && !refusal;
    const hadFocus = scopeOf(this.element).activeElement === this.#confirm;
    this.rack.light(picks.ids);
    this.#counter.textContent = refusal || this.#view.label || picks.counter;
    this.#counter.classList.toggle("refusal", Boolean(refusal));
    this.#counter.hidden = asking;
    this.#confirm.hidden = !asking;
    // Translators: in small letters, after a button's "Shut 2 + 5".
    const orMore = html("small", {}, _("or pick more"));
    this.#confirm.replaceChildren(_("Shut {tiles}", { tiles: picks.named }), " ", orMore);
    if (hadFocus && !asking) this.rack.focus();
    clearTimeout(this.#refusalEnds);
    if (refusal) this.#refusalEnds = setTimeout(() => this.#showPicks(), REFUSAL_MS);
  }
}
