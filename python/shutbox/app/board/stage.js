// Draws a match: the scoreboard, the box, the message and the buttons. `show` draws a view, which is the game
// at rest. `play` animates scenes, which are the rolls and moves that led to it.

import { Box } from "./box/box.js";
import { Controls } from "./controls.js";
import { html } from "./dom.js";
import { pauseTaps } from "./double-tap.js";
import { Keypad } from "./keypad.js";
import { whyButton } from "./panels/why.js";
import { Scoreboard } from "./scoreboard.js";
import { playSound } from "./sound.js";
import { _, withMovesUnbroken } from "./words.js";

/** @import {Hint, MatchView, Scene} from "./messages.js" */
/** @import {Handlers as ControlHandlers} from "./controls.js" */
/** @import {Preferences} from "./storage.js" */

/** @type {Record<string, number>} */
const PACES = { slow: 1.6, normal: 1, fast: 0.45, instant: 0 };
/** How long each part of an animation lasts at normal speed, in milliseconds. */
const DURATIONS = { tumble: 560, think: 650, light: 480, fall: 520, result: 1900, lid: 950, reset: 550 };
/** More characters than this would push the controls off a phone, unless set smaller. */
const LONG_MESSAGE = 105;
/** One roll and its move are over too soon to be worth skipping. */
const MOST_SCENES_UNSKIPPED = 3;

/**
 * @typedef {object} BoxHandlers
 * @property {(act: () => unknown) => unknown} enqueue
 * @property {(tiles: number[]) => unknown} onMove
 * @property {(faces: number[]) => unknown} onFaces
 */

export class Stage {
  scoreboard = new Scoreboard();
  message = html("p", { class: "message", role: "status" });
  /** Whether another player's turn is being animated, or is about to be. */
  watching = false;
  /** How many rolls have been shown. With `passes`, it lets the board tell that queued input is outdated. */
  rolls = 0;
  /** How many times play has passed from one player to another. */
  passes = 0;
  #root;
  /** @type {MatchView | null} */
  #view = null;
  #pace = PACES.normal;
  #soundIsOn = true;
  #waiting;
  #skipping = false;
  #wake = () => {};

