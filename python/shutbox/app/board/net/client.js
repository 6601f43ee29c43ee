// Requests to Python and their replies, over any transport. `_play/channel.py` describes the envelope.
//
// A request is sent again on each new connection until it has its reply, so the other end must not mind
// getting one twice.

import { _ } from "../words.js";

/** @import {Calls, Refusal} from "../messages.js" */

/**
 * Opens a connection that carries text, and keeps reopening it. It calls the listener later, never at once.
 * @typedef {(listener: TransportListener) => {send: (text: string) => void}} Transport `send` may drop a
 *   text while there is no connection
 *
 * @typedef {object} TransportListener
 * @property {() => void} onOpen called for each new connection
 * @property {(text: string) => void} onMessage
 * @property {(connected: boolean) => void} onConnection called when the other end has been out of reach
 *   for a moment, and when it is back
 *
 * @typedef {{[Name in keyof Calls]: [Name, Calls[Name]["request"]]}[keyof Calls]} NamedRequest
 */

/** The ID of a message that answers no request. */
const PUSH = 0;

/** The most bytes in a request, which the document states. */
const messageLimit = () =>
  Number(
    globalThis.document?.querySelector("meta[name=shutbox-message-limit]")?.getAttribute("content") ??
      Infinity,
  );

/**
 * Whether a reply is nothing but a refusal.
 * @param {object} reply
 * @returns {reply is Refusal}
 */
export const isRefusal = (reply) => "cause" in reply;

/** Half of a character, as a cut can leave, is not valid JSON. @param {string} _key @param {unknown} value */
const wellFormed = (_key, value) => (typeof value === "string" ? value.toWellFormed() : value);

/** @param {number} id @param {string} name @param {unknown} request */
const wrap = (id, name, request) => `${id} ${name} ${JSON.stringify(request, wellFormed)}`;

/** @template [Push=never] what the other end sends unasked, besides a refusal */
export class Client {
  /** @type {Map<number, {text: string, resolve: (reply: any) => void}>} */
  #unanswered = new Map();
  #lastId = 0;
  #isReady = false;
  #connection;
  #options;

  /**
   * @param {Transport} transport
   * @param {object} [options]
   * @param {(connected: boolean) => void} [options.onConnection]
   * @param {(message: Push | Refusal) => void} [options.onPush]
   * @param {() => NamedRequest} [options.signIn] sent first on each connection. Other requests wait until a
   *   message is pushed in return, and wait again after a pushed refusal.
   */
  constructor(transport, options = {}) {
    this.#options = options;
    this.#connection = transport({
      onOpen: () => this.start(),
      onMessage: (text) => this.#receive(text),
      onConnection: (connected) => options.onConnection?.(connected),
    });
  }

  /**
   * Resolves to the reply, however long the other end is away.
   * @template {keyof Calls} Name
   * @param {Name} name
   * @param {Calls[Name]["request"]} request
   * @param {{signal?: AbortSignal}} [options] after `signal` aborts, the promise never settles
   * @returns {Promise<Calls[Name]["reply"] | Refusal>}
   */
  ask(name, request, { signal } = {}) {
    return new Promise((resolve) => {
      if (signal?.aborted) return;
      const id = ++this.#lastId;
      const text = wrap(id, name, request);
      if (new TextEncoder().encode(text).length > messageLimit()) {
        return resolve({ refused: _("That is too large to send."), cause: "request" });
      }
      const forget = () => this.#unanswered.delete(id);
      signal?.addEventListener("abort", forget);
      const finish = (/** @type {any} */ reply) => {
        forget();
        signal?.removeEventListener("abort", forget);
        resolve(reply);
      };
      this.#unanswered.set(id, { text, resolve: finish });
      if (this.#isReady) this.#connection.send(text);
    });
  }

  /** Signs in if that is needed, and then sends all that is unanswered. Each new connection does this. */
  start() {
    const { signIn } = this.#options;
    if (!signIn) return this.#resend();
    const [name, request] = signIn();
    this.#isReady = false;
    this.#connection.send(wrap(PUSH, name, request));
  }

  #resend() {
    this.#isReady = true;
    for (const { text } of this.#unanswered.values()) this.#connection.send(text);
  }

  /** @param {string} text */
  #receive(text) {
    const space = text.indexOf(" ");
    const [id, message] = [Number(text.slice(0, space)), JSON.parse(text.slice(space + 1))];
    if (id !== PUSH) return this.#unanswered.get(id)?.resolve(message);
    if (this.#options.signIn && isRefusal(message)) this.#isReady = false;
    else if (!this.#isReady) this.#resend();
    this.#options.onPush?.(message);
  }
}
