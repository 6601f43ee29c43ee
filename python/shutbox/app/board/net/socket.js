// The transport to a server: a WebSocket that reconnects by itself. A connection can die unnoticed, as when
// a phone is put down, so after a silence a heartbeat is sent, which the server echoes.

import { LANGUAGE } from "../words.js";

/** @import {Transport, TransportListener} from "./client.js" */

const HEARTBEAT = ".";
/** What the server says first if this page's scripts are those of another release. */
const OUTDATED = "!";
/** This file is served from files/<version>/board/net/, beside the routes. */
const VERSION = import.meta.url.split("/").at(-4) ?? "";

const TICK_MS = 500;
// These times are counted in ticks, not by the clock, which runs on while a hidden tab's timers do not.
const HEARTBEAT_WHEN_IDLE = 30;
const HEARTBEAT_WHEN_WAITING = 2;
const REPORT_WHEN_CLOSED = 3;
const REPORT_WHEN_SILENT = 6;
const FIRST_TIMEOUT = 12;
const LONGEST_TIMEOUT = 240;
const LONGEST_RETRY_DELAY = 4;

/**
 * @param {string} route one of our routes, such as "channel"
 * @param {AbortSignal} [signal] closes the connection for good
 * @returns {Transport}
 */
export const socketTo = (route, signal) => (listener) => new ReconnectingSocket(route, listener, signal);

/** Fetches the new release's scripts. If a reload brings the old ones again, another would not help. */
function reloadOnce() {
  const key = "shutbox.reloaded-from";
  try {
    if (sessionStorage.getItem(key) === VERSION) return;
    sessionStorage.setItem(key, VERSION);
    location.reload();
  } catch {
    // With storage blocked, a reload would lose the game.
  }
}

class ReconnectingSocket {
  /** @type {WebSocket | null} */
  #socket = null;
  #url;
  #listener;
  #isConnected = true;
  /** Ticks since the server was last heard. */
  #idle = 0;
  /** Ticks for which an answer has been due, or null if none is. @type {number | null} */
  #waited = 0;
  /** Ticks since the socket was last opened or closed. */
  #age = 0;
  /** Attempts to connect that have failed in a row. */
  #failures = 0;
  #timeout = FIRST_TIMEOUT;

  /**
   * @param {string} route
   * @param {TransportListener} listener
   * @param {AbortSignal} [signal]
   */
  constructor(route, listener, signal) {
    const url = new URL(`../../../../${route}`, import.meta.url);
    url.searchParams.set("files", VERSION);
    url.searchParams.set("lang", LANGUAGE);
    this.#url = url.href.replace(/^http/, "ws");
    this.#listener = listener;
    const ticking = setInterval(() => this.#tick(), TICK_MS);
    const wake = () => (this.#socket ? this.send(HEARTBEAT) : this.#open());
    addEventListener("online", wake, { signal });
    document.addEventListener("visibilitychange", () => document.hidden || wake(), { signal });
    signal?.addEventListener("abort", () => {
      clearInterval(ticking);
      this.#close();
    });
    this.#open();
  }

  /** @param {string} text dropped unless the socket is open */
  send(text) {
    if (this.#socket?.readyState !== WebSocket.OPEN) return;
    this.#socket.send(text);
    this.#waited ??= 0;
  }

  #open() {
    const socket = new WebSocket(this.#url);
    this.#socket = socket;
    this.#age = 0;
    socket.onopen = () => {
      this.#heard();
      this.#listener.onOpen();
    };
    socket.onmessage = ({ data }) => {
      this.#heard();
      this.#failures = 0;
      if (data === OUTDATED) reloadOnce();
      if (data === HEARTBEAT || data === OUTDATED) return;
      this.#timeout = FIRST_TIMEOUT;
      this.#listener.onMessage(data);
    };
    socket.onclose = () => this.#close();
  }

  #close() {
    const socket = this.#socket;
    if (socket) Object.assign(socket, { onopen: null, onmessage: null, onclose: null }).close();
    this.#socket = null;
    this.#waited ??= 0;
    this.#age = 0;
    this.#failures++;
  }

  #heard() {
    this.#idle = 0;
    this.#waited = null;
    this.#report(true);
  }

  /** @param {boolean} connected */
  #report(connected) {
    if (connected === this.#isConnected) return;
    this.#isConnected = connected;
    this.#listener.onConnection(connected);
  }

  #tick() {
    this.#age++;
    if (this.#waited === null) {
      if (++this.#idle >= HEARTBEAT_WHEN_IDLE) this.send(HEARTBEAT);
      return;
    }
    const waited = ++this.#waited;
    if (waited >= (this.#socket ? REPORT_WHEN_SILENT : REPORT_WHEN_CLOSED)) this.#report(false);
    if (!this.#socket) {
      if (this.#age >= Math.min(this.#failures, LONGEST_RETRY_DELAY)) this.#open();
    } else if (Math.min(waited, this.#age) >= this.#timeout) {
      // A long message on a slow connection holds up the heartbeat too, so the next attempt gets longer.
      if (this.#socket.readyState === WebSocket.OPEN)
        this.#timeout = Math.min(this.#timeout * 2, LONGEST_TIMEOUT);
      this.#close();
    } else if (waited === HEARTBEAT_WHEN_WAITING) {
      this.send(HEARTBEAT);
    }
  }
}
