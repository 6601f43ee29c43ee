// Everything about a table but its game. It is the page before the start, and a panel after it.

import { button, html, list, note, problemLine, redrawOnChange, row, setChildren } from "../dom.js";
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
  #closed = note(_("Closed to newcomers"));
  #level = html("select", { "aria-label": _("Computer's strength") });
  #whyNotStart = html("p", { class: "waiting", "aria-live": "polite" });
  #problem = problemLine();
  #about = html("div", { class: "note" });
  #showAbout = redrawOnChange(this.#about, list);
  #keptUntil = html("p", { class: "note kept-until" });
  #form = new Form((name, value) => this.#send({ type: "change", name, value }));
  #screen;
  #people;
  #removed;
  #buttons;
  #kind;
  #table;
  #unanswered = 0;
  #hasInvitation = false;

  /** @param {Screen} screen */
  constructor(screen) {
    const { table, panels, exits } = screen;
    const kind = KINDS[table.kind];
    this.#screen = screen;
    this.#kind = kind;
    this.#table = table;
    setChildren(this.#invitation, invitationCard(table.code));
    this.#people = new People(panels, (action) => this.#send(action));
    this.#removed = new RemovedList(panels, (action) => this.#send(action));
    const add = button(_("Add a computer"), () =>
      this.#send({ type: "add_computer", level: this.#level.value }),
    );
    this.#buttons = {
      adding: row(this.#level, add),
      start: button(pgettext("button", "Start"), () => this.#start(), { class: "button brass start" }),
      handOn: button("", exits.onHandOn),
      earlier: button(kind.earlierGames, () => screen.openEarlierGames()),
      toLobby: button(kind.toLobby, () => this.#toLobby()),
      key: button(_("Teacher's key"), () => exits.onKey(panels)),
      leave: button(kind.leave, () => this.#leave()),
      remove: button(kind.remove, () =>
        this.#sendIfSure("delete", kind.removeWarning(this.#table.undo_days), kind.remove),
      ),
    };
    const { adding, start, handOn, earlier, toLobby, key, leave, remove } = this.#buttons;
    this.element = html(
      "div",
      { class: "lobby", "data-kind": table.kind },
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
    this.#showAbout(table.about);
    if (stage !== this.#table.stage) this.#problem.textContent = "";
    this.#table = table;
    if (stage === "lobby") this.fetchInvitation();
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
    this.#count.textContent = this.#kind.seated(seated);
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
    setChildren(this.#invitation, invitationCard(this.#table.code, invitation));
  }

  /** @param {TableView} table */
  #showButtons(table) {
    const { stage, hosting, people, you } = table;
    const { hostPlays, asksWho } = this.#kind;
    const { adding, start, handOn, earlier, toLobby, key, leave, remove } = this.#buttons;
    adding.hidden = !table.levels.length;
    start.hidden = !hosting || stage !== "lobby";
    start.disabled = Boolean(table.cannot_start);
    key.hidden = !hosting || hostPlays;
    earlier.hidden = !table.earlier_games || !(hosting || hostPlays);
    toLobby.hidden = !hosting || stage === "lobby";
    leave.hidden = !table.may_leave;
    remove.hidden = !hosting || isRemoved(table);
    handOn.hidden = hosting || !asksWho;
    // Translators: a button for the next pupil on a shared device. It is short for "Are you not Ann?"
    const label = _("Not {name}?", { name: people.find(({ id }) => id === you)?.name ?? "" });
    if (handOn.textContent !== label) handOn.textContent = label;
  }

  /** Resolves to the reason if it is refused. @param {TableAction} action */
  async #send(action) {
    this.#unanswered++;
    const { refused } = await this.#screen.act(action);
    this.#unanswered--;
    this.#problem.textContent = refused ?? "";
    this.show(this.#table);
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
    if (this.#table.stage !== "playing") return this.#send({ type: "to_lobby" });
    return this.#sendIfSure("to_lobby", this.#kind.toLobbyWarning, this.#kind.toLobby);
  }

  #leave() {
    const question =
      this.#table.stage === "playing"
        ? _("You give up your seat. The computer will play it to the end of the match.")
        : _("You give up your seat.");
    this.#sendIfSure("leave", question, pgettext("button", "Leave"));
  }
}
