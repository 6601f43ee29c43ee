// Words a sentence, a number or a list in the reader's language, as `_base/language.py` does in Python.
// "Wording something" in `docs/architecture.md` says how to use this.

/**
 * The names of the `{places}` in a text. `tsc` checks that a call fills in just those.
 * @template {string} Text
 * @typedef {Text extends `${string}{${infer Name}}${infer Rest}` ? Name | PlacesIn<Rest> : never} PlacesIn
 */
/**
 * @template {string} Names
 * @typedef {[Names] extends [never] ? [] : [Record<Names, string | number>]} Places
 */

/**
 * The document holds its language, so a module may word its constants. Another language needs a new document.
 * @type {{code: string, messages: Record<string, string[]>, plural_forms: number[], names?: Record<string, string>}}
 */
const language = JSON.parse(
  globalThis.document?.getElementById("language")?.textContent ?? '{"code": "en", "messages": {}}',
);
const translations = new Map(Object.entries(language.messages));

/** The language's code, such as "de". */
export const LANGUAGE = language.code;
/** What each language that there is calls itself, by its code. */
export const LANGUAGE_NAMES = language.names ?? {};
/** What to give `Intl` and `toLocaleDateString`. Our English is British. */
export const LOCALE = LANGUAGE === "en" ? "en-GB" : LANGUAGE;

/** Such as "1,234.5". @param {number} value */
export const number = (value, decimals = 0) =>
  value.toLocaleString(LOCALE, {
    minimumFractionDigits: decimals,
    maximumFractionDigits: decimals,
    useGrouping: true, // As in Python. Spanish would otherwise leave four digits together.
  });

/** Such as "1, 2 and 4". @param {(string | number)[]} items @param {"and" | "or"} last */
export const listed = (items, last = "and") =>
  new Intl.ListFormat(LOCALE, { type: last === "or" ? "disjunction" : "conjunction" }).format(
    items.map(String),
  );

/** So that a line never ends in the middle of a move such as "1 + 5". @param {string} text */
export const withMovesUnbroken = (text) => text.replaceAll(" + ", "\u00a0+\u00a0");

/** @param {string} text @param {Record<string, string | number>} places */
const filled = (text, places = {}) =>
  text.replace(/\{(\w+)\}/g, (_place, name) =>
    typeof places[name] === "number" ? number(places[name]) : places[name],
  );

/**
 * The text in the reader's language, with each `{place}` filled in. A number is written as a whole one.
 * @template {string} Text
 * @param {Text} text
 * @param {Places<PlacesIn<Text>>} places
 */
export const _ = (text, ...places) => filled(translations.get(text)?.[0] ?? text, places[0]);

/**
 * As `_`, in the plural form for `count`, which fills the place `{count}`.
 * @template {string} Text
 * @param {string} one
 * @param {Text} many
 * @param {number} count
 * @param {Places<Exclude<PlacesIn<Text>, "count">>} places
 */
export function ngettext(one, many, count, ...places) {
  const text =
    translations.get(one)?.[language.plural_forms[count] ?? language.plural_forms[100 + (count % 100)]];
  return filled(text ?? (count === 1 ? one : many), { count, ...places[0] });
}

/**
 * As `_`, for a text that has several meanings in English. `context` tells a translator which.
 * @template {string} Text
 * @param {string} context
 * @param {Text} text
 * @param {Places<PlacesIn<Text>>} places
 */
export const pgettext = (context, text, ...places) =>
  filled(translations.get(`${context}\x04${text}`)?.[0] ?? text, places[0]);
