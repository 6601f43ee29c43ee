// The dialogs that Play and tables share: Coach, the score sheet, Help and "Are you sure?".

import { button, html, list, row, setChildren } from "../dom.js";
import { keyTable } from "../keys.js";
import { _, pgettext } from "../words.js";
import { coachReport } from "./coach.js";
import { openPanel } from "./panel.js";
import { scoreSheet } from "./sheet.js";

/** @import {Board} from "../board.js" */
/** @import {Children} from "../dom.js" */
/** @import {PlayAction, CoachReport, PlayReply} from "../messages.js" */

const PICKING = _(
  "Tap tiles to pick them, and again to let them go. They flip down as soon as they make a move.",
);
const HINT = _("Hint shows the best move, or number of dice, and what the next best would cost.");
const COACH = _(
  "Coach appears after a turn. It splits the score into luck and choices, and lets you retry a mistake.",
);

export class Panels {
  /**
   * What a page adds at the end of Coach and Help.
   * @type {() => Children}
   */
  more = () => null;
  #root;
  #board;
  #opening = false;

  /**
   * @param {HTMLElement} root
   * @param {Board} board
   */
  constructor(root, board) {
    this.#root = root;
    this.#board = board;
  }

  get isOpen() {
    return this.#root.querySelector("dialog[open]") !== null;
  }

  /**
   * @param {string} title
   * @param {Children} content
   * @param {Children} [foot]
   */
  open(title, content, foot) {
    return openPanel(this.#root, title, content, { foot, onClosed: () => this.#board.takeFocusBack() });
  }

  /** @param {HTMLDialogElement} panel */
  close(panel) {
    panel.close();
    this.#board.takeFocusBack();
  }

  /**
   * Opens a panel once `fill` has filled it, unless that fails or another panel is already loading.
   * @param {string} title
   * @param {() => Promise<unknown>} fill resolves to whether there is anything to show
   * @param {Children} content
   * @param {Children} [foot]
   */
  async openFilled(title, fill, content, foot) {
    if (this.#opening) return null;
    this.#opening = true;
    const filled = await fill();
    this.#opening = false;
    return filled ? this.open(title, content, foot) : null;
  }

  /**
   * Opens the coach's report. `action` is sent to fetch it, and again with a seat when another turn is chosen.
   * @param {Extract<PlayAction, {type: "coach" | "review"}>} action
   * @param {(refusal: string) => unknown} [onRefused]
   */
  coach(action = { type: "coach" }, onRefused) {
    const content = html("div");
    /** @type {(seat: number | null) => Promise<CoachReport | null | undefined>} */
    const fill = async (seat) => {
      const { coach, refused } = await this.#board.request({ ...action, seat });
      if (refused) onRefused?.(refused);
      if (coach) setChildren(content, coachReport(coach, showSeat));
      return coach;
    };
    const showSeat = async (/** @type {number} */ seat) => {
      await fill(seat);
      /** @type {HTMLElement | null} */ (content.querySelector(".turns [aria-pressed=true]"))?.focus();
    };
    const more = action.type === "coach" && this.more();
    return this.openFilled(_("Bad luck or bad play?"), () => fill(null), [content, html("div", {}, more)]);
  }

  /**
   * @param {string} title
   * @param {() => Promise<Pick<PlayReply, "sheet">>} ask fetches the score sheet
   */
  sheet(title, ask) {
    const content = html("div");
    const fill = async () => {
      const { sheet } = await ask();
      return sheet && content.appendChild(scoreSheet(sheet));
    };
    return this.openFilled(title, fill, content);
  }

  help() {
    const { view } = this.#board;
    /** @type {Record<string, boolean>} */
    const unused = {
      N: !this.#board.hasNewGame,
      U: !view?.own_dice,
      H: !view?.hints,
      B: view?.box.rows.length === 1,
    };
    const paragraphs = [PICKING, view?.hints && HINT, COACH];
    return this.open(_("Help"), [
      html("h3", {}, _("The rules of this game")),
      list(view?.help ?? []),
      html("h3", {}, _("How to play")),
      paragraphs.map((text) => text && html("p", {}, text)),
      html(
        "div",
        { class: "about-keys" },
        html("h3", {}, _("Keyboard")),
        keyTable(Object.keys(unused).filter((key) => unused[key])),
      ),
      html("div", {}, this.more()),
    ]);
  }

  /**
   * Resolves to whether the player agreed.
   * @param {string | string[]} question one paragraph, or several
   * @param {string} answer
   * @returns {Promise<boolean>}
   */
  confirm(question, answer) {
    const cancel = button(pgettext("button", "Cancel"), () => this.close(panel));
    const agree = button(answer, () => panel.close("yes"), { class: "button brass" });
    const panel = this.open(_("Are you sure?"), [
      [question].flat().map((paragraph) => html("p", {}, paragraph)),
      row(cancel, agree),
    ]);
    cancel.focus();
    return new Promise((resolve) =>
      panel.addEventListener("close", () => resolve(panel.returnValue === "yes")),
    );
  }
}
