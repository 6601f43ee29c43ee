// The Adviser, for people at a wooden box.

import { Box } from "../box/box.js";
import { button, html, redrawOnChange } from "../dom.js";
import { pauseTaps, tooSoon } from "../double-tap.js";
import { listenForKeys } from "../keys.js";
import { studyMemory } from "../memory.js";
import { Form } from "../panels/form.js";
import { _ } from "../words.js";
import { ComparisonPanel } from "./comparison-panel.js";
import { Page } from "./page.js";
import { drawRemark, figures } from "./parts.js";
import { RollKeys } from "./roll-keys.js";

/** @import {Advice, AdviceButton, AdviserSeat, AdviserState, Calls} from "../messages.js" */
/** @import {StudyAction} from "./page.js" */

const UNDO_STEPS = 100;
const FOOTNOTE = _(
  "Each number is the best you can do from here, if that is what you play for. To share this box and its rules, copy the page's address.",
);

/** @param {AdviserSeat[]} seats */
function drawSeats(seats) {
  return seats.map(({ name, score, active, winner }) =>
    html(
      "li",
      { class: winner && "winner", "aria-current": active && "true" },
      html("span", {}, name),
      " ",
      // Translators: under the player whose turn it is.
      html("strong", {}, score || (active ? _("to play") : "–")),
    ),
  );
}

/** A state with Why? closed, since Undo has no need to open or close it. @param {AdviserState} state */
function withoutWhy(state) {
  return { ...state, link: state.link.replace(/&compare=.*/, "") };
}

class Adviser {
  /** The states that Undo goes back to, the latest last. @type {AdviserState[]} */
  #earlier = [];
  /** @type {AdviceButton} */
  #offer = { label: "", action: null };
  #remark = drawRemark();
  #goalRemark = drawRemark();
  #box = new Box({ felt: false, onTile: (tile) => this.#sendOnce({ type: "tile", tile }) });
  #keypad = new RollKeys((number) => this.#tapRoll(number));
  #goal = new Form((name, value) => this.#page.change(name, value, this.#goalRemark));
  // All three buttons always show, so that a second tap never lands on another one.
  #go = button("", () => this.#take(this.#offer), { class: "button brass" });
  #undo = button(_("Undo"), () => this.#takeBack());
  // Translators: a button that opens every tile again.
  #openAll = button(_("Open all"), () => this.#send({ type: "open_all" }));
  #seats = html("ol", { class: "seats", "aria-label": _("Scores") });
  #answer = html("div", { class: "answer", role: "status" });
  #more = html("div", { class: "more" });
  #correction = html("div", { class: "correction" });
  #showCorrection = redrawOnChange(
    this.#correction,
    (/** @type {AdviceButton | null} */ offer) => offer && button(offer.label, () => this.#take(offer)),
  );
  #showSeats = redrawOnChange(this.#seats, drawSeats);
  #showAnswer = redrawOnChange(this.#answer, (/** @type {Advice} */ advice) => this.#drawAnswer(advice));
  #showMore = redrawOnChange(this.#more, (/** @type {Advice} */ advice) => this.#drawMore(advice));
  /** Whether a button of the advice on show has been pressed already. */
  #taken = false;
  /** The latest action, as JSON. */
  #lastSent = "";
  /** Whether the keys are for one die at a time. */
  #byFaces = false;
  /** @type {Page<"adviser">} */
  #page;
  #why;

