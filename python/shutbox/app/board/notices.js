// Notices beside the game. Each has a name, by which it is withdrawn and never shown twice.

import { button, closeButton, html } from "./dom.js";
import { _ } from "./words.js";

/** @typedef {{label: string, action: () => unknown} | null} Offer */

export class Notices {
  element = html("div", { class: "notices" });
  /** @type {Map<string, HTMLElement>} */
  #posted = new Map();

  /**
   * Shows a notice. One that the player dismissed stays away until it has been withdrawn.
   * @param {string} name
   * @param {string} text
   * @param {Offer} offer
   */
  post(name, text, offer = null) {
    if (this.#posted.has(name)) return;
    const notice = html(
      "div",
      { class: "notice" },
      html("p", { role: "alert" }, text),
      offer && button(offer.label, offer.action),
    );
    notice.append(closeButton(_("Dismiss"), () => notice.remove()));
    this.#posted.set(name, notice);
    this.element.append(notice);
  }

  /** @param {string} name */
  withdraw(name) {
    this.#posted.get(name)?.remove();
    this.#posted.delete(name);
  }

  /**
   * @param {string} name
   * @param {boolean} shown
   * @param {string} text
   * @param {Offer} offer
   */
  toggle(name, shown, text, offer = null) {
    if (shown) this.post(name, text, offer);
    else this.withdraw(name);
  }
}
