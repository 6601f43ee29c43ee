// A browser's connection to the tables. Whatever has no answer is sent again after a break. The server
// knows a repeated action by its id, and a repeated request for a table by its secret.

import { Client, isRefusal } from "../net/client.js";
import { socketTo } from "../net/socket.js";

/** @import {Act as Request, Answer, Calls, Refusal, TableAction, Update} from "../messages.js" */

/** @typedef {(action: TableAction) => Promise<Answer & Partial<Refusal>>} Act */

const RETRY_MS = 5000;

/** The code is in the address so that a proxy can choose a server by it. @param {string} code */
const routeTo = (code) => `table?table=${encodeURIComponent(code)}`;

/**
 * Asks something that comes before entering a table, over a connection of its own.
 * @template {"create" | "classes" | "add_key" | "replace_key" | "look"} Name
 * @param {string} code that of a table on the server which is to answer, or none for any server
 * @param {Name} name
 * @param {Calls[Name]["request"]} request
 * @param {(connected: boolean) => void} onConnection
 * @param {AbortSignal} signal
 * @returns {Promise<Calls[Name]["reply"] | Refusal>}
 */
export function askOnce(code, name, request, onConnection, signal) {
  const done = new AbortController();
  signal.addEventListener("abort", () => done.abort(), { signal: done.signal });
  return new Promise((resolve) => {
    // A full server pushes its refusal before it has read any request.
    const client = new Client(socketTo(routeTo(code), done.signal), { onConnection, onPush: resolve });
    client.ask(name, request).then(resolve);
  }).finally(() => done.abort());
}

/**
 * @typedef {object} Listener
 * @property {(update: Update) => void} onUpdate
 * @property {(refusal: Refusal) => void} onRefusal the browser is not at the table; if the cause is "busy",
 *   it tries again by itself
 * @property {(connected: boolean) => void} onConnection
 */

export const newActionId = () => Math.floor(Math.random() * 2 ** 50);

export class TableConnection {
  /** How often it has signed in, which it does again after each break. */
  signIns = 0;
  /** @type {Client<Update>} */
  #client;
  #listener;
  #entry;
  #retry = 0;

  /**
   * @param {Calls["enter"]["request"]} entry
   * @param {Listener} listener
   * @param {AbortSignal} signal
   */
  constructor(entry, listener, signal) {
    this.#entry = entry;
    this.#listener = listener;
    this.#client = new Client(socketTo(routeTo(entry.code), signal), {
      signIn: () => {
        this.signIns++;
        return ["enter", this.#entry];
      },
      onPush: (message) => this.#receive(message),
      onConnection: listener.onConnection,
    });
    signal.addEventListener("abort", () => clearTimeout(this.#retry));
  }

  /**
   * Resolves once the action has been stored or refused, however long that takes.
   * @param {Request} request
   * @returns {Promise<Answer & Partial<Refusal>>}
   */
  act(request) {
    return this.#client.ask("act", request);
  }

  /** @param {Update | Refusal} message */
  #receive(message) {
    clearTimeout(this.#retry);
    if (isRefusal(message)) {
      if (message.cause === "busy") this.#retry = setTimeout(() => this.#client.start(), RETRY_MS);
      return this.#listener.onRefusal(message);
    }
    // With a name, someone who has been removed would come straight back.
    this.#entry = { code: this.#entry.code, secret: this.#entry.secret };
    this.#listener.onUpdate(message);
  }
}
