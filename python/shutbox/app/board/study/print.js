// The button that prints the strategy card. It waits for the card of the rules that were just chosen.

import { button } from "../dom.js";
import { mainForm } from "./rules.js";

const POLL_MS = 50;
/** What both A4 and Letter have inside their margins, less a little for a printer's own ideas. */
const SHEET = { width: "186mm", height: (246 / 25.4) * 96 };
const POINT_SIZES = [13, 12, 11, 10, 9, 8, 7];

/** Gives the card the largest type in which it fits one sheet. */
function fitToSheet() {
  const card = document.querySelector(".study-card");
  if (!(card instanceof HTMLElement)) return;
  const size = POINT_SIZES.find((points) => {
    card.style.cssText = `width: ${SHEET.width}; font-size: ${points}pt`;
    return card.offsetHeight <= SHEET.height;
  });
  card.style.cssText = `--print-size: ${size ?? POINT_SIZES.at(-1)}pt`;
}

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
  addEventListener("beforeprint", fitToSheet, { signal });
}
