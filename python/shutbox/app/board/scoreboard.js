// The cards above the box, one for each player or, in a solo game, for each figure.

import { html } from "./dom.js";

const MOST_ROOMY_CARDS = 2;

function card({ name, value, detail, active, winner }) {
  return html(
    "li",
    { class: winner ? "card winner" : "card", "aria-current": active && "true", title: name },
    html("span", { class: "card-name" }, name),
    html("span", { class: "card-value" }, value),
    html("span", { class: "card-detail" }, detail),
    winner && html("span", { class: "unseen" }, "winner"),
  );
}

export class Scoreboard {
  #caption = html("p", { class: "caption" });
  #cards = html("ul", { class: "cards", "aria-label": "Scoreboard" });
  element = html("div", {}, this.#caption, this.#cards);

  show({ title, target, cards }) {
    this.#caption.replaceChildren(html("span", {}, title), html("strong", {}, target));
    this.#cards.replaceChildren(...cards.map(card));
    this.#cards.classList.toggle("crowded", cards.length > MOST_ROOMY_CARDS);
  }
}
