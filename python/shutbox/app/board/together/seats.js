// This browser's seats at tables. Each has a secret, which proves to the server whose seat it is. On a
// shared tablet, several people have seats at one table.

import { Memory, togetherMemory as memory } from "../memory.js";
import { KINDS } from "./kinds.js";

const SEAT = "seat.";
const DAY_MS = 24 * 60 * 60 * 1000;
const MOST_SECRETS = 20;
const tabMemory = new Memory("sessionStorage", "shutbox.together.");

/**
 * What is kept for one table. Version 1 of this format had only the first three fields.
 * @typedef {object} Seats
 * @property {string} secret the one used last
 * @property {number} time when that was
 * @property {string | null} name the table's, if it is to be listed among those to go back to
 * @property {string[]} [others] further secrets
 * @property {keyof typeof KINDS} [kind]
 * @property {string} [hostKey] the teacher's key, if it was made or typed here
 */

/** @param {number} count */
export const randomBytes = (count) => Array.from(crypto.getRandomValues(new Uint8Array(count)));

export function newSecret() {
  return randomBytes(32)
    .map((byte) => byte.toString(16).padStart(2, "0"))
    .join("");
}

/** @param {string} code @returns {Seats | null} */
export function seatsAt(code) {
  const seats = memory.get(SEAT + code);
  return /^[0-9a-f]{64}$/.test(seats?.secret) ? seats : null;
}

/** The latest first. @param {string} code */
export function secretsAt(code) {
  const seats = seatsAt(code);
  return seats ? [seats.secret, ...(seats.others ?? [])] : [];
}

/** @param {string} code @param {Partial<Seats>} change */
export function updateSeats(code, change) {
  memory.set(SEAT + code, { name: null, ...seatsAt(code), time: Date.now(), ...change });
}

/**
 * Makes a secret the one in use, in this tab.
 * @param {string} code
 * @param {string} secret
 * @param {string[]} kept the secrets that are still worth keeping
 */
export function useSecret(code, secret, kept = secretsAt(code)) {
  updateSeats(code, { secret, others: kept.filter((one) => one !== secret).slice(0, MOST_SECRETS - 1) });
  tabMemory.set(SEAT + code, secret);
}

/** The secret that this tab was using, if it has only been reloaded. @param {string} code */
export function secretBeforeReload(code) {
  const [visit] = /** @type {PerformanceNavigationTiming[]} */ (performance.getEntriesByType("navigation"));
  return visit?.type === "navigate" ? null : /** @type {string | null} */ (tabMemory.get(SEAT + code));
}

/** After this, a reload asks who is there. @param {string} code */
export function stopUsingSecret(code) {
  tabMemory.set(SEAT + code, null);
}

/**
 * Forgets the teacher's key and every seat at a table, since more than one of them may be the teacher's.
 * @param {string} code
 */
export function forgetSeats(code) {
  memory.delete(SEAT + code);
}

/** Whether a seat would outlast a reload. @param {string} code */
export function isKept(code) {
  return memory.isStored(SEAT + code);
}

/** The tables to go back to, the latest first. Old seats are forgotten on the way. */
export function recentTables() {
  const tables = [];
  for (const key of memory.storedKeys().filter((key) => key.startsWith(SEAT))) {
    const code = key.slice(SEAT.length);
    const seats = seatsAt(code);
    const { keepDays } = KINDS[seats?.kind ?? "class"];
    if (!seats || Date.now() - seats.time > keepDays * DAY_MS) memory.delete(key);
    else if (seats.name) tables.push({ code, name: seats.name, time: seats.time });
  }
  return tables.sort((one, other) => other.time - one.time);
}
