// The query in the address bar. It is replaced, never added to the history, so Back leaves a page at once.

const OTHER = "vs_";

/**
 * A query has four parts: the rules and position, the rules to compare with, Odds' tab, and what the frame
 * around the page reads.
 * `app/study/address.py` divides it in the same way.
 * @typedef {"main" | "other" | "tab" | "frame"} Part
 * @param {string} name
 * @returns {Part}
 */
function partOf(name) {
  if (name === "lang" || name === "embed") return "frame";
  return name === "tab" ? name : name.startsWith(OTHER) ? "other" : "main";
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

  read() {
    const own = [...new URLSearchParams(location.search)].filter(([name]) => partOf(name) === this.#part);
    return String(new URLSearchParams(own.map(([name, value]) => [name.slice(this.#prefix.length), value])));
  }

  /** @param {string} link */
  write(link) {
    if (!this.isCurrent) return;
    const kept = [...new URLSearchParams(location.search)].filter(([name]) => partOf(name) !== this.#part);
    const own = [...new URLSearchParams(link)].map(([name, value]) => [this.#prefix + name, value]);
    const parts = ["main", "tab", "other", "frame"].flatMap((part) =>
      [...kept, ...own].filter(([name]) => partOf(name) === part),
    );
    const address = new URL(location.href);
    // A query may hold these marks as they are, which keeps "prefer:safest,keep-1" readable.
    address.search = String(new URLSearchParams(parts)).replace(/%3A|%2C/g, decodeURIComponent);
    if (address.href !== location.href) history.replaceState(history.state, "", address);
    addressEvents.dispatchEvent(new Event("change"));
  }
}
