// Notices above the board. Each has a name, so it is shown once and can be withdrawn.

import { button, closeButton, html } from "./dom.js";

export class Notices {
  element = html("div", { class: "notices" });
  #posted = new Map();

  /** Shows a notice. One that the player dismissed stays away until it has been withdrawn. */
  post(name, text, offer = null) {
    if (this.#posted.has(name)) return;
    const notice = html(
      "div",
      { class: "notice" },
      html("p", { role: "alert" }, text),
      offer && button(offer.label, offer.action),
      closeButton("Dismiss", () => notice.remove()),
    );
    this.#posted.set(name, notice);
    this.element.append(notice);
  }

  withdraw(name) {
    this.#posted.get(name)?.remove();
    this.#posted.delete(name);
  }

  toggle(name, shown, text, offer = null) {
    if (shown) this.post(name, text, offer);
    else this.withdraw(name);
  }
}
