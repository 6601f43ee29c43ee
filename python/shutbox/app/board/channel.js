// Asks the server's named handlers, over one connection that all pages share. A request is sent again on
// each new connection until it has its reply, so a handler must not mind being asked twice.

import { Line } from "./line.js";

/** The most bytes in a request. `server/channel.py` has the same figure. */
export const MESSAGE_LIMIT = 4 * 2 ** 20;

/** A request that asking again would not help: it is too large, or its handler failed. */
export class ChannelError extends Error {}

/** @type {Map<string, {text: string, settle: (outcome: string, body: string) => void}>} */
const unanswered = new Map();
/** @type {Set<(connected: boolean) => void>} */
const watchers = new Set();
let count = 0;
/** @type {Line | undefined} */
let shared;

function line() {
  shared ??= new Line("channel", {
    onOpen() {
      for (const { text } of unanswered.values()) shared?.send(text);
    },
    onMessage(text) {
      const [id, outcome] = text.split(" ", 2);
      unanswered.get(id)?.settle(outcome, text.slice(id.length + outcome.length + 2));
    },
    onReach(connected) {
      for (const watcher of watchers) watcher(connected);
    },
  });
  return shared;
}

/**
 * The handler's reply, however long the server is away. Replies come in the order of their requests.
 * @param {string} handler
 * @param {unknown} request anything that JSON can hold
 * @param {{signal?: AbortSignal}} [options] after `signal` aborts, the promise never settles
 * @returns {Promise<any>}
 */
export function ask(handler, request, { signal } = {}) {
  return new Promise((resolve, reject) => {
    if (signal?.aborted) return;
    const id = String(++count);
    const text = `${id} ${handler} ${JSON.stringify(request)}`;
    if (new TextEncoder().encode(text).length > MESSAGE_LIMIT) {
      throw new ChannelError("That is too large to send to the server.");
    }
    const forget = () => {
      unanswered.delete(id);
      signal?.removeEventListener("abort", forget);
    };
    signal?.addEventListener("abort", forget);
    unanswered.set(id, {
      text,
      settle(outcome, body) {
        forget();
        if (outcome === "ok") resolve(JSON.parse(body));
        else reject(new ChannelError(body));
      },
    });
    line().send(text);
  });
}

/**
 * Calls `watcher` when the server has been away for a moment, and when it is back.
 * @param {(connected: boolean) => void} watcher
 * @param {AbortSignal} signal ends the watch
 */
export function watchConnection(watcher, signal) {
  if (signal.aborted) return;
  watchers.add(watcher);
  signal.addEventListener("abort", () => watchers.delete(watcher));
  if (!line().connected) watcher(false);
}
