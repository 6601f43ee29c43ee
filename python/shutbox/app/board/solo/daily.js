// The Daily panel: it explains the game of the day, starts it, and shows the result to share.

import { button, html } from "../dom.js";
import { copyable } from "../files.js";

/** @import {Play} from "./main.js" */

/** The date where the player is, such as "2026-12-25". */
export function today() {
  const now = new Date();
  return new Date(now.getTime() - now.getTimezoneOffset() * 60_000).toISOString().slice(0, 10);
}

/** @param {Play} play */
export async function openDaily({ board }) {
  const content = html("div");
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
    if (!daily) content.append(html("p", { class: "problem" }, refused));
    else {
      const [headline, ...lines] = daily.lines;
      const buttons = [
        daily.offer && gameButton(daily.offer, "play_daily", "button brass"),
        daily.playing && gameButton("Back to my game", "leave_daily", "button"),
      ];
      content.append(
        html("p", { class: "verdict" }, headline),
        ...lines.map((line) => html("p", {}, line)),
        daily.share && copyable("Your result, to share", daily.share),
        html("div", { class: "row" }, buttons),
      );
    }
    return true;
  };
  const panel = await board.panels.openFilled("Game of the day", fill, content);
}
