// The keyboard: what each key does, and the list of them that the page shows.

import { html } from "./dom.js";

const TILE_KEYS = ["1", "2", "3", "4", "5", "6", "7", "8", "9", "0", "-", "="];

const KEYS = [
  { keys: ["Space", "Enter"], brief: "roll", full: "Roll; skip a computer's turn; go on after a round" },
  { keys: ["1–9"], brief: "tiles", full: "Pick or drop a tile" },
  { keys: ["0", "-", "="], brief: "10, 11, 12", full: "Tiles 10, 11 and 12" },
  { keys: ["1", "2"], brief: "dice", full: "Before a roll, the number of dice, when there is a choice" },
  { keys: ["H"], brief: "hint", full: "Hint" },
  { keys: ["Esc"], brief: "drop", full: "Drop the picks" },
  { keys: ["N"], brief: "new game", full: "New game" },
];

const caps = (keys) => keys.map((key) => html("kbd", {}, key));

export function keyLine() {
  const items = KEYS.map(({ keys, brief }) => html("span", {}, caps(keys), ` ${brief}`));
  return html("p", { class: "key-line" }, items);
}

export function keyTable() {
  const rows = KEYS.flatMap(({ keys, full }) => [html("dt", {}, caps(keys)), html("dd", {}, full)]);
  return html("dl", { class: "keys" }, rows);
}

/** Whether the focused element has its own use for this key. */
function belongsTo(target, key) {
  if (!(target instanceof Element)) return false;
  if (target.isContentEditable || target.closest("input, textarea, select, dialog[open]")) return true;
  // The link that led here keeps the focus, but has nowhere left to go.
  const link = target.closest("a[href]");
  if (key === "Enter" && link) return link.getAttribute("aria-current") !== "page";
  return (
    (key === " " || key === "Enter") && target.closest("button:enabled, summary, [role=button]") !== null
  );
}

export function listenForKeys({ isCovered, onGo, onNumber, onHint, onEscape, onNewGame }, signal) {
  const named = { " ": onGo, enter: onGo, h: onHint, escape: onEscape, n: onNewGame };
  const onKey = (event) => {
    if (event.ctrlKey || event.metaKey || event.altKey || event.isComposing) return;
    if (isCovered() || belongsTo(event.composedPath()[0], event.key)) return;
    const number = TILE_KEYS.indexOf(event.key) + 1;
    const handle = number ? () => onNumber(number) : named[event.key?.toLowerCase()];
    if (!handle) return;
    event.preventDefault();
    if (!event.repeat) handle();
  };
  document.addEventListener("keydown", onKey, { signal });
}
