// Sends the browser's save to Python for the Odds page, which shows the player's own scores. It only reads.

import { readSave, watchSave } from "./storage.js";

/**
 * @param {HTMLElement} _root
 * @param {{data: number, signal: AbortSignal, tell: (save: string | null) => void}} given `data` is the
 *   length of the longest save; one character more is enough for the server to refuse it
 */
export default function (_root, { data, signal, tell }) {
  const send = () => tell(readSave()?.slice(0, data + 1) ?? null);
  watchSave(send, signal);
  if (readSave() !== null) send();
}
