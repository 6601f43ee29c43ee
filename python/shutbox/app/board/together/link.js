// The conversation with the hall. Whatever has no answer is sent again on each new connection; the server
// knows a repeat by its number, or by its secret, and counts it once.

import { Line } from "../line.js";

/** @import {Action} from "../messages.js" */
/** @import {Answer, Kind, Notice, TurnedAway, Update} from "./messages.js" */

const RETRY_MS = 5000;

/**
 * Makes a table.
 * @param {{kind: Kind, name: string, secret: string}} request
 * @param {(connected: boolean) => void} onReach
 * @param {AbortSignal} signal
 * @returns {Promise<{code: string} | TurnedAway>}
 */
export function create(request, onReach, signal) {
  const done = new AbortController();
  signal.addEventListener("abort", () => done.abort(), { signal: done.signal });
  return new Promise((resolve) => {
    const onOpen = () => line.send(JSON.stringify({ type: "create", ...request }));
    const onMessage = (/** @type {string} */ text) => {
      done.abort();
      resolve(JSON.parse(text));
    };
    /** @type {Line} */
    const line = new Line("table", { onOpen, onMessage, onReach }, done.signal);
  });
}

/**
 * @typedef {object} Listener
 * @property {(update: Update) => void} onUpdate
 * @property {(notice: TurnedAway) => void} onTurnedAway after "later", the link tries again by itself
 * @property {(connected: boolean) => void} onReach
 */

export class Link {
  #line;
  #listener;
  #entry;
  #isIn = false;
  #number = 0;
  #retry = 0;
  /** @type {Map<number, {text: string, resolve: (answer: Answer) => void}>} */
  #unanswered = new Map();

  /**
   * @param {{code: string, secret: string, name: string | null}} entry
   * @param {Listener} listener
   * @param {AbortSignal} signal
   */
  constructor(entry, listener, signal) {
    this.#entry = entry;
    this.#listener = listener;
    // The code is in the address so that a proxy can choose a server by it.
    const route = `table?table=${encodeURIComponent(entry.code)}`;
    const onMessage = (/** @type {string} */ text) => this.#read(JSON.parse(text));
    this.#line = new Line(
      route,
      { onOpen: () => this.#enter(), onMessage, onReach: listener.onReach },
      signal,
    );
    signal.addEventListener("abort", () => clearTimeout(this.#retry));
  }

  /**
   * Resolves once the action has been stored or refused, however long that takes.
   * @param {Action} action
   * @param {number} step for a move, that of the view in which it was made
   * @returns {Promise<Answer>}
   */
  act(action, step = 0) {
    const number = ++this.#number;
    const text = JSON.stringify({ type: "act", number, step, action });
    if (this.#isIn) this.#line.send(text);
    return new Promise((resolve) => this.#unanswered.set(number, { text, resolve }));
  }

  #enter() {
    clearTimeout(this.#retry);
    this.#isIn = false;
    this.#line.send(JSON.stringify({ type: "enter", ...this.#entry }));
  }

  /** @param {Notice} notice */
  #read(notice) {
    if (notice.type === "update") {
      this.#update(notice);
    } else if (notice.type === "answer") {
      this.#answer(notice);
    } else if (notice.type === "turned_away") {
      this.#isIn = false;
      clearTimeout(this.#retry);
      if (notice.why === "later") this.#retry = setTimeout(() => this.#enter(), RETRY_MS);
      this.#listener.onTurnedAway(notice);
    }
  }

  /** @param {Update} update */
  #update(update) {
    // Another tab may have acted for this seat.
    this.#number = Math.max(this.#number, update.table.acted);
    if (!this.#isIn) {
      this.#isIn = true;
      // With a name, someone who has been removed would come straight back.
      this.#entry = { ...this.#entry, name: null };
      for (const { text } of this.#unanswered.values()) this.#line.send(text);
    }
    this.#listener.onUpdate(update);
    if (update.answer) this.#answer(update.answer);
  }

  /** @param {Answer} answer */
  #answer(answer) {
    this.#unanswered.get(answer.number)?.resolve(answer);
    this.#unanswered.delete(answer.number);
  }
}
