// Our only Streamlit component: it loads a module of ours and starts it once. Streamlit itself calls a
// component again on every rerun, change of theme and reconnection.

/**
 * The default export of a module. It may return a function, to be called when `data` changes.
 * @callback Page
 * @param {HTMLElement} root its element, whose `data-theme` is kept "light" or "dark"
 * @param {{data: any, signal: AbortSignal, tell: (value: unknown) => void}} given `signal` aborts when the
 *   page is left, and `tell` hands a value to the Streamlit script
 * @returns {((data: any) => void) | void}
 *
 * @typedef {{modules: string[], css: string | null, data: unknown}} Config
 * @typedef {{parentElement: ShadowRoot, data: Uint8Array, setStateValue: Function}} Component
 */

const RELOAD_MS = 2000;

/** As in `board/words.js`, which may be what could not be loaded. @param {string} text @returns {string} */
const _ = (text) =>
  JSON.parse(document.getElementById("language")?.textContent ?? "null")?.messages[text]?.[0] ?? text;

/** @type {WeakMap<ShadowRoot, Mounted>} */
const mounts = new WeakMap();

/** @param {string} url relative to the page, since Streamlit runs this script from a blob: URL */
const absolute = (url) => new URL(url, document.baseURI).href;

/** @param {ParentNode} parent @param {string} rel @param {string} url */
function link(parent, rel, url) {
  const element = Object.assign(document.createElement("link"), { rel, href: absolute(url) });
  parent.append(element);
  return element;
}

/** Streamlit does not name its theme, but light text means a dark one. @param {Element} element */
function themeAround(element) {
  const [red, green, blue] = (getComputedStyle(element).color.match(/[\d.]+/g) ?? []).map(Number);
  return (red + green + blue) / 3 > 127 ? "dark" : "light";
}

/** A browser does not fetch a failed module again until the page is reloaded. @param {string} url */
async function reloadOnceServed(url) {
  const response = await fetch(absolute(url), { cache: "no-store" }).catch(() => null);
  if (response?.ok) location.reload();
  else setTimeout(reloadOnceServed, RELOAD_MS, url);
}

class Mounted {
  left = new AbortController();
  root = Object.assign(document.createElement("div"), { className: "board" });
  /** @type {((data: any) => void) | void} */
  #onData = undefined;
  #component;
  #config;

  /** @param {Component} component @param {Config} config */
  constructor(component, config) {
    this.#component = component;
    this.#config = config;
    this.root.style.setProperty("--body-font", "var(--st-font)");
    component.parentElement.append(this.root);
    this.#start();
  }

  /** @param {Component} component @param {Config} config */
  update(component, config) {
    const before = this.#config;
    this.#component = component;
    this.#config = config;
    if (JSON.stringify(config.data) !== JSON.stringify(before.data)) this.#onData?.(config.data);
  }

  async #start() {
    const { modules, css } = this.#config;
    const { parentElement } = this.#component;
    for (const url of modules.slice(1)) link(parentElement, "modulepreload", url);
    const styled = new Promise((resolve, reject) => {
      if (!css) resolve(null);
      else Object.assign(link(parentElement, "stylesheet", css), { onload: resolve, onerror: reject });
    });
    /** @type {Page} */
    let page;
    try {
      [{ default: page }] = await Promise.all([import(absolute(modules[0])), styled]);
    } catch (error) {
      this.#failed(error);
      return;
    }
    const { signal } = this.left;
    if (signal.aborted) return;
    const tell = (/** @type {unknown} */ value) => this.#component.setStateValue("told", value);
    this.#onData = page(this.root, { data: this.#config.data, signal, tell });
  }

  /** @param {unknown} error */
  #failed(error) {
    console.error(error);
    const again = Object.assign(document.createElement("button"), { textContent: _("Try again") });
    again.onclick = () => reloadOnceServed(this.#config.modules[0]);
    this.root.append(_("The game could not be loaded."), " ", again);
  }
}

/** @param {Component} component */
export default function (component) {
  const { parentElement } = component;
  if (!parentElement.isConnected) return undefined;
  const config = JSON.parse(new TextDecoder().decode(component.data));
  const known = mounts.get(parentElement);
  known?.update(component, config);
  const mounted = known ?? new Mounted(component, config);
  mounts.set(parentElement, mounted);
  mounted.root.dataset.theme = themeAround(parentElement.host);
  // Streamlit may run this clean-up while the module is still on the page, if newer data arrived meanwhile.
  return () => queueMicrotask(() => parentElement.isConnected || mounted.left.abort());
}
