// Who is at the table, and what its host can do about each of them.

import { button, form, html, keyedList } from "../dom.js";
import { renewed } from "../double-tap.js";
import { KINDS } from "./kinds.js";

/** @import {Panels} from "../panels/panels.js" */
/** @import {HostAction, Person, TableAction, TableView} from "../messages.js" */

/** @type {Record<HostAction, string>} */
const LABELS = {
  seat: "Give a seat",
  stand_in: "Let the computer play",
  unseat: "Move to the watchers",
  make_host: "Make the host",
  rename: "Rename",
  merge: "Merge with another pupil",
  approve: "Let back in",
  remove: "Remove",
};

/**
 * @param {Person} person
 * @param {TableView} table
 */
function remarks({ id, level, seated, host, away, returning, stand_in: standIn }, { you, kind }) {
  if (returning) return "asks to come back";
  if (kind === "class" && !seated && !host) return "waits for a seat";
  const watching = !seated && KINDS[kind].hostPlays;
  const all = [id === you && "you", host && "host", level, watching && "watching", away && "away"];
  return [...all, standIn && "the computer plays"].filter(Boolean).join(", ");
}

export class People {
  element = html("ul", { class: "people", "aria-label": "At this table" });
  #showRows = keyedList(
    this.element,
    (/** @type {[Person, TableView]} */ [person, table]) => JSON.stringify([person, table.stage]),
    ([person, table]) => ({ element: this.#row(person, table) }),
  );
  /** @type {Person[]} */
  #everyone = [];
  #panels;
  #send;

  /**
   * @param {Panels} panels
   * @param {(action: TableAction) => Promise<string | undefined>} send resolves to the reason if refused
   */
  constructor(panels, send) {
    this.#panels = panels;
    this.#send = send;
  }

  /** @param {TableView} table */
  show(table) {
    this.#everyone = table.people;
    const before = this.element.children.length;
    this.#showRows(table.people.map((person) => [person, table]));
    // The rows below someone who has gone move up.
    if (table.people.length < before) renewed(this.element);
  }

  /**
   * @param {Person} person
   * @param {TableView} table
   */
  #row(person, table) {
    const { id, name, host_actions: actions, away } = person;
    // Where there is one obvious thing to do, it takes one tap.
    const letsIn = actions.find((action) => ["seat", "approve"].includes(action) && id !== table.you);
    const obvious = person.level ? actions[0] : letsIn;
    const more = { class: "more", "aria-label": `Manage ${name}` };
    return html(
      "li",
      { class: away ? "away" : null },
      html("div", {}, html("bdi", {}, name), " ", html("small", {}, remarks(person, table))),
      obvious &&
        button(LABELS[obvious], () => this.#send({ type: "manage", action: obvious, member: id }), {
          "aria-label": `${LABELS[obvious]}: ${name}`,
        }),
      actions.length > (obvious ? 1 : 0) && button("⋯", () => this.#offer(person, table), more),
    );
  }

  /**
   * @param {Person} person
   * @param {TableView} table
   */
  #offer(person, table) {
    const { id, name, host_actions: actions, seated } = person;
    const kind = KINDS[table.kind];
    const hasGames = table.stage === "playing" || (!kind.hostPlays && table.earlier_games > 0);
    const choose = async (/** @type {HostAction} */ action) => {
      panel.close();
      if (action === "rename") return this.#askName(person);
      if (action === "merge") return this.#askWithWhom(person);
      const isCostly = action === "remove" && seated && hasGames;
      if (!isCostly || (await this.#panels.confirm(`Remove ${name}? ${kind.removalWarning}`, "Remove")))
        this.#send({ type: "manage", action, member: id });
    };
    const buttons = actions.map((action) => button(LABELS[action], () => choose(action)));
    const panel = this.#panels.open(name, html("div", { class: "ways" }, buttons));
  }

  /** @param {Person} person */
  #askName({ id, name }) {
    const input = html("input", { type: "text", value: name, maxlength: 200, "aria-label": "New name" });
    const problem = html("p", { class: "problem", role: "alert" });
    const rename = async () => {
      const refused = await this.#send({ type: "rename", member: id, name: input.value });
      if (refused) problem.textContent = refused;
      else panel.close();
    };
    const row = html("div", { class: "row" }, input, html("button", { class: "button brass" }, "Rename"));
    const panel = this.#panels.open(`Rename ${name}`, form(rename, row, problem));
    input.select();
  }

  /** @param {Person} person */
  #askWithWhom({ id, name }) {
    const problem = html("p", { class: "problem", role: "alert" });
    const merge = async (/** @type {Person} */ other) => {
      const question = `${name} and ${other.name} become one pupil, called ${other.name}, with the results of both.`;
      if (!(await this.#panels.confirm(question, "Merge"))) return;
      const refused = await this.#send({ type: "merge", member: id, into: other.id });
      if (refused) problem.textContent = refused;
      else panel.close();
    };
    const others = this.#everyone.filter((one) => one.seated && one.id !== id);
    const content = [
      html("p", {}, others.length ? `Which pupil is ${name} really?` : "There is no other pupil."),
      html(
        "div",
        { class: "ways" },
        others.map((other) => button(other.name, () => merge(other))),
      ),
    ];
    const panel = this.#panels.open(`Merge ${name}`, content, problem);
  }
}
