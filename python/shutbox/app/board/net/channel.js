// The one client that Play and the study pages share. It uses the server's socket unless told otherwise.

import { Client } from "./client.js";
import { socketTo } from "./socket.js";

/** @import {Transport} from "./client.js" */

/** @type {Set<(connected: boolean) => void>} */
const watchers = new Set();
let transport = socketTo("channel");
let isConnected = true;
/** @type {Client | undefined} */
let shared;

function client() {
  shared ??= new Client(transport, {
    onConnection(connected) {
      isConnected = connected;
      for (const watcher of watchers) watcher(connected);
    },
  });
  return shared;
}

/** Replaces the socket. Call it before any page starts. @param {Transport} other */
export function useTransport(other) {
  transport = other;
}

/** Asks one of the handlers. Replies come in the order of their requests. @type {Client["ask"]} */
export const ask = (name, request, options) => client().ask(name, request, options);

/**
 * Calls `watcher` when the other end has been out of reach for a moment, and when it is back.
 * @param {(connected: boolean) => void} watcher
 * @param {AbortSignal} signal ends the watch
 */
export function watchConnection(watcher, signal) {
  if (signal.aborted) return;
  watchers.add(watcher);
  signal.addEventListener("abort", () => watchers.delete(watcher));
  client();
  if (!isConnected) watcher(false);
}
