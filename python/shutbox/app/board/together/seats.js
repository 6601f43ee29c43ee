// This browser's seats at tables. Each has a secret, which proves to the server whose seat it is.

import { togetherMemory as memory } from "../memory.js";

const SEAT = "seat.";
/** Well past the time for which a server keeps an idle table. */
const KEEP_MS = 90 * 24 * 60 * 60 * 1000;

/** @typedef {{secret: string, time: number, name: string | null}} Seat `name` is the table's, once entered */

export function newSecret() {
  const bytes = crypto.getRandomValues(new Uint8Array(32));
  return Array.from(bytes, (byte) => byte.toString(16).padStart(2, "0")).join("");
}

/** @param {string} code @returns {Seat | null} */
export function seatAt(code) {
  const seat = memory.get(SEAT + code);
  return /^[0-9a-f]{64}$/.test(seat?.secret) ? seat : null;
}

/**
 * @param {string} code
 * @param {string} secret
 * @param {string | null} name lists the table among those to return to
 */
export function keepSeat(code, secret, name) {
  memory.set(SEAT + code, { secret, time: Date.now(), name });
}

/** Whether a seat would outlast a reload. @param {string} code */
export function isKept(code) {
  return memory.isStored(SEAT + code);
}

/** The tables to return to, the latest first. Old seats are forgotten on the way. */
export function recentTables() {
  const tables = [];
  for (const key of memory.storedKeys().filter((key) => key.startsWith(SEAT))) {
    const code = key.slice(SEAT.length);
    const seat = seatAt(code);
    if (!seat || Date.now() - seat.time > KEEP_MS) memory.delete(key);
    else if (seat.name) tables.push({ code, name: seat.name, time: seat.time });
  }
  return tables.sort((one, other) => other.time - one.time);
}
