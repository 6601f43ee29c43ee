// Says whose turn it is to someone who is looking elsewhere: in the tab's title, and with a sound.

import { playSound } from "../sound.js";

/** @import {TableView} from "./messages.js" */

export class TurnSignal {
  #usual = document.title;
  #title = this.#usual;
  #wasYours = false;
  #soundIsOn;
  #signal;

  /**
   * @param {() => boolean} soundIsOn
   * @param {AbortSignal} signal
   */
  constructor(soundIsOn, signal) {
    this.#soundIsOn = soundIsOn;
    this.#signal = signal;
    // Streamlit puts its own title back whenever it reconnects.
    const observer = new MutationObserver(() => this.#write());
    observer.observe(document.querySelector("title") ?? document.head, { childList: true });
    signal.addEventListener("abort", () => {
      observer.disconnect();
      document.title = this.#usual;
    });
  }

  /** @param {TableView} table */
  show({ to_play: toPlay, you, people, name, kind, stage }) {
    const isYours = toPlay === you;
    const player = people.find(({ id }) => id === toPlay);
    this.#title = `${isYours ? "Your turn" : player ? `${player.name}'s turn` : name} · ${this.#usual}`;
    this.#write();
    if (isYours && !this.#wasYours && this.#soundIsOn()) playSound("turn");
    // In a class every turn is one's own, so only the start is worth a sound.
    this.#wasYours = isYours || (kind === "class" && this.#wasYours && stage === "playing");
  }

  #write() {
    if (!this.#signal.aborted && document.title !== this.#title) document.title = this.#title;
  }
}
