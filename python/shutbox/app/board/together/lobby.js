// Everything about a table but its game. It is the lobby before the start, and a panel after it.

import { button, html, list } from "../dom.js";
import { Form } from "../panels/form.js";
import { invitationCard } from "./invitation.js";
import { People } from "./people.js";

/** @import {TableAction} from "../messages.js" */
/** @import {Panels} from "../panels/panels.js" */
/** @import {Answer, Refusal, TableView} from "../messages.js" */

export class Lobby {
  #title = html("h1");
  #lead = html("p", { "aria-live": "polite" });
  #invitation = html("div", { class: "invitation card-of-paper" });
  #count = html("h2");
  #level = html("select", { "aria-label": "Computer's strength" });
  #status = html("p", { class: "waiting", "aria-live": "polite" });
  #problem = html("p", { class: "problem", role: "alert" });
  #about = html("div", { class: "note" });
  #form = new Form((name, value) => this.#order({ type: "change", name, value }));
  #act;
  #panels;
  #people;
  #buttons;
  /** @type {TableView | null} */
  #table = null;
  #unanswered = 0;
  #isInvited = false;

  /**
   * @param {(action: TableAction) => Promise<Answer & Partial<Refusal>>} act
   * @param {Panels} panels
   * @param {() => unknown} onExit
   */
  constructor(act, panels, onExit) {
    this.#act = act;
    this.#panels = panels;
    this.#people = new People(panels, (action, member) => this.#order({ type: "manage", action, member }));
    const add = button("Add a computer", () =>
      this.#order({ type: "add_computer", level: this.#level.value }),
    );
    this.#buttons = {
      adding: html("div", { class: "row" }, this.#level, add),
      start: button("Start", () => this.#start(), { class: "button brass start" }),
      reopen: button("Change seats or rules", () => this.#reopen()),
      leave: button("Leave the table", () => this.#leave()),
      remove: button("Delete the table", () => this.#delete()),
    };
    const { adding, start, reopen, leave, remove } = this.#buttons;
    this.element = html(
      "div",
      { class: "lobby" },
      html("header", {}, this.#title, this.#lead),
      this.#invitation,
      html("section", { class: "company" }, this.#count, this.#people.element, adding, start, this.#status),
      html("section", { class: "terms" }, html("h2", {}, "The game"), this.#about, this.#form.element),
      html("div", { class: "row exits" }, reopen, button("Other tables", onExit), leave, remove),
      this.#problem,
    );
  }

  /** @param {TableView} table */
  show(table) {
    const { stage, hosting, people, levels, kind } = table;
    const { adding, start, reopen, leave, remove } = this.#buttons;
    if (!this.#table) this.#invitation.replaceChildren(...invitationCard(table.code));
    if (String(table.about) !== String(this.#table?.about)) this.#about.replaceChildren(list(table.about));
    if (stage !== this.#table?.stage) this.#problem.textContent = "";
    this.#table = table;
    if (stage === "lobby") this.fetchInvitation();
    this.element.dataset.kind = kind;
    this.#title.textContent = table.name;
    const seated = people.filter((person) => person.seated).length;
    const noun = kind === "class" ? "pupil" : "player";
    this.#count.textContent = `${seated} ${noun}${seated === 1 ? "" : "s"}${table.locked ? ", closed to newcomers" : ""}`;
    this.#people.show(table);
    if (!this.#level.length)
      this.#level.append(
        ...levels.map(({ value, label }) => html("option", { value: String(value) }, label)),
      );
    adding.hidden = !levels.length;
    start.hidden = !hosting || stage !== "lobby";
    start.disabled = Boolean(table.cannot_start);
    const host = people.find((person) => person.host)?.name;
    this.#lead.textContent = stage === "lobby" && !hosting ? `You are in. Waiting for ${host} to start.` : "";
    this.#status.textContent = hosting ? table.cannot_start : "";
    reopen.hidden = !hosting || stage === "lobby";
    leave.hidden = !table.may_leave;
    remove.hidden = !hosting;
    // An earlier update would undo, on screen, a later change that is still on its way.
    if (!this.#unanswered) this.#form.show(table.settings);
  }

  async fetchInvitation() {
    if (this.#isInvited) return;
    this.#isInvited = true;
    const { invitation } = await this.#act({ type: "invite", page: location.origin + location.pathname });
    this.#isInvited = Boolean(invitation);
    this.#invitation.replaceChildren(...invitationCard(this.#table?.code ?? "", invitation));
  }

  /** @param {TableAction} action */
  async #order(action) {
    this.#unanswered++;
    const { refused } = await this.#act(action);
    this.#unanswered--;
    this.#problem.textContent = refused ?? "";
    if (this.#table) this.show(this.#table);
  }

  #start() {
    this.#buttons.start.disabled = true;
    this.#order({ type: "new_game" });
  }

  /**
   * @param {"reopen" | "leave" | "delete"} type
   * @param {string} question
   * @param {string} answer
   */
  async #orderIfSure(type, question, answer) {
    if (await this.#panels.confirm(question, answer)) this.#order({ type });
  }

  #reopen() {
    const loss = this.#table?.kind === "class" ? "The class's results" : "This match and its scores";
    this.#orderIfSure("reopen", `${loss} will be gone, for everyone.`, "Go back to the lobby");
  }

  #leave() {
    const after =
      this.#table?.stage === "playing" ? " The computer will play it to the end of the match." : "";
    this.#orderIfSure("leave", `You give up your seat.${after}`, "Leave");
  }

  #delete() {
    this.#orderIfSure("delete", "The table and all its results will be deleted, for everyone.", "Delete");
  }
}
