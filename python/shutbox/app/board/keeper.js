// Applies an action to the stored save and stores the result, without ever overwriting another tab's.

import { readSave, setAside, writeSave } from "./storage.js";

const LOCK = "shutbox.save";
const LOCK_PATIENCE_MS = 2000;

export class Keeper {
  #link;
  #onSetAside;
  #unmounted;

  /**
   * @param {import("./link.js").Link} link
   * @param {(message: string) => void} onSetAside
   * @param {AbortSignal} signal aborted when the board leaves the page
   */
  constructor(link, onSetAside, signal) {
    this.#link = link;
    this.#onSetAside = onSetAside;
    this.#unmounted = new Promise((resolve) => signal.addEventListener("abort", resolve));
  }

  /** Resolves to the server's reply once its save is stored. */
  async perform(action) {
    const release = await this.#lock();
    try {
      for (;;) {
        const save = readSave();
        const reply = await this.#link.ask(save, action);
        if (readSave() !== save) continue; // Another tab got in first: act on its save instead.
        if (reply.unreadable) {
          setAside(save);
          this.#onSetAside(reply.unreadable);
          continue;
        }
        if (reply.save) writeSave(reply.save);
        return reply;
      }
    } finally {
      release();
    }
  }

  /**
   * Waits for the other tabs' actions and resolves to the function that lets them go on. Locks exist
   * only on localhost and HTTPS, and a frozen tab may sit on one; the comparison above covers both.
   */
  #lock() {
    return new Promise((granted) => {
      const without = () => granted(() => {});
      if (!navigator.locks) return without();
      const hold = () => Promise.race([new Promise(granted), this.#unmounted]);
      navigator.locks.request(LOCK, { signal: AbortSignal.timeout(LOCK_PATIENCE_MS) }, hold).catch(without);
    });
  }
}
