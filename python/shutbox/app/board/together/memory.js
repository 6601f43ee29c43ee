// What this browser remembers of playing together: a name, two preferences, and the secret of each seat.

const PREFIX = "shutbox.together.";
const SEAT = "seat.";
/** Well past the time for which a server keeps an idle table. */
const KEEP_MS = 90 * 24 * 60 * 60 * 1000;

/** @typedef {{secret: string, time: number, name: string | null}} Seat `name` is the table's, once entered */

/** What storage would not take. It lasts until the page is reloaded. @type {Map<string, string>} */
const unstored = new Map();

/** @param {string} key */
export function recall(key) {
  try {
    return JSON.parse(unstored.get(key) ?? localStorage.getItem(PREFIX + key) ?? "null");
  } catch {
    return null;
  }
}

/**
 * @param {string} key
 * @param {unknown} value
 */
export function remember(key, value) {
  try {
    localStorage.setItem(PREFIX + key, JSON.stringify(value));
    unstored.delete(key);
  } catch {
    unstored.set(key, JSON.stringify(value));
  }
}

export function newSecret() {
  const bytes = crypto.getRandomValues(new Uint8Array(32));
  return Array.from(bytes, (byte) => byte.toString(16).padStart(2, "0")).join("");
}

/** @param {string} code @returns {Seat | null} */
export function seatAt(code) {
  const seat = recall(SEAT + code);
  return /^[0-9a-f]{64}$/.test(seat?.secret) ? seat : null;
}

/**
 * @param {string} code
 * @param {string} secret
 * @param {string | null} name lists the table among those to return to
 */
export function keepSeat(code, secret, name) {
  remember(SEAT + code, { secret, time: Date.now(), name });
}

/** Whether a seat would outlast a reload. @param {string} code */
export function isKept(code) {
  return !unstored.has(SEAT + code);
}

/** The tables to return to, the latest first. Old seats are forgotten on the way. */
export function recentTables() {
  const tables = [];
  try {
    for (const key of Object.keys(localStorage).filter((key) => key.startsWith(PREFIX + SEAT))) {
      const code = key.slice((PREFIX + SEAT).length);
      const seat = seatAt(code);
      if (!seat || Date.now() - seat.time > KEEP_MS) localStorage.removeItem(key);
      else if (seat.name) tables.push({ code, name: seat.name, time: seat.time });
    }
  } catch {
    // Storage is blocked, so there are none.
  }
  return tables.sort((one, other) => other.time - one.time);
}
