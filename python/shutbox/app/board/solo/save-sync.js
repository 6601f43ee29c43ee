// Applies an action to the stored save and stores the result, without ever overwriting another tab's.

import { today } from "../dates.js";
import { isRefusal } from "../net/client.js";
import { leaveAlone, readSave, setAside, writeSave } from "../storage.js";
import { _ } from "../words.js";

/** @import {Refusal} from "../messages.js" */

const LOCK = "shutbox.save";
const LOCK_PATIENCE_MS = 2000;

export class SaveSync {
  /** What the player is told while the save is held in memory only. */
  whyNotSaving = _("This game is not being saved: the browser's storage is blocked or full.");
  #limit;
  #onSetAside;
  #unmounted;

  /**
   * @param {number} limit the length of the longest save that the server reads
   * @param {(message: string) => void} onSetAside
   * @param {AbortSignal} signal aborted when the board leaves the page
   */
  constructor(limit, onSetAside, signal) {
    this.#limit = limit;
    this.#onSetAside = onSetAside;
    this.#unmounted = new Promise((resolve) => signal.addEventListener("abort", resolve));
  }

  /**
   * Resolves to the server's reply once its save is stored.
   * @template {{save?: string | null}} Reply
   * @param {(kept: {save: string | null, today: string}) => Promise<Reply | Refusal>} send asks a handler
   * @returns {Promise<Reply | Refusal>}
   */
  async perform(send) {
    const release = await this.#lock();
    try {
      for (;;) {
        const save = readSave();
        // One character over the limit is enough for the server to refuse it.
        const reply = await send({ save: save?.slice(0, this.#limit + 1) ?? null, today: today() });
        if (readSave() !== save) continue; // Another tab got in first: act on its save instead.
        if (!isRefusal(reply)) {
          if (reply.save) writeSave(reply.save);
          return reply;
        }
        if (save === null) return reply;
        if (reply.cause === "newer_save") {
          leaveAlone();
          this.whyNotSaving = reply.refused;
        } else if (reply.cause === "save") {
          setAside(save);
          this.#onSetAside(reply.refused);
        } else return reply;
      }
    } finally {
      release(null);
    }
  }

  /**
   * Takes the lock that tabs share, and resolves to a function that releases it. It goes on without one if
   * the browser has no locks (plain HTTP) or a frozen tab holds it. `perform` still checks before writing.
   * @returns {Promise<(done: null) => void>}
   */
  #lock() {
    return new Promise((granted) => {
      const without = () => granted(() => {});
      if (!navigator.locks) return without();
      const hold = () => Promise.race([new Promise((release) => granted(release)), this.#unmounted]);
      navigator.locks.request(LOCK, { signal: AbortSignal.timeout(LOCK_PATIENCE_MS) }, hold).catch(without);
    });
  }
}
