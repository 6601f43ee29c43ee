// The Daily panel: it explains the game of the day, starts it, and shows the result to share and a calendar.

import { DAY_MS, today } from "../dates.js";
import { button, html, note, row } from "../dom.js";
import { copyable } from "../files.js";
import { table } from "../table.js";
import { _, LOCALE, pgettext } from "../words.js";

/** @import {CalendarDay} from "../messages.js" */
/** @import {Play} from "./main.js" */

/** A link with this in its query opens the panel. */
export const DAILY_LINK = "daily";
const A_MONDAY = Date.UTC(2024, 0, 1);

/** @param {string} result */
function sharing(result) {
  const text = `${result}\n${location.origin}${location.pathname}?${DAILY_LINK}`;
  const element = copyable(_("Your result, to share"), text);
  // Closing the share sheet rejects, and Copy is still there if it fails.
  const share = () => navigator.share({ text }).catch(() => {});
  if ("share" in navigator)
    element
      .querySelector(".row")
      ?.prepend(button(pgettext("button", "Share"), share, { class: "button brass" }));
  return element;
}

/** @param {CalendarDay[]} days from a Monday on */
function calendar(days) {
  const { format } = new Intl.DateTimeFormat(LOCALE, { weekday: "short", timeZone: "UTC" });
  const headings = Array.from({ length: 7 }, (_none, day) => format(A_MONDAY + day * DAY_MS));
  const cells = days.map(({ day, score, mark, text }) =>
    html(
      "div",
      { role: "img", "aria-label": text, title: text },
      html("small", {}, Number(day.slice(-2))),
      html("span", {}, mark),
      html("b", {}, score),
    ),
  );
  const rows = Array.from({ length: Math.ceil(days.length / 7) }, (_none, week) =>
    headings.map((_heading, day) => cells[7 * week + day]),
  );
  return table({ rows, headings, caption: _("Your scores, day by day"), nameColumn: -1, look: "calendar" });
}

/** @param {Play} play */
export async function openDaily({ board }) {
  const [content, foot] = [html("div"), row()];
  /** @type {(label: string, type: "play_daily" | "leave_daily", look: string) => HTMLElement} */
  const gameButton = (label, type, look) => {
    const go = () => {
      panel?.close();
      board.request({ type, date: today() });
    };
    return button(label, go, { class: look });
  };
  const fill = async () => {
    const { daily, refused } = await board.request({ type: "daily", date: today() });
    if (!daily) {
      content.append(html("p", { class: "problem" }, refused));
      return true;
    }
    const [headline, ...lines] = daily.lines;
    content.append(html("p", { class: "verdict" }, headline), ...lines.map((line) => html("p", {}, line)));
    if (daily.share) content.append(sharing(daily.share));
    if (daily.calendar.length) content.append(calendar(daily.calendar), note(daily.marks));
    if (daily.offer) foot.append(gameButton(daily.offer, "play_daily", "button brass"));
    if (daily.playing) foot.append(gameButton(_("Back to my game"), "leave_daily", "button"));
    return true;
  };
  const panel = await board.panels.openFilled(_("Game of the day"), fill, content, foot);
}
