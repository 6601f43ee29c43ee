// A class's lessons, for its teacher: each one's results, and how the pupils' choices move over them.

import { button, form, html } from "../dom.js";
import { renewed } from "../double-tap.js";
import { download } from "../files.js";
import { dayOf, isoDayOf } from "./format.js";
import { RemovedList } from "./removed.js";

/** @import {ClassReport, LessonRow, LessonsOverview, TableAction, TableView} from "../messages.js" */
/** @import {Panels} from "../panels/panels.js" */
/** @import {Act} from "./connection.js" */

/**
 * Saves one lesson's results, or all lessons', as CSV. Resolves to the reason if that is refused.
 * @param {Act} act
 * @param {string} title the class's
 * @param {{number: number, started: number}} [lesson]
 */
export async function downloadResults(act, title, lesson) {
  const time = lesson ? lesson.started * 1000 : Date.now();
  const offset = -new Date(time).getTimezoneOffset();
  const { csv, refused } = await act({ type: "download", lesson: lesson?.number, utc_offset: offset });
  const words = [
    ...(title.replaceAll("'", "").match(/[\p{L}\p{M}\p{N}]+/gu) ?? ["class"]),
    lesson ? `lesson-${lesson.number}` : "all-lessons",
  ];
  if (csv) download(`${words.join("-")}-${isoDayOf(time)}.csv`, csv, "text/csv");
  return refused;
}

/** A row for each pupil and a column for each lesson. @param {LessonsOverview} overview */
function progressTable({ names, lessons }) {
  const heading = (/** @type {LessonRow} */ { number, started }) =>
    html("th", { scope: "col" }, number, html("br"), html("small", {}, dayOf(started * 1000, false)));
  const rows = names.map((name, at) =>
    html(
      "tr",
      { class: at ? null : "sum" },
      html("th", { scope: "row" }, html("bdi", {}, name)),
      lessons.map(({ costs }) => html("td", {}, costs[at] || "–")),
    ),
  );
  const head = html("tr", {}, html("th", { scope: "col" }, "Lesson"), lessons.map(heading));
  const table = html("table", {}, html("thead", {}, head), html("tbody", {}, rows));
  return html(
    "div",
    { class: "sheet", tabindex: 0, role: "group", "aria-label": "Points lost, by lesson" },
    table,
  );
}

/**
 * For a turn that was played in another pupil's seat.
 * @param {number} lesson
 * @param {TableView} table
 * @param {Act} act
 * @param {Panels} panels
 * @param {() => unknown} onMoved
 */
async function offerToMoveTurn(lesson, { people }, act, panels, onMoved) {
  const { turns, refused } = await act({ type: "turns", lesson });
  if (!turns) return refused;
  const names = new Map(people.filter(({ seated }) => seated).map(({ id, name }) => [id, name]));
  const menu = (/** @type {string} */ id, /** @type {[number, string][]} */ options) =>
    html(
      "select",
      { id, required: true },
      html("option"),
      options.map(([value, label]) => html("option", { value }, label)),
    );
  const which = menu(
    "which-turn",
    turns.map(({ member, number, score }, at) => [
      at,
      `${names.get(member)}, turn ${number}, score ${score}`,
    ]),
  );
  const player = menu("its-player", [...names]);
  const problem = html("p", { class: "problem", role: "alert" });
  async function move() {
    const { member, number: turn } = (turns ?? [])[Number(which.value)];
    const { refused } = await act({ type: "move_turn", lesson, member, turn, to: Number(player.value) });
    if (refused) return problem.replaceChildren(refused);
    panel.close();
    onMoved();
  }
  const fields = [
    [html("label", { for: which.id }, "Which turn?"), which],
    [html("label", { for: player.id }, "Who really played it?"), player],
    html("button", { class: "button brass" }, "Move the turn"),
  ];
  const panel = panels.open("Move a turn", form(move, html("div", { class: "ways" }, fields), problem));
}

/**
 * @param {() => TableView} table the class as it now is
 * @param {Act} act
 * @param {Panels} panels
 * @param {(report: ClassReport | null) => unknown} show puts a lesson on the screen, or else the present one
 */
export async function openLessons(table, act, panels, show) {
  const title = table().name;
  const list = html("div");
  const progress = html("div");
  const problem = html("p", { class: "problem", role: "alert" });
  /** @param {string} [refused] */
  const say = (refused = "") => problem.replaceChildren(refused);

  async function refill() {
    show(null);
    await fill();
    renewed(list);
  }

  /** @param {TableAction} action */
  async function change(action) {
    say((await act(action)).refused);
    await refill();
  }

  /** @param {LessonRow} lesson */
  function entry(lesson) {
    const { number, pupils } = lesson;
    const open = async () => {
      const { report, refused } = await act({ type: "open_lesson", lesson: number });
      if (report) show(report);
      say(refused);
    };
    const save = async () => say(await downloadResults(act, title, lesson));
    const move = async () => say(await offerToMoveTurn(number, table(), act, panels, refill));
    const remove = () => change({ type: "remove_lesson", lesson: number });
    const isRunning = table().stage === "playing" && table().report?.lesson === number;
    const played = pupils === 1 ? "1 pupil played." : `${pupils} pupils played.`;
    return html(
      "section",
      { class: "lesson" },
      html("h3", {}, `Lesson ${number}, ${dayOf(lesson.started * 1000)}`),
      html("p", { class: "note" }, lesson.about),
      html("p", { class: "note" }, isRunning ? "It is being played now." : played),
      html(
        "div",
        { class: "row" },
        button("Open", open, { "aria-label": `Open lesson ${number}` }),
        button("Download", save, { "aria-label": `Download lesson ${number}` }),
        button("Move a turn", move, { "aria-label": `Move a turn in lesson ${number}` }),
        !isRunning && button("Remove", remove, { "aria-label": `Remove lesson ${number}` }),
      ),
    );
  }

  const removed = new RemovedList(panels, change);
  removed.element.open = true;

  async function fill() {
    const { lessons: overview } = await act({ type: "lessons" });
    if (!overview) return false;
    list.replaceChildren(...overview.lessons.toReversed().map(entry));
    progress.replaceChildren(progressTable(overview));
    removed.show(table().removed.filter(({ what }) => what === "lesson"));
    return true;
  }

  const everything = button("Download all lessons", async () => say(await downloadResults(act, title)));
  const fold = html(
    "details",
    { class: "fold" },
    html("summary", {}, "Points lost to choices, by pupil"),
    progress,
  );
  await panels.openFilled(
    "Lessons",
    fill,
    [fold, removed.element, html("div", { class: "row" }, everything), list],
    problem,
  );
}
