// The rules that a study page opens with when its link names none.

import { studyMemory } from "../memory.js";
import { ask } from "../net/channel.js";
import { isRefusal } from "../net/client.js";
import { readSave, saveChecksum } from "../storage.js";

/** @param {string} link */
export function rememberRules(link) {
  studyMemory.set("rules", { link, save: saveChecksum() });
}

/**
 * The link of the rules last used: those of a study page, unless Play has saved since.
 * @param {AbortSignal} signal
 * @returns {Promise<string>}
 */
export async function lastRules(signal) {
  const [studied, save] = [studyMemory.get("rules"), readSave()];
  if (studied && (save === null || studied.save === saveChecksum())) return studied.link;
  if (save === null) return "";
  const reply = await ask("rules-in-play", save, { signal });
  return isRefusal(reply) ? "" : reply.link;
}
