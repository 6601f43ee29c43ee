// Says whose turn it is to someone who is looking elsewhere: in the tab's title, and with a sound.

import { playSound } from "../sound.js";
import { _ } from "../words.js";
import { soundIsOn } from "./preferences.js";

/** @import {TableView} from "../messages.js" */

export class TurnAlert {
  #usual = document.title;
  #written = document.title;
  #news = "";
  #wasYours = false;
  #signal;

  /** @param {AbortSignal} signal */
  constructor(signal) {
    this.#signal = signal;
    // Streamlit writes a title of its own when it reconnects, and when it goes to another page.
    const observer = new MutationObserver(() => document.title === this.#written || this.#write(this.#news));
    observer.observe(document.querySelector("title") ?? document.head, { childList: true });
    signal.addEventListener("abort", () => {
      observer.disconnect();
      if (document.title === this.#written) document.title = this.#usual;
    });
  }

  /** @param {TableView} table */
  show({ to_play: toPlay, you, people, name, kind, stage }) {
    const isYours = toPlay === you;
    const player = people.find(({ id }) => id === toPlay);
    this.#write(isYours ? _("Your turn") : player ? _("{name}'s turn", { name: player.name }) : name);
    if (isYours && !this.#wasYours && soundIsOn()) playSound("turn");
    // In a class every turn is one's own, so only the start is worth a sound.
    this.#wasYours = isYours || (kind === "class" && this.#wasYours && stage === "playing");
  }

  /** @param {string} news */
  #write(news) {
    if (this.#signal.aborted) return;
    if (document.title !== this.#written) this.#usual = document.title;
    this.#news = news;
    document.title = news ? `${news} · ${this.#usual}` : this.#usual;
    this.#written = document.title;
  }
}
