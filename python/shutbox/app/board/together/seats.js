// This browser's seats at tables. Each has a secret, which proves to the server whose seat it is. On a
// shared tablet, several people have seats at one table.

import { DAY_MS } from "../dates.js";
import { Memory, togetherMemory as memory } from "../memory.js";
import { KINDS } from "./kinds.js";

/** @import {Act, ClassEntry, TableView} from "../messages.js" */

const SEAT = "seat.";
const VERSION = 3;
/** After so long without a move, a shared device may be in other hands. */
const IDLE_MS = 20 * 60 * 1000;
const tabMemory = new Memory("sessionStorage", "shutbox.together.");

/**
 * What is kept for one table.
 * @typedef {object} Seats
 * @property {number} version
 * @property {string[]} secrets the one that was used last comes first
 * @property {number} time when that was
 * @property {Listing | null} listing null unless it is among the tables to go back to
 * @property {Act[]} unanswered what its host has sent from this browser and had no answer to
 *
 * @typedef {{kind: TableView["kind"], host: string, title: string, isRemoved?: boolean}} Listing
 *
 * What a tab knows of whoever is using it.
 * @typedef {object} User
 * @property {string} secret
 * @property {number} time when they said who they are, or last played
 * @property {number} [starts] which lesson they played in
 */

/** @param {number} count */
export const randomBytes = (count) => Array.from(crypto.getRandomValues(new Uint8Array(count)));

export function newSecret() {
  return randomBytes(32)
    .map((byte) => byte.toString(16).padStart(2, "0"))
    .join("");
}

/**
 * Versions 1 and 2 had the table's name as it was shown. Version 1 had only the first three fields.
 * @param {{secret: string, time: number, name: string | null, others?: string[], kind?: Listing["kind"], hostKey?: string}} old
 * @returns {Seats}
 */
function upgraded({ secret, time, name, others = [], kind, hostKey }) {
  const [, host = "", noun] = name?.match(/^(.*)'s (table|class)$/) ?? [];
  const listing = {
    kind: kind ?? (noun === "table" ? "match" : "class"),
    host,
    title: host ? "" : (name ?? ""),
  };
  const secrets = [...(hostKey ? [hostKey] : []), secret, ...others];
  return { version: VERSION, secrets, time, listing: name ? listing : null, unanswered: [] };
}

/** @param {string} code @returns {Seats | null} */
export function seatsAt(code) {
  const seats = memory.get(SEAT + code);
  if (seats?.version === VERSION) return seats;
  return /^[0-9a-f]{64}$/.test(seats?.secret) ? upgraded(seats) : null;
}

/** @param {string} code */
export const secretsAt = (code) => seatsAt(code)?.secrets ?? [];

const codes = () =>
  memory.storedKeys().flatMap((key) => (key.startsWith(SEAT) ? key.slice(SEAT.length) : []));

/** @param {string} code @param {Partial<Seats>} change */
export function updateSeats(code, change) {
  const fresh = { version: VERSION, secrets: [], time: Date.now(), listing: null, unanswered: [] };
  memory.set(SEAT + code, { ...fresh, ...seatsAt(code), ...change });
}

/** @param {string} secret @param {string[]} others */
const putFirst = (secret, others) => [...new Set([secret, ...others])];

/**
 * Makes a secret the one in use, in this tab.
 * @param {string} code
 * @param {string} secret
 */
export function useSecret(code, secret) {
  updateSeats(code, { secrets: putFirst(secret, secretsAt(code)), time: Date.now() });
  tabMemory.set(SEAT + code, { secret, time: Date.now() });
}

/**
 * Lists the classes that a teacher's key opens.
 * @param {ClassEntry[]} classes
 * @param {string} secret the key's
 */
export function rememberClasses(classes, secret) {
  for (const { code, teacher, title, visited, is_removed: isRemoved } of classes) {
    updateSeats(code, {
      secrets: putFirst(secret, secretsAt(code)),
      time: seatsAt(code)?.time ?? visited * 1000,
      listing: { kind: "class", host: teacher, title, isRemoved },
    });
  }
}

/** The secrets that this browser has for classes, the latest of each class first. */
export function secretsOfClasses() {
  const held = codes().flatMap((code) => (seatsAt(code)?.listing?.kind === "class" ? [secretsAt(code)] : []));
  return [...new Set([...held.map(([latest]) => latest), ...held.flat()])];
}

/** @param {string} code @returns {User | null} */
const userAt = (code) => tabMemory.get(SEAT + code);

/** The secret that this tab was using, if it has only been reloaded. @param {string} code */
export function secretBeforeReload(code) {
  const [visit] = /** @type {PerformanceNavigationTiming[]} */ (performance.getEntriesByType("navigation"));
  return visit?.type === "navigate" ? undefined : secretsAt(code).find((one) => one === userAt(code)?.secret);
}

/** The pupil who is using this tab is playing in a lesson. @param {TableView} table */
export function notePlay({ code, starts }) {
  tabMemory.set(SEAT + code, { ...userAt(code), starts, time: Date.now() });
}

/** Whether it is another lesson, or long since anyone played in this tab. @param {TableView} table */
export function mayHaveChangedHands({ code, starts }) {
  const user = userAt(code);
  return !user || (user.starts ?? starts) !== starts || Date.now() - user.time > IDLE_MS;
}

/** After this, a reload asks who is there. @param {string} code */
export function stopUsingSecret(code) {
  tabMemory.set(SEAT + code, null);
}

/** @param {string} code */
export const unansweredAt = (code) => seatsAt(code)?.unanswered ?? [];

/**
 * A host's action is kept until it has its answer, so that it outlasts the page.
 * @param {string} code
 * @param {Act} request
 * @param {boolean} isUnanswered
 */
export function setUnanswered(code, request, isUnanswered) {
  const others = unansweredAt(code).filter(({ id }) => id !== request.id);
  if (seatsAt(code)) updateSeats(code, { unanswered: isUnanswered ? [...others, request] : others });
}

/**
 * Forgets every seat at the tables that a secret opens, since more than one of them may be the teacher's.
 * @param {string} secret
 */
export function forgetSeatsWith(secret) {
  for (const code of codes()) if (secretsAt(code).includes(secret)) memory.delete(SEAT + code);
}

/** Whether a seat would outlast a reload. @param {string} code */
export function isKept(code) {
  return memory.isStored(SEAT + code);
}

/** The tables to go back to, the latest first. Old seats are forgotten on the way. */
export function recentTables() {
  const tables = [];
  for (const code of codes()) {
    const { time = Date.now(), listing } = seatsAt(code) ?? {};
    const { keepDays, nameOf } = KINDS[listing?.kind ?? "class"];
    if (Date.now() - time > keepDays * DAY_MS) memory.delete(SEAT + code);
    else if (listing)
      tables.push({ code, time, name: listing.title || nameOf(listing.host), isRemoved: listing.isRemoved });
  }
  return tables.sort((one, other) => other.time - one.time);
}
