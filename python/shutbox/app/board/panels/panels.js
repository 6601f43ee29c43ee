// Opens each panel with what the server says it should hold.

import { button, html, list } from "../dom.js";
import { keyTable } from "../keys.js";
import { coachReport } from "./coach.js";
import { dataSection } from "./data.js";
import { openPanel } from "./panel.js";
import { SettingsForm } from "./settings.js";
import { statisticsReport } from "./statistics.js";

export class Panels {
  #root;
  #request;
  #link;
  #opening = false;
  #showing = null;

  /** `request` performs an action and resolves to the reply. */
  constructor(root, { request, link }) {
    this.#root = root;
    this.#request = request;
    this.#link = link;
  }

  get isOpen() {
    return this.#root.querySelector("dialog[open]") !== null;
  }

  /** Brings an open panel up to date with a save that another tab changed. */
  refresh() {
    if (this.#showing?.panel.open) this.#showing.refresh();
  }

  settings() {
    const form = new SettingsForm(this.#request);
    const data = dataSection({
      send: (action, done) => form.send(action, done),
      confirm: (question, answer) => this.confirm(question, answer),
      limit: this.#link.limit,
    });
    const show = (settings) => form.show(settings);
    return this.#open("Settings", { type: "settings" }, show, [form.element, data], form.foot);
  }

  statistics() {
    const content = html("div");
    const show = (sizes) => content.replaceChildren(...statisticsReport(sizes));
    return this.#open("Statistics", { type: "statistics" }, show, content);
  }

  async coach() {
    const content = html("div");
    const show = (report) => content.replaceChildren(...coachReport(report, showSeat));
    const showSeat = async (seat) => {
      const { coach } = await this.#request({ type: "coach", seat });
      if (!coach) return;
      show(coach);
      content.querySelector(".button[aria-pressed=true]").focus();
    };
    await this.#open("Bad luck or bad play?", { type: "coach" }, show, content);
    this.#showing = null; // The report is of a finished turn, and a retry may be under way.
  }

  help(rules) {
    openPanel(this.#root, "Help", [
      html("h3", {}, "The rules in force"),
      list(rules),
      html("p", {}, "Tap tiles to pick them. They flip down by themselves as soon as they make a move."),
      html("h3", {}, "Keys"),
      keyTable(),
    ]);
  }

  /** Resolves to whether the player agreed. */
  confirm(question, answer) {
    const cancel = button("Cancel", () => panel.close());
    const agree = button(answer, () => panel.close("yes"), { class: "button brass" });
    const content = [html("p", {}, question), html("div", { class: "row" }, cancel, agree)];
    const panel = openPanel(this.#root, "Are you sure?", content);
    cancel.focus();
    return new Promise((resolve) =>
      panel.addEventListener("close", () => resolve(panel.returnValue === "yes")),
    );
  }

  /** The reply to `action` holds the panel's data under the action's own name. */
  async #open(title, action, show, content, foot) {
    if (this.#opening) return;
    const refresh = async () => {
      const data = (await this.#request(action))[action.type];
      if (data) show(data);
      return data;
    };
    this.#opening = true;
    if (await refresh()) this.#showing = { panel: openPanel(this.#root, title, content, foot), refresh };
    this.#opening = false;
  }
}
