// Everything about a table but its game. It is the page before the start, and a panel after it.

import { button, html, list } from "../dom.js";
import { Form } from "../panels/form.js";
import { _, pgettext } from "../words.js";
import { invitationCard } from "./invitation.js";
import { KINDS } from "./kinds.js";
import { People } from "./people.js";
import { isRemoved, keptUntil, RemovedList } from "./removed.js";

/** @import {TableAction, TableView} from "../messages.js" */
/** @import {Screen} from "./screen.js" */

export class Lobby {
  #title = html("h1");
  #status = html("p", { "aria-live": "polite" });
  #invitation = html("div", { class: "invitation card-of-paper" });
  #count = html("h2");
  #closed = html("p", { class: "note" }, _("Closed to newcomers"));
  #level = html("select", { "aria-label": _("Computer's strength") });
  #whyNotStart = html("p", { class: "waiting", "aria-live": "polite" });
  #problem = html("p", { class: "problem", role: "alert" });
  #about = html("div", { class: "note" });
  #keptUntil = html("p", { class: "note kept-until" });
  #form = new Form((name, value) => this.#send({ type: "change", name, value }));
  #screen;
  #people;
  #removed;
  #buttons;
  /** @type {TableView | null} */
  #table = null;
  #unanswered = 0;
  #hasInvitation = false;

  /** @param {Screen} screen */
  constructor(screen) {
    const { panels, exits } = screen;
    this.#screen = screen;
    this.#people = new People(panels, (action) => this.#send(action));
    this.#removed = new RemovedList(panels, (action) => this.#send(action));
    const add = button(_("Add a computer"), () =>
      this.#send({ type: "add_computer", level: this.#level.value }),
    );
    this.#buttons = {
      adding: html("div", { class: "row" }, this.#level, add),
      start: button(pgettext("button", "Start"), () => this.#start(), { class: "button brass start" }),
      handOn: button("", exits.onHandOn),
      earlier: button("", () => screen.openEarlierGames()),
      toLobby: button("", () => this.#toLobby()),
      key: button(_("Teacher's key"), () => exits.onKey(panels)),
      leave: button("", () => this.#leave()),
      remove: button("", () => this.#delete()),
    };
    const { adding, start, handOn, earlier, toLobby, key, leave, remove } = this.#buttons;
    this.element = html(
      "div",
      { class: "lobby" },
      html("header", {}, this.#title, this.#status, handOn),
      this.#invitation,
      html(
        "section",
        { class: "company" },
        [this.#count, this.#closed],
        this.#people.element,
        adding,
        start,
        this.#whyNotStart,
      ),
      html("section", { class: "terms" }, html("h2", {}, _("The game")), this.#about, this.#form.element),
      this.#removed.element,
      this.#keptUntil,
      html(
        "div",
        { class: "row exits" },
        earlier,
        toLobby,
        key,
        button(_("Other tables"), exits.onExit),
        leave,
        remove,
      ),
      this.#problem,
    );
  }

  /** @param {TableView} table */
  show(table) {
    const { stage, people, levels } = table;
    if (!this.#table) this.#invitation.replaceChildren(...invitationCard(table.code));
    if (String(table.about) !== String(this.#table?.about)) this.#about.replaceChildren(list(table.about));
    if (stage !== this.#table?.stage) this.#problem.textContent = "";
    this.#table = table;
    if (stage === "lobby") this.fetchInvitation();
    this.element.dataset.kind = table.kind;
    const isIn = people.some(({ id, seated, host }) => id === table.you && (seated || host));
    const isWaiting = people.some(({ id, returning }) => id === table.you && returning);
    this.element.classList.toggle(
      "outside",
      isWaiting || isRemoved(table) || (table.kind === "class" && !isIn),
    );
    // A pupil is not always told who else is there.
    this.element.classList.toggle("alone", !people.some(({ host }) => host));
    this.#title.textContent = table.name;
    this.#status.textContent = table.status;
    const seated = people.filter((person) => person.seated).length;
    this.#count.textContent = KINDS[table.kind].seated(seated);
    this.#closed.hidden = !table.locked;
    this.#people.show(table);
    this.#removed.show(table.removed);
    this.#keptUntil.textContent = keptUntil(table);
    if (!this.#level.length)
      this.#level.append(
        ...levels.map(({ value, label }) => html("option", { value: String(value) }, label)),
      );
    this.#whyNotStart.textContent = stage === "lobby" ? table.cannot_start : "";
    this.#showButtons(table);
    // An earlier update would undo, on screen, a later change that is still on its way.
    if (!this.#unanswered) this.#form.show(table.settings);
  }

  async fetchInvitation() {
    if (this.#hasInvitation) return;
    this.#hasInvitation = true;
    const page = location.origin + location.pathname;
    const { invitation } = await this.#screen.act({ type: "invite", page });
    this.#hasInvitation = Boolean(invitation);
    this.#invitation.replaceChildren(...invitationCard(this.#table?.code ?? "", invitation));
  }

  /** @param {TableView} table */
  #showButtons(table) {
    const { stage, hosting, people, you } = table;
    const kind = KINDS[table.kind];
    const { adding, start, handOn, earlier, toLobby, key, leave, remove } = this.#buttons;
    adding.hidden = !table.levels.length;
    start.hidden = !hosting || stage !== "lobby";
    start.disabled = Boolean(table.cannot_start);
    key.hidden = !hosting || kind.hostPlays;
    const name = people.find(({ id }) => id === you)?.name ?? "";
    /** @type {[HTMLElement, string, unknown][]} */
    const labelled = [
      // Translators: a button for the next pupil on a shared device. It is short for "Are you not Ann?"
      [handOn, _("Not {name}?", { name }), kind.asksWho && !hosting],
      [earlier, kind.earlierGames, table.earlier_games && (hosting || kind.hostPlays)],
      [toLobby, kind.toLobby, hosting && stage !== "lobby"],
      [leave, kind.leave, table.may_leave],
      [remove, kind.remove, hosting && !isRemoved(table)],
    ];
    for (const [element, label, isShown] of labelled) {
      element.hidden = !isShown;
      if (element.textContent !== label) element.textContent = label;
    }
  }

  /** Resolves to the reason if it is refused. @param {TableAction} action */
  async #send(action) {
    this.#unanswered++;
    const { refused } = await this.#screen.act(action);
    this.#unanswered--;
    this.#problem.textContent = refused ?? "";
    if (this.#table) this.show(this.#table);
    return refused;
  }

  #start() {
    this.#buttons.start.disabled = true;
    this.#send({ type: "new_game" });
  }

  /**
   * @param {"to_lobby" | "leave" | "delete"} type
   * @param {string} question
   * @param {string} answer
   */
  async #sendIfSure(type, question, answer) {
    if (await this.#screen.panels.confirm(question, answer)) this.#send({ type });
  }

  #toLobby() {
    if (this.#table?.stage !== "playing") return this.#send({ type: "to_lobby" });
    const { toLobby, toLobbyWarning } = KINDS[this.#table.kind];
    return this.#sendIfSure("to_lobby", toLobbyWarning, toLobby);
  }

  #leave() {
    const question =
      this.#table?.stage === "playing"
        ? _("You give up your seat. The computer will play it to the end of the match.")
        : _("You give up your seat.");
    this.#sendIfSure("leave", question, pgettext("button", "Leave"));
  }

  #delete() {
    if (!this.#table) return;
    const { remove, removeWarning } = KINDS[this.#table.kind];
    this.#sendIfSure("delete", removeWarning(this.#table.undo_days), remove);
  }
}
