// Odds' tabs. The address says which is chosen, so the choice outlasts a reload and a restart of the server.

import { button, html } from "../dom.js";
import { Address } from "./address.js";

/** @type {Record<string, number>} */
const ARROWS = { ArrowLeft: -1, ArrowRight: 1 };

export class Tabs {
  #address = new Address("tab");
  #tabs;

  /** @param {string[]} names the first is chosen unless the address names another */
  constructor(names) {
    this.#tabs = names.map((name, place) =>
      button(name, () => this.#address.write(place ? `tab=${name.toLowerCase()}` : ""), {
        class: "tab",
        role: "tab",
        onkeydown: (/** @type {KeyboardEvent} */ { key }) => key in ARROWS && this.#go(place + ARROWS[key]),
      }),
    );
    this.element = html("div", { role: "tablist", "aria-label": "Sections" }, this.#tabs);
  }

  /** Marks the tab that the address names. */
  show() {
    const name = new URLSearchParams(this.#address.read()).get("tab")?.toLowerCase();
    const chosen = this.#tabs.find((tab) => tab.textContent?.toLowerCase() === name) ?? this.#tabs[0];
    for (const tab of this.#tabs) {
      tab.setAttribute("aria-selected", String(tab === chosen));
      tab.tabIndex = tab === chosen ? 0 : -1;
    }
  }

  /** @param {number} place */
  #go(place) {
    const tab = this.#tabs.at(place % this.#tabs.length);
    tab?.focus();
    tab?.click();
  }
}
