// Changes pages within one document, so that the worker keeps running.

import mount from "../../python/shutbox/app/server/loader.js";

/**
 * @typedef {object} Page
 * @property {string} path relative to the site, with no slashes; empty for Play
 * @property {string} heading
 * @property {string} title for the browser's tab
 * @property {import("../../python/shutbox/app/server/loader.js").Config} config
 */

/** @param {Page[]} pages @param {{origin: string, pathname: string}} address */
function pageAt(pages, { origin, pathname }) {
  const folder = (origin + pathname).replace(/(\/(index\.html)?)?$/, "/");
  return pages.find(({ path }) => folder === document.baseURI + (path && `${path}/`));
}

/**
 * Puts a page into the document, and returns the function that takes it out.
 * @param {Page} page
 */
function show({ path, heading, title, config }) {
  document.title = title;
  document.body.dataset.page = path;
  document.querySelector("h1")?.replaceChildren(heading);
  for (const link of document.querySelectorAll("nav a")) {
    link.ariaCurrent = link.getAttribute("href") === (path ? `${path}/` : "./") ? "page" : null;
  }
  const host = document.createElement("div");
  document.getElementById("page")?.append(host);
  const component = {
    parentElement: host.attachShadow({ mode: "open" }),
    data: new TextEncoder().encode(JSON.stringify(config)),
    setStateValue() {},
  };
  const cleanUp = mount(component);
  // The loader looks at the theme each time that it is called.
  const darkTheme = matchMedia("(prefers-color-scheme: dark)");
  darkTheme.onchange = () => mount(component);
  return () => {
    darkTheme.onchange = null;
    host.remove();
    cleanUp?.();
  };
}

/** @param {Page[]} pages */
export function startNavigation(pages) {
  let current = pageAt(pages, location) ?? pages[0];
  let leave = show(current);

  function follow() {
    const page = pageAt(pages, location);
    if (!page || page === current) return;
    leave();
    current = page;
    leave = show(page);
    scrollTo(0, 0);
    // The host may have moved on to another release, which only a new document can load.
    fetch(page.config.modules[0]).then(
      ({ status }) => status === 404 && location.reload(),
      () => {},
    );
  }

  addEventListener("popstate", follow);
  document.querySelector("nav")?.addEventListener("click", (event) => {
    const link = event.target instanceof Element && event.target.closest("a");
    const page = link && pageAt(pages, link);
    if (!page || event.ctrlKey || event.metaKey || event.shiftKey || event.altKey) return;
    event.preventDefault();
    if (page !== current) history.pushState(null, "", link.href);
    follow();
  });
}
