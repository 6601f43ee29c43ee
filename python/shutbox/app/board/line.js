// A WebSocket that is always being opened again. A connection can die without a word, as when a phone is
// put down, so silence is probed with a heartbeat, which the server echoes.

const HEARTBEAT = ".";
const OUTDATED = "!";
/** This file is served from files/<version>/board/, beside the routes. */
const VERSION = import.meta.url.split("/").at(-3) ?? "";
const TICK_MS = 500;
// These are counted in ticks, not by the clock, which runs on while a hidden tab's timers do not.
const IDLE_PROBE = 30;
const WAITING_PROBE = 2;
const AWAY_WHEN_CLOSED = 3;
const AWAY_WHEN_SILENT = 6;
const FIRST_PATIENCE = 12;
const MOST_PATIENCE = 240;
const LONGEST_PAUSE = 4;

/**
 * @typedef {object} Listener
 * @property {() => void} onOpen called on each new connection, to send whatever is still unanswered
 * @property {(text: string) => void} onMessage
 * @property {(connected: boolean) => void} onReach called when the server has been away a while, or is back
 */

/** The server has been upgraded. If a reload brings these same scripts again, another would not help. */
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

export class Line {
  connected = true;
  /** @type {WebSocket | null} */
  #socket = null;
  #url;
  #listener;
  /** Ticks since the server was last heard, and for which it has owed us a word (or null). */
  #quiet = 0;
  /** @type {number | null} */
  #owed = 0;
  /** Ticks since the last attempt to connect, and how many attempts have failed in a row. */
  #age = 0;
  #failures = 0;
  #patience = FIRST_PATIENCE;

  /**
   * @param {string} route one of our routes, such as "channel"
   * @param {Listener} listener
   * @param {AbortSignal} [signal] hangs up for good
   */
  constructor(route, listener, signal) {
    const url = new URL(`../../../${route}`, import.meta.url);
    url.searchParams.set("files", VERSION);
    this.#url = url.href.replace(/^http/, "ws");
    this.#listener = listener;
    const ticking = setInterval(() => this.#tick(), TICK_MS);
    const wake = () => (this.#socket ? this.send(HEARTBEAT) : this.#open());
    addEventListener("online", wake, { signal });
    document.addEventListener("visibilitychange", () => document.hidden || wake(), { signal });
    signal?.addEventListener("abort", () => {
      clearInterval(ticking);
      this.#drop();
    });
    this.#open();
  }

  /** Sends a text if the line is open. If not, `onOpen` will be called when it is. @param {string} text */
  send(text) {
    if (this.#socket?.readyState !== WebSocket.OPEN) return;
    this.#socket.send(text);
    this.#owed ??= 0;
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
      this.#patience = FIRST_PATIENCE;
      this.#listener.onMessage(data);
    };
    socket.onclose = () => this.#drop();
  }

  #drop() {
    const socket = this.#socket;
    if (socket) Object.assign(socket, { onopen: null, onmessage: null, onclose: null }).close();
    this.#socket = null;
    this.#owed ??= 0;
    this.#age = 0;
    this.#failures++;
  }

  #heard() {
    this.#quiet = 0;
    this.#owed = null;
    this.#reach(true);
  }

  /** @param {boolean} connected */
  #reach(connected) {
    if (connected === this.connected) return;
    this.connected = connected;
    this.#listener.onReach(connected);
  }

  #tick() {
    this.#age++;
    if (this.#owed === null) {
      if (++this.#quiet >= IDLE_PROBE) this.send(HEARTBEAT);
      return;
    }
    const owed = ++this.#owed;
    if (owed >= (this.#socket ? AWAY_WHEN_SILENT : AWAY_WHEN_CLOSED)) this.#reach(false);
    if (!this.#socket) {
      if (this.#age >= Math.min(this.#failures, LONGEST_PAUSE)) this.#open();
    } else if (Math.min(owed, this.#age) >= this.#patience) {
      // A long message on a slow line holds up the heartbeat too, so the next attempt gets longer.
      if (this.#socket.readyState === WebSocket.OPEN)
        this.#patience = Math.min(this.#patience * 2, MOST_PATIENCE);
      this.#drop();
    } else if (owed === WAITING_PROBE) {
      this.send(HEARTBEAT);
    }
  }
}
