// The settings form. Every change is saved at once; the server supplies the values and their options.

import { button, html, list } from "../dom.js";
import { limit, menu, names, segments, toggle } from "./fields.js";

export class SettingsForm {
  #request;
  #fields = new Map();
  #unanswered = 0;
  #rules = html("div", { class: "note" });
  #notes = html("p", { class: "note" });
  #outcome = html("p", { role: "alert" });
  #waiting = html(
    "div",
    { class: "row", hidden: true },
    html("p", { class: "note" }, "Your game goes on as it was set up."),
    button("Start a new game now", () => this.send({ type: "new_game" })),
  );
  foot = [this.#outcome, this.#waiting];

  constructor(request) {
    this.#request = request;
    const field = (kind, name, label) => {
      const control = kind(label, (value) => this.send({ type: "change", name, value }));
      this.#fields.set(name, control);
      return control.element;
    };
    this.element = html(
      "div",
      {},
      field(segments, "mode", "Mode"),
      field(names, "people", "Players"),
      field(segments, "computers", "Computer players"),
      field(segments, "computers_with_people", "Computer players"),
      field(menu, "level", "Computer level"),
      field(limit, "rounds", "Rounds"),
      field(limit, "points_limit", "Points limit"),
      field(toggle, "rotate", "Take turns to go first"),
      field(segments, "tiles", "Tiles"),
      field(toggle, "one_die_rule", "One-die rule"),
      html(
        "details",
        { class: "fold" },
        html("summary", {}, "House rules"),
        field(menu, "matching", "A roll shuts"),
        field(menu, "max_tiles", "Tiles in one move"),
        field(menu, "scoring", "The score is"),
        field(menu, "dice", "Dice"),
        field(menu, "sides", "Sides on a die"),
        field(menu, "one_die", "One die is"),
        field(menu, "one_die_when", "One die once"),
        field(toggle, "shut_wins", "A shut box wins at once"),
      ),
      this.#rules,
      field(segments, "hint_goal", "Hint plays for"),
      this.#notes,
      field(segments, "speed", "Speed"),
      field(toggle, "sound", "Sound"),
    );
  }

  /** A setting that the server leaves out does not apply just now. */
  show({ values, options, rules, notes, waiting }) {
    for (const [name, field] of this.#fields) {
      field.element.hidden = !(name in values);
      if (name in values) field.show(values[name], options[name]);
    }
    this.#rules.replaceChildren(list(rules));
    this.#notes.textContent = notes.join(" ");
    this.#waiting.hidden = !waiting;
  }

  /** Performs an action and shows why it was refused, or else `done`. */
  async send(action, done = "") {
    this.#unanswered++;
    const reply = await this.#request(action);
    this.#outcome.textContent = reply.refused ?? done;
    this.#outcome.classList.toggle("problem", Boolean(reply.refused));
    const settings = reply.settings ?? (await this.#request({ type: "settings" })).settings;
    // An earlier answer would undo, on screen, a later change that is still on its way.
    if (--this.#unanswered === 0) this.show(settings);
    return reply;
  }
}
