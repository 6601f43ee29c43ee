// Turns taps and keys into actions. They wait in one queue and each is read against the game as it
// then stands, so none is lost or doubled however fast they come.

import { button, html, icon } from "./dom.js";
import { Keeper } from "./keeper.js";
import { keyLine, listenForKeys } from "./keys.js";
import { Link } from "./link.js";
import { Notices } from "./notices.js";
import { Panels } from "./panels/panels.js";
import { Stage } from "./stage.js";
import { isSaving, watchSave } from "./storage.js";

const NOT_SAVING = "This game is not being saved: the browser's storage is blocked or full.";
const NO_SERVER = "Waiting for the server. Your game is safe and will go on when it answers.";
const SETTINGS_WAIT = "Your new settings wait for a new game.";

export class Table {
  #notices = new Notices();
  link = new Link((reached) => this.#notices.toggle("server", !reached, NO_SERVER));
  #root;
  #keeper;
  #stage;
  #panels;
  #view = null;
  #queue = [];
  #busy = false;
  #loadQueued = false;
  #requestsQueued = 0;
  #focusFollows = false;

  constructor(root, signal) {
    this.#root = root;
    this.#keeper = new Keeper(this.link, (message) => this.#tellSetAside(message), signal);
    const handlers = {
      onTile: (tile) => this.#play(() => this.#pick(tile)),
      onFelt: () => this.#play(() => this.#roll()),
      onRoll: (dice) => this.#play(() => this.#roll(dice)),
      onHint: () => this.#play(() => this.#hint()),
      onNext: () => this.#play(() => this.#next()),
      onCoach: () => this.#panels.coach(),
    };
    const waiting = () => ({ any: this.#queue.length > 0, urgent: this.#requestsQueued > 0 });
    this.#stage = new Stage(root, handlers, waiting);
    this.#panels = new Panels(root, { request: (action) => this.#request(action), link: this.link });
    root.append(this.#layout());

    const keys = {
      isCovered: () => this.#panels.isOpen,
      onGo: () => this.#go(),
      onNumber: (number) => this.#play(() => this.#number(number)),
      onHint: handlers.onHint,
      onEscape: () => this.#play(() => this.#dropPicks()),
      onNewGame: () => this.#newGame(),
    };
    listenForKeys(keys, signal);
    watchSave(() => this.load(), signal);
    signal.addEventListener("abort", () => {
      this.link.close();
      this.#stage.skip();
    });
  }

  /** Shows what is stored: at the start, and whenever another tab has played. */
  load() {
    if (this.#loadQueued) return;
    this.#loadQueued = true;
    this.#enqueue(async () => {
      this.#loadQueued = false;
      await this.#act({ type: "load" });
      this.#panels.refresh();
    });
  }

  #layout() {
    const { scoreboard, box, message, controls } = this.#stage;
    const tool = (name, label, action) => button([icon(name), label], action, { class: null });
    const toolbar = html(
      "div",
      { class: "toolbar" },
      tool("restart", "New game", () => this.#newGame()),
      tool("statistics", "Statistics", () => this.#panels.statistics()),
      tool("settings", "Settings", () => this.#panels.settings()),
      tool("help", "Help", () => this.#panels.help(this.#view?.rules ?? [])),
    );
    // A clicked button would keep the focus, and Space would press it again instead of rolling.
    const onmousedown = (event) => {
      if (!event.target.closest("button")) return;
      event.preventDefault();
      (this.#root.getRootNode().activeElement ?? document.activeElement)?.blur();
    };
    const parts = [
      this.#notices.element,
      scoreboard.element,
      box.element,
      message,
      controls.element,
      toolbar,
    ];
    return html("section", { class: "table", "aria-label": "Shut the Box", onmousedown }, parts, keyLine());
  }

  /** Queues something done at the box, unless it is a computer that is playing there. */
  #play(task) {
    if (!this.#stage.watching) this.#enqueue(() => this.#view && task());
  }

  /** Queues an action from outside the box, which does not wait for a computer's turn to play out. */
  #request(action) {
    this.#stage.skip();
    this.#requestsQueued++;
    return new Promise((resolve) =>
      this.#enqueue(async () => {
        this.#requestsQueued--;
        resolve(await this.#act(action));
      }),
    );
  }

  async #enqueue(task) {
    this.#queue.push(task);
    this.#stage.hurry();
    if (this.#busy) return;
    this.#busy = true;
    this.#root.dataset.busy = true;
    while (this.#queue.length) {
      try {
        await this.#queue.shift()();
      } catch (error) {
        reportError(error);
      }
    }
    this.#busy = false;
    this.#root.dataset.busy = false;
  }

  async #act(action) {
    const reply = await this.#keeper.perform(action);
    const { view, events } = reply;
    this.#notices.toggle("storage", !isSaving(), NOT_SAVING);
    if (events.length) await this.#stage.play(events, view);
    // Looking at a panel must not drop the picks; anything that touched the box is drawn afresh.
    const touched = events.length || reply.refused || JSON.stringify(view) !== JSON.stringify(this.#view);
    this.#view = view;
    if (touched) this.#stage.show(view);
    const startNow = { label: "Start now", action: () => this.#newGame() };
    this.#notices.toggle("settings", view.settings_wait, SETTINGS_WAIT, startNow);
    if (this.#focusFollows) (view.phase === "pick" ? this.#stage.box.rack : this.#stage.controls).focus();
    this.#focusFollows = false;
    return reply;
  }

  /** An action that disables the control it came from; someone on the keyboard is led to the next. */
  async #advance(action) {
    const { box, controls } = this.#stage;
    const focused = this.#root.getRootNode().activeElement;
    this.#focusFollows = box.element.contains(focused) || controls.element.contains(focused);
    controls.wait();
    const { refused, view } = await this.#act(action);
    if (refused) this.#stage.say([...view.message, refused]);
  }

  /** Space or Enter. Only a press made with the result on show goes on, so none is dismissed unseen. */
  #go() {
    if (this.#stage.watching) this.#stage.skip();
    else if (!this.#busy && this.#view?.phase === "over") this.#play(() => this.#next());
    else this.#play(() => this.#roll());
  }

  #number(number) {
    const options = this.#view.dice_options;
    return options.length > 1 && options.includes(number) ? this.#roll(number) : this.#pick(number);
  }

  async #roll(dice = null) {
    if (this.#view.phase === "roll") await this.#advance({ type: "roll", dice });
  }

  async #pick(tile) {
    const { box } = this.#stage;
    if (!box.rack.isOpen(tile)) return;
    const taken = box.rack.toggle(tile);
    const move = box.rack.move;
    this.#stage.sound(move ? "shut" : taken ? "pick" : "refuse");
    if (taken) box.label();
    if (!move) return;
    const saved = this.#advance({ type: "shut", tiles: move });
    box.rack.shut(move);
    await saved;
  }

  #dropPicks() {
    this.#stage.box.rack.light([]);
    this.#stage.box.label(this.#view.label);
  }

  async #hint() {
    if (this.#view.phase === "over") return;
    const { hint } = await this.#act({ type: "hint" });
    if (!hint) return;
    this.#dropPicks();
    this.#stage.box.rack.hint(hint.tiles);
    this.#stage.controls.hintDice(hint.dice);
    this.#stage.say(hint.message);
  }

  async #next() {
    if (this.#view.next) await this.#advance({ type: this.#view.next.action });
  }

  async #newGame() {
    const question = "A new game clears the scoreboard of this match.";
    if (this.#view?.rounds_at_stake && !(await this.#panels.confirm(question, "Start a new game"))) return;
    this.#request({ type: "new_game" });
  }

  #tellSetAside(message) {
    this.#notices.withdraw("aside");
    this.#notices.post("aside", message);
  }
}
