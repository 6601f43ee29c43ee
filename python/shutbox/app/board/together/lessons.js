// A class's lessons, for its teacher: each one's results, and how the pupils' choices move over them.

import { button, html } from "../dom.js";
import { renewed } from "../double-tap.js";
import { download } from "../files.js";
import { dayOf, isoDayOf } from "./format.js";

/** @import {ClassReport, LessonRow, LessonsOverview} from "../messages.js" */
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
 * @param {string} title the class's
 * @param {Act} act
 * @param {Panels} panels
 * @param {{onOpen: (report: ClassReport) => unknown, onDeleted: () => unknown}} handlers
 */
export async function openLessons(title, act, panels, { onOpen, onDeleted }) {
  const list = html("div");
  const progress = html("div");
  const problem = html("p", { class: "problem", role: "alert" });
  /** @param {string} [refused] */
  const say = (refused = "") => problem.replaceChildren(refused);

  /** @param {LessonRow} lesson */
  function entry(lesson) {
    const name = `Lesson ${lesson.number}, ${dayOf(lesson.started * 1000)}`;
    const actions = {
      async Open() {
        const { report, refused } = await act({ type: "open_lesson", lesson: lesson.number });
        if (report) onOpen(report);
        say(refused);
      },
      Download: async () => say(await downloadResults(act, title, lesson)),
      async Delete() {
        if (!(await panels.confirm(`${name}, will be deleted for good.`, "Delete the lesson"))) return;
        say((await act({ type: "delete_lesson", lesson: lesson.number })).refused);
        onDeleted();
        await fill();
        renewed(list);
      },
    };
    const buttons = Object.entries(actions).map(([label, action]) =>
      button(label, action, { "aria-label": `${label} lesson ${lesson.number}` }),
    );
    return html(
      "section",
      { class: "lesson" },
      html("h3", {}, name),
      html("p", { class: "note" }, lesson.about),
      html("div", { class: "row" }, buttons),
    );
  }

  async function fill() {
    const { lessons: overview } = await act({ type: "lessons" });
    if (!overview) return false;
    list.replaceChildren(...overview.lessons.toReversed().map(entry));
    progress.replaceChildren(progressTable(overview));
    return true;
  }

  const everything = button("Download all lessons", async () => say(await downloadResults(act, title)));
  const fold = html(
    "details",
    { class: "fold" },
    html("summary", {}, "Points lost to choices, by pupil"),
    progress,
  );
  await panels.openFilled("Lessons", fill, [fold, html("div", { class: "row" }, everything), list], problem);
}
