// The form for creating a table or a class, joining one, or going back to one.

import { dayOf } from "../dates.js";
import { button, fold, form, html, note, problemLine, redrawOnChange, row } from "../dom.js";
import { togetherMemory } from "../memory.js";
import { _, pgettext } from "../words.js";
import { lettersIn, spaced } from "./codes.js";
import { recentTables } from "./seats.js";

/** @import {TableView, TogetherLimits} from "../messages.js" */

/**
 * @typedef {object} Handlers
 * @property {(kind: TableView["kind"], name: string) => unknown} onCreate
 * @property {(code: string, name?: string, isTyped?: boolean) => unknown} onJoin a name that is not typed is the
 *   one that this browser remembers
 * @property {(key: string) => unknown} onKey a teacher has typed their key
 *
 * @typedef {object} State
 * @property {string} [code]
 * @property {string} [invitedTo] the name of the table that the code leads to
 * @property {boolean} [asksWho] whether no name may be filled in, as the device may be shared
 * @property {string} [news] what has just gone well
 * @property {string} [problem]
 * @property {Choice[]} [seats] this browser's, at that table
 * @property {Choice[]} [remedies] ways out of the problem
 *
 * @typedef {{label: string, action: () => unknown}} Choice
 */

const AS_TYPED = {
  autocomplete: "off",
  autocapitalize: "characters",
  autocorrect: "off",
  spellcheck: "false",
};

const buttons = (/** @type {Choice[]} */ choices) =>
  choices.map(({ label, action }) => button(label, action));

export class JoinForm {
  #title = html("h1");
  #news = html("p", { class: "news", role: "status" });
  #seats = html("div", { class: "ways" });
  #nameLabel = html("label", { for: "your-name" }, _("Your name"));
  #name = html("input", {
    type: "text",
    id: "your-name",
    autocomplete: "off",
    oninput: () => {
      this.#isTyped = true;
    },
  });
  #isTyped = false;
  #problem = problemLine();
  #remedy = html("div", { class: "ways" });
  #code = html("input", { type: "text", id: "table-code", class: "code-input", ...AS_TYPED });
  #join = html("button", { class: "button" }, pgettext("button", "Join"));
  #recent = html("div");
  #key = html("input", {
    type: "password",
    class: "code-input",
    "aria-label": _("Teacher's key"),
    ...AS_TYPED,
  });
  #showRecent = redrawOnChange(this.#recent, this.#drawRecent.bind(this));
  #creating;
  #handlers;

  /**
   * @param {TogetherLimits} limits
   * @param {Handlers} handlers
   */
  constructor({ longest_name: longestName, players, pupils }, handlers) {
    this.#handlers = handlers;
    this.#name.maxLength = longestName;
    /** @param {TableView["kind"]} kind */
    const create = (kind) => this.#withName((name) => handlers.onCreate(kind, name));
    this.#creating = html(
      "div",
      { class: "ways" },
      button(_("Create a table"), () => create("match"), { class: "button brass" }),
      note(_("2 to {players} players take turns, each on their own phone.", { players })),
      button(_("Create a class"), () => create("class")),
      note(_("Up to {pupils} play at once, and your screen shows how they do.", { pupils })),
    );
    const joining = form(
      () => this.#withName((name) => this.#joinAs(name)),
      [this.#nameLabel, this.#name, this.#problem, this.#remedy, this.#creating],
      html("label", { for: this.#code.id }, _("Table code")),
      row(this.#code, this.#join),
    );
    const withKey = form(
      () => handlers.onKey(lettersIn(this.#key.value)),
      row(this.#key, html("button", { class: "button" }, pgettext("button", "Open"))),
    );
    this.element = html(
      "div",
      { class: "join-form card-of-paper", hidden: true },
      [this.#title, this.#news, this.#seats, joining, this.#recent],
      fold(_("I have a teacher's key"), withKey),
    );
  }

  /** @param {State} state */
  show({ code, invitedTo = "", asksWho = false, news = "", problem = "", seats = [], remedies = [] }) {
    // Translators: {table} is such as "Ann's table", or the title of a class.
    this.#title.textContent = invitedTo ? _("Join {table}", { table: invitedTo }) : _("Play together");
    this.#news.textContent = news;
    this.#seats.replaceChildren(html("h2", {}, _("Who is there?")), ...buttons(seats));
    this.#seats.hidden = !seats.length;
    this.#nameLabel.textContent = seats.length ? _("Or type your name") : _("Your name");
    if (!this.#isTyped)
      this.#name.value = asksWho || seats.length ? "" : String(togetherMemory.get("name") ?? "");
    this.#problem.textContent = problem;
    this.#remedy.replaceChildren(...buttons(remedies));
    this.#remedy.hidden = !remedies.length;
    this.#creating.hidden = Boolean(invitedTo);
    this.#join.classList.toggle("brass", Boolean(invitedTo));
    if (code !== undefined) this.#code.value = spaced(code);
    this.#recent.hidden = Boolean(invitedTo);
    this.showRecent();
    this.element.hidden = this.element.inert = false;
    if (problem) this.#problem.scrollIntoView({ block: "nearest" });
  }

  clearKey() {
    this.#key.value = "";
    this.#key.closest("details")?.removeAttribute("open");
  }

  /** While the server is being asked, so that a second tap makes no second table. */
  wait() {
    this.#problem.textContent = "";
    this.element.inert = true;
  }

  hide() {
    this.element.hidden = true;
    this.#isTyped = false;
    this.clearKey();
  }

  showRecent() {
    this.#showRecent(recentTables());
  }

  /** @param {ReturnType<typeof recentTables>} tables */
  #drawRecent(tables) {
    const ways = tables.map(({ code, name, time, isRemoved }) => {
      const about = `${isRemoved ? pgettext("a class", "Removed") : dayOf(time)} · ${spaced(code)}`;
      return button([html("span", {}, name), " ", html("small", {}, about)], () =>
        this.#handlers.onJoin(code),
      );
    });
    // Translators: a heading over the tables and classes that this device has been at.
    return ways.length > 0 && [html("h2", {}, _("Go back to")), html("div", { class: "recent" }, ways)];
  }

  /** @param {(name: string) => unknown} go */
  #withName(go) {
    const name = this.#name.value.trim();
    if (!name) return this.#askFor(this.#name, _("Type your name first."));
    return go(name);
  }

  /** @param {string} name */
  #joinAs(name) {
    const code = lettersIn(this.#code.value);
    if (code) this.#handlers.onJoin(code, name, this.#isTyped);
    else this.#askFor(this.#code, _("Type the table's code to join it, or create a table."));
  }

  /**
   * @param {HTMLElement} field
   * @param {string} problem
   */
  #askFor(field, problem) {
    this.#problem.textContent = problem;
    field.focus();
  }
}
