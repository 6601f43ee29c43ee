// One member's screen at a table: the lobby, the box, or a class's results.

import { Board } from "../board.js";
import { html, scrollToTop } from "../dom.js";
import { _ } from "../words.js";
import { BoardUpdates } from "./board-updates.js";
import { newActionId } from "./connection.js";
import { KINDS } from "./kinds.js";
import { openLessons } from "./lessons.js";
import { Lobby } from "./lobby.js";
import { applyPreferences, openPreferences } from "./preferences.js";
import { isRemoved, wordsFor } from "./removed.js";
import { Results } from "./results.js";
import { isKept, setUnanswered, unansweredAt } from "./seats.js";
import { TurnAlert } from "./turn-alert.js";

/** @import {Act as Request, ClassReport, MatchView, PlayAction, TableAction, TableView, Update} from "../messages.js" */
/** @import {Act, TableConnection} from "./connection.js" */

/**
 * @typedef {object} Exits
 * @property {() => unknown} onExit goes back to the join form
 * @property {() => unknown} onHandOn lets someone else use this device
 * @property {(panels: Board["panels"]) => unknown} onKey opens the teacher's key
 */

const NOT_KEPT = _("This browser's storage is blocked or full, so a reload would lose your seat.");
const NOT_DONE = _("Something that you did while the connection was lost has not been done.");
/** A class can finish turns faster than a projector can draw them, so only the newest view is drawn. */
const REDRAW_MS = 150;

/** Whether there is neither a box nor results to show, so that the lobby is the page. @param {TableView} table */
const hasNoGame = ({ match, report }) => !match && !report;

export class Screen {
  /** The latest view. */
  table;
  #connection;
  #board;
  #updates;
  #lobby;
  #results;
  #turnAlert;
  #above = html("div", { class: "above" });
  #lobbyPage = html("div", { hidden: true });
  /** The view that is drawn. @type {TableView | null} */
  #drawn = null;
  #redraw = 0;
  /** The last action, until it has its answer. @type {{json: string, answer: ReturnType<Act>} | null} */
  #unanswered = null;
  /** The table that each view came with. @type {WeakMap<MatchView, TableView>} */
  #tableOf = new WeakMap();

