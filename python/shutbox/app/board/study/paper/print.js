// Prints pages of our own in place of whatever the document shows, each scaled to fit one sheet.
//
// The pages are laid out off the screen, in an element at the end of the document's body. While that element
// holds any, all else in the body is left out of a print-out, so nothing here depends on the page around us.

import { html } from "../../dom.js";

const LARGEST_SCALE = 1.1;
const SMALLEST_SCALE = 0.2;
const SCALE_STEP = 0.97;
const DOCUMENT_STYLE = `
  @page { margin: 12mm; }
  @media screen {
    #shutbox-paper { position: fixed; top: 0; width: 0; height: 0; overflow: hidden; visibility: hidden; }
  }
  @media print {
    body > :not(#shutbox-paper) { display: none !important; }
    html, body { all: revert !important; margin: 0 !important; color-scheme: light !important; }
  }`;

const styleLink = html("link", { rel: "stylesheet", href: new URL("paper.css", import.meta.url).href });
// If the style sheet fails to load, the pages are printed without it.
const styled = new Promise((resolve) => Object.assign(styleLink, { onload: resolve, onerror: resolve }));
const documentStyle = html("style", {}, DOCUMENT_STYLE);
const pages = html("div");
const host = html("div", { id: "shutbox-paper" });
host.attachShadow({ mode: "open" }).append(styleLink, pages);
document.body.append(host);

/**
 * Shrinks a page's content until it fits, for each way up that the paper may be. It is scaled, as a browser may
 * refuse to set type below some size.
 * @param {HTMLElement} page
 * @param {HTMLElement} content
 */
function fit(page, content) {
  for (const turned of ["0", "1"]) {
    page.style.setProperty("--turned", turned);
    for (let scale = LARGEST_SCALE; scale > SMALLEST_SCALE; scale *= SCALE_STEP) {
      page.style.setProperty(`--scale-${turned}`, String(scale));
      const isTooWide = content.scrollWidth > content.clientWidth + 1;
      if (!isTooWide && content.offsetHeight * scale <= page.offsetHeight) break;
    }
  }
  page.style.removeProperty("--turned");
}

/** @param {HTMLElement[]} contents one for each page */
function layOut(contents) {
  pages.replaceChildren();
  if (contents.length) host.append(documentStyle);
  else documentStyle.remove();
  for (const content of contents) fit(pages.appendChild(html("div", { class: "page" }, content)), content);
}

const clear = () => layOut([]);

// Phones fire "afterprint" while their preview still reads the document, so the pages stay until the user is
// back on ours.
for (const type of ["pointerdown", "keydown", "popstate"]) addEventListener(type, clear, { capture: true });

/**
 * Opens the browser's print dialog.
 * @param {HTMLElement[]} contents one for each page
 */
export async function printPages(contents) {
  await styled;
  layOut(contents);
  window.print();
}

/**
 * Says what the browser's own print command prints, until `signal` aborts.
 * @param {() => HTMLElement[]} draw gives the content of each page
 * @param {AbortSignal} signal
 */
export function offerToBrowser(draw, signal) {
  addEventListener("beforeprint", () => pages.hasChildNodes() || layOut(draw()), { signal });
  signal.addEventListener("abort", clear);
}
