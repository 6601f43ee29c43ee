// Files and text to and from the player's device.

import { button, html, row } from "./dom.js";
import { _, pgettext } from "./words.js";

const KEEP_URL_MS = 60_000;
const CHARACTERS_ACROSS_A_PHONE = 30;

/**
 * @param {string} name
 * @param {string | Blob} content
 */
export function download(name, content, type = "application/json") {
  const url = URL.createObjectURL(new Blob([content], { type }));
  html("a", { href: url, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(url), KEEP_URL_MS);
}

/**
 * A file's bytes in base 64, so that the server decides how they are encoded.
 * @param {Blob} file
 * @param {number} limit a longer file is cut to one byte more, which is enough for the server to refuse it
 */
export async function encodedBytes(file, limit) {
  const bytes = new Uint8Array(await file.slice(0, limit + 1).arrayBuffer());
  return btoa(Array.from(bytes, (byte) => String.fromCharCode(byte)).join(""));
}

/**
 * Text with a button that copies it.
 * @param {string} label what the text is
 * @param {string} text
 * @param {string} action the button's label
 */
export function copyable(label, text, action = pgettext("button", "Copy")) {
  const rows = text
    .split("\n")
    .reduce((count, line) => count + Math.ceil(line.length / CHARACTERS_ACROSS_A_PHONE), 0);
  const area = html("textarea", { readonly: true, rows, "aria-label": label }, text);
  const outcome = html("span", { class: "note", "aria-live": "polite" });
  const copy = async () => {
    area.select();
    // Over plain HTTP there is no clipboard object, and only the old command works.
    const copied = await navigator.clipboard?.writeText(text).then(
      () => true,
      () => false,
    );
    outcome.textContent =
      copied || document.execCommand("copy") ? _("Copied.") : _("Copy the selected text.");
  };
  return html("div", {}, area, row(button(action, copy), outcome));
}
