// A lesson's results as they come in, or an earlier lesson's, large enough for a projector.

import { Chart } from "../chart.js";
import { button, html, keyedList, note, problemLine, row } from "../dom.js";
import { printWorksheet } from "../study/paper/worksheet.js";
import { table as drawTable } from "../table.js";
import { _, ngettext, number, pgettext } from "../words.js";
import { spaced } from "./codes.js";
import { discussion } from "./discussion.js";
import { downloadResults, lessonTitle } from "./lessons.js";
import { keptUntil } from "./removed.js";

/** @import {Bar, ClassReport, Rank, TableAction, TableView} from "../messages.js" */
/** @import {Plot} from "../chart.js" */
/** @import {Screen} from "./screen.js" */

/** Each mistake has a box, which is slow to draw, and early in a lesson nearly every turn changes the list. */
const MISTAKES_REDRAW_MS = 700;
/** A chart that ended lower would mark fractions of a turn. */
const LOWEST_TOP = 4;

/** @param {number} done @param {number} turns */
const turnsDone = (done, turns) => pgettext("turns played", "{done} of {turns}", { done, turns });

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
    progress[member] < turns && html("small", {}, " ", turnsDone(progress[member], turns)),
    hinted[member] > 0 && html("small", {}, " ", ngettext("{count} hint", "{count} hints", hinted[member])),
  ];
  const rows = ranks.map(({ place, member, value }) => [
    place,
    member === null ? _("A pupil") : pupil(member),
    value,
  ]);
  return drawTable({ caption: title, rows, nameColumn: 1 });
}

/**
 * The class's scores as bars, growing over the outline that perfect play would give.
 * @param {Bar[]} bars
 * @returns {Plot}
 */
function histogram(bars) {
  const [counts, expected] = [bars.map((bar) => bar.count), bars.map((bar) => bar.expected)];
  const reading = (/** @type {Bar} */ { label: score, count, expected }) =>
    ngettext(
      "Score {score}: {count} turn. Perfect play would have {mean} on average.",
      "Score {score}: {count} turns. Perfect play would have {mean} on average.",
      count,
      { score, mean: number(expected, 1) },
    );
  return {
    title: _("The class's turns, by score"),
    x: { labels: bars.map(({ label }) => label) },
    y: { to: Math.max(LOWEST_TOP, ...counts, ...expected) },
    layers: [
      { kind: "steps", tone: "exact", name: _("Perfect play"), points: [...expected.entries()] },
      { kind: "bars", name: _("The class's turns, by score"), points: [...counts.entries()] },
    ],
    readings: bars.map(reading),
  };
}

export class Results {
  #headline = html("h1", { "aria-live": "polite" });
  #about = note();
  #rules = note();
  #keptUntil = note();
  #status = html("p", { class: "status", "aria-live": "polite" });
  #summary = html("p", { class: "summary" });
  #unusual = html("a", { target: "_blank" }, _("Is that unusual?"));
  #problem = problemLine();
  #progress = html("ul", { class: "progress", "aria-label": _("Who has finished") });
  #histogram = new Chart();
  #byScore = rankingPane(_("By score"));
  #byCost = rankingPane(_("By choices"));
  #mistakes = html("ol", { class: "mistakes", "aria-label": _("Mistakes to discuss") });
  #noMistakes = note();
  #print = button(_("Print as a worksheet"), () => this.#printMistakes());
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
  #onScreen = null;
  #buttons;
  #screen;

