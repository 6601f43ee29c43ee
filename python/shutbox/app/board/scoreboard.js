// The cards above the box, one for each player or, in a solo game, for each figure.

import { html } from "./dom.js";
import { _, listed } from "./words.js";

/** @import {BoxView, Card, Scoreboard as Scores} from "./messages.js" */

const MOST_WIDE_CARDS = 2;
const MOST_IN_A_ROW = 4;
/** A longer score, which digit scoring can give, is set smaller and on a line of its own. */
const LONGEST_SHORT_VALUE = 5;

/**
 * A small picture of a player's box, for when the players take one roll each.
 * @param {BoxView} box
 */
function miniature({ rows, open }) {
  const openTiles = rows.flat().filter((tile) => open.includes(tile.id));
  const label = openTiles.length
    ? _("Open tiles: {tiles}", { tiles: listed(openTiles.map((tile) => tile.name)) })
    : _("No tiles open");
  const lines = rows.toReversed().map((row) =>
    html(
      "span",
      {},
      row.map((tile) => html("i", { class: open.includes(tile.id) ? "up" : null }, tile.number)),
    ),
  );
  const style = `--half: ${Math.ceil(rows[0].length / 2)}`;
  return html("span", { class: "card-row", style, role: "img", "aria-label": label }, lines);
}

/**
 * A name that does not fit loses its middle, since names often differ only at their ends.
 * @param {string} name
 */
function nameOf(name) {
  const [, start, end] = name.match(/^(.+?)( \S{1,3}|\d{1,3}|)$/su) ?? [];
  const parts = [html("span", {}, start), html("span", {}, end)];
  return html("span", { class: "card-name", style: `--length: ${name.length}` }, parts);
}

/** @param {Card} card */
function cardOf({ name, value, detail, active, winner, row }) {
  return html(
    "li",
    { class: winner ? "card winner" : "card", "aria-current": active && "true", title: name },
    nameOf(name),
    html("span", { class: "card-value", style: `--length: ${value.length}` }, value),
    html("span", { class: "card-detail" }, detail),
    row && miniature(row),
    winner && html("span", { class: "unseen" }, _("winner")),
  );
}

export class Scoreboard {
  #caption = html("p", { class: "caption" });
  #cards = html("ul", { class: "cards", "aria-label": _("Scoreboard") });
  element = html("div", { class: "scoreboard" }, this.#caption, this.#cards);

  /** @param {Scores} scores */
  show({ title, target, cards }) {
    const rows = Math.ceil(cards.length / MOST_IN_A_ROW);
    const long = cards.some((card) => card.value.length > LONGEST_SHORT_VALUE);
    this.#caption.replaceChildren(html("span", {}, title), html("strong", {}, target));
    this.#cards.replaceChildren(...cards.map(cardOf));
    this.#cards.style.setProperty("--across", String(Math.ceil(cards.length / rows)));
    this.#cards.classList.toggle("crowded", cards.length > MOST_WIDE_CARDS || long);
    this.#cards.classList.toggle("many", rows > 1);
    this.#cards.classList.toggle("long", long);
    this.#scrollToCurrent();
  }

  /** If the cards do not all fit, shows the current player's or the winner's, without scrolling the page. */
  #scrollToCurrent() {
    const card = this.#cards.querySelector("[aria-current], .winner")?.getBoundingClientRect();
    if (!card) return;
    const { top, bottom } = this.element.getBoundingClientRect();
    if (card.top < top || card.bottom > bottom + 1) this.element.scrollTop += card.top - top;
  }
}