  /**
   * @param {HTMLElement} root
   * @param {BoxHandlers & Omit<ControlHandlers, "onSkip" | "onEntered">} handlers
   * @param {() => {any: boolean, urgent: boolean}} waiting whether any input is queued, which cuts the
   *   player's own animations short; and whether it is urgent, which cuts other players' short too
   */
  constructor(root, handlers, waiting) {
    const { enqueue, onMove, onFaces } = handlers;
    this.#root = root;
    this.#waiting = waiting;
    this.keypad = new Keypad({ enqueue, onFaces, onChange: () => this.#showEntry() });
    const onEntered = () => enqueue(() => this.keypad.finish());
    this.controls = new Controls({ ...handlers, onEntered, onSkip: () => this.skip() });
    const onFelt = () => this.controls.roll.hidden || this.controls.roll.click();
    this.box = new Box({ enqueue, onMove, onFelt, onPick: (outcome) => this.#sound(outcome) });
    this.box.cloth.append(this.keypad.element);
  }

  /** @param {Preferences} preferences */
  setPreferences({ speed, sound }) {
    this.#soundIsOn = sound;
    this.#pace = PACES[speed] ?? PACES.normal;
    this.#root.style.setProperty("--pace", String(this.#pace));
  }

  /** @param {MatchView} view */
  show(view) {
    const resultAppears = view.phase === "over" && this.box.element.dataset.phase !== "over";
    this.#view = view;
    this.box.element.dataset.phase = view.phase;
    this.scoreboard.show(view.scoreboard);
    this.box.show(view.box);
    this.keypad.show(view.own_dice ? view.dice_options : [], view.box.sides);
    this.controls.show(view);
    this.say(view.message);
    if (view.verdict) {
      const { text, why } = view.verdict;
      const line = [html("span", {}, withMovesUnbroken(text)), why && whyButton(why)];
      this.message.append(" ", html("span", { class: "turn-verdict" }, line));
    }
    if (resultAppears) pauseTaps(this.controls.next);
  }

  /**
   * Shows a headline and, after it, any further sentences.
   * @param {string[]} message
   */
  say([headline, ...rest]) {
    this.message.classList.toggle("long", headline.length + rest.join(" ").length > LONG_MESSAGE);
    this.message.replaceChildren(html("strong", {}, headline), " ", html("span", {}, rest.join(" ")));
  }

  /** @param {Hint} hint */
  showHint({ tiles, dice, message, why }) {
    this.box.dropPicks();
    this.box.rack.hint(tiles);
    this.controls.hintDice(dice);
    this.say(message.map(withMovesUnbroken));
    if (why) this.message.firstElementChild?.append(whyButton(why));
  }

  /** Puts the focus on whatever is to be done next. */
  focus() {
    if (this.#view?.phase === "pick") this.box.rack.focus();
    else if (this.keypad.element.hidden) this.controls.focus();
    else this.keypad.focus();
  }

  /** Ends the present pause of an animation, unless it is in another player's turn. */
  hurry() {
    if (!this.watching) this.#wake();
  }

  skip() {
    this.#skipping = this.watching;
    this.#wake();
  }

  /**
   * Plays the scenes that led to `view`.
   * @param {Scene[]} scenes
   * @param {MatchView} view
   */
  async play(scenes, view) {
    this.#view = view;
    this.box.element.dataset.phase = "playing";
    this.keypad.show([], view.box.sides);
    const watched = scenes.filter((scene) => scene.watched).length;
    for (const [index, scene] of scenes.entries()) {
      if (watched && !this.watching && (scene.watched || scene.kind === "end")) {
        this.watching = true;
        this.#skipping = this.#waiting().urgent;
        if (watched > MOST_SCENES_UNSKIPPED) this.controls.offerSkip();
      }
      if (this.#skipping) break;
      await this.#act(scene, scenes[index + 1]);
    }
    this.watching = this.#skipping = false;
    // A "turn" that comes first only opens a new round.
    if (scenes.slice(1).some((scene) => scene.kind === "turn")) this.passes++;
  }

  /**
   * @param {Scene} scene
   * @param {Scene | undefined} next
   */
  async #act(scene, next) {
    const { box, scoreboard } = this;
    const { watched, message } = scene;
    switch (scene.kind) {
      case "turn":
        scoreboard.show(scene.scoreboard);
        box.show(scene.box);
        if (!watched) return;
        this.say(message);
        return next && this.#pause(DURATIONS.reset);

      case "roll":
        if (!this.#view?.own_dice) this.rolls++; // Real dice were seen before they were tapped in.
        box.label();
        box.dice.roll(scene.dice, this.#view?.box.sides ?? 6, this.#pace * DURATIONS.tumble);
        this.#sound("roll");
        await this.#pause(DURATIONS.tumble);
        if (!watched) return;
        this.say(message);
        return next && this.#pause(DURATIONS.think);

      case "shut":
        if (watched) {
          this.say(message);
          box.rack.light(scene.tiles);
          await this.#pause(DURATIONS.light);
          this.#sound("shut");
        }
        box.shut(scene.tiles, scene.covered);
        return (watched || next?.kind === "turn") && next && this.#pause(DURATIONS.fall);

      case "end": {
        const celebrates = scene.box_shut && !watched;
        scoreboard.show(scene.scoreboard);
        this.say(message);
        box.label(scene.label);
        box.closeLid(scene.box_shut);
        if (celebrates) box.celebrate(this.#pace * DURATIONS.lid);
        this.#sound(celebrates ? "celebrate" : scene.cheer ? "win" : "end");
        if (next) await this.#pause(DURATIONS.result + (scene.box_shut ? DURATIONS.lid : 0));
        // The same button now rolls for the next player.
        return pauseTaps(this.controls.roll);
      }

      default:
        return /** @satisfies {never} */ (scene);
    }
  }

  #showEntry() {
    const { faces, canFinish } = this.keypad;
    if (!this.#view) return;
    this.#sound("pick");
    this.controls.show(this.#view, { begun: faces.length > 0, canFinish });
    const soFar = _("{faces} and …", { faces: faces.join(", ") });
    this.say(faces.length ? [soFar, _("Tap the next die.")] : this.#view.message);
  }

  /** @param {string} name */
  #sound(name) {
    if (this.#soundIsOn && !this.#skipping) playSound(name);
  }

  /** @param {number} duration */
  async #pause(duration) {
    if (this.#skipping || !this.#pace || (!this.watching && this.#waiting().any)) return;
    await new Promise((resolve) => {
      this.#wake = () => resolve(null);
      setTimeout(resolve, this.#pace * duration);
    });
  }
}
