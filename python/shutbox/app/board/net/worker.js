// The transport of the static site, where Python runs in a worker. The other end is `web/worker/worker.js`.

/** @import {Transport, TransportListener} from "./client.js" */

/**
 * What the worker posts.
 * @typedef {{type: "downloaded", bytes: number} | {type: "reply", text: string}
 *   | {type: "locked" | "started" | "failed" | "unsupported"}} Report
 *
 * "loading" lasts until the first reply. A "silent" worker has owed an answer for long, but may yet give it.
 * @typedef {"loading" | "ready" | "silent" | "not-loaded" | "stopped" | "unsupported"} WorkerState
 *
 * @callback OnState
 * @param {WorkerState} state
 * @param {number} downloaded the bytes of the runtime that have arrived
 * @returns {void}
 */

const PATIENCE_MS = 20_000;

/** Runs one worker at a time. After a new start the client sends again whatever was not answered. */
export class WorkerConnection {
  #url;
  #onState;
  /** @type {TransportListener | undefined} */
  #listener;
  /** @type {Worker | undefined} */
  #worker;
  #hasStarted = false;
  #hasAnswered = false;
  #unanswered = 0;
  #downloaded = 0;
  /** @type {ReturnType<typeof setTimeout> | undefined} */
  #silence;

  /** @param {URL} url the worker's script @param {OnState} onState */
  constructor(url, onState) {
    this.#url = url;
    this.#onState = onState;
  }

  /** @type {Transport} */
  transport = (listener) => {
    this.#listener = listener;
    if (this.#hasStarted) queueMicrotask(() => listener.onOpen());
    return { send: (text) => this.#send(text) };
  };

  /** Starts a worker, in place of any earlier one. */
  start() {
    this.#stop();
    if (typeof WebAssembly === "undefined") return this.#onState("unsupported", 0);
    const name = `shutbox.worker.${Math.random()}`;
    const worker = new Worker(this.#url, { type: "module", name });
    /** @param {Report} report */
    const receive = (report) => {
      if (worker !== this.#worker) return;
      // The worker holds a lock of its own name for life, so we are given that lock when it dies.
      if (report.type === "locked") navigator.locks?.request(name, () => receive({ type: "failed" }));
      else this.#receive(report);
    };
    worker.onmessage = ({ data }) => receive(data);
    worker.onerror = (event) => {
      event.preventDefault();
      receive({ type: "failed" });
    };
    this.#worker = worker;
    this.#receive({ type: "downloaded", bytes: 0 });
  }

  #stop() {
    clearTimeout(this.#silence);
    this.#worker?.terminate();
    this.#worker = undefined;
    this.#hasStarted = this.#hasAnswered = false;
    this.#unanswered = this.#downloaded = 0;
  }

  /** @param {string} text */
  #send(text) {
    if (!this.#hasStarted) return;
    this.#worker?.postMessage(text);
    if (this.#unanswered++ === 0) this.#watchForSilence();
  }

  /** @param {Report} report */
  #receive(report) {
    if (report.type === "failed" || report.type === "unsupported") {
      const failure = this.#hasStarted ? "stopped" : "not-loaded";
      this.#stop();
      return this.#onState(report.type === "failed" ? failure : "unsupported", 0);
    }
    if (report.type === "downloaded") this.#downloaded += report.bytes;
    else if (report.type === "started") {
      this.#hasStarted = true;
      this.#listener?.onOpen();
    } else if (report.type === "reply") {
      this.#hasAnswered = true;
      this.#unanswered--;
      this.#listener?.onMessage(report.text);
    }
    this.#watchForSilence();
    this.#onState(this.#hasAnswered ? "ready" : "loading", this.#downloaded);
  }

  #watchForSilence() {
    clearTimeout(this.#silence);
    if (this.#hasStarted && this.#unanswered === 0) return;
    this.#silence = setTimeout(() => this.#onState("silent", this.#downloaded), PATIENCE_MS);
  }
}
