// A class's lessons, for its teacher: each one's results, and how the pupils' choices move over them.

import { dayOf, isoDayOf } from "../dates.js";
import { button, fold, form, html, note, problemLine, row } from "../dom.js";
import { pauseTaps } from "../double-tap.js";
import { download } from "../files.js";
import { scrollingTable } from "../table.js";
import { _, ngettext, pgettext } from "../words.js";
import { RemovedList } from "./removed.js";

/** @import {LessonRow, LessonsOverview, TableAction} from "../messages.js" */
/** @import {Act} from "./connection.js" */
/** @import {Screen} from "./screen.js" */

// Translators: to give a finished turn to the pupil who really played it.
const MOVE_A_TURN = _("Move a turn");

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
  // Translators: the name of a file. {title} is the class's.
  const name = lesson
    ? _("{title} lesson {number}", { title, number: lesson.number })
    : _("{title} all lessons", { title });
  const words = name.replaceAll("'", "").match(/[\p{L}\p{M}\p{N}]+/gu) ?? [];
  if (csv) download(`${[...words, isoDayOf(time)].join("-")}.csv`, csv, "text/csv");
  return refused;
}

/** A row for each pupil and a column for each lesson. @param {LessonsOverview} overview */
function progressTable({ names, lessons }) {
  const heading = (/** @type {LessonRow} */ { number, started }) => [
    number,
    html("br"),
    html("small", {}, dayOf(started * 1000, false)),
  ];
  return scrollingTable(_("Points lost, by lesson"), {
    look: "scores",
    headings: [_("Lesson"), ...lessons.map(heading)],
    rows: names.map((name, at) => [html("bdi", {}, name), ...lessons.map(({ costs }) => costs[at] || "–")]),
    isShaded: (row) => row === 0,
  });
}

/** @param {number} number @param {number} started in seconds */
export const lessonTitle = (number, started) =>
  _("Lesson {number}, {date}", { number, date: dayOf(started * 1000) });

/**
 * For a turn that was played in another pupil's seat.
 * @param {Screen} screen
 * @param {number} lesson
 * @param {() => unknown} onMoved
 */
async function offerToMoveTurn({ table: { people }, act, panels }, lesson, onMoved) {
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
      _("{name}, turn {number}, score {score}", {
        name: names.get(member) ?? "",
        number,
        score: String(score),
      }),
    ]),
  );
  const player = menu("its-player", [...names]);
  const problem = problemLine();
  async function move() {
    const { member, number: turn } = (turns ?? [])[Number(which.value)];
    const { refused } = await act({ type: "move_turn", lesson, member, turn, to: Number(player.value) });
    if (refused) return problem.replaceChildren(refused);
    panel.close();
    onMoved();
  }
  const fields = [
    [html("label", { for: which.id }, _("Which turn?")), which],
    [html("label", { for: player.id }, _("Who really played it?")), player],
    html("button", { class: "button brass" }, _("Move the turn")),
  ];
  const panel = panels.open(MOVE_A_TURN, form(move, html("div", { class: "ways" }, fields), problem));
}

/** @param {Screen} screen */
export async function openLessons(screen) {
  const { act, panels } = screen;
  const title = screen.table.name;
  const list = html("div");
  const progress = html("div");
  const problem = problemLine();
  /** @param {string} [refused] */
  const say = (refused = "") => problem.replaceChildren(refused);

  async function refill() {
    screen.showLesson(null);
    await fill();
    pauseTaps(list);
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
      if (report) screen.showLesson(report);
      say(refused);
    };
    const save = async () => say(await downloadResults(act, title, lesson));
    const move = async () => say(await offerToMoveTurn(screen, number, refill));
    const remove = () => change({ type: "remove_lesson", lesson: number });
    const isRunning = screen.table.stage === "playing" && screen.table.report?.lesson === number;
    const played = ngettext("{count} pupil played.", "{count} pupils played.", pupils);
    return html(
      "section",
      { class: "lesson" },
      html("h3", {}, lessonTitle(number, lesson.started)),
      note(lesson.about),
      note(isRunning ? _("It is being played now.") : played),
      row(
        button(pgettext("button", "Open"), open, { "aria-label": _("Open lesson {number}", { number }) }),
        button(pgettext("button", "Download"), save, {
          "aria-label": _("Download lesson {number}", { number }),
        }),
        button(MOVE_A_TURN, move, { "aria-label": _("Move a turn in lesson {number}", { number }) }),
        !isRunning &&
          button(pgettext("button", "Remove"), remove, {
            "aria-label": _("Remove lesson {number}", { number }),
          }),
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
    removed.show(screen.table.removed.filter(({ what }) => what === "lesson"));
    return true;
  }

  const everything = button(_("Download all lessons"), async () => say(await downloadResults(act, title)));
  const byPupil = fold(_("Points lost to choices, by pupil"), progress);
  await panels.openFilled(_("Lessons"), fill, [byPupil, removed.element, row(everything), list], problem);
}
