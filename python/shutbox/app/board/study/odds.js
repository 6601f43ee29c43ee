// The top of Odds: the rules form, the headline figures and the tabs. Streamlit draws the chosen tab below.
// It cannot see the address change, so this module sends it the query.

import { html } from "../dom.js";
import { addressEvents } from "./address.js";
import { Page } from "./page.js";
import { drawHeadline } from "./parts.js";
import { Tabs } from "./tabs.js";

/** @import {OddsTabs} from "../messages.js" */

/** Streamlit drops messages while it is disconnected, so the query is resent until it has been drawn. */
const RESEND_MS = 2000;

/**
 * @param {HTMLElement} root
 * @param {{data: OddsTabs, signal: AbortSignal, tell: (query: string) => void}} given
 */
export default function (root, { data, signal, tell }) {
  const [headline, tabs] = [html("div"), new Tabs(data.labels)];
  /** @type {Page<"rules">} */
  const page = new Page(root, {
    handler: "rules",
    signal,
    formFirst: true,
    show: ({ view }) => headline.replaceChildren(drawHeadline(view)),
  });
  page.content.append(headline, tabs.element);

  let { drawn } = data;
  let [wanted, timer] = [drawn, 0];
  const checkDrawn = () => {
    clearTimeout(timer);
    tabs.element.setAttribute("aria-busy", String(wanted !== drawn));
    if (wanted !== drawn) timer = setTimeout(tellWanted, RESEND_MS);
  };
  const tellWanted = () => {
    tell(wanted);
    checkDrawn();
  };
  const onAddress = () => {
    tabs.show();
    if (location.search.slice(1) === wanted) return;
    wanted = location.search.slice(1);
    tellWanted();
  };
  addressEvents.addEventListener("change", onAddress, { signal });
  signal.addEventListener("abort", () => clearTimeout(timer));
  return (/** @type {OddsTabs} */ newer) => {
    drawn = newer.drawn;
    checkDrawn();
  };
}
