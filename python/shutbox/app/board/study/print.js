// The button that prints the strategy card. It waits for the card of the rules that were just chosen.

import { button } from "../dom.js";
import { mainForm } from "./rules.js";

const POLL_MS = 50;

/** @param {HTMLElement} root @param {{signal: AbortSignal}} given */
export default function (root, { signal }) {
  const printWhenReady = async () => {
    element.disabled = true;
    while (!signal.aborted) {
      const link = await mainForm?.settled();
      if (!link) break;
      if (document.querySelector(".study-card")?.getAttribute("data-link") === link) {
        window.print();
        break;
      }
      await new Promise((resolve) => setTimeout(resolve, POLL_MS));
    }
    element.disabled = false;
  };
  const element = button("Print the card", printWhenReady);
  root.append(element);
}
