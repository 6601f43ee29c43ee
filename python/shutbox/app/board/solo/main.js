// The Play page: a board whose game lives in this browser's save.

import { Board } from "../board.js";
import { ask, watchConnection } from "../net/channel.js";
import { isRefusal } from "../net/client.js";
import { IS_SAFARI, isSaving, keepStorage, watchSave } from "../storage.js";
import { Address } from "../study/address.js";
import { _, pgettext } from "../words.js";
import { DAILY_LINK, openDaily } from "./daily.js";
import { openDraft } from "./draft.js";
import { reviewForm } from "./review.js";
import { SaveSync } from "./save-sync.js";
import { openSettings } from "./settings.js";
import { openStatistics } from "./statistics.js";

/** @import {PlayAction, PlayReply, PlayStatus} from "../messages.js" */

/** @typedef {{save: number, file: number}} Limits the longest save and imported file that are read */
/**
 * For the static site, where the first answer takes a while: a view to draw until then, and a function that
 * is given each later one as soon as its save is stored.
 * @typedef {{view: PlayReply["view"], onView: (view: PlayReply["view"]) => void}} Preview
 */

const NO_SERVER = _("Waiting for the server. Your game is safe and will go on when it answers.");
const FULL = _("The statistics are full, so games under these rules are not counted.");
const KEEP = _("Safari erases your statistics after a week away. Export, in Settings, saves a copy.");

export class Play {
  /** @type {PlayStatus | null} */
  status = null;
  /** Brings the open panel, if any, up to date with a save that another tab changed. */
  refreshPanel = () => {};
  #saveSync;
  #signal;
  #preview;
  #loadQueued = false;

  /**
   * @param {HTMLElement} root
   * @param {Limits} limits
   * @param {AbortSignal} signal
   * @param {Preview} [preview]
   */
  constructor(root, limits, signal, preview) {
    const restart = () =>
      this.status?.daily
        ? this.board.request({ type: "leave_daily" })
        : openDraft(this, { type: "set_up" }, _("New game"), pgettext("button", "Start"));
    this.limits = limits;
    this.#preview = preview;
    this.#signal = signal;
    this.#saveSync = new SaveSync(limits.save, (message) => this.tell("aside", message), signal);
    this.board = new Board(root, {
      perform: (action) => this.#perform(action),
      onShown: (reply) => this.#shown(reply),
      onNewGame: restart,
      onPlayOn: () => openDraft(this, { type: "play_on" }, _("Play on"), _("Next round")),
      tools: [
        { icon: "restart", label: _("New game"), action: restart },
        {
          icon: "calendar",
          label: pgettext("game of the day", "Daily"),
          title: _("The game of the day"),
          action: () => openDaily(this),
        },
        { icon: "statistics", label: _("Statistics"), action: () => openStatistics(this) },
        { icon: "settings", label: _("Settings"), action: () => openSettings(this) },
        { icon: "help", label: _("Help"), action: () => this.board.panels.help() },
      ],
      signal,
    });
    this.board.panels.more = () => reviewForm(this.board.panels);
    root.append(this.board.element);
    watchConnection((connected) => this.board.notices.toggle("server", !connected, NO_SERVER), signal);
    watchSave(() => this.#load(), signal);
    if (preview?.view) this.board.receive({ view: preview.view });
    this.#load();
    this.#followLink();
  }

  /** The query is taken out of the address once it is obeyed, so that a reload shows the game as it is. */
  async #followLink() {
    const address = new Address("main");
    const link = address.read();
    if (!link) return;
    const { controls, refused } = await this.board.request({ type: "follow_link", link });
    address.write("");
    if (refused) this.tell("link", `${_("This link cannot be played.")} ${refused}`);
    else if (new URLSearchParams(link).has(DAILY_LINK)) openDaily(this);
    else if (controls)
      openDraft(this, { type: "set_up", link }, _("Play by this link's rules?"), pgettext("button", "Start"));
  }

  /** Shows what is stored: at the start, and whenever another tab has played. */
  async #load() {
    if (this.#loadQueued) return;
    this.#loadQueued = true;
    await this.board.request({ type: "load" });
    this.refreshPanel();
  }

  /** @param {PlayAction} action */
  async #perform(action) {
    if (action.type === "load") this.#loadQueued = false;
    const reply = await this.#saveSync.perform((kept) =>
      ask("play", { action, ...kept }, { signal: this.#signal }),
    );
    if (isRefusal(reply)) this.tell("failure", reply.refused);
    else this.#preview?.onView(reply.view);
    this.board.notices.toggle("storage", !isSaving(), this.#saveSync.whyNotSaving);
    if ("status" in reply && reply.status) this.board.setPreferences(reply.status);
    return reply;
  }

  /** @param {PlayReply} reply */
  #shown({ status, notice, events, daily }) {
    if (!status) return;
    const { notices, tools } = this.board;
    const firstResult = status.has_statistics && this.status?.has_statistics === false;
    this.status = status;
    /** @type {Element} */ (tools[0].lastChild).textContent = status.daily ? _("My game") : _("New game");
    notices.toggle("full", status.statistics_full, FULL, {
      // Translators: a button that opens Statistics, where old records can be deleted.
      label: _("Make room"),
      action: () => openStatistics(this),
    });
    if (notice) this.tell("bot", notice);
    if (firstResult || status.advise_keeping) keepStorage();
    if (status.advise_keeping && IS_SAFARI && !matchMedia("(display-mode: standalone)").matches)
      notices.post("keep", KEEP);
    if (daily?.share && events?.length) openDaily(this);
  }

  /**
   * @param {string} name
   * @param {string} message
   */
  tell(name, message) {
    this.board.notices.withdraw(name);
    this.board.notices.post(name, message);
  }
}

/**
 * @param {HTMLElement} root
 * @param {{data: Limits, signal: AbortSignal}} page
 */
export default function (root, { data, signal }) {
  new Play(root, data, signal);
}
