// Small pieces that the study pages share.

import { html } from "../dom.js";

/** @import {Figure} from "./messages.js" */

/** @param {Figure[]} named */
export function figures(named) {
  return named.flatMap(({ name, value }) => [html("span", {}, `${name} `, html("strong", {}, value)), " "]);
}

/** A place for the reason that an action was refused. */
export function remarkLine() {
  return html("p", { class: "remark", role: "alert" });
}

/**
 * Fills an element afresh only if what it shows has changed, so that a tap or the focus is not lost.
 * @template Data
 * @param {HTMLElement} element
 * @param {(data: Data) => (Node | string)[]} draw
 * @returns {(data: Data) => void}
 */
export function drawnBy(element, draw) {
  let shown = "";
  return (data) => {
    if (JSON.stringify(data) !== shown) element.replaceChildren(...draw(data));
    shown = JSON.stringify(data);
  };
}
