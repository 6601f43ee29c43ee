// Adjusts Streamlit's frame: its header, menu and dialogs. It runs on every page, before Streamlit's script.

// This folder is served beside `board/`.
import { languageSwitch } from "../board/language-switch.js";
import { _ } from "../board/words.js";

const page = document.documentElement;
page.toggleAttribute("data-embed", new URLSearchParams(location.search).get("embed") === "yes");
// Translators: the button that opens the list of pages.
page.style.setProperty("--menu", JSON.stringify(_("Menu")));
document.body.append(...languageSwitch());

// Streamlit calls Iterator.prototype.toArray, which came with Chrome 122, Firefox 131 and Safari 18.4.
if (!("toArray" in [].keys())) {
  Object.defineProperty(Object.getPrototypeOf(Object.getPrototypeOf([].keys())), "toArray", {
    configurable: true,
    writable: true,
    value() {
      return [...this];
    },
  });
}

// Streamlit preloads its 375 kB icon font. A page that shows one still gets them.
const loadFont = document.fonts.load.bind(document.fonts);
document.fonts.load = async (font, text) => (font.includes("Material Symbols") ? [] : loadFont(font, text));

/** @param {string} name */
const part = (name) => `[data-testid="${name}"]`;

/** @param {ParentNode} parent @param {string} selector */
const press = (parent, selector) =>
  /** @type {HTMLElement | null} */ (parent.querySelector(selector))?.click();

// On a phone the menu would stay open over the page that was chosen.
document.addEventListener("click", ({ target }) => {
  if (!(target instanceof Element && target.closest(part("stSidebarNavLink")))) return;
  setTimeout(() => press(document, `${part("stSidebarCollapseButton")} button`));
});

/** The element that last had the focus outside Streamlit's dialogs. @type {EventTarget | undefined} */
let focused;
document.addEventListener("focusin", (event) => {
  if (!(event.target instanceof Element && event.target.closest(part("stDialog")))) {
    [focused] = event.composedPath();
  }
});

// Our modules have their own notice for a lost connection. Streamlit's dialog would cover them, and
// hiding it is not enough, as it makes the rest of the page inert. This closes it before it is painted.
new MutationObserver(() => {
  const dialog = document.querySelector(part("stDialog"));
  if (!dialog?.textContent?.includes("Connection error")) return;
  if (!document.querySelector(".stBidiComponent")) return;
  const before = focused;
  press(dialog, 'button[aria-label="Close"]');
  requestAnimationFrame(() => before instanceof HTMLElement && before.focus({ preventScroll: true }));
}).observe(document.body, { childList: true });
