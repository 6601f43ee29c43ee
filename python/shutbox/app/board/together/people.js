// Who is at the table, and what its host can do about each of them.

import { button, form, html, keyedList, problemLine, row } from "../dom.js";
import { pauseTaps } from "../double-tap.js";
import { _, pgettext } from "../words.js";
import { KINDS } from "./kinds.js";

/** @import {Panels} from "../panels/panels.js" */
/** @import {HostAction, Person, TableAction, TableView} from "../messages.js" */

/** @type {Record<HostAction, string>} */
const LABELS = {
  seat: _("Give a seat"),
  stand_in: _("Let the computer play"),
  unseat: _("Move to the watchers"),
  make_host: _("Make the host"),
  rename: pgettext("button", "Rename"),
  merge: _("Merge with another pupil"),
  approve: _("Let back in"),
  remove: pgettext("button", "Remove"),
};

/**
 * @param {Person} person
 * @param {TableView} table
 */
function remarks({ id, level, seated, host, away, returning, stand_in: standIn }, { you, kind }) {
  // Translators: this and the other remarks stand beside a name, in a list of who is there.
  if (returning) return pgettext("remark", "asks to come back");
  if (kind === "class" && !seated && !host) return pgettext("remark", "waits for a seat");
  const all = [
    id === you && pgettext("remark", "you"),
    host && (kind === "class" ? pgettext("remark", "teacher") : pgettext("remark", "host")),
    level,
    !seated && KINDS[kind].hostPlays && pgettext("remark", "watching"),
    away && pgettext("not connected", "away"),
    standIn && pgettext("remark", "the computer plays"),
  ];
  return all.filter(Boolean).join(", ");
}

export class People {
  element = html("ul", { class: "people", "aria-label": _("At this table") });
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
    if (table.people.length < before) pauseTaps(this.element);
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
    const more = { class: "more", "aria-label": _("Manage {name}", { name }) };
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
      const question = `${_("Remove {name}?", { name })} ${kind.removalWarning(table.undo_days)}`;
      if (!isCostly || (await this.#panels.confirm(question, LABELS.remove)))
        this.#send({ type: "manage", action, member: id });
    };
    const buttons = actions.map((action) => button(LABELS[action], () => choose(action)));
    const panel = this.#panels.open(name, html("div", { class: "ways" }, buttons));
  }

  /** @param {Person} person */
  #askName({ id, name }) {
    const input = html("input", { type: "text", value: name, maxlength: 200, "aria-label": _("New name") });
    const problem = problemLine();
    const rename = async () => {
      const refused = await this.#send({ type: "rename", member: id, name: input.value });
      if (refused) problem.textContent = refused;
      else panel.close();
    };
    const field = row(input, html("button", { class: "button brass" }, LABELS.rename));
    const panel = this.#panels.open(_("Rename {name}", { name }), form(rename, field, problem));
    input.select();
  }

  /** @param {Person} person */
  #askWithWhom({ id, name }) {
    const problem = problemLine();
    const merge = async (/** @type {Person} */ other) => {
      const question = _(
        "{name} and {other} become one pupil, called {other}, with the results of both. This cannot be undone.",
        { name, other: other.name },
      );
      if (!(await this.#panels.confirm(question, pgettext("button", "Merge")))) return;
      const refused = await this.#send({ type: "merge", member: id, into: other.id });
      if (refused) problem.textContent = refused;
      else panel.close();
    };
    const others = this.#everyone.filter((one) => one.seated && one.id !== id);
    const content = [
      html(
        "p",
        {},
        others.length ? _("Which pupil is {name} really?", { name }) : _("There is no other pupil."),
      ),
      html(
        "div",
        { class: "ways" },
        others.map((other) => button(other.name, () => merge(other))),
      ),
    ];
    const panel = this.#panels.open(_("Merge {name}", { name }), content, problem);
  }
}
