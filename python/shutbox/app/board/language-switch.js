// The switch between languages, in the header of the app and of the site: a globe that opens a list.

import { button, html, svg } from "./dom.js";
import { _, LANGUAGE, LANGUAGE_NAMES } from "./words.js";

const GLOBE = "M12 3a9 9 0 1 0 .01 0M3 12h18M12 3c-5 5-5 13 0 18M12 3c5 5 5 13 0 18";

/** Opens this page again with `?lang=`, which also keeps the choice. @param {string} code */
function choose(code) {
  const address = new URL(location.href);
  address.searchParams.set("lang", code);
  address.hash = "";
  location.replace(address);
}

/** The button and its list, or nothing if there is only one language. */
export function languageSwitch() {
  const choices = Object.entries(LANGUAGE_NAMES).map(([code, name]) =>
    button(name, () => choose(code), { lang: code, "aria-current": code === LANGUAGE && "true" }),
  );
  if (choices.length < 2) return [];
  const globe = svg("svg", { viewBox: "0 0 24 24", "aria-hidden": "true" }, svg("path", { d: GLOBE }));
  const label = _("Language");
  return [
    html(
      "button",
      { class: "language-button", popovertarget: "languages", "aria-label": label, title: label },
      globe,
    ),
    html("div", { id: "languages", popover: true }, choices),
  ];
}
