// Who is at the table, and what its host can do about each of them.

import { button, html } from "../dom.js";
import { renewed } from "../guard.js";

/** @import {Panels} from "../panels/panels.js" */
/** @import {Deed, Person, TableView} from "./messages.js" */

/** @type {Record<Deed, string>} */
const DEEDS = {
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
  /** Rows are kept while they say the same, so that none is rebuilt under a finger. */
  #rows = /** @type {Map<string, HTMLElement>} */ (new Map());
  #panels;
  #manage;

  /**
   * @param {Panels} panels
   * @param {(deed: Deed, member: number) => unknown} manage
   */
  constructor(panels, manage) {
    this.#panels = panels;
    this.#manage = manage;
  }

  /** @param {TableView} table */
  show(table) {
    const before = this.#rows;
    this.#rows = new Map(
      table.people.map((person) => {
        const key = JSON.stringify([person, table.stage]);
        return [key, before.get(key) ?? this.#row(person, table)];
      }),
    );
    for (const [key, row] of before) if (!this.#rows.has(key)) row.remove();
    for (const [place, row] of [...this.#rows.values()].entries()) {
      const there = this.element.children[place] ?? null;
      if (there !== row) this.element.insertBefore(row, there);
    }
    // The rows below someone who has gone move up.
    if (this.#rows.size < before.size) renewed(this.element);
  }

  /**
   * @param {Person} person
   * @param {TableView} table
   */
  #row(person, table) {
    const { id, name, deeds, away } = person;
    // Where there is one obvious thing to do, it takes one tap.
    const obvious = person.level ? deeds[0] : deeds.find((deed) => deed === "seat" && id !== table.you);
    const more = { class: "more", "aria-label": `Manage ${name}` };
    return html(
      "li",
      { class: away ? "away" : null },
      html("div", {}, html("bdi", {}, name), " ", html("small", {}, remarks(person, table))),
      obvious &&
        button(DEEDS[obvious], () => this.#manage(obvious, id), {
          "aria-label": `${DEEDS[obvious]}: ${name}`,
        }),
      deeds.length > (obvious ? 1 : 0) && button("⋯", () => this.#offer(person, table), more),
    );
  }

  /**
   * @param {Person} person
   * @param {TableView} table
   */
  #offer({ id, name, deeds, seated }, { kind, stage }) {
    const loss = kind === "class" ? "Their results go too." : "The computer plays their seat to the end.";
    const choose = async (/** @type {Deed} */ deed) => {
      panel.close();
      const isCostly =
        deed === "remove" && seated && stage !== "lobby" && (kind === "class" || stage === "playing");
      if (!isCostly || (await this.#panels.confirm(`Remove ${name}? ${loss}`, "Remove")))
        this.#manage(deed, id);
    };
    const buttons = deeds.map((deed) => button(DEEDS[deed], () => choose(deed)));
    const panel = this.#panels.open(name, html("div", { class: "ways" }, buttons));
  }
}
