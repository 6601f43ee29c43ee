// What the study pages remember for as long as the browser's tab is open.

import { ask } from "../channel.js";
import { readSave } from "../storage.js";

/** Stands in for storage that the browser refuses. @type {Map<string, unknown>} */
const unstored = new Map();

/** @param {string} name @param {unknown} value */
export function remember(name, value) {
  try {
    sessionStorage.setItem(`shutbox.study.${name}`, JSON.stringify(value));
    unstored.delete(name);
  } catch {
    unstored.set(name, value);
  }
}

/** @param {string} name @returns {any} null if nothing was remembered */
export function recall(name) {
  try {
    return unstored.get(name) ?? JSON.parse(sessionStorage.getItem(`shutbox.study.${name}`) ?? "null");
  } catch {
    return null;
  }
}

/** A number that changes when the text does. @param {string | null} text */
function checksum(text) {
  return [...(text ?? "")].reduce((sum, letter) => (Math.imul(sum, 31) + letter.charCodeAt(0)) | 0, 0);
}

/** @param {string} link */
export function rememberRules(link) {
  remember("rules", { link, save: checksum(readSave()) });
}

/**
 * The link of the rules last used: those of a study page, unless Play has saved since.
 * @param {AbortSignal} signal
 * @returns {Promise<string>}
 */
export async function lastRules(signal) {
  const [studied, save] = [recall("rules"), readSave()];
  if (studied && (save === null || studied.save === checksum(save))) return studied.link;
  if (save === null) return "";
  const reply = await ask("rules-in-play", save, { signal }).catch(() => null);
  return reply?.link ?? "";
}
