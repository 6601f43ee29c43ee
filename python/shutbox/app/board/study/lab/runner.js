// A run of games. Python plays a few at each request, and only one request is out at a time, so a tap never
// waits long. This module sets the pace, and shows single games on the box.

import { Box } from "../../box/box.js";
import { button, html, wantsStillness } from "../../dom.js";
import { ask } from "../../net/channel.js";
import { isRefusal } from "../../net/client.js";
import { _, ngettext, number } from "../../words.js";
import { drawRemark } from "../parts.js";
import { RunCharts } from "./charts.js";

/** @import {Replay, Run} from "../../messages.js" */

const LOTS = [1, 10, 100, 10_000];
/** In milliseconds: the time that a lot takes for each digit of its size, and a roll and a move on the box. */
const [DIGIT_MS, ROLL_MS, MOVE_MS] = [700, 450, 350];
/** The least time between two requests. An endless run slows down once it is long, to spare a shared server. */
const [STEP_MS, SLOW_STEP_MS, LONG_RUN] = [50, 150, 100_000];
const MOST_DIGITS = 11;

/** @param {number} milliseconds */
const pause = (milliseconds) => new Promise((resolve) => setTimeout(resolve, milliseconds));
/** It does not come while the tab is hidden. */
const nextFrame = () => new Promise(requestAnimationFrame);

/**
 * How many of a lot's games should have been played by now. They start slowly enough to be seen one by one.
 * @param {number} size @param {number} elapsed in milliseconds
 */
function gamesDue(size, elapsed) {
  if (size === Infinity) return Math.ceil(10 ** Math.min(elapsed / DIGIT_MS, MOST_DIGITS));
  const share = wantsStillness() ? 1 : Math.min(elapsed / (DIGIT_MS * String(size).length), 1);
  return Math.ceil(size * share ** 2);
}

export class Runner {
  /** @type {Run} */
  run = {};
  #games = 0;
  /** The number of games at which the run will stop. */
  #goal = 0;
  #link = "";
  /** Ends what is under way: a lot of games, or a game on the box. */
  #work = new AbortController();
  #signal;
  #box = new Box({});
  #charts = new RunCharts();
  #endless = button(_("On and on"), () => this.#playUntil(this.#goal === Infinity ? this.#games : Infinity), {
    "aria-pressed": "false",
  });
  #seed = html("span", { class: "footnote" });
  #remark = drawRemark();

  /** @param {() => void} onNewDice @param {AbortSignal} signal */
  constructor(onNewDice, signal) {
    this.#signal = signal;
    signal.addEventListener("abort", () => this.#work.abort());
    this.#box.element.hidden = true;
    this.#box.rack.element.inert = true;
    const lots = LOTS.map((size) => {
      const name = ngettext("{count} game", "{count} games", size);
      const add = () =>
        this.#playUntil((this.#goal === Infinity ? this.#games : this.#goal) + size, size === 1);
      return button(size === 1 ? name : number(size), add, { class: "button brass", "aria-label": name });
    });
    const restarts = [button(_("Start again"), () => this.#restart(0)), button(_("New dice"), onNewDice)];
    this.element = html(
      "div",
      { class: "runner" },
      html("div", { class: "buttons lots" }, lots, this.#endless),
      this.#remark,
      this.#box.element,
      this.#charts.element,
      html("div", { class: "buttons" }, restarts, this.#seed),
    );
  }

  /** Other rules, another strategy or other dice start a new run. @param {string} link @param {string} seed */
  async show(link, seed) {
    if (link === this.#link) return;
    this.#link = link;
    // Translators: the number from which the random dice are made.
    this.#seed.textContent = _("Seed: {seed}", { seed });
    await this.#restart(this.#goal === Infinity ? Infinity : 0);
  }

  /** @param {number} goal */
  #restart(goal) {
    [this.run, this.#games] = [{}, 0];
    return this.#playUntil(goal);
  }

  /** @param {number} goal @param {boolean} replay whether to show the last game on the box */
  async #playUntil(goal, replay = false) {
    this.#work.abort();
    if (this.#signal.aborted) return;
    this.#work = new AbortController();
    const [{ signal }, start, began] = [this.#work, this.#games, performance.now()];
    this.#goal = goal;
    this.#endless.ariaPressed = String(goal === Infinity);
    // Translators: "On and on" is the button that plays games until you stop it.
    this.#endless.textContent = goal === Infinity ? _("Stop") : _("On and on");
    this.#box.element.hidden ||= !replay;
    this.#charts.isChanging = true;
    while (!signal.aborted) {
      const rest = pause(goal === Infinity && this.#games > LONG_RUN ? SLOW_STEP_MS : STEP_MS);
      const until = replay ? goal : start + gamesDue(goal - start, performance.now() - began);
      const request = { link: this.#link, run: this.run, until, goal: goal === Infinity ? 0 : goal, replay };
      const reply = await ask("lab-run", request, { signal });
      this.#remark.textContent = isRefusal(reply) ? reply.refused : "";
      if (isRefusal(reply)) break;
      [this.run, this.#games] = [reply.run, reply.games];
      const isDone = reply.games >= goal;
      if (isDone && reply.replay) await this.#replay(reply.replay, () => this.#charts.show(reply), signal);
      else this.#charts.show(reply);
      if (isDone) break;
      await rest;
      await nextFrame();
    }
    if (!signal.aborted) this.#charts.isChanging = false;
  }

  /** @param {Replay} replay @param {() => void} count adds the game to the charts @param {AbortSignal} signal */
  async #replay({ rolls, end }, count, signal) {
    const box = this.#box;
    box.element.hidden = false;
    for (const { box: view, shut } of rolls) {
      box.show(view);
      box.dice.roll(view.dice, view.sides, ROLL_MS);
      await pause(ROLL_MS);
      if (!signal.aborted) box.rack.light(shut);
      await pause(MOVE_MS);
      if (signal.aborted) return;
    }
    box.show(end);
    if (!end.open.length) box.celebrate(MOVE_MS);
    count();
  }
}