  /** @param {HTMLElement} root @param {AbortSignal} signal */
  constructor(root, signal) {
    this.#page = new Page(root, {
      handler: "adviser",
      signal,
      resume: (link, inAddress) => this.#resume(link, inAddress),
      show: (reply, before) => this.#show(reply, before),
    });
    this.#why = new ComparisonPanel(root, (action) => this.#send(action));
    const actions = html("div", { class: "actions" }, this.#go, this.#undo, this.#openAll);
    this.#page.content.classList.add("adviser");
    this.#page.content.append(
      this.#box.element,
      this.#keypad.element,
      html(
        "div",
        { class: "advice" },
        this.#answer,
        actions,
        this.#remark,
        this.#correction,
        this.#seats,
        this.#more,
      ),
      html(
        "div",
        { class: "goal" },
        this.#goal.element,
        this.#goalRemark,
        html("p", { class: "footnote" }, FOOTNOTE),
      ),
    );
    listenForKeys(
      { onGo: () => tooSoon() || this.#take(this.#offer), onUndo: () => this.#takeBack() },
      signal,
    );
  }

  /**
   * Chooses between `link` and the state that this tab had on its last visit. That state is resumed if the
   * address names it. With no link in the address, it is resumed if its turn or round is unfinished, or if it
   * has the rules last used. Otherwise the page opens on `link`, and Undo goes back to that state.
   * @param {string} link
   * @param {boolean} inAddress
   */
  #resume(link, inAddress) {
    /** @type {{state: AdviserState, rules: string, underWay: boolean, earlier: AdviserState[]} | null} */
    const left = studyMemory.get("adviser");
    if (!left) return { link };
    this.#earlier = left.earlier;
    if (inAddress ? link === left.state.link : left.underWay || link === left.rules) return left.state;
    if (left.state.link !== left.rules) this.#earlier.push(withoutWhy(left.state));
    return { link };
  }

  /** @param {StudyAction<"adviser">} action */
  #send(action) {
    this.#lastSent = JSON.stringify(action);
    this.#page.send(action, this.#remark);
  }

  /**
   * Ignores a second tap while the first awaits its reply: it is a double tap, not a change of mind.
   * @param {StudyAction<"adviser">} action
   */
  #sendOnce(action) {
    if (!this.#page.isWaiting || JSON.stringify(action) !== this.#lastSent) this.#send(action);
  }

  /** Two dice may well show the same face. @param {number} number */
  #tapRoll(number) {
    if (this.#byFaces) this.#send({ type: "roll", number });
    else this.#sendOnce({ type: "roll", number });
  }

  /** @param {AdviceButton} offer */
  #take({ action }) {
    if (!action || this.#taken) return;
    this.#taken = true;
    this.#send(action);
  }

  #takeBack() {
    this.#page.goTo(() => this.#earlier.pop());
  }

  /** @param {Calls["adviser"]["reply"]} reply @param {AdviserState | null} before */
  #show({ state, rules, view }, before) {
    const [was, is] = [before ?? state, state].map(withoutWhy);
    if (JSON.stringify(was) !== JSON.stringify(is)) this.#earlier.push(was);
    this.#earlier = this.#earlier.slice(-UNDO_STEPS);
    studyMemory.set("adviser", {
      state,
      rules: rules.link,
      underWay: view.under_way,
      earlier: this.#earlier,
    });

    const { advice } = view;
    this.#box.show(view.box);
    this.#box.rack.light(view.picks);
    this.#box.rack.hint(advice.tiles);
    this.#keypad.show(view.keypad);
    this.#byFaces = view.keypad.slots.length > 0;
    // The keys now begin the next turn.
    if (before && advice.button.action?.type === "next_turn") pauseTaps(this.#keypad.element);
    this.#showCorrection(view.correction);
    this.#showSeats(view.seats);
    this.#showAnswer(advice);
    this.#showMore(advice);
    this.#goal.show(view.goal);
    this.#why.show(view.why);
    // One press of Space or Enter too many must not dismiss the end of a turn.
    if (this.#taken && advice.button.action) pauseTaps(this.#go);
    this.#taken = false;
    this.#offer = advice.button;
    this.#go.textContent = advice.button.label;
    this.#go.disabled = !advice.button.action;
    this.#undo.disabled = this.#earlier.length === 0;
    this.#openAll.disabled = !view.can_open_all;
  }

  /** @param {Advice["why"]} action @param {string} [label] for a screen reader */
  #whyButton(action, label) {
    const attributes = { class: "why-button", "aria-label": label };
    return action && button(_("Why?"), () => this.#sendOnce(action), attributes);
  }

  /** @param {Advice} advice */
  #drawAnswer({ heading, figures: named, sentences, why }) {
    return [
      html("header", {}, html("h2", {}, heading), this.#whyButton(why)),
      named.length > 0 && html("p", {}, figures(named)),
      sentences.map((sentence) => html("p", {}, sentence)),
    ];
  }

  /** @param {Advice} advice */
  #drawMore({ others, unlisted, fatal_rolls }) {
    const options = others.map((other) =>
      html(
        "li",
        {},
        button(other.button.label, () => this.#take(other.button)),
        html("p", {}, other.as_good && [html("strong", {}, _("Just as good.")), " "], figures(other.figures)),
        this.#whyButton(other.why, _("Why? {choice}", { choice: other.button.label })),
      ),
    );
    const fatal = [html("summary", {}, _("The rolls that would end the turn")), html("p", {}, fatal_rolls)];
    return [
      options.length > 0 && [html("h3", {}, _("Other moves, best first")), html("ol", {}, options)],
      unlisted && html("p", { class: "footnote" }, unlisted),
      fatal_rolls && html("details", {}, fatal),
    ];
  }
}

/** @param {HTMLElement} root @param {{signal: AbortSignal}} given */
export default function (root, { signal }) {
  new Adviser(root, signal);
}
