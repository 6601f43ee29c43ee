// Practice: a position, and the question of what to shut or how many dice to roll.

import { Box } from "../box/box.js";
import { button, html, redrawOnChange, scopeOf } from "../dom.js";
import { pauseTaps, tooSoon } from "../double-tap.js";
import { listenForKeys } from "../keys.js";
import { ask } from "../net/channel.js";
import { whyButton } from "../panels/why.js";
import { SaveSync } from "../solo/save-sync.js";
import { isSaving } from "../storage.js";
import { _, withMovesUnbroken } from "../words.js";
import { Page } from "./page.js";
import { drawRemark, figures } from "./parts.js";

/** @import {Calls, Feedback, OtherRules, PracticeQuestion} from "../messages.js" */

const SEEDS = 1e9;

/** @param {string} link */
const newQuiz = (link) => ({ link, seed: Math.floor(Math.random() * SEEDS) });

/** @param {Feedback | null} feedback */
function drawVerdict(feedback) {
  if (!feedback) return [];
  const { heading, reason, why } = feedback;
  return [
    html("header", {}, html("strong", {}, heading), whyButton(why)),
    html("p", {}, withMovesUnbroken(reason)),
  ];
}

class Practice {
  #box = new Box({ felt: false, onMove: (tiles) => this.#answer(tiles) });
  #title = html("h2", { class: "step" });
  #lesson = html("p", { class: "lesson" });
  #text = html("h3", { "aria-live": "polite" });
  #tally = html("p", { class: "tally" });
  #verdict = html("div", { class: "answer", role: "status" });
  #showVerdict = redrawOnChange(this.#verdict, drawVerdict);
  #response = html("div", { class: "response" });
  #showResponse = redrawOnChange(this.#response, (/** @type {PracticeQuestion} */ question) =>
    this.#drawResponse(question),
  );
  #quiz = html(
    "div",
    { class: "quiz" },
    this.#box.element,
    html("div", { class: "advice" }, this.#title, this.#lesson, this.#text),
    html("div", { class: "advice reply" }, this.#verdict, this.#response, this.#tally),
  );
  #nothing = html("p", { class: "answer" });
  #aboutSave = drawRemark();
  #elsewhere = html("div", { class: "elsewhere" });
  #showElsewhere = redrawOnChange(this.#elsewhere, (/** @type {OtherRules[]} */ others) =>
    others.map(({ label, link }) => button(label, () => this.#page.goTo(() => newQuiz(link)))),
  );
  #isAnswered = false;
  #sync;
  /** @type {Page<"practice">} */
  #page;

  /** @param {HTMLElement} root @param {AbortSignal} signal */
  constructor(root, signal) {
    this.#sync = new SaveSync(Infinity, (message) => this.#aboutSave.replaceChildren(message), signal);
    this.#page = new Page(root, {
      handler: "practice",
      signal,
      resume: newQuiz,
      ask: (request) => this.#sync.perform((kept) => ask("practice", { ...request, ...kept }, { signal })),
      show: (reply) => this.#show(reply),
    });
    this.#page.content.append(this.#quiz, this.#nothing, this.#aboutSave, this.#elsewhere);
    const onGo = () => tooSoon() || (this.#isAnswered ? this.#next() : this.#box.confirm());
    const onNumber = this.#box.tapNumber.bind(this.#box);
    listenForKeys({ onGo, onNumber, onEscape: () => this.#box.dropPicks() }, signal);
  }

  /**
   * Ignored while a reply is awaited, as it would answer a question not yet seen.
   * @param {number | number[]} choice
   */
  #answer(choice) {
    if (!this.#page.isWaiting) this.#page.send({ type: "choose", choice });
  }

  #next() {
    if (!this.#page.isWaiting) this.#page.send({ type: "next" });
  }

  /** @param {Calls["practice"]["reply"]} reply */
  #show({ view: { tally, question, elsewhere } }) {
    this.#quiz.hidden = typeof question === "string";
    this.#nothing.hidden = !this.#quiz.hidden;
    if (typeof question === "string") this.#nothing.textContent = question;
    else this.#showQuestion(question);
    this.#tally.replaceChildren(...figures(tally));
    this.#showElsewhere(elsewhere);
    if (!isSaving()) this.#aboutSave.textContent = _("Your progress is not being saved in this browser.");
  }

  /** @param {PracticeQuestion} question */
  #showQuestion(question) {
    const { feedback } = question;
    const scope = scopeOf(this.#quiz);
    const hadFocus = this.#response.contains(scope.activeElement);
    this.#box.show(question.box);
    this.#box.rack.light(feedback?.chosen ?? []);
    this.#box.rack.hint(feedback?.best ?? []);
    this.#title.textContent = question.title;
    this.#lesson.textContent = withMovesUnbroken(question.lesson);
    this.#text.textContent = question.text;
    for (const part of [this.#quiz, this.#verdict])
      part.classList.toggle("wrong", feedback?.is_right === false);
    this.#quiz.classList.toggle("answered", Boolean(feedback));
    this.#showVerdict(feedback);
    this.#showResponse(question);
    const first = hadFocus ? this.#response.querySelector("button") : null;
    first?.focus({ preventScroll: true });
    // One press of Space or Enter too many must not answer the next question, or skip the verdict.
    if (this.#isAnswered !== Boolean(feedback))
      pauseTaps(first?.matches(":focus-visible") ? first : undefined);
    this.#isAnswered = Boolean(feedback);
  }

  /** @param {PracticeQuestion} question */
  #drawResponse({ answers, note, feedback }) {
    if (feedback) {
      const next = button(_("Next question"), () => this.#next(), { class: "button brass" });
      return [next, html("p", {}, feedback.sequel)];
    }
    const choices = answers.map(({ label, choice }) => button(label, () => this.#answer(choice)));
    return [
      html("div", { class: "answers", role: "group", "aria-label": _("Answers") }, choices),
      html("p", {}, note),
    ];
  }
}

/** @param {HTMLElement} root @param {{signal: AbortSignal}} given */
export default function (root, { signal }) {
  new Practice(root, signal);
}
