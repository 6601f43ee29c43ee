// Odds' tabs. The address says which is chosen, so the choice outlasts a reload and a restart of the server.

import { button, html } from "../dom.js";
import { _ } from "../words.js";
import { Address } from "./address.js";

/** @type {Record<string, number>} */
const ARROWS = { ArrowLeft: -1, ArrowRight: 1 };

export class Tabs {
  #address = new Address("tab");
  #names;
  #tabs;

  /** @param {Record<string, string>} labels by name. The first is chosen unless the address names another. */
  constructor(labels) {
    this.#names = Object.keys(labels);
    this.#tabs = this.#names.map((name, place) =>
      button(labels[name], () => this.#address.write(place ? `tab=${name}` : ""), {
        class: "tab",
        role: "tab",
        onkeydown: (/** @type {KeyboardEvent} */ { key }) => key in ARROWS && this.#go(place + ARROWS[key]),
      }),
    );
    this.element = html("div", { role: "tablist", "aria-label": _("Sections") }, this.#tabs);
  }

  /** Marks the tab that the address names. */
  show() {
    const name = new URLSearchParams(this.#address.read()).get("tab")?.toLowerCase() ?? "";
    const chosen = this.#tabs[this.#names.indexOf(name)] ?? this.#tabs[0];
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
