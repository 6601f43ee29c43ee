// Codes and dates as people read and type them.

import { LOCALE } from "../words.js";

/** The letters in what someone typed, or the code in a whole link that they pasted. @param {string} text */
export const lettersIn = (text) =>
  (text.match(/[?&]table=([^&#]*)/)?.[1] ?? text)
    .replace(/[^\p{L}\p{N}]/gu, "")
    .toUpperCase()
    .slice(0, 30);

/** In groups of four, which are easier to read aloud. @param {string} code */
export const spaced = (code) => code.match(/.{1,4}/gu)?.join(" ") ?? "";

/** Such as "7 Jan 2027". @param {number} time in milliseconds @param {boolean} withYear */
export const dayOf = (time, withYear = true) =>
  new Date(time).toLocaleDateString(LOCALE, {
    day: "numeric",
    month: "short",
    year: withYear ? "numeric" : undefined,
  });

/** Such as "2027-01-07", by this device's clock. @param {number} time in milliseconds */
export const isoDayOf = (time) =>
  new Date(time - new Date(time).getTimezoneOffset() * 60_000).toISOString().slice(0, 10);
