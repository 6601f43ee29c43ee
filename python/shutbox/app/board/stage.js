// Everything on the table that shows the game: it draws a view, and plays events out at the chosen speed.

import { Box } from "./box.js";
import { Controls } from "./controls.js";
import { html } from "./dom.js";
import { Scoreboard } from "./scoreboard.js";
import { playSound } from "./sound.js";

const PACES = { slow: 1.6, normal: 1, fast: 0.45, instant: 0 };
/** Milliseconds at normal speed. */
const BEATS = { tumble: 560, think: 650, light: 480, fall: 520, result: 1900, lid: 950, reset: 550 };
/** More characters than this would push the controls off a phone, unless set smaller. */
const LONG_MESSAGE = 115;

export class Stage {
  scoreboard = new Scoreboard();
  message = html("p", { class: "message", role: "status" });
  /** Whether a computer's turn is playing out, or is about to. */
  watching = false;
  #root;
  #view = null;
  #waiting;
  #skipping = false;
  #wake = () => {};

  /**
   * @param {() => {any: boolean, urgent: boolean}} waiting whether the player has already asked for
   *   something more, and for something that should not wait for a computer's turn
   */
  constructor(root, handlers, waiting) {
    this.#root = root;
    this.#waiting = waiting;
    this.box = new Box(handlers);
    this.controls = new Controls({ ...handlers, onSkip: () => this.skip() });
  }

  show(view) {
    this.#view = view;
    this.#root.style.setProperty("--pace", PACES[view.speed]);
    this.scoreboard.show(view.scoreboard);
    this.box.show(view);
    this.controls.show(view);
    this.say(view.message);
  }

  /** Shows a headline and, after it, any further sentences. */
  say([headline, ...rest]) {
    this.message.classList.toggle("long", headline.length + rest.join(" ").length > LONG_MESSAGE);
    // A long headline breaks between its sentences, not in the middle of a sum.
    const sentences = headline.split(/(?<=\.) /).flatMap((sentence) => [html("span", {}, sentence), " "]);
    this.message.replaceChildren(
      html("strong", {}, sentences.slice(0, -1)),
      " ",
      html("span", {}, rest.join(" ")),
    );
  }

  sound(name) {
    if (this.#view.sound && !this.#skipping) playSound(name);
  }

  /** Cuts short the player's own roll, but not a computer's turn. */
  hurry() {
    if (!this.watching) this.#wake();
  }

  skip() {
    this.#skipping = this.watching;
    this.#wake();
  }

  /** Plays the events that led to `view`, which is already saved. */
  async play(events, view) {
    this.#view = view;
    this.box.element.dataset.phase = "playing";
    const computersPlay = events.some((event) => event.computer);
    for (const event of events) {
      if (computersPlay && !this.watching && (event.computer || event.kind === "end")) {
        this.watching = true;
        this.#skipping = this.#waiting().urgent;
        this.controls.offerSkip();
      }
      if (this.#skipping) break;
      await this.#scenes[event.kind](event, event === events.at(-1));
    }
    this.watching = this.#skipping = false;
  }

  #scenes = {
    turn: async ({ computer, scoreboard, message }) => {
      this.scoreboard.show(scoreboard);
      this.box.rack.show(this.#view.tiles, this.#view.tiles);
      this.box.closeLid(false);
      this.box.label();
      if (!computer) return;
      this.say(message);
      await this.#pause(BEATS.reset);
    },

    roll: async ({ computer, dice, message }) => {
      this.box.label();
      this.box.dice.roll(dice, this.#view.sides, this.#time(BEATS.tumble));
      this.sound("roll");
      await this.#pause(BEATS.tumble);
      if (!computer) return;
      this.say(message);
      await this.#pause(BEATS.think);
    },

    shut: async ({ computer, tiles, message }) => {
      if (computer) {
        this.say(message);
        this.box.rack.light(tiles);
        await this.#pause(BEATS.light);
        this.sound("shut");
      }
      this.box.rack.shut(tiles);
      if (computer) await this.#pause(BEATS.fall);
    },

    end: async ({ computer, box_shut: boxShut, cheer, label, scoreboard, message }, isLast) => {
      this.scoreboard.show(scoreboard);
      this.say(message);
      this.box.label(label);
      this.box.closeLid(boxShut);
      const party = boxShut && !computer;
      if (party) this.box.celebrate(this.#time(BEATS.lid));
      this.sound(party ? "celebrate" : cheer ? "win" : "end");
      if (!isLast) await this.#pause(BEATS.result + (boxShut ? BEATS.lid : 0));
    },
  };

  #time(beat) {
    return beat * PACES[this.#view.speed];
  }

  async #pause(beat) {
    if (this.#skipping || !this.#time(beat) || (!this.watching && this.#waiting().any)) return;
    await new Promise((resolve) => {
      this.#wake = resolve;
      setTimeout(resolve, this.#time(beat));
    });
  }
}
