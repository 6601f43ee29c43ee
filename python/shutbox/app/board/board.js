// A match on one screen: it turns taps and keys into actions, and hands the replies to the stage.
// Input waits in one queue, so none is lost or doubled however fast it comes. But queued input is dropped if
// new dice land, or the next player's turn begins, before it is handled: the player had not seen those.

import { button, html, icon, scopeOf } from "./dom.js";
import { DOUBLE_TAP_MS, guardAgainstDoubleTaps, tooSoon } from "./double-tap.js";
import { keyLine, listenForKeys } from "./keys.js";
import { Notices } from "./notices.js";
import { Panels } from "./panels/panels.js";
import { Stage } from "./stage.js";
import { _ } from "./words.js";

/** @import {PlayAction, MatchView, PlayReply} from "./messages.js" */
/** @import {Preferences} from "./storage.js" */

/** With this many tasks queued, the board skips animations to catch up. */
const MOST_BEHIND = 4;

/**
 * @typedef {object} Options
 * @property {(action: PlayAction) => Promise<PlayReply>} perform sends an action to Python
 * @property {{icon: string, label: string, title?: string, action: () => unknown}[]} tools the toolbar
 * @property {AbortSignal} signal aborted when the board leaves the page
 * @property {(reply: PlayReply) => unknown} [onShown] called with each reply after its animation
 * @property {() => unknown} [onNewGame] the N key
 * @property {() => unknown} [onPlayOn] the button that a view with `play_on` has
 */

export class Board {
  notices = new Notices();
  /** @type {MatchView | null} */
  view = null;
  #root;
  #options;
  #stage;
  /** @type {(() => unknown)[]} */
  #queue = [];
  #busy = false;
  #requestsQueued = 0;
  #focusFollows = false;
  /** When Space or Enter last did something, and the stage's `passes` at that time. */
  #lastGo = { time: -Infinity, passes: 0 };

  /**
   * @param {HTMLElement} root
   * @param {Options} options
   */
  constructor(root, options) {
    const { tools, signal, onNewGame } = options;
    this.#root = root;
    this.#options = options;
    this.hasNewGame = Boolean(onNewGame);
    this.panels = new Panels(root, this);
    const handlers = {
      enqueue: (/** @type {() => unknown} */ act) => this.#play(act),
      onMove: (/** @type {number[]} */ tiles) => this.#shut(tiles),
      onFaces: (/** @type {number[]} */ faces) => this.#advance({ type: "enter", faces }),
      onRoll: (/** @type {number | null} */ dice) => this.#play(() => this.#roll(dice)),
      onHint: () => this.#queueInput(() => this.#hint()),
      onUndo: () => this.#queueInput(() => this.#undo()),
      onNext: () => this.#play(() => this.#next()),
      onPlayOn: () => options.onPlayOn?.(),
      onCoach: () => this.panels.coach(),
      onSheet: () => this.panels.sheet(_("Score sheet"), () => this.request({ type: "sheet" })),
    };
    const waiting = () => ({
      any: this.#queue.length > 0,
      urgent: this.#requestsQueued > 0 || this.#queue.length >= MOST_BEHIND,
    });
    this.#stage = new Stage(root, handlers, waiting);
    this.tools = tools.map(({ icon: name, label, title, action }) =>
      button([icon(name), html("span", {}, label)], action, { class: null, title }),
    );
    this.element = this.#layout();

    guardAgainstDoubleTaps(root, signal);
    listenForKeys(
      {
        isCovered: () => this.panels.isOpen || !this.element.checkVisibility(),
        onGo: () => this.#go(),
        onNumber: (number, back) => this.#play(() => this.#number(number, back)),
        onHint: handlers.onHint,
        onUndo: handlers.onUndo,
        onEscape: () => this.#play(() => this.#stage.box.dropPicks()),
        onNewGame,
      },
      signal,
    );
    signal.addEventListener("abort", () => this.#stage.skip());
  }

  /** @param {Preferences} preferences */
  setPreferences(preferences) {
    this.#stage.setPreferences(preferences);
  }

  /**
   * Queues an update that the server pushed, such as another player's move at a table.
   * @param {PlayReply | (() => PlayReply)} update or a function, called when the queue reaches it
   */
  receive(update) {
    this.#enqueue(() => this.#take(typeof update === "function" ? update() : update));
  }

  /**
   * Performs an action from a panel or the toolbar. It skips any animation of another player's turn.
   * @param {PlayAction} action
   * @returns {Promise<PlayReply>}
   */
  request(action) {
    this.#stage.skip();
    this.#requestsQueued++;
    return new Promise((resolve) =>
      this.#enqueue(async () => {
        this.#requestsQueued--;
        resolve(await this.#act(action));
      }),
    );
  }

