// Who is at the table, and what its host can do about each of them.

import { button, html, keyedList } from "../dom.js";
import { renewed } from "../double-tap.js";

/** @import {Panels} from "../panels/panels.js" */
/** @import {HostAction, Person, TableView} from "../messages.js" */

/** @type {Record<HostAction, string>} */
const LABELS = {
  seat: "Give a seat",
  stand_in: "Let the computer play",
  unseat: "Move to the watchers",
  make_host: "Make the host",
  remove: "Remove",
};

/**
 * @param {Person} person
 * @param {TableView} table
 */
function remarks({ id, level, seated, host, away, stand_in: standIn }, { you, kind }) {
  const watching = !seated && !(host && kind === "class");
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
  #panels;
  #manage;

  /**
   * @param {Panels} panels
   * @param {(action: HostAction, member: number) => unknown} manage
   */
  constructor(panels, manage) {
    this.#panels = panels;
    this.#manage = manage;
  }

  /** @param {TableView} table */
  show(table) {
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
    const { id, name, host_actions, away } = person;
    // Where there is one obvious thing to do, it takes one tap.
    const obvious = person.level
      ? host_actions[0]
      : host_actions.find((action) => action === "seat" && id !== table.you);
    const more = { class: "more", "aria-label": `Manage ${name}` };
    return html(
      "li",
      { class: away ? "away" : null },
      html("div", {}, html("bdi", {}, name), " ", html("small", {}, remarks(person, table))),
      obvious &&
        button(LABELS[obvious], () => this.#manage(obvious, id), {
          "aria-label": `${LABELS[obvious]}: ${name}`,
        }),
      host_actions.length > (obvious ? 1 : 0) && button("⋯", () => this.#offer(person, table), more),
    );
  }

  /**
   * @param {Person} person
   * @param {TableView} table
   */
  #offer({ id, name, host_actions, seated }, { kind, stage }) {
    const loss = kind === "class" ? "Their results go too." : "The computer plays their seat to the end.";
    const choose = async (/** @type {HostAction} */ action) => {
      panel.close();
      const isCostly =
        action === "remove" && seated && stage !== "lobby" && (kind === "class" || stage === "playing");
      if (!isCostly || (await this.#panels.confirm(`Remove ${name}? ${loss}`, "Remove")))
        this.#manage(action, id);
    };
    const buttons = host_actions.map((action) => button(LABELS[action], () => choose(action)));
    const panel = this.#panels.open(name, html("div", { class: "ways" }, buttons));
  }
}
