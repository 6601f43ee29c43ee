// Changes pages within one document, so that the worker keeps running.

import mount from "../../python/shutbox/app/server/loader.js";

/**
 * @typedef {object} Page
 * @property {string} path as in `app/pages.py`; empty for Play
 * @property {string} folder of its document in this language, relative to the site
 * @property {string} heading
 * @property {string} title for the browser's tab
 * @property {import("../../python/shutbox/app/server/loader.js").Config} content the files that draw it, and their data
 */

/** @param {Page[]} pages @param {{origin: string, pathname: string}} address */
function pageAt(pages, { origin, pathname }) {
  const address = (origin + pathname).replace(/(\/(index\.html)?)?$/, "/");
  return pages.find(({ folder }) => address === document.baseURI + folder);
}

/**
 * A page's document as the host has it now, if that can be reached. If the host has moved on to another release,
 * which only a new document can load, this reloads.
 * @param {Page} page
 */
export async function fetchOrReload({ folder }) {
  const response = await fetch(`${folder}index.html`, { cache: "no-cache" }).catch(() => null);
  if (!response?.ok) return null;
  const fetched = new DOMParser().parseFromString(await response.text(), "text/html");
  const [ours, theirs] = [document, fetched].map((one) => one.getElementById("settings")?.textContent);
  if (theirs && theirs !== ours) location.reload();
  return fetched;
}

/**
 * Puts a page into the document, and returns the function that takes it out.
 * @param {Page} page
 */
function show({ path, heading, title, content }) {
  document.title = title;
  document.body.dataset.page = path;
  document.querySelector("h1")?.replaceChildren(heading);
  const host = document.createElement("div");
  document.getElementById("page")?.append(host);
  const component = {
    parentElement: host.attachShadow({ mode: "open" }),
    data: new TextEncoder().encode(JSON.stringify(content)),
    setStateValue() {},
  };
  const cleanUp = mount(component);
  // The loader looks at the theme each time that it is called.
  const darkTheme = matchMedia("(prefers-color-scheme: dark)");
  darkTheme.onchange = () => mount(component);
  return () => {
    darkTheme.onchange = null;
    host.remove();
    for (const text of document.querySelectorAll("main > .text")) text.replaceChildren();
    cleanUp?.();
  };
}

/** @param {Page[]} pages */
export function startNavigation(pages) {
  const links = [...document.querySelectorAll("a")].filter((link) => pageAt(pages, link));
  // The links name each folder's index, as a few hosts need. This one has served the page without that.
  if (!location.pathname.endsWith("/index.html"))
    for (const link of links) link.href = new URL(".", link.href).href;

  let current = pageAt(pages, location) ?? pages[0];
  let leave = show(current);

  async function follow() {
    const page = pageAt(pages, location);
    if (!page || page === current) return;
    leave();
    current = page;
    leave = show(page);
    for (const link of links) link.ariaCurrent = pageAt(pages, link) === page ? "page" : null;
    scrollTo(0, 0);
    const afterword = (await fetchOrReload(page))?.getElementById("afterword");
    if (afterword && page === current) document.getElementById("afterword")?.replaceWith(afterword);
  }

  addEventListener("popstate", follow);
  for (const link of links) {
    link.addEventListener("click", (event) => {
      if (event.ctrlKey || event.metaKey || event.shiftKey || event.altKey) return;
      event.preventDefault();
      if (pageAt(pages, link) !== current) history.pushState(null, "", link.href);
      follow();
    });
  }
}
