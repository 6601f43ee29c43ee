// Files to and from the player's device.

import { html } from "./dom.js";

const KEEP_URL_MS = 60_000;

export function download(name, text) {
  const url = URL.createObjectURL(new Blob([text], { type: "application/json" }));
  html("a", { href: url, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(url), KEEP_URL_MS);
}

/**
 * A file's bytes in base 64, so that the server decides how they are encoded. One byte over the
 * limit is enough for it to refuse them.
 */
export async function encodedBytes(file, limit) {
  const bytes = new Uint8Array(await file.slice(0, limit + 1).arrayBuffer());
  return btoa(Array.from(bytes, (byte) => String.fromCharCode(byte)).join(""));
}
