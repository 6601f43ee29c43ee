// Why?: two choices side by side, each with the box that it leaves and the rolls that may come next.

import { button, html, note, problemLine } from "../dom.js";
import { ask } from "../net/channel.js";
import { isRefusal } from "../net/client.js";
import { _, withMovesUnbroken } from "../words.js";
import { openPanel } from "./panel.js";

/** @import {Attributes} from "../dom.js" */
/** @import {Explained, Tile, WhyQuestion, WhyRow, WhySide, WhyView} from "../messages.js" */

const MARKS = { ends: "✕", shuts: "★", "goes-on": "" };

/**
 * A small picture of a box.
 * @param {Tile[][]} box the front row first
 * @param {Pick<WhySide, "open" | "open_text">} side
 */
export function drawBox(box, { open, open_text }) {
  const tiles = box
    .toReversed()
    .flat()
    .map(({ id, number }) => (open.includes(id) ? html("b", {}, number) : html("i")));
  const style = `--columns: ${box[0].length}`;
  return html("div", { class: "why-box", role: "img", "aria-label": open_text, style }, tiles);
}

/** @param {WhyRow} row @param {number} likeliest the chance that fills a whole row */
function drawRow({ rolls, chance, result, merit, value, spoken }, likeliest) {
  const bar = html("span", { class: "why-bar", style: `--share: ${chance / likeliest}; --merit: ${merit}` });
  return html(
    "li",
    { class: result },
    html("span", { class: "why-roll" }, rolls),
    html("span", { class: "unseen" }, `: ${spoken} `),
    html("span", { class: "why-track", "aria-hidden": "true" }, bar, MARKS[result]),
    html("span", { class: "why-value" }, value),
  );
}

/** @param {WhyView} view */
export function drawWhy({ reason, measure, about_values, notes, box, grouped, sides }) {
  const rows = sides.flatMap((side) => side.rows);
  const likeliest = Math.max(...rows.map((row) => row.chance));
  const drawSide = (/** @type {WhySide} */ side) =>
    html(
      "section",
      { class: side.is_better && "better" },
      html("h3", {}, side.title, " ", side.is_better && html("small", {}, _("Better"))),
      drawBox(box, side),
      html("p", { class: "why-total" }, html("span", {}, measure), " ", html("strong", {}, side.value)),
      html("p", { class: "why-next" }, side.next_roll),
      html(
        "ul",
        { role: "list" },
        side.rows.map((row) => drawRow(row, likeliest)),
      ),
    );
  const has = (/** @type {WhyRow["result"]} */ result) => rows.some((row) => row.result === result);
  const key = [
    has("ends") && _("A striped bar with {mark} ends your turn.", { mark: MARKS.ends }),
    has("shuts") && _("A bar with {mark} shuts the box.", { mark: MARKS.shuts }),
    _("A longer bar is a likelier roll, and a stronger shade turns out better."),
    about_values,
  ];
  return html(
    "div",
    { class: grouped ? "why grouped" : "why" },
    html("p", { class: "verdict" }, withMovesUnbroken(reason)),
    notes.map((text) => note(text)),
    html("div", { class: "why-sides" }, sides.map(drawSide)),
    note(key.filter(Boolean).join(" ")),
  );
}

/**
 * Resolves to the answer, drawn, or to why there is none.
 * @param {WhyQuestion} question
 */
async function answerTo(question) {
  const reply = await ask("why", question);
  return isRefusal(reply) ? problemLine(reply.refused) : drawWhy(reply);
}

/**
 * A button that opens the answer in a panel. It works anywhere on a board's page, in another panel too.
 * @param {WhyQuestion} question
 * @param {Attributes} [attributes]
 */
export function whyButton(question, attributes = {}) {
  const open = async () => {
    if (element.ariaBusy === "true") return;
    element.ariaBusy = "true";
    const answer = await answerTo(question);
    element.ariaBusy = "false";
    // If the button has gone meanwhile, so has what it was about.
    const root = element.closest(".board");
    if (root instanceof HTMLElement) openPanel(root, _("Why?"), answer);
  };
  const element = button(_("Why?"), open, { class: "why-button", ...attributes });
  return element;
}

/** A text with its Why? button beside it. @param {Explained} explained */
export function drawExplained({ text, why }) {
  return html("p", { class: "explained" }, html("span", {}, withMovesUnbroken(text)), " ", whyButton(why));
}
