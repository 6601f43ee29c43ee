// The rules that a study page opens with when its link names none.

import { studyMemory } from "../memory.js";
import { ask } from "../net/channel.js";
import { isRefusal } from "../net/client.js";
import { readSave } from "../storage.js";

/** A number that changes when the text does. @param {string | null} text */
function checksum(text) {
  return [...(text ?? "")].reduce((sum, letter) => (Math.imul(sum, 31) + letter.charCodeAt(0)) | 0, 0);
}

/** @param {string} link */
export function rememberRules(link) {
  studyMemory.set("rules", { link, save: checksum(readSave()) });
}

/**
 * The link of the rules last used: those of a study page, unless Play has saved since.
 * @param {AbortSignal} signal
 * @returns {Promise<string>}
 */
export async function lastRules(signal) {
  const [studied, save] = [studyMemory.get("rules"), readSave()];
  if (studied && (save === null || studied.save === checksum(save))) return studied.link;
  if (save === null) return "";
  const reply = await ask("rules-in-play", save, { signal });
  return isRefusal(reply) ? "" : reply.link;
}
