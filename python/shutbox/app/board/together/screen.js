// One member's screen at a table: the lobby, the box, or a class's results.

import { Board } from "../board.js";
import { html, scrollToTop } from "../dom.js";
import { Lobby } from "./lobby.js";
import { Preferences } from "./preferences.js";
import { Results } from "./results.js";
import { isKept } from "./seats.js";
import { TurnAlert } from "./turn-alert.js";

/** @import {MatchView, PlayAction, PlayReply, Scene, TableAction} from "../messages.js" */
/** @import {TableConnection} from "./connection.js" */
/** @import {TableView, Update} from "../messages.js" */

const NOT_KEPT = "This browser's storage is blocked or full, so a reload would lose your seat.";
/** Further behind than this, a screen jumps to the present. Eight whole turns fit. */
const MOST_SCENES = 250;

export class Screen {
  #connection;
  #board;
  #lobby;
  #results;
  #preferences;
  #turn;
  #above = html("div", { class: "above" });
  #lobbyPage = html("div", { hidden: true });
  /** @type {TableView | null} */
  #table = null;
  /**
   * What has arrived and is not yet with the board. It is taken whole, so no view can follow a newer one.
   * @type {{view: MatchView | null, events: Scene[]}}
   */
  #unshown = { view: null, events: [] };
  /** The table that each view came with. @type {WeakMap<MatchView, TableView>} */
  #tableOf = new WeakMap();
  #performing = false;

  /**
   * @param {HTMLElement} root
   * @param {TableConnection} connection
   * @param {() => unknown} onExit goes back to the join form
   * @param {AbortSignal} signal
   */
  constructor(root, connection, onExit, signal) {
    this.#connection = connection;
    this.#board = new Board(root, {
      perform: (action) => this.#perform(action),
      onShown: ({ view }) => view && this.#announce(this.#tableOf.get(view)),
      tools: [
        {
          icon: "people",
          label: "Table",
          title: "Who is here, and the invitation",
          action: () => this.#openLobby(),
        },
        { icon: "settings", label: "Settings", action: () => this.#preferences.open() },
        { icon: "help", label: "Help", action: () => this.#board.panels.help() },
      ],
      signal,
    });
    const { panels, notices, element } = this.#board;
    this.notices = notices;
    this.#preferences = new Preferences(this.#board);
    this.#turn = new TurnAlert(() => this.#preferences.sound, signal);
    const act = (/** @type {TableAction} */ action) => connection.act(action);
    this.#lobby = new Lobby(act, panels, onExit);
    this.#results = new Results(act, panels, () => this.#openLobby());
    const parts = [this.#above, this.#lobbyPage, element, this.#results.element];
    root.append(...parts);
    signal.addEventListener("abort", () => {
      for (const part of [...parts, ...root.querySelectorAll("dialog")]) part.remove();
    });
  }

  /** @param {Update} update */
  show({ table, events }) {
    const before = this.#table;
    const board = this.#board;
    this.#table = table;
    if (table.stage !== before?.stage && [table.stage, before?.stage].includes("lobby"))
      this.#changeStage(table);
    this.#lobbyPage.hidden = table.stage !== "lobby";
    board.element.hidden = !table.match;
    const home = table.match ? board.element : this.#above;
    if (this.notices.element.parentElement !== home) home.prepend(this.notices.element);
    this.#lobby.show(table);
    this.#results.show(table);
    this.#notify(table, before);
    if (table.match) this.#queue(table, table.match, events);
    // A hidden tab's timers crawl, and its player is waiting to be called.
    if (!table.match || document.hidden) this.#announce(table);
  }

  /** @param {TableView} table */
  #changeStage(table) {
    for (const panel of this.#lobbyPage.parentElement?.querySelectorAll("dialog") ?? []) panel.close();
    if (table.stage === "lobby") this.#lobbyPage.append(this.#lobby.element);
    this.#board.view = null;
    scrollToTop(this.#above);
  }

  /**
   * @param {TableView} table
   * @param {MatchView} view
   * @param {Scene[]} events
   */
  #queue(table, view, events) {
    this.#tableOf.set(view, table);
    // A board plays scenes only once it has a view.
    if (!this.#board.view && events.length) this.#board.receive({ view });
    const scenes = [...this.#unshown.events, ...events];
    this.#unshown = { view, events: document.hidden || scenes.length > MOST_SCENES ? [] : scenes };
    if (!this.#performing) this.#board.receive(() => this.#take());
  }

  #take() {
    const unshown = this.#unshown;
    this.#unshown = { view: null, events: [] };
    return unshown;
  }

  /** @param {PlayAction} action one of those that a table knows too @returns {Promise<PlayReply>} */
  async #perform(action) {
    const { view } = this.#board;
    this.#performing = true;
    const step = view ? this.#tableOf.get(view)?.step : 0;
    const answer = await this.#connection.act(/** @type {TableAction} */ (action), step);
    this.#performing = false;
    return { ...answer, ...this.#take() };
  }

  /** @param {TableView | undefined} table */
  #announce(table) {
    const now = this.#table;
    if (table && now && table.step === now.step) this.#turn.show(now);
  }

  /**
   * @param {TableView} table
   * @param {TableView | null} before
   */
  #notify(table, before) {
    const { notices } = this;
    notices.toggle("storage", !isKept(table.code), NOT_KEPT);
    if (before && table.hosting && !before.hosting) notices.post("host", "You are now the host.");
    if (!table.hosting || table.stage !== before?.stage) notices.withdraw("host");
    const [missed, wasMissed] = [table, before].map((one) =>
      one?.people.find(({ id, host_actions }) => id === one.to_play && host_actions.includes("stand_in")),
    );
    if (missed?.id !== wasMissed?.id) notices.withdraw("missed");
    if (!missed) return;
    notices.post("missed", `${missed.name} is away.`, {
      label: "Let the computer play",
      action: () => this.#connection.act({ type: "manage", action: "stand_in", member: missed.id }),
    });
  }

  #openLobby() {
    this.#lobby.fetchInvitation();
    this.#board.panels.open(this.#table?.name ?? "Table", this.#lobby.element);
  }
}
