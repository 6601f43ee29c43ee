// A strategy's preferences: buttons that switch each on and off, and the list that puts them in order.

import { button, closeButton, html, icon, keyedList, redrawOnChange, scopeOf } from "../../dom.js";
import { _ } from "../../words.js";

/** @import {Builder, Preference} from "../../messages.js" */

export class StrategyBuilder {
  #switches = html("div", { class: "switches" });
  #keeps = html("select", { "aria-label": _("Keep a tile") });
  #list = html("ol", { class: "preferences", "aria-label": _("Your strategy") });
  #note = html("p", { class: "footnote" });
  element = html(
    "div",
    { class: "builder" },
    html("div", { class: "offers" }, this.#switches, this.#keeps),
    this.#list,
    this.#note,
  );
  #showKeeps = redrawOnChange(this.#keeps, (/** @type {Preference[]} */ keeps) => [
    html("option", { value: "" }, _("Keep a tile")),
    ...keeps.map(({ name, label }) => html("option", { value: name }, label)),
  ]);
  #showSwitches;
  #showList;
  /** @type {string[]} */
  #chosen = [];

  /** @param {(how: "add" | "remove" | "raise", preference: string) => void} edit */
  constructor(edit) {
    this.#keeps.onchange = () => this.#keeps.value && edit("add", this.#keeps.value);
    this.#showSwitches = keyedList(
      this.#switches,
      (/** @type {Preference} */ { name }) => name,
      ({ name, label, about }) => {
        const place = html("b", { "aria-hidden": "true" });
        const toggle = () => edit(this.#chosen.includes(name) ? "remove" : "add", name);
        const element = button([place, label], toggle, { title: about });
        const show = () => {
          element.ariaPressed = String(this.#chosen.includes(name));
          place.textContent = String(this.#chosen.indexOf(name) + 1 || "+");
        };
        return { element, show };
      },
    );
    this.#showList = keyedList(
      this.#list,
      (/** @type {Preference} */ { name }) => name,
      ({ name, label, about }) => {
        const raise = button(icon("up"), () => edit("raise", name), {
          class: "raise",
          "aria-label": _("Move up: {preference}", { preference: label }),
        });
        const remove = closeButton(_("Remove: {preference}", { preference: label }), () =>
          edit("remove", name),
        );
        const text = html("p", {}, html("strong", {}, label), " ", html("small", {}, about));
        const show = () => {
          raise.hidden = this.#chosen[0] === name;
        };
        return { element: html("li", { tabindex: -1 }, text, raise, remove), show };
      },
    );
  }

  /** @param {Builder} builder */
  show({ chosen, plain, keeps }) {
    const focused = scopeOf(this.element).activeElement;
    const row = this.#list.contains(focused) ? focused?.closest("li") : null;
    this.#chosen = chosen.map(({ name }) => name);
    this.#showSwitches(plain);
    this.#showKeeps(keeps);
    this.#showList(chosen);
    this.#note.textContent = chosen.length
      ? _("If moves are equal on one preference, the next decides. Last comes the simple rule.")
      : _("Choose what it should prefer. Until then it plays the simple rule: fewest tiles, highest first.");
    if (row) this.#restoreFocus(row);
  }

  /** A row loses the focus when it is moved or removed. @param {HTMLElement} row */
  #restoreFocus(row) {
    const near = row.isConnected
      ? (row.querySelector(".raise:not([hidden])") ?? row)
      : (this.#list.lastElementChild ?? this.#switches.firstElementChild);
    if (near instanceof HTMLElement) near.focus({ preventScroll: true });
  }
}
