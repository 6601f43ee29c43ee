// The save in this browser's localStorage, as a string that only the server changes.

const SAVE_KEY = "shutbox.save";
const ASIDE_PREFIX = "shutbox.set-aside.";

/** Safari erases a site's storage after a week without a visit. Other browsers name it, but not its version. */
export const IS_SAFARI = /Version\/[\d.]+ (Mobile\/\w+ )?Safari\//.test(navigator.userAgent);

/**
 * The save, held in memory while storage is blocked or full; otherwise null. When storage works again it is
 * written only if the stored text is still `over`, so that another tab's save is never overwritten.
 * @type {{text: string | null, over?: string | null} | null}
 */
let unsaved = null;

function stored() {
  try {
    return localStorage.getItem(SAVE_KEY);
  } catch {
    return null;
  }
}

/**
 * @param {string} key
 * @param {string} text
 */
function store(key, text) {
  try {
    localStorage.setItem(key, text);
    return true;
  } catch {
    return false;
  }
}

export function readSave() {
  return unsaved ? unsaved.text : stored();
}

/** A number that changes when the save does. */
export function saveChecksum() {
  return [...(readSave() ?? "")].reduce((sum, letter) => (Math.imul(sum, 31) + letter.charCodeAt(0)) | 0, 0);
}

/** @param {string} text */
export function writeSave(text) {
  const present = stored();
  const over = unsaved ? unsaved.over : present;
  unsaved = over === present && store(SAVE_KEY, text) ? null : { text, over };
}

/** @typedef {{speed: string, sound: boolean}} Preferences `speed` is "slow", "normal", "fast" or "instant" */

/** Those that were set in Play, for another page with a board. @returns {Preferences} */
export function preferences() {
  try {
    const { speed, sound } = JSON.parse(readSave() ?? "").settings;
    return { speed: String(speed), sound: sound !== false };
  } catch {
    return { speed: "normal", sound: true };
  }
}

/** Asks the browser not to clear this site's storage when it runs short of room. */
export const keepStorage = () => navigator.storage?.persist?.().catch(() => {});

export function isSaving() {
  return unsaved === null;
}

/** Leaves the stored save untouched from now on, and starts afresh in memory. */
export function leaveAlone() {
  unsaved = { text: null };
}

/**
 * Moves a save that cannot be read to another key. If storage is full, it is left where it is, untouched.
 * @param {string} text
 */
export function setAside(text) {
  const copied = savesSetAside().includes(text) || store(`${ASIDE_PREFIX}${Date.now()}`, text);
  if (copied && stored() === text) localStorage.removeItem(SAVE_KEY);
  if (copied) unsaved = null;
  else leaveAlone();
}

/** The saves that were set aside, oldest first. */
export function savesSetAside() {
  try {
    const keys = Object.keys(localStorage).filter((key) => key.startsWith(ASIDE_PREFIX));
    return keys.sort().map((key) => localStorage.getItem(key) ?? "");
  } catch {
    return [];
  }
}

/**
 * Calls `listener` when another tab may have changed the save.
 * @param {() => unknown} listener
 * @param {AbortSignal} signal
 */
export function watchSave(listener, signal) {
  const onStorage = (/** @type {StorageEvent} */ { key }) => (key === SAVE_KEY || key === null) && listener();
  addEventListener("storage", onStorage, { signal });
  addEventListener("pageshow", (event) => event.persisted && listener(), { signal });
}