  /** A closed panel leaves the focus on its button, where Space would reopen it. Move it to the game. */
  takeFocusBack() {
    if (this.element.contains(scopeOf(this.#root).activeElement)) this.#stage.focus();
  }

  #layout() {
    const { scoreboard, box, message, controls } = this.#stage;
    // A clicked button would keep the focus, and Space would press it again instead of rolling.
    const onmousedown = (/** @type {MouseEvent} */ event) => {
      if (!(event.target instanceof Element && event.target.closest("button"))) return;
      event.preventDefault();
      const focused = scopeOf(this.#root).activeElement ?? document.activeElement;
      if (focused instanceof HTMLElement) focused.blur();
    };
    return html(
      "section",
      { class: "stage", "aria-label": _("Shut the Box"), onmousedown },
      [this.notices.element, scoreboard.element, box.element, message, controls.element],
      html("div", { class: "toolbar" }, this.tools),
      keyLine(this.hasNewGame ? [] : ["N"]),
    );
  }

  /**
   * Queues the player's input, unless someone else's turn is being shown.
   * @param {() => unknown} task
   */
  #queueInput(task) {
    if (!this.#stage.watching) this.#enqueue(() => this.view && task());
  }

  /**
   * Queues input that plays the game. It holds only for the dice and the player that are on screen now.
   * @param {() => unknown} task
   */
  #play(task) {
    const stage = this.#stage;
    const { rolls, passes } = stage;
    this.#queueInput(() => rolls === stage.rolls && passes === stage.passes && task());
  }

  /** @param {() => unknown} task */
  async #enqueue(task) {
    this.#queue.push(task);
    this.#stage.hurry();
    if (this.#busy) return;
    this.#busy = true;
    this.#root.dataset.busy = "true";
    while (this.#queue.length) {
      try {
        await this.#queue.shift()?.();
      } catch (error) {
        reportError(error);
      }
    }
    this.#busy = false;
    this.#root.dataset.busy = "false";
  }

  /** @param {PlayAction} action */
  async #act(action) {
    return this.#take(await this.#options.perform(action));
  }

  /** @param {PlayReply} reply */
  async #take(reply) {
    await this.#show(reply);
    this.#options.onShown?.(reply);
    return reply;
  }

  /** @param {PlayReply} reply */
  async #show({ view, events = [], refused }) {
    if (!view) return;
    if (events.length && this.view) await this.#stage.play(events, view);
    // Redrawing clears the picked tiles, so a reply that changes nothing, as for a panel, does not redraw.
    const [before, now] = [this.view, view].map((one) => JSON.stringify({ ...one, scoreboard: null }));
    this.view = view;
    // New dice can also arrive without a scene, as when another tab has rolled.
    if (!events.length && before !== now && view.phase === "pick") this.#stage.rolls++;
    if (events.length || refused || before !== now) this.#stage.show(view);
    else this.#stage.scoreboard.show(view.scoreboard);
    if (this.#focusFollows && view.phase !== "wait") {
      this.#stage.focus();
      this.#focusFollows = false;
    }
  }

  /**
   * Performs an action that moves the game on. A keyboard user's focus then goes to the next control.
   * @param {PlayAction} action
   */
  async #advance(action) {
    const { box, controls } = this.#stage;
    const focused = scopeOf(this.#root).activeElement;
    this.#focusFollows = box.element.contains(focused) || controls.element.contains(focused);
    controls.wait();
    const { refused } = await this.#act(action);
    if (!refused || !this.view) return;
    this.#stage.show(this.view);
    this.#stage.say([this.view.message[0], refused]);
  }

  /** Space or Enter. The second press of a pair neither dismisses a result nor rolls for the next player. */
  #go() {
    const now = { time: performance.now(), passes: this.#stage.passes };
    if (now.passes !== this.#lastGo.passes && now.time - this.#lastGo.time < DOUBLE_TAP_MS) return;
    this.#lastGo = now;
    if (this.#stage.watching) this.#stage.skip();
    else if (this.#busy || this.view?.phase !== "over") this.#play(() => this.#goOn());
    else if (!tooSoon()) this.#play(() => this.#next());
  }

  #goOn() {
    if (this.view?.phase === "pick") return this.#stage.box.confirm();
    return this.view?.own_dice ? this.#stage.keypad.finish() : this.#roll(null);
  }

  /**
   * @param {number} number
   * @param {boolean} back
   */
  #number(number, back) {
    const options = this.view?.dice_options ?? [];
    if (this.view?.own_dice && options.length) return this.#stage.keypad.press(number);
    if (options.length > 1 && options.includes(number)) return this.#roll(number);
    return this.#stage.box.tapNumber(number, back);
  }

  /** @param {number | null} dice */
  async #roll(dice) {
    if (this.view?.phase === "roll" && !this.view.own_dice) await this.#advance({ type: "roll", dice });
  }

  /** @param {number[]} tiles */
  #shut(tiles) {
    const made = this.#advance({ type: "shut", tiles });
    this.#stage.box.shut(tiles);
    return made;
  }

  async #hint() {
    if (!this.view?.hints || !["roll", "pick"].includes(this.view.phase)) return;
    const { hint } = await this.#act({ type: "hint" });
    if (hint) this.#stage.showHint(hint);
  }

  async #undo() {
    if (!this.#stage.keypad.takeBack() && this.view?.undo) await this.#advance({ type: "undo" });
  }

  async #next() {
    if (this.view?.next) await this.#advance({ type: this.view.next });
  }
}
