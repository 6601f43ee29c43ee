// A lesson's results as they come in, or an earlier lesson's, large enough for a projector.

import { button, html, keyedList } from "../dom.js";
import { printWorksheet } from "../study/paper/worksheet.js";
import { discussion } from "./discussion.js";
import { dayOf, spaced } from "./format.js";
import { Histogram } from "./histogram.js";
import { downloadResults } from "./lessons.js";

/** @import {ClassReport, Rank, TableAction, TableView} from "../messages.js" */
/** @import {Controller} from "./screen.js" */

/** Each mistake has a box, which is slow to draw, and early in a lesson nearly every turn changes the list. */
const MISTAKES_REDRAW_MS = 700;

/** @param {string} label */
const rankingPane = (label) =>
  html("div", { class: "ranking card-of-paper", tabindex: 0, role: "group", "aria-label": label });

/**
 * @param {string} title
 * @param {Rank[]} ranks
 * @param {ClassReport} report
 * @param {Map<number, string>} names
 * @param {ClassReport["hinted"]} hinted
 */
function ranking(title, ranks, { progress, turns }, names, hinted = {}) {
  /** @param {number} member */
  const pupil = (member) => [
    html("bdi", {}, names.get(member)),
    progress[member] < turns && html("small", {}, ` ${progress[member]} of ${turns}`),
    hinted[member] > 0 && html("small", {}, hinted[member] === 1 ? " 1 hint" : ` ${hinted[member]} hints`),
  ];
  const row = (/** @type {Rank} */ { place, member, value }) =>
    html(
      "tr",
      {},
      html("td", {}, place),
      html("th", { scope: "row" }, member === null ? "A pupil" : pupil(member)),
      html("td", {}, value),
    );
  return html("table", {}, html("caption", {}, title), html("tbody", {}, ranks.map(row)));
}

