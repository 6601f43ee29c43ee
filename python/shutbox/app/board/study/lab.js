// The Lab: build a strategy, see its exact figures, run it, and ask whether a result is unusual.

import { button, html, redrawOnChange } from "../dom.js";
import { download } from "../files.js";
import { studyMemory } from "../memory.js";
import { ask } from "../net/channel.js";
import { isRefusal } from "../net/client.js";
import { drawBox, whyButton } from "../panels/why.js";
import { table } from "../table.js";
import { _, withMovesUnbroken } from "../words.js";
import { Address } from "./address.js";
import { StrategyBuilder } from "./lab/builder.js";
import { Runner } from "./lab/runner.js";
import { Unusual } from "./lab/unusual.js";
import { Page } from "./page.js";
import { drawRemark } from "./parts.js";

/** @import {Children} from "../dom.js" */
/** @import {Calls, Download, GradeView} from "../messages.js" */

const MISTAKES_IN_VIEW = 3;
/** The parts of the link that are the Lab's own, and that the tab remembers for the next visit. */
const REMEMBERED = ["strategy", "seed"];

/** @param {string} look @param {string} title @param {Children[]} children */
const section = (look, title, ...children) =>
  html("section", { class: look }, html("h2", {}, title), ...children);

/** @param {GradeView} grade */
function drawGrade({ rows, cost, challenge, beats_simple_rule }) {
  const headings = [html("span", { class: "unseen" }, _("Player")), _("Mean score"), _("Chance to shut")];
  const look = beats_simple_rule ? "answer triumph" : "answer";
  return [
    html("p", { class: look }, html("strong", {}, cost), " ", challenge),
    table({ headings, rows, isShaded: (row) => row === 0 }),
  ];
}

/** @param {GradeView} grade */
function drawMistakes({ box, mistakes }) {
  const items = mistakes.map((mistake) => {
    const { roll, choices, cost, why } = mistake;
    const text = html("p", {}, withMovesUnbroken(choices), " ", cost);
    return html("li", {}, drawBox(box, mistake), html("strong", {}, roll), text, whyButton(why));
  });
  const more = items.splice(MISTAKES_IN_VIEW);
  const fold = html("details", {}, html("summary", {}, _("More mistakes")), html("ul", {}, more));
  return [html("ul", {}, items), more.length > 0 && fold];
}

/** Play is one folder up, in the app and in each language of the site. @param {string} link */
function addressOfPlay(link) {
  const path = location.pathname.replace(/lab\/?(index\.html)?$/, "$1");
  return `${path}?${[link, new Address("frame").read()].filter(Boolean).join("&")}`;
}

class Lab {
  #builder = new StrategyBuilder((how, preference) => this.#page.send({ type: "edit", how, preference }));
  #grade = html("div", { class: "advice", role: "status" });
  #showGrade = redrawOnChange(this.#grade, drawGrade);
  #toPlay = html("a", { class: "button" }, _("Play against it"));
  #mistakeList = html("div", { class: "advice" });
  #showMistakes = redrawOnChange(this.#mistakeList, drawMistakes);
  #mistakes = section("costliest", _("Costliest mistakes"), this.#mistakeList);
  #unusual = new Unusual((name, value, remark) => this.#page.change(name, value, remark));
  #unusualSection = section("unusual", _("Is that unusual?"), this.#unusual.element);
  #downloads = html("div", { class: "buttons" });
  #showDownloads = redrawOnChange(this.#downloads, (/** @type {Download[]} */ files) =>
    files.map(({ name, label }) => button(label, () => this.#download(name))),
  );
  #downloadRemark = drawRemark();
  #link = "";
  #isAskedByLink = false;
  #runner;
  /** @type {Page<"lab">} */
  #page;

  /** @param {HTMLElement} root @param {AbortSignal} signal */
  constructor(root, signal) {
    this.#runner = new Runner(() => this.#page.send({ type: "new_dice" }), signal);
    this.#page = new Page(root, {
      handler: "lab",
      signal,
      formFirst: true,
      resume: (link, given) => this.#resume(link, given),
      show: (reply) => this.#show(reply),
    });
    this.#page.content.classList.add("lab");
    this.#page.content.append(
      html(
        "div",
        { class: "beside" },
        section("building", _("Build a strategy"), this.#builder.element, this.#grade, this.#toPlay),
        this.#mistakes,
      ),
      section("running", _("Let it play"), this.#runner.element),
      this.#unusualSection,
      section("downloads", _("Download as CSV"), this.#downloads, this.#downloadRemark),
    );
  }

  /** @param {string} link @param {boolean} isInAddress */
  #resume(link, isInAddress) {
    const parts = new URLSearchParams(link);
    // The Lab's own links have a seed. One without it, as from a class's results, came for the answer.
    this.#isAskedByLink = !parts.has("seed") && ["games", "shut", "mean"].some((name) => parts.has(name));
    return { link: isInAddress ? link : `${link}&${studyMemory.get("lab") ?? ""}` };
  }

  /** @param {Calls["lab"]["reply"]} reply */
  #show({ state, view }) {
    this.#link = state.link;
    const own = [...new URLSearchParams(state.link)].filter(([name]) => REMEMBERED.includes(name));
    studyMemory.set("lab", String(new URLSearchParams(own)));
    this.#builder.show(view.builder);
    this.#showGrade(view.grade);
    this.#toPlay.href = addressOfPlay(view.play_link);
    this.#showMistakes(view.grade);
    this.#mistakes.hidden = !view.grade.mistakes.length;
    this.#unusual.show(view.unusual);
    this.#showDownloads(view.downloads);
    const drawn = this.#runner.show(view.run_link, view.seed);
    if (this.#isAskedByLink) drawn.then(() => this.#unusualSection.scrollIntoView());
    this.#isAskedByLink = false;
  }

  /** @param {Download["name"]} name */
  async #download(name) {
    await this.#page.settled();
    const reply = await ask("lab-csv", { link: this.#link, run: this.#runner.run, name });
    this.#downloadRemark.textContent = isRefusal(reply) ? reply.refused : "";
    if (!isRefusal(reply)) download(reply.file_name, reply.csv, "text/csv");
  }
}

/** @param {HTMLElement} root @param {{signal: AbortSignal}} given */
export default function (root, { signal }) {
  new Lab(root, signal);
}
