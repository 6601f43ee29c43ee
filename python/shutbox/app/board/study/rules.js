// The rules form and the headline figures of Odds, the rest of which Streamlit draws. The address holds all
// that the page shows, and Streamlit is told whenever that changes.

import { Address, addressEvents } from "./address.js";
import { Page } from "./page.js";
import { drawHeadline } from "./parts.js";

/** @import {HeadlineFigure} from "../messages.js" */

/**
 * @param {HTMLElement} root
 * @param {{data: {other?: string}, signal: AbortSignal, tell: (query: string) => void}} given `other` is
 *   the link to start on, for the form of the rules to compare with
 */
export default function (root, { data: { other }, signal, tell }) {
  /** @type {Page<"rules">} */
  const page = new Page(root, {
    handler: "rules",
    signal,
    other,
    formFirst: true,
    show: ({ view }) => other === undefined && page.content.replaceChildren(drawHeadline(view)),
  });
  if (other !== undefined) return;
  const [main, compared] = [new Address("main"), new Address("other")];
  const shown = () => `${main.read()} ${compared.read()}`;
  let told = shown();
  const onChange = () => {
    if (shown() !== told) tell(location.search.slice(1));
    told = shown();
  };
  addressEvents.addEventListener("change", onChange, { signal });
}