  /**
   * @param {HTMLElement} root
   * @param {TableView} table
   * @param {TableConnection} connection
   * @param {Exits} exits
   * @param {AbortSignal} signal
   */
  constructor(root, table, connection, exits, signal) {
    this.table = table;
    this.#connection = connection;
    this.#updates = new BoardUpdates((take) => this.#board.receive(take));
    const handOn = {
      icon: "undo",
      label: _("Not you?"),
      title: _("Hand this device on"),
      action: exits.onHandOn,
    };
    this.#board = new Board(root, {
      perform: (action) => this.#perform(action),
      onShown: ({ view }) => this.#playedOut(view),
      tools: [
        {
          icon: "people",
          label: KINDS[table.kind].lobby,
          title: _("Who is here, and the invitation"),
          action: () => this.openLobby(),
        },
        ...(KINDS[table.kind].asksWho ? [handOn] : []),
        { icon: "settings", label: _("Settings"), action: () => openPreferences(this.#board) },
        { icon: "help", label: _("Help"), action: () => this.panels.help() },
      ],
      signal,
    });
    const { panels, notices, element } = this.#board;
    applyPreferences(this.#board);
    this.exits = exits;
    this.panels = panels;
    this.notices = notices;
    this.#turnAlert = new TurnAlert(signal);
    this.#lobby = new Lobby(this);
    this.#results = new Results(this);
    const parts = [this.#above, this.#lobbyPage, element, this.#results.element];
    root.append(...parts);
    signal.addEventListener("abort", () => {
      clearTimeout(this.#redraw);
      this.#updates.clear();
      for (const part of [...parts, ...root.querySelectorAll("dialog")]) part.remove();
    });
    if (table.hosting) for (const request of unansweredAt(table.code)) this.#send(request, { isLate: true });
  }

  /** @param {Update} update */
  show({ table, events }) {
    this.table = table;
    if (table.report && !table.match && table.stage === this.#drawn?.stage) {
      this.#redraw ||= setTimeout(() => this.draw(), REDRAW_MS);
      return;
    }
    this.draw();
    if (!table.match) return;
    this.#tableOf.set(table.match, table);
    // A board plays scenes only once it has a view.
    if (!this.#board.view && events.length) this.#board.receive({ view: table.match });
    this.#updates.add(table.match, events, !document.hidden);
  }

  /**
   * Resolves once the screen shows what the action did. A repeat before the answer is a double tap, and is
   * not sent.
   * @type {Act}
   */
  act = async (action) => {
    const json = JSON.stringify(action);
    if (this.#unanswered?.json !== json) {
      const request = { id: newActionId(), action, starts: (this.#drawn ?? this.table).starts };
      if (this.table.hosting) setUnanswered(this.table.code, request, true);
      this.#unanswered = { json, answer: this.#send(request) };
    }
    const sent = this.#unanswered;
    const answer = await sent.answer;
    if (this.#unanswered === sent) this.#unanswered = null;
    if (this.#redraw) this.draw();
    return answer;
  };

  /**
   * After a break, whatever was waiting for the answer may be gone, so a refusal gets a notice.
   * @param {Request} request
   */
  async #send(request, { isLate = false } = {}) {
    const { signIns } = this.#connection;
    const answer = await this.#connection.act(request);
    setUnanswered(this.table.code, request, false);
    if (answer.refused && (isLate || signIns !== this.#connection.signIns))
      this.notices.post(`not done ${request.id}`, `${NOT_DONE} ${answer.refused}`);
    return answer;
  }

  draw() {
    const [table, before, board] = [this.table, this.#drawn, this.#board];
    clearTimeout(this.#redraw);
    this.#redraw = 0;
    this.#drawn = table;
    const isNewPage =
      !before || hasNoGame(table) !== hasNoGame(before) || isRemoved(table) !== isRemoved(before);
    if (isNewPage) this.#changePage(table);
    this.#results.show(table);
    this.#lobbyPage.hidden = !hasNoGame(table) || !this.#results.element.hidden;
    board.element.hidden = !table.match;
    const home = table.match ? board.element : this.#above;
    if (this.notices.element.parentElement !== home) home.prepend(this.notices.element);
    this.#lobby.show(table);
    this.#notify(table, before);
    // A hidden tab's timers are slowed down, so its player is told now, and not when the board has caught up.
    if (!table.match || document.hidden) this.#turnAlert.show(table);
  }

  /** @param {TableView} table */
  #changePage(table) {
    this.#closePanels();
    this.#results.forgetOpened();
    if (hasNoGame(table)) this.#lobbyPage.append(this.#lobby.element);
    this.#updates.clear();
    this.#board.view = null;
  }

  #closePanels() {
    for (const panel of this.#above.parentElement?.querySelectorAll("dialog") ?? []) panel.close();
    scrollToTop(this.#above);
  }

  /** @param {PlayAction} action one of those that a table knows too */
  #perform(action) {
    const { view } = this.#board;
    const step = view ? this.#tableOf.get(view)?.step : 0;
    const { starts } = this.table;
    const request = { id: newActionId(), action: /** @type {TableAction} */ (action), step, starts };
    return this.#updates.during(() => this.#connection.act(request));
  }

  /** @param {MatchView | null | undefined} view */
  #playedOut(view) {
    this.#updates.playedOut(view);
    if (view && this.#tableOf.get(view)?.step === this.table.step) this.#turnAlert.show(this.table);
  }

  /**
   * @param {TableView} table
   * @param {TableView | null} before
   */
  #notify(table, before) {
    const { notices } = this;
    notices.toggle("storage", !isKept(table.code), NOT_KEPT);
    if (before && table.hosting && !before.hosting) notices.post("host", _("You are now the host."));
    if (!table.hosting || table.stage !== before?.stage) notices.withdraw("host");
    if (table.starts !== before?.starts) for (const name of ["removed", "refused"]) notices.withdraw(name);
    const isWatching = table.match && !table.people.some(({ id, seated }) => id === table.you && seated);
    notices.toggle("no seat", Boolean(isWatching && table.status), table.status);
    const [prompts, earlier] = [table, before].map(
      (one) => one?.prompts.map((prompt) => JSON.stringify(prompt)) ?? [],
    );
    for (const name of earlier) if (!prompts.includes(name)) notices.withdraw(name);
    for (const [at, { text, label, action }] of table.prompts.entries()) {
      notices.post(prompts[at], text, action && this.#offer(label, action));
    }
    this.#offerUndo(table, before ?? table);
  }

  /**
   * Offers to bring back what was removed last, since the list of such things may be out of sight.
   * @param {TableView} table
   * @param {TableView} before
   */
  #offerUndo({ removed, hide_names: namesHidden }, before) {
    if (removed.length !== before.removed.length || namesHidden !== before.hide_names)
      this.notices.withdraw("removed");
    const item = removed[before.removed.length];
    if (!item || item.what === "class" || (item.name && namesHidden)) return;
    const restore = this.#offer(_("Bring back"), { type: "restore", what: item.what, id: item.id });
    this.notices.post("removed", wordsFor(item).fate, restore);
  }

  /** A notice's button. @param {string} label @param {TableAction} action */
  #offer(label, action) {
    const press = async () => {
      this.notices.withdraw("refused");
      const { refused } = await this.act(action);
      if (refused) this.notices.post("refused", refused);
    };
    return { label, action: press };
  }

  openLobby() {
    this.#lobby.fetchInvitation();
    this.panels.open(this.table.name, this.#lobby.element);
  }

  openEarlierGames() {
    if (this.table.kind === "class") openLessons(this);
    else this.panels.sheet(_("The last match"), () => this.act({ type: "last_match" }));
  }

  /** Puts a lesson on the screen, or else the present one. @param {ClassReport | null} report */
  showLesson(report) {
    if (report) this.#closePanels();
    this.#results.open(report);
  }
}
