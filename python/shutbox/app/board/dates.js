// Days, by this device's clock. Times are in milliseconds.

import { LOCALE } from "./words.js";

export const DAY_MS = 86_400_000;

/** Such as "7 Jan 2027". @param {number} time */
export const dayOf = (time, withYear = true) =>
  new Date(time).toLocaleDateString(LOCALE, {
    day: "numeric",
    month: "short",
    year: withYear ? "numeric" : undefined,
  });

/** Such as "2027-01-07". @param {number} time */
export const isoDayOf = (time) =>
  new Date(time - new Date(time).getTimezoneOffset() * 60_000).toISOString().slice(0, 10);

export const today = () => isoDayOf(Date.now());
