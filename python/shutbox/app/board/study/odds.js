// The rules form and the questions of Odds. Streamlit draws the answer to the chosen one.
// It cannot see the address change, so this module sends it the query.

import { button, html } from "../dom.js";
import { _ } from "../words.js";
import { Address, addressEvents } from "./address.js";
import { Page } from "./page.js";

/** @import {QuestionList} from "../messages.js" */

/** Streamlit drops messages while it is disconnected, so the query is resent until it has been drawn. */
const RESEND_MS = 2000;

/**
 * The address says which question is chosen, so the choice outlasts a reload and a restart of the server.
 * @param {Record<string, string>} labels by name. The first is chosen unless the address names another.
 */
function drawQuestions(labels) {
  const address = new Address("question");
  const names = Object.keys(labels);
  const buttons = names.map((name, place) =>
    button(labels[name], () => address.write(place ? `tab=${name}` : ""), { class: "question" }),
  );
  const show = () => {
    const name = new URLSearchParams(address.read()).get("tab")?.toLowerCase() ?? "";
    const chosen = buttons[names.indexOf(name)] ?? buttons[0];
    for (const one of buttons) one.ariaCurrent = String(one === chosen);
  };
  return { element: html("nav", { class: "questions", "aria-label": _("Questions") }, buttons), show };
}

/**
 * @param {HTMLElement} root
 * @param {{data: QuestionList, signal: AbortSignal, tell: (query: string) => void}} given
 */
export default function (root, { data, signal, tell }) {
  const questions = drawQuestions(data.labels);
  new Page(root, { handler: "rules", signal, formFirst: true }).content.append(questions.element);

  let { drawn } = data;
  let [wanted, timer] = [drawn, 0];
  const checkDrawn = () => {
    clearTimeout(timer);
    questions.element.setAttribute("aria-busy", String(wanted !== drawn));
    if (wanted !== drawn) timer = setTimeout(tellWanted, RESEND_MS);
  };
  const tellWanted = () => {
    tell(wanted);
    checkDrawn();
  };
  const onAddress = () => {
    questions.show();
    if (location.search.slice(1) === wanted) return;
    wanted = location.search.slice(1);
    tellWanted();
  };
  addressEvents.addEventListener("change", onAddress, { signal });
  signal.addEventListener("abort", () => clearTimeout(timer));
  return (/** @type {QuestionList} */ newer) => {
    drawn = newer.drawn;
    checkDrawn();
  };
}