  /** @param {Screen} screen */
  constructor(screen) {
    const { panels, exits } = screen;
    this.#screen = screen;
    const end = async () => {
      const question = _("Some pupils have not finished. You can reopen the lesson for them later.");
      if (this.#onScreen?.report.all_finished || (await panels.confirm(question, _("End the lesson"))))
        this.#send({ type: "end_lesson" });
    };
    const reopen = async () => {
      const { refused } = await this.#send({
        type: "reopen_lesson",
        lesson: this.#onScreen?.report.lesson ?? 0,
      });
      if (!refused) this.open(null);
    };
    const hideNames = () =>
      this.#send({ type: "change", name: "hide_names", value: !this.#onScreen?.table.hide_names });
    this.#buttons = {
      back: button(pgettext("button", "Back"), () => this.open(null)),
      lobby: button(pgettext("of pupils", "Class"), () => screen.openLobby()),
      handOn: button(_("Not you?"), exits.onHandOn),
      lessons: button(_("Lessons"), () => screen.openEarlierGames()),
      names: button("", hideNames),
      csv: button(_("Download CSV"), () => this.#download()),
      end: button(_("End the lesson"), end),
      reopen: button(_("Reopen the lesson"), reopen),
      again: button(_("Play again"), () => this.#send({ type: "new_game" })),
    };
    this.element = html(
      "section",
      { class: "results", hidden: true, "aria-label": _("The class's results") },
      html(
        "header",
        {},
        html("div", {}, this.#headline, this.#about, this.#rules, this.#keptUntil),
        row(Object.values(this.#buttons)),
      ),
      [this.#status, this.#problem, this.#progress],
      html(
        "div",
        { class: "panes" },
        html("div", { class: "card-of-paper" }, this.#histogram.element, this.#summary),
        this.#byScore,
        this.#byCost,
      ),
      html("header", {}, html("h2", {}, _("Mistakes to discuss")), this.#print),
      this.#noMistakes,
      this.#mistakes,
    );
  }

  /** @param {ClassReport | null} report an earlier lesson's, or null to go back */
  open(report) {
    this.#opened = report;
    this.#problem.textContent = "";
    this.#screen.draw();
  }

  forgetOpened() {
    this.#opened = null;
  }

  /** An earlier lesson's results change when names are hidden, or when pupils are merged or removed. */
  async #refreshOpened() {
    const lesson = this.#opened?.lesson;
    if (!lesson) return;
    const { report = null } = await this.#screen.act({ type: "open_lesson", lesson });
    if (this.#opened?.lesson === lesson) this.open(report);
  }

  /** @param {TableView} table */
  show(table) {
    const [now, before] = [table, this.#onScreen?.table ?? table].map(({ hide_names: hidden, people }) =>
      String([hidden, people.map(({ id }) => id)]),
    );
    if (now !== before) this.#refreshOpened();
    // The present lesson is shown as it goes on, and not as it was when it was opened.
    if (this.#opened?.lesson === table.report?.lesson) this.#opened = null;
    if (table.stage !== this.#onScreen?.table.stage) this.#problem.textContent = "";
    const report = this.#opened ?? table.report;
    this.element.hidden = !report;
    if (!report) return;
    const isGoingOn = table.stage === "playing" && report.lesson === this.#onScreen?.report.lesson;
    this.#onScreen = { table, report };
    const names = new Map(table.people.map(({ id, name }) => [id, name]));
    const ended = table.stage === "over" && !this.#opened && _("The lesson has ended.");
    const code = _("Table code {code}", { code: spaced(table.code) });
    this.#headline.textContent = report.headline;
    this.#about.textContent = [table.name, lessonTitle(report.lesson, report.started), code].join(" · ");
    this.#rules.textContent = report.about;
    this.#keptUntil.textContent = keptUntil(table);
    this.#status.textContent = [ended, table.status].filter(Boolean).join(" ");
    this.#summary.replaceChildren(report.summary, " ", table.hosting && report.lab_link ? this.#unusual : "");
    this.#unusual.href = `lab?${report.lab_link}`;
    this.#histogram.show(histogram(report.bars));
    this.#byScore.replaceChildren(ranking(_("Average score"), report.by_score, report, names));
    this.#byCost.replaceChildren(
      ranking(_("Points lost to choices, a turn"), report.by_cost, report, names, report.hinted),
    );
    this.#showProgress(table, report);
    this.#showButtons(table, report);
    if (isGoingOn) this.#mistakesRedraw ||= setTimeout(() => this.#drawMistakes(), MISTAKES_REDRAW_MS);
    else this.#drawMistakes();
  }

  #drawMistakes() {
    clearTimeout(this.#mistakesRedraw);
    this.#mistakesRedraw = 0;
    this.#showMistakes(this.#onScreen?.report.mistakes ?? []);
    this.#noMistakes.textContent = this.#onScreen?.report.no_mistakes ?? "";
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
    const label = namesHidden ? _("Show names") : _("Hide names");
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
      const state = isDone
        ? pgettext("remark", "finished")
        : [turnsDone(progress[id], turns), isAway && `, ${pgettext("not connected", "away")}`];
      const attributes = {
        class: isDone ? "done" : isAway && "away",
        style: `--done: ${progress[id] / turns}`,
      };
      return html("li", attributes, html("bdi", {}, name), " ", html("small", {}, state));
    });
    this.#progress.replaceChildren(...chips);
  }

  async #download() {
    if (!this.#onScreen) return;
    const { table, report } = this.#onScreen;
    const lesson = { number: report.lesson, started: report.started };
    this.#problem.textContent = (await downloadResults(this.#screen.act, table.name, lesson)) ?? "";
  }

  async #printMistakes() {
    const lesson = this.#onScreen?.report.lesson ?? 0;
    const { worksheet } = await this.#send({ type: "print_mistakes", lesson });
    if (worksheet) printWorksheet(worksheet);
  }

  /** @param {TableAction} action */
  async #send(action) {
    const answer = await this.#screen.act(action);
    this.#problem.textContent = answer.refused ?? "";
    return answer;
  }
}
