// Odds' questions. The address says which is chosen, so the choice outlasts a reload and a restart of the server.

import { button, html } from "../dom.js";
import { _ } from "../words.js";
import { Address } from "./address.js";

export class Questions {
  #address = new Address("question");
  #names;
  #buttons;

  /** @param {Record<string, string>} labels by name. The first is chosen unless the address names another. */
  constructor(labels) {
    this.#names = Object.keys(labels);
    this.#buttons = this.#names.map((name, place) =>
      button(labels[name], () => this.#address.write(place ? `tab=${name}` : ""), { class: "question" }),
    );
    this.element = html("nav", { class: "questions", "aria-label": _("Questions") }, this.#buttons);
  }

  /** Marks the question that the address names. */
  show() {
    const name = new URLSearchParams(this.#address.read()).get("tab")?.toLowerCase() ?? "";
    const chosen = this.#buttons[this.#names.indexOf(name)] ?? this.#buttons[0];
    for (const one of this.#buttons) one.ariaCurrent = String(one === chosen);
  }
}
