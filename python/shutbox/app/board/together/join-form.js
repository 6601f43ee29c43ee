// The form for creating a table or joining one.

import { button, html } from "../dom.js";
import { togetherMemory } from "../memory.js";
import { recentTables } from "./seats.js";

/** @import {TableView} from "../messages.js" */

const MOST_RECENT = 5;

/** The code in what someone typed, or in a whole link that they pasted. @param {string} text */
export const codeIn = (text) =>
  (text.match(/[?&]table=([^&#]*)/)?.[1] ?? text)
    .replace(/[^\p{L}\p{N}]/gu, "")
    .toUpperCase()
    .slice(0, 20);

/** In two halves, which are easier to read aloud. @param {string} code */
export const spaced = (code) => `${code.slice(0, 4)} ${code.slice(4)}`.trim();

/**
 * @typedef {object} Handlers
 * @property {(kind: TableView["kind"], name: string) => unknown} onCreate
 * @property {(code: string, name: string | null) => unknown} onJoin
 */

export class JoinForm {
  /** The name of the table that the address leads to, if any. */
  invitedTo = "";
  #title = html("h1");
  #problem = html("p", { class: "problem", role: "alert" });
  #recent = html("div");
  #name = html("input", { type: "text", id: "your-name", autocomplete: "nickname" });
  #code = html("input", {
    type: "text",
    id: "table-code",
    class: "code-input",
    autocomplete: "off",
    autocapitalize: "characters",
    autocorrect: "off",
    spellcheck: "false",
  });
  #creating;
  #handlers;

  /**
   * @param {number} longestName
   * @param {Handlers} handlers
   */
  constructor(longestName, handlers) {
    this.#handlers = handlers;
    this.#name.maxLength = longestName;
    this.#name.value = String(togetherMemory.get("name") ?? "");
    const create = (/** @type {TableView["kind"]} */ kind) =>
      this.#named((name) => handlers.onCreate(kind, name));
    this.#creating = html(
      "div",
      { class: "ways" },
      button("Create a table", () => create("match"), { class: "button brass" }),
      html("p", { class: "note" }, "2 to 8 players take turns at one box, each on their own phone."),
      button("Create a class", () => create("class")),
      html("p", { class: "note" }, "Up to 60 play at once, and your screen shows how they do."),
    );
    const onsubmit = (/** @type {SubmitEvent} */ event) => {
      event.preventDefault();
      this.#named((name) => this.#join(name));
    };
    this.element = html(
      "form",
      { class: "join-form card-of-paper", hidden: true, onsubmit },
      this.#title,
      html("label", { for: this.#name.id }, "Your name"),
      this.#name,
      this.#problem,
      this.#creating,
      html("label", { for: this.#code.id }, "Table code"),
      html("div", { class: "row" }, this.#code, html("button", { class: "button" }, "Join")),
      this.#recent,
    );
  }

  /** @param {{code?: string, invitedTo?: string, problem?: string}} state `invitedTo` is a table's name */
  show({ code, invitedTo = "", problem = "" }) {
    this.invitedTo = invitedTo;
    this.#title.textContent = invitedTo ? `Join ${invitedTo}` : "Play together";
    this.#creating.hidden = Boolean(invitedTo);
    this.element.querySelector(".row button")?.classList.toggle("brass", Boolean(invitedTo));
    if (code !== undefined) this.#code.value = spaced(code);
    this.#problem.textContent = problem;
    const tables = recentTables().slice(0, invitedTo ? 0 : MOST_RECENT);
    const ways = tables.map(({ code, name }) =>
      button([html("span", {}, name), " ", html("small", {}, spaced(code))], () =>
        this.#handlers.onJoin(code, null),
      ),
    );
    this.#recent.replaceChildren(
      ...(ways.length ? [html("h2", {}, "Go back to"), html("div", { class: "recent" }, ways)] : []),
    );
    this.element.hidden = false;
    this.element.inert = false;
  }

  /** While the server is being asked, so that a second tap makes no second table. */
  wait() {
    this.#problem.textContent = "";
    this.element.inert = true;
  }

  /** @param {(name: string) => unknown} go */
  #named(go) {
    const name = this.#name.value.trim();
    if (!name) return this.#ask(this.#name, "Type your name first.");
    togetherMemory.set("name", name);
    return go(name);
  }

  /** @param {string} name */
  #join(name) {
    const code = codeIn(this.#code.value);
    if (code) this.#handlers.onJoin(code, name);
    else this.#ask(this.#code, "Type the table's code to join it, or create a table.");
  }

  /**
   * @param {HTMLElement} field
   * @param {string} problem
   */
  #ask(field, problem) {
    this.#problem.textContent = problem;
    field.focus();
  }
}
