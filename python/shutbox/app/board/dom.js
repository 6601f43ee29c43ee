// Builds elements. Strings always become text nodes, so nothing a player typed is ever read as markup.

/** @typedef {Node | string | number | false | null | undefined} Child */
/** @typedef {Child | (Child | Child[])[]} Children */
// A listener takes whichever kind of event its name stands for.
/** @typedef {Record<string, string | number | boolean | null | undefined | ((event: any) => unknown)>} Attributes */

const SVG = "http://www.w3.org/2000/svg";

/** @type {Record<string, string>} */
const ICONS = {
  hint: "M9 18h6M10 21h4M12 3a6 6 0 0 0-4 10.5c.7.7 1 1.4 1 1.5h6c0-.1.3-.8 1-1.5A6 6 0 0 0 12 3z",
  coach: "M3 4v16h18M7 14l4-5 4 3 5-6",
  restart: "M4 5v5h5M4.5 10a8 8 0 1 1 0 4.5",
  undo: "M9 14L4 9l5-5M4 9h10a6 6 0 0 1 0 12h-3",
  statistics: "M5 20v-8M12 20V4M19 20V9",
  sheet: "M5 3h14v18H5zM5 9h14M5 15h14M11 3v18",
  calendar: "M4 6h16v15H4zM4 11h16M8 3v5M16 3v5",
  people: "M9 4a4 4 0 1 0 .01 0M2 21a7 7 0 0 1 14 0M16 4.5a4 4 0 0 1 0 7M19 15.5a7 7 0 0 1 3 5.5",
  settings: "M3 7h10M19 7h2M3 17h2M11 17h10M16 4a3 3 0 1 0 .01 0M8 14a3 3 0 1 0 .01 0",
  help: "M12 2.5a9.5 9.5 0 1 0 .01 0M9.3 9.5a2.7 2.7 0 1 1 4 2.4c-.8.5-1.3 1-1.3 1.9M12 17v.1",
  up: "M12 19V5M6 11l6-6 6 6",
  close: "M6 6l12 12M18 6L6 18",
};

/**
 * @template {Element} E
 * @param {E} node
 * @param {Attributes} attributes
 * @param {Children[]} children
 */
function fill(node, attributes, children) {
  for (const [name, value] of Object.entries(attributes)) {
    if (typeof value === "function") node.addEventListener(name.slice(2), value);
    else if (value !== false && value != null) node.setAttribute(name, value === true ? "" : String(value));
  }
  for (const child of children.flat(2)) {
    if (child || child === 0) node.append(child instanceof Node ? child : String(child));
  }
  return node;
}

/**
 * An HTML element. An attribute that is a function, such as `onclick`, becomes a listener.
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {Attributes} attributes
 * @param {Children[]} children
 */
export function html(tag, attributes = {}, ...children) {
  return fill(document.createElement(tag), attributes, children);
}

/**
 * @template {keyof SVGElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {Attributes} attributes
 * @param {Children[]} children
 */
export function svg(tag, attributes = {}, ...children) {
  return fill(document.createElementNS(SVG, tag), attributes, children);
}

/** @param {string} name */
export function icon(name) {
  return svg(
    "svg",
    { class: "icon", viewBox: "0 0 24 24", "aria-hidden": "true" },
    svg("path", { d: ICONS[name] }),
  );
}

/**
 * @param {Children} label
 * @param {() => unknown} onclick
 * @param {Attributes} attributes
 */
export function button(label, onclick, attributes = {}) {
  return html("button", { type: "button", class: "button", onclick, ...attributes }, label);
}

/**
 * @param {string} label
 * @param {() => unknown} onclick
 */
export function closeButton(label, onclick) {
  return button(icon("close"), onclick, { class: "close", "aria-label": label });
}

/**
 * A form that is submitted to a function, by its button or by Enter.
 * @param {() => unknown} onSubmit
 * @param {Children[]} children
 */
export function form(onSubmit, ...children) {
  const onsubmit = (/** @type {SubmitEvent} */ event) => {
    event.preventDefault();
    onSubmit();
  };
  return html("form", { onsubmit }, ...children);
}

/** A paragraph in small, soft type. @param {Children[]} children */
export const note = (...children) => html("p", { class: "note" }, ...children);

/** A paragraph that says why something was refused. */
export const problemLine = (text = "") => html("p", { class: "problem", role: "alert" }, text);

/** Controls side by side. @param {Children[]} children */
export const row = (...children) => html("div", { class: "row" }, ...children);

/** A framed part that is closed until its label is pressed. @param {string} label @param {Children[]} children */
export const fold = (label, ...children) =>
  html("details", { class: "fold" }, html("summary", {}, label), ...children);

/** @param {string[]} lines */
export function list(lines) {
  return html(
    "ul",
    {},
    lines.map((line) => html("li", {}, line)),
  );
}

/**
 * The document, or the shadow root, that an element is in.
 * @param {Element} element
 */
export function scopeOf(element) {
  return /** @type {Document | ShadowRoot} */ (element.getRootNode());
}

/** Scrolls to the top whatever holds an element, outside its shadow root too. @param {Element} element */
export function scrollToTop(element) {
  element.scrollTop = 0;
  const parent = element.parentNode instanceof ShadowRoot ? element.parentNode.host : element.parentElement;
  if (parent) scrollToTop(parent);
}

export function wantsStillness() {
  return matchMedia("(prefers-reduced-motion: reduce)").matches;
}

/**
 * As `replaceChildren`, for children as `html` takes them.
 * @param {Element} element
 * @param {Children[]} children
 */
export function setChildren(element, ...children) {
  element.replaceChildren();
  fill(element, {}, children);
}

/**
 * Returns a function that redraws `element`, but only when its data differs from the last. A needless redraw
 * would lose the focus, or a tap in progress.
 * @template Data
 * @param {Element} element
 * @param {(data: Data) => Children} draw
 * @returns {(data: Data) => void}
 */
export function redrawOnChange(element, draw) {
  let shown = "";
  return (data) => {
    if (JSON.stringify(data) !== shown) setChildren(element, draw(data));
    shown = JSON.stringify(data);
  };
}

/**
 * Returns a function that shows a list of items as the children of `parent`. An item whose key was there the
 * last time keeps its element, so that none is rebuilt under a finger or loses the focus.
 * @template Item
 * @param {Element} parent
 * @param {(item: Item) => unknown} keyOf
 * @param {(item: Item) => {element: Element, show?: (item: Item) => void}} make `show` is called every time
 * @returns {(items: Item[]) => void}
 */
export function keyedList(parent, keyOf, make) {
  /** @type {Map<unknown, ReturnType<typeof make>>} */
  const shown = new Map();
  return (items) => {
    const keys = items.map(keyOf);
    for (const [key, { element }] of shown) {
      if (keys.includes(key)) continue;
      shown.delete(key);
      element.remove();
    }
    for (const [place, item] of items.entries()) {
      const child = shown.get(keys[place]) ?? make(item);
      shown.set(keys[place], child);
      const there = parent.children[place] ?? null;
      if (there !== child.element) parent.insertBefore(child.element, there);
      child.show?.(item);
    }
  };
}