export class Results {
  #headline = html("h1", { "aria-live": "polite" });
  #about = html("p", { class: "note" });
  #rules = html("p", { class: "note" });
  #status = html("p", { class: "status", "aria-live": "polite" });
  #summary = html("p", { class: "summary" });
  #problem = html("p", { class: "problem", role: "alert" });
  #progress = html("ul", { class: "progress", "aria-label": "Who has finished" });
  #histogram = new Histogram();
  #byScore = rankingPane("By score");
  #byCost = rankingPane("By choices");
  #mistakes = html("ol", { class: "mistakes", "aria-label": "Mistakes to discuss" });
  #noMistakes = html("p", { class: "note" });
  #print = button("Print as a worksheet", () => this.#printMistakes());
  /** An answer that is being discussed stays open while its tally changes. */
  #showMistakes = keyedList(
    this.#mistakes,
    (mistake) => JSON.stringify({ ...mistake, tally: null }),
    discussion,
  );
  #mistakesRedraw = 0;
  /** An earlier lesson that the teacher has opened, in place of the present one. @type {ClassReport | null} */
  #opened = null;
  /** @type {{table: TableView, report: ClassReport} | null} */
  #shown = null;
  #buttons;
  #controller;
  #redraw;

  /**
   * @param {Controller} controller
   * @param {() => unknown} redraw has `show` called again
   */
  constructor(controller, redraw) {
    const { panels, onLobby, onHandOn, onEarlierGames } = controller;
    this.#controller = controller;
    this.#redraw = redraw;
    const end = async () => {
      const question = "Some pupils have not finished. You can reopen the lesson for them later.";
      if (this.#shown?.report.all_finished || (await panels.confirm(question, "End the lesson")))
        this.#send({ type: "end_lesson" });
    };
    const reopen = async () => {
      const { refused } = await this.#send({
        type: "reopen_lesson",
        lesson: this.#shown?.report.lesson ?? 0,
      });
      if (!refused) this.open(null);
    };
    const hideNames = () =>
      this.#send({ type: "change", name: "hide_names", value: !this.#shown?.table.hide_names });
    this.#buttons = {
      back: button("Back", () => this.open(null)),
      lobby: button("Class", onLobby),
      handOn: button("Not you?", onHandOn),
      lessons: button("Lessons", onEarlierGames),
      names: button("", hideNames),
      csv: button("Download CSV", () => this.#download()),
      end: button("End the lesson", end),
      reopen: button("Reopen the lesson", reopen),
      again: button("Play again", () => this.#send({ type: "new_game" })),
    };
    this.element = html(
      "section",
      { class: "results", hidden: true, "aria-label": "The class's results" },
      html(
        "header",
        {},
        html("div", {}, this.#headline, this.#about, this.#rules),
        html("div", { class: "row" }, Object.values(this.#buttons)),
      ),
      [this.#status, this.#problem, this.#progress],
      html(
        "div",
        { class: "panes" },
        html("div", { class: "card-of-paper" }, this.#histogram.element, this.#summary),
        this.#byScore,
        this.#byCost,
      ),
      html("header", {}, html("h2", {}, "Mistakes to discuss"), this.#print),
      this.#noMistakes,
      this.#mistakes,
    );
  }

  /** @param {ClassReport | null} report an earlier lesson's, or null to go back */
  open(report) {
    this.#opened = report;
    this.#problem.textContent = "";
    this.#redraw();
  }

  forgetOpened() {
    this.#opened = null;
  }

  /** An earlier lesson's results change when names are hidden, or when pupils are merged or removed. */
  async #refreshOpened() {
    const lesson = this.#opened?.lesson;
    if (!lesson) return;
    const { report = null } = await this.#controller.act({ type: "open_lesson", lesson });
    if (this.#opened?.lesson === lesson) this.open(report);
  }

  /** @param {TableView} table */
  show(table) {
    const [now, before] = [table, this.#shown?.table ?? table].map(({ hide_names: hidden, people }) =>
      String([hidden, people.map(({ id }) => id)]),
    );
    if (now !== before) this.#refreshOpened();
    // The present lesson is shown as it goes on, and not as it was when it was opened.
    if (this.#opened?.lesson === table.report?.lesson) this.#opened = null;
    if (table.stage !== this.#shown?.table.stage) this.#problem.textContent = "";
    const report = this.#opened ?? table.report;
    this.element.hidden = !report;
    if (!report) return;
    const isGoingOn = table.stage === "playing" && report.lesson === this.#shown?.report.lesson;
    this.#shown = { table, report };
    const names = new Map(table.people.map(({ id, name }) => [id, name]));
    const lesson = `Lesson ${report.lesson}, ${dayOf(report.started * 1000)}`;
    const ended = table.stage === "over" && !this.#opened ? ", has ended" : "";
    this.#headline.textContent = report.headline;
    this.#about.textContent = `${table.name} · ${lesson}${ended} · Table code ${spaced(table.code)}`;
    this.#rules.textContent = report.about;
    this.#status.textContent = table.status;
    this.#summary.textContent = report.summary;
    this.#histogram.show(report.bars);
    this.#byScore.replaceChildren(ranking("Mean score", report.by_score, report, names));
    this.#byCost.replaceChildren(
      ranking("Points lost to choices, a turn", report.by_cost, report, names, report.hinted),
    );
    this.#showProgress(table, report);
    this.#showButtons(table, report);
    if (isGoingOn) this.#mistakesRedraw ||= setTimeout(() => this.#drawMistakes(), MISTAKES_REDRAW_MS);
    else this.#drawMistakes();
  }

  #drawMistakes() {
    clearTimeout(this.#mistakesRedraw);
    this.#mistakesRedraw = 0;
    this.#showMistakes(this.#shown?.report.mistakes ?? []);
    this.#noMistakes.textContent = this.#shown?.report.no_mistakes ?? "";
  }

  /**
   * @param {TableView} table
   * @param {ClassReport} report
   */
  #showButtons({ hosting, stage, match, earlier_games: lessons, hide_names: namesHidden }, report) {
    const { back, lobby, handOn, lessons: list, names, csv, end, reopen, again } = this.#buttons;
    const isEarlier = Boolean(this.#opened);
    back.hidden = !isEarlier;
    lobby.hidden = isEarlier || Boolean(match);
    handOn.hidden = hosting || Boolean(match);
    list.hidden = !hosting || !lessons;
    names.hidden = !hosting;
    const label = namesHidden ? "Show names" : "Hide names";
    if (names.textContent !== label) names.textContent = label;
    csv.hidden = !hosting || !report.downloadable;
    this.#print.hidden = !hosting || !report.mistakes.length;
    end.hidden = !hosting || isEarlier || stage !== "playing";
    end.classList.toggle("brass", report.all_finished);
    reopen.hidden = !hosting || stage === "playing";
    again.hidden = !hosting || isEarlier || stage !== "over";
  }

  /**
   * @param {TableView} table
   * @param {ClassReport} report
   */
  #showProgress({ people }, { progress, turns }) {
    const pupils = people.filter(({ id }) => id in progress);
    const chips = pupils.map(({ id, name, away }) => {
      const isDone = progress[id] === turns;
      const isAway = away && !this.#opened;
      const state = isDone ? "finished" : `${progress[id]} of ${turns}${isAway ? ", away" : ""}`;
      const attributes = {
        class: isDone ? "done" : isAway && "away",
        style: `--done: ${progress[id] / turns}`,
      };
      return html("li", attributes, html("bdi", {}, name), " ", html("small", {}, state));
    });
    this.#progress.replaceChildren(...chips);
  }

  async #download() {
    if (!this.#shown) return;
    const { table, report } = this.#shown;
    const lesson = { number: report.lesson, started: report.started };
    this.#problem.textContent = (await downloadResults(this.#controller.act, table.name, lesson)) ?? "";
  }

  async #printMistakes() {
    const lesson = this.#shown?.report.lesson ?? 0;
    const { worksheet } = await this.#send({ type: "print_mistakes", lesson });
    if (worksheet) printWorksheet(worksheet);
  }

  /** @param {TableAction} action */
  async #send(action) {
    const answer = await this.#controller.act(action);
    this.#problem.textContent = answer.refused ?? "";
    return answer;
  }
}
