// The component's entry. Streamlit calls it on every change of data or theme; the board is built once.

import { html } from "./dom.js";
import { Table } from "./table.js";

const boards = new WeakMap();

function mount(parentElement) {
  // Hidden until the style sheet, which arrives separately, says otherwise.
  const root = html("div", { class: "board", style: "visibility: var(--styled, hidden)" });
  parentElement.append(root);
  const mounted = new AbortController();
  return { root, mounted, table: new Table(root, mounted.signal) };
}

/** Streamlit does not name its theme, but light text means a dark one. */
function themeAround(element) {
  const [red, green, blue] = getComputedStyle(element)
    .color.match(/[\d.]+/g)
    .map(Number);
  return (red + green + blue) / 3 > 127 ? "dark" : "light";
}

export default function (component) {
  const { parentElement } = component;
  if (!parentElement.isConnected) return undefined;
  const isNew = !boards.has(parentElement);
  if (isNew) boards.set(parentElement, mount(parentElement));
  const { root, mounted, table } = boards.get(parentElement);
  root.dataset.theme = themeAround(parentElement.host);
  table.link.receive(component);
  if (isNew) table.load();
  return () => {
    // Streamlit also runs the clean-up of a call that newer data overtook, with the board still in use.
    queueMicrotask(() => parentElement.isConnected || mounted.abort());
  };
}
