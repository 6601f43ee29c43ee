// The rules form and the questions of Odds. Streamlit draws the answer to the chosen one.
// It cannot see the address change, so this module sends it the query.

import { addressEvents } from "./address.js";
import { Page } from "./page.js";
import { Questions } from "./questions.js";

/** @import {QuestionList} from "../messages.js" */

/** Streamlit drops messages while it is disconnected, so the query is resent until it has been drawn. */
const RESEND_MS = 2000;

/**
 * @param {HTMLElement} root
 * @param {{data: QuestionList, signal: AbortSignal, tell: (query: string) => void}} given
 */
export default function (root, { data, signal, tell }) {
  const questions = new Questions(data.labels);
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
