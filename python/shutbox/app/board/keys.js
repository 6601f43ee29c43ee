// The keyboard: what each key does, and the list of them that the page shows.

import { html } from "./dom.js";
import { _, pgettext } from "./words.js";

const TILE_KEYS = [..."1234567890-="];
/** The same keys by their place, since many layouts put other characters on them. */
const TILE_CODES = [...[..."1234567890"].map((digit) => `Digit${digit}`), "Minus", "Equal"];

const KEYS = [
  {
    keys: [pgettext("key", "Space"), pgettext("key", "Enter")],
    brief: pgettext("what a key does", "roll"),
    full: _("Roll, shut the picked tiles, skip another player's turn, or go on after a round"),
  },
  { keys: ["1–9"], brief: pgettext("what a key does", "tiles"), full: _("Pick a tile, or let it go") },
  { keys: ["0", "-", "="], brief: "10, 11, 12", full: _("Tiles 10, 11 and 12") },
  { keys: ["B"], full: _("Press it before a number, or hold Shift, to pick a back tile") },
  { keys: ["1", "2"], brief: pgettext("what a key does", "dice"), full: _("Choose how many dice to roll") },
  { keys: ["H"], brief: pgettext("what a key does", "hint"), full: _("Hint") },
  {
    keys: [pgettext("key", "Esc")],
    brief: pgettext("what a key does", "let go"),
    full: _("Let go of the picked tiles"),
  },
  { keys: ["U"], full: _("Undo, when you use your own dice. Type their numbers to enter a roll") },
  { keys: ["N"], brief: pgettext("what a key does", "new game"), full: _("New game") },
];

/** @param {string[]} keys */
const caps = (keys) => keys.map((key) => html("kbd", {}, key));

/** @param {string[]} unused keys that do nothing on this page */
const inUse = (unused) => KEYS.filter(({ keys }) => !unused.includes(keys[0]));

/** @param {string[]} unused */
export function keyLine(unused) {
  const items = inUse(unused).map(({ keys, brief }) => brief && html("span", {}, caps(keys), ` ${brief}`));
  return html("p", { class: "key-line" }, items);
}

/** @param {string[]} unused */
export function keyTable(unused) {
  const rows = inUse(unused).flatMap(({ keys, full }) => [html("dt", {}, caps(keys)), html("dd", {}, full)]);
  return html("dl", { class: "keys" }, rows);
}

/**
 * Whether the focused element has its own use for this key.
 * @param {EventTarget} target
 * @param {string} key
 */
function belongsTo(target, key) {
  if (!(target instanceof HTMLElement)) return false;
  if (target.isContentEditable || target.closest("input, textarea, select, dialog[open]")) return true;
  // The menu's link to this page keeps the focus after a click. Enter on it should play the game.
  const link = target.closest("a[href]");
  if (key === "Enter" && link) return link.getAttribute("aria-current") !== "page";
  return (
    (key === " " || key === "Enter") && target.closest("button:enabled, summary, [role=button]") !== null
  );
}

/**
 * @typedef {object} Keys
 * @property {() => boolean} [isCovered] whether to ignore keys, as while a panel is open
 * @property {() => unknown} [onGo]
 * @property {(number: number, back: boolean) => unknown} [onNumber]
 * @property {() => unknown} [onHint]
 * @property {() => unknown} [onEscape]
 * @property {() => unknown} [onNewGame]
 * @property {() => unknown} [onUndo]
 */

/**
 * @param {Keys} keys
 * @param {AbortSignal} signal
 */
export function listenForKeys({ isCovered, onGo, onNumber, onHint, onEscape, onNewGame, onUndo }, signal) {
  let afterB = false;
  /** @type {Record<string, (() => unknown) | undefined>} */
  const named = { " ": onGo, enter: onGo, h: onHint, escape: onEscape, n: onNewGame, u: onUndo };

  /** @param {KeyboardEvent} event */
  const onKey = (event) => {
    const { key = "", code = "" } = event;
    if (event.ctrlKey || event.metaKey || event.altKey || event.isComposing) return;
    if (isCovered?.() || belongsTo(event.composedPath()[0], key)) return;
    // On a layout without Latin letters, go by the key's position.
    const letter = (code.startsWith("Key") && !/^[ -~]$/.test(key) ? code.slice(3) : key).toLowerCase();
    const number = TILE_CODES.indexOf(code) + 1 || TILE_KEYS.indexOf(key) + 1;
    // Shift picks a back tile, except on layouts such as AZERTY, where digits need it.
    const back = afterB || (event.shiftKey && !/^\d$/.test(key));
    if (key !== "Shift") afterB = letter === "b";
    const handle = number && onNumber ? () => onNumber(number, back) : named[letter];
    if (!handle) return;
    event.preventDefault();
    if (!event.repeat) handle();
  };
  document.addEventListener("keydown", onKey, { signal });
}
