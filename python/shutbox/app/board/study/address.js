// The query in the address bar. It is replaced, never added to the history, so Back leaves a page at once.

const OTHER = "vs_";
const OF_THE_QUESTION = ["tab", "my_score", "my_games", "match", "match_rounds", "match_limit"];

/**
 * A query has four parts: the rules and position, the rules to compare with, Odds' question, and what the
 * frame around the page reads. `_play/study/odds/address.py` divides it in the same way.
 * @typedef {"main" | "other" | "question" | "frame"} Part
 * @param {string} name
 * @returns {Part}
 */
function partOf(name) {
  if (name === "lang" || name === "embed") return "frame";
  return OF_THE_QUESTION.includes(name) ? "question" : name.startsWith(OTHER) ? "other" : "main";
}

/** Fires "change" whenever any part is written. */
export const addressEvents = new EventTarget();

/** One part of the query of the page that is open when it is made. */
export class Address {
  #path = location.pathname;
  #part;
  #prefix;

  /** @param {Part} part */
  constructor(part) {
    this.#part = part;
    this.#prefix = part === "other" ? OTHER : "";
  }

  /** False once the address bar shows another page, which happens before this page's script is stopped. */
  get isCurrent() {
    return location.pathname === this.#path;
  }

  /** Whether the query says nothing to the page. Only then may the rules depend on who is reading. */
  get isBare() {
    return [...new URLSearchParams(location.search).keys()].every((name) => partOf(name) === "frame");
  }

  read() {
    const own = [...new URLSearchParams(location.search)].filter(([name]) => partOf(name) === this.#part);
    return String(new URLSearchParams(own.map(([name, value]) => [name.slice(this.#prefix.length), value])));
  }

  /** @param {string} link */
  write(link) {
    if (!this.isCurrent) return;
    const kept = [...new URLSearchParams(location.search)].filter(([name]) => partOf(name) !== this.#part);
    const own = [...new URLSearchParams(link)].map(([name, value]) => [this.#prefix + name, value]);
    const parts = ["main", "question", "other", "frame"].flatMap((part) =>
      [...kept, ...own].filter(([name]) => partOf(name) === part),
    );
    const address = new URL(location.href);
    // A query may hold these marks as they are, which keeps "prefer:safest,keep-1" readable.
    address.search = String(new URLSearchParams(parts)).replace(/%3A|%2C/g, decodeURIComponent);
    if (address.href !== location.href) history.replaceState(history.state, "", address);
    addressEvents.dispatchEvent(new Event("change"));
  }
}
