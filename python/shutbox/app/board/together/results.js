// A class's results as they come in, large enough for a projector.

import { Box } from "../box/box.js";
import { button, html, keyedList } from "../dom.js";
import { download } from "../files.js";
import { Histogram } from "./histogram.js";
import { spaced } from "./join-form.js";

/** @import {TableAction} from "../messages.js" */
/** @import {Panels} from "../panels/panels.js" */
/** @import {Answer, ClassReport, Discussion, Rank, Refusal, TableView} from "../messages.js" */

/**
 * @param {string} title
 * @param {Rank[]} ranks
 * @param {number} turns
 */
function ranking(title, ranks, turns) {
  const row = (/** @type {Rank} */ { place, name, value, turns: played }) =>
    html(
      "tr",
      {},
      html("td", {}, place),
      html(
        "th",
        { scope: "row" },
        html("bdi", {}, name),
        played < turns && html("small", {}, ` ${played} of ${turns}`),
      ),
      html("td", {}, value),
    );
  return html("table", {}, html("caption", {}, title), html("tbody", {}, ranks.map(row)));
}

/** @param {Discussion} mistake */
function discussion({ box: view, question, best, answer }) {
  const box = new Box({});
  box.show(view);
  box.element.inert = true;
  const open = view.rows.flat().filter(({ id }) => view.open.includes(id));
  const reveal = () => box.hint(details.open ? best : []);
  /** @type {HTMLDetailsElement} */
  const details = html(
    "details",
    { ontoggle: reveal },
    html("summary", {}, "The answer"),
    html("p", {}, answer),
  );
  const tally = html("p", { class: "tally note" });
  const element = html(
    "li",
    { class: "card-of-paper" },
    tally,
    box.element,
    html(
      "p",
      {},
      html("span", { class: "unseen" }, `Open: ${open.map(({ name }) => name).join(", ")}. `),
      question,
    ),
    details,
  );
  return { element, show: (/** @type {Discussion} */ mistake) => tally.replaceChildren(mistake.tally) };
}

export class Results {
  #headline = html("h1", { "aria-live": "polite" });
  #code = html("p", { class: "note" });
  #summary = html("p", { class: "summary" });
  #problem = html("p", { class: "problem", role: "alert" });
  #progress = html("ul", { class: "progress", "aria-label": "Who has finished" });
  #histogram = new Histogram();
  #byScore = html("div", {
    class: "ranking card-of-paper",
    tabindex: 0,
    role: "group",
    "aria-label": "By score",
  });
  #byCost = html("div", {
    class: "ranking card-of-paper",
    tabindex: 0,
    role: "group",
    "aria-label": "By choices",
  });
  #mistakes = html("ol", { class: "mistakes", "aria-label": "Mistakes to discuss" });
  #noMistakes = html("p", { class: "note" });
  /** An answer that is being discussed stays open while its tally changes. */
  #showMistakes = keyedList(
    this.#mistakes,
    (mistake) => JSON.stringify({ ...mistake, tally: null }),
    discussion,
  );
  #buttons;
  #act;
  #tableCode = "";

  /**
   * @param {(action: TableAction) => Promise<Answer & Partial<Refusal>>} act
   * @param {Panels} panels
   * @param {() => unknown} onLobby
   */
  constructor(act, panels, onLobby) {
    this.#act = act;
    /** @type {(label: string, type: "end_class" | "new_game", question: string) => HTMLButtonElement} */
    const asking = (label, type, question) =>
      button(label, async () => (await panels.confirm(question, label)) && this.#ask({ type }));
    this.#buttons = {
      lobby: button("Table", onLobby),
      csv: button("Download CSV", () => this.#ask({ type: "download" })),
      end: asking("End the class", "end_class", "Turns that are not finished will not count."),
      again: asking(
        "Play again",
        "new_game",
        "These results will be gone. Download them first to keep them.",
      ),
    };
    this.element = html(
      "section",
      { class: "results", hidden: true, "aria-label": "The class's results" },
      html(
        "header",
        {},
        html("div", {}, this.#headline, this.#code),
        html("div", { class: "row" }, Object.values(this.#buttons)),
      ),
      this.#problem,
      this.#progress,
      html(
        "div",
        { class: "panes" },
        html("div", { class: "card-of-paper" }, this.#histogram.element, this.#summary),
        this.#byScore,
        this.#byCost,
      ),
      html("h2", {}, "Mistakes to discuss"),
      this.#noMistakes,
      this.#mistakes,
    );
  }

  /** @param {TableView} table */
  show({ report, hosting, stage, people, code, match }) {
    this.element.hidden = !report;
    if (!report) return;
    const { lobby, csv, end, again } = this.#buttons;
    const waiting = people.filter(({ host_actions, host }) => host_actions.includes("seat") && !host).length;
    lobby.hidden = Boolean(match);
    lobby.textContent = waiting ? `Table: ${waiting} without a seat` : "Table";
    csv.hidden = !hosting || !report.downloadable;
    end.hidden = !hosting || stage !== "playing";
    again.hidden = !hosting || stage !== "over";
    this.#tableCode = code;
    this.#headline.textContent = report.headline;
    this.#code.textContent = stage === "over" ? "The class has ended." : `Table code ${spaced(code)}`;
    this.#summary.textContent = report.summary;
    this.#histogram.show(report.bars);
    this.#byScore.replaceChildren(ranking("Mean score", report.by_score, report.turns));
    this.#byCost.replaceChildren(ranking("Points lost to choices, a turn", report.by_cost, report.turns));
    this.#showProgress(report, new Set(people.filter(({ away }) => away).map(({ name }) => name)));
    this.#showMistakes(report.mistakes);
    this.#noMistakes.textContent = report.no_mistakes;
  }

  /**
   * @param {ClassReport} report
   * @param {Set<string>} away
   */
  #showProgress({ progress, turns: all }, away) {
    const chips = progress.map(({ name, turns }) => {
      const isDone = turns === all;
      const state = isDone ? "finished" : `${turns} of ${all}${away.has(name) ? ", away" : ""}`;
      const attributes = {
        class: isDone ? "done" : away.has(name) ? "away" : null,
        style: `--done: ${turns / all}`,
      };
      return html("li", attributes, html("bdi", {}, name), " ", html("small", {}, state));
    });
    this.#progress.replaceChildren(...chips);
  }

  /** @param {TableAction} action */
  async #ask(action) {
    const { refused, csv } = await this.#act(action);
    this.#problem.textContent = refused ?? "";
    if (csv) download(`shutbox-class-${this.#tableCode}.csv`, csv, "text/csv");
  }
}
