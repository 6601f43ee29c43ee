// Practice: a position, a roll, and the question of what to shut.

import { Box } from "../box/box.js";
import { button, html, scopeOf } from "../dom.js";
import { renewed, tooSoon } from "../double-tap.js";
import { listenForKeys } from "../keys.js";
import { studyMemory } from "../memory.js";
import { Form } from "../panels/form.js";
import { scrollingTable } from "../table.js";
import { _, pgettext } from "../words.js";
import { Page } from "./page.js";
import { figures, redrawOnChange } from "./parts.js";

/** @import {Calls, PracticeQuestion, Quiz} from "../messages.js" */

const SEEDS = 1e9;
const RANKING_HEADINGS = [pgettext("heading over moves", "Shut"), _("Mean score"), _("Chance to shut")];

/**
 * The quiz from this tab's last visit, or a new one. Once a question has been answered, the quiz keeps its
 * rules unless the address names others.
 * @param {string} link
 * @param {boolean} inAddress
 * @returns {Quiz}
 */
function resume(link, inAddress) {
  const left = studyMemory.get("practice");
  if (!left) return { link, seed: Math.floor(Math.random() * SEEDS) };
  return left.answered && !inAddress ? left : { ...left, counted_under: left.link, link };
}

class Practice {
  #box = new Box({ felt: false, onMove: (tiles) => this.#answer(tiles) });
  #tally = html("p", { class: "tally" });
  #text = html("h2", { "aria-live": "polite" });
  #verdict = html("div", { class: "answer", role: "status" });
  #response = html("div", { class: "response" });
  #showResponse = redrawOnChange(this.#response, (/** @type {PracticeQuestion} */ question) =>
    this.#drawResponse(question),
  );
  #quiz = html(
    "div",
    { class: "quiz" },
    this.#box.element,
    html("div", { class: "advice" }, this.#text, this.#tally),
    html("div", { class: "advice" }, this.#verdict, this.#response),
  );
  #nothing = html("p", { class: "answer" });
  #form = new Form((name, value) => this.#page.change(name, value));
  #isAnswered = false;
  /** @type {Page<"practice">} */
  #page;

  /** @param {HTMLElement} root @param {AbortSignal} signal */
  constructor(root, signal) {
    this.#page = new Page(root, { handler: "practice", signal, resume, show: (reply) => this.#show(reply) });
    this.#page.content.append(this.#quiz, this.#nothing, this.#form.element);
    const onGo = () => tooSoon() || (this.#isAnswered ? this.#next() : this.#box.confirm());
    const onNumber = this.#box.tapNumber.bind(this.#box);
    listenForKeys({ onGo, onNumber, onEscape: () => this.#box.dropPicks() }, signal);
  }

  /** Ignored while a reply is awaited, as it would answer a question not yet seen. @param {number[]} tiles */
  #answer(tiles) {
    if (!this.#page.isWaiting) this.#page.send({ type: "shut", tiles });
  }

  #next() {
    if (!this.#page.isWaiting) this.#page.send({ type: "next" });
  }

  /** @param {Calls["practice"]["reply"]} reply */
  #show({ state, view: { tally, question, controls } }) {
    studyMemory.set("practice", state);
    this.#form.show(controls);
    this.#quiz.hidden = typeof question === "string";
    this.#nothing.hidden = !this.#quiz.hidden;
    if (typeof question === "string") this.#nothing.textContent = question;
    else this.#showQuestion(question);
    this.#tally.replaceChildren(...figures(tally));
  }

  /** @param {PracticeQuestion} question */
  #showQuestion(question) {
    const { feedback } = question;
    const scope = scopeOf(this.#quiz);
    const hadFocus = this.#response.contains(scope.activeElement);
    this.#box.show(question.box);
    this.#box.light(feedback?.chosen ?? []);
    this.#box.hint(feedback?.best ?? []);
    this.#text.textContent = question.text;
    this.#verdict.classList.toggle("wrong", feedback?.is_right === false);
    this.#verdict.replaceChildren(
      ...(feedback ? [html("strong", {}, feedback.heading), ` ${feedback.reason}`] : []),
    );
    this.#showResponse(question);
    const first = hadFocus ? this.#response.querySelector("button") : null;
    first?.focus({ preventScroll: true });
    // One press of Space or Enter too many must not answer the next question, or skip the verdict.
    if (this.#isAnswered !== Boolean(feedback)) renewed(first?.matches(":focus-visible") ? first : undefined);
    this.#isAnswered = Boolean(feedback);
  }

  /** @param {PracticeQuestion} question */
  #drawResponse({ answers, note, feedback }) {
    if (feedback) {
      const next = button(_("Next position"), () => this.#next(), { class: "button brass" });
      return [
        next,
        scrollingTable(_("The moves, best first"), { headings: RANKING_HEADINGS, rows: feedback.ranking }),
      ];
    }
    const choices = answers.map(({ label, tiles }) => button(label, () => this.#answer(tiles)));
    return [
      html("div", { class: "answers", role: "group", "aria-label": _("Moves") }, choices),
      html("p", {}, note),
    ];
  }
}

/** @param {HTMLElement} root @param {{signal: AbortSignal}} given */
export default function (root, { signal }) {
  new Practice(root, signal);
}
