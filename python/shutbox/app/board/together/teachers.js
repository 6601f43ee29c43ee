// The teachers' keys that this browser holds. One key opens all of a teacher's classes. It is written as the
// code of one of them, by which a proxy finds their server, and then secret letters.

import { togetherMemory as memory } from "../memory.js";
import { spaced } from "./codes.js";
import { forgetSeatsWith, randomBytes } from "./seats.js";

/** @import {TogetherLimits} from "../messages.js" */

/**
 * @typedef {object} Teacher
 * @property {string} name
 * @property {string} code empty until the key's first class has been made
 * @property {string} secret
 * @property {boolean} isKept whether they have a copy of the key outside this browser
 */

const TEACHERS = "teachers";
const MOST_TEACHERS = 20;

/** The latest first. @returns {Teacher[]} */
export const teachers = () => memory.get(TEACHERS) ?? [];

/** @param {string} secret */
export const teacherWith = (secret) => teachers().find((one) => one.secret === secret);

/** @param {string} name */
export const teacherNamed = (name) =>
  teachers().find((one) => one.name.localeCompare(name, undefined, { sensitivity: "base" }) === 0);

/** @param {string} secret */
const othersThan = (secret) => teachers().filter((one) => one.secret !== secret);

/** @param {Teacher} teacher */
export function saveTeacher(teacher) {
  memory.set(TEACHERS, [teacher, ...othersThan(teacher.secret)].slice(0, MOST_TEACHERS));
  return teacher;
}

/**
 * Makes a key, and stores it before any server has heard of it.
 * @param {string} name
 * @param {string} code
 * @param {TogetherLimits} limits
 */
export function newTeacher(name, code, { letters, secret_length: length }) {
  const secret = randomBytes(length).map((byte) => letters[byte % letters.length]);
  return saveTeacher({ name, code, secret: secret.join(""), isKept: false });
}

/** Forgets a key. @param {Teacher} teacher */
export function forgetTeacher({ secret }) {
  memory.set(TEACHERS, othersThan(secret));
}

/** Leaves this browser no way into a teacher's classes. @param {Teacher} teacher */
export function signOut(teacher) {
  forgetTeacher(teacher);
  forgetSeatsWith(teacher.secret);
}

/** @param {Teacher} teacher */
export const writtenKey = ({ code, secret }) => spaced(code + secret);

/** @param {string} typed @param {TogetherLimits} limits @returns null unless it could be a key */
export function partsOfKey(typed, { letters, code_length, secret_length }) {
  const [, code, secret] = typed.match(`^(.{${code_length}})([${letters}]{${secret_length}})$`) ?? [];
  return code ? { code, secret } : null;
}
