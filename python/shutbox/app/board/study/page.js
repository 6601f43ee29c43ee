// What the Adviser, Practice, Odds and Rules share: a `Page` sends actions to its Python handler in
// `_play/study/`, writes the reply's link to the address bar, and shows the rules form.
//
// Actions are queued, and each is sent with the state from the reply before it. So however slow the
// connection, none is lost or applied to an old position.

import { button, html, scopeOf } from "../dom.js";
import { guardAgainstDoubleTaps } from "../double-tap.js";
import { ask, watchConnection } from "../net/channel.js";
import { isRefusal } from "../net/client.js";
import { Notices } from "../notices.js";
import { Form } from "../panels/form.js";
import { _ } from "../words.js";
import { Address } from "./address.js";
import { lastRules, rememberRules } from "./last-rules.js";
import { drawRemark } from "./parts.js";

/** @import {Calls, Refusal} from "../messages.js" */

/** @typedef {"adviser" | "lab" | "practice" | "rules" | "strategy"} Handler */
/** @template {Handler} Name @typedef {Calls[Name]["request"]["state"]} State */
/** @template {Handler} Name @typedef {NonNullable<Calls[Name]["request"]["action"]>} StudyAction */
/** @template {Handler} Name @typedef {{state: State<Name>, action: StudyAction<Name> | null}} Request */

/**
 * @template {Handler} Name
 * @typedef {object} Options
 * @property {Name} handler
 * @property {AbortSignal} signal
 * @property {(link: string, given: boolean) => State<Name>} [resume] the state to open a link with; `given`
 *   says that the link was in the address
 * @property {(reply: Calls[Name]["reply"], before: State<Name> | null) => void} [show] `before` is the state that the
 *   action was taken in, if there was an action
 * @property {(request: Request<Name>) => Promise<Calls[Name]["reply"] | Refusal>} [ask] for a page that sends more
 * @property {boolean} [formFirst] puts the rules form above the page's own parts
 * @property {string} [other] makes this the form of the rules to compare with, starting on this link
 */

/** @template {Handler} Name */
export class Page {
  /** For the page's own parts. */
  content = html("div", { class: "content" });
  #notices = new Notices();
  #summary = html("summary");
  #rulesRemark = drawRemark();
  #form = new Form((name, value) => this.change(name, value, this.#rulesRemark));
  #whole;
  #badLink = html("div", { class: "broken", hidden: true });
  #address;
  #options;
  /** @type {State<Name>} */
  #state = { link: "" };
  #queue = Promise.resolve();
  #waiting = 0;
  #fingerLifted = Promise.resolve();
  /** @type {HTMLElement | undefined} */
  #latestRemark;

  /** @param {HTMLElement} root @param {Options<Name>} options */
  constructor(root, options) {
    const { signal, other } = options;
    this.#options = options;
    this.#address = new Address(other === undefined ? "main" : "other");
    const fold = html("details", { class: "rules-fold" }, this.#summary, this.#form.element);
    this.#whole = html("div", { class: "study", hidden: true }, fold, this.#rulesRemark);
    this.#whole[options.formFirst ? "append" : "prepend"](this.content);
    root.append(this.#notices.element, this.#badLink, this.#whole);
    guardAgainstDoubleTaps(root, signal);
    if (other === undefined) {
      watchConnection((here) => this.#notices.toggle("away", !here, _("Waiting for the server…")), signal);
    }
    this.#watchFinger(root, signal);
    addEventListener("popstate", () => this.#address.isCurrent && this.#open(), { signal });
    this.#open();
  }

  /** Waits until every tap so far has had its reply, and says whether the last was accepted. */
  async settled() {
    while (this.#waiting) await this.#queue;
    return !this.#latestRemark?.textContent && !this.#whole.hidden;
  }

  /** Whether any action is still waiting for its reply. */
  get isWaiting() {
    return this.#waiting > 0;
  }

  /** @param {StudyAction<Name>} action @param {HTMLElement} [remark] where to say why it was refused */
  send(action, remark) {
    this.#enqueue(() => this.#ask(this.#state, action, remark));
  }

  /** @param {string} name @param {unknown} value @param {HTMLElement} [remark] */
  change(name, value, remark) {
    this.send({ type: "change", name, value }, remark);
  }

  /** @param {() => State<Name> | undefined} pick gives the state to show, once earlier actions are done */
  goTo(pick) {
    this.#enqueue(async () => {
      const state = pick();
      if (state) await this.#ask(state, null);
    });
  }

  #open() {
    const { signal, other, resume = (link) => ({ link }) } = this.#options;
    this.#enqueue(async () => {
      const given = this.#address.read();
      const link = given || other || (this.#address.isBare ? await lastRules(signal) : "");
      await this.#ask(resume(link, Boolean(given)), null);
    });
  }

  /** @param {() => Promise<void>} job */
  #enqueue(job) {
    this.#whole.ariaBusy = String(++this.#waiting > 0);
    this.#queue = this.#queue
      .then(job)
      .catch(reportError)
      .then(() => {
        this.#whole.ariaBusy = String(--this.#waiting > 0);
      });
  }

  /** @param {State<Name>} state @param {StudyAction<Name> | null} action @param {HTMLElement} [remark] */
  async #ask(state, action, remark) {
    const { handler, signal, other, show } = this.#options;
    const request = /** @type {Calls[Name]["request"]} */ ({ state, action });
    const reply = await (this.#options.ask?.({ state, action }) ?? ask(handler, request, { signal }));
    // A text field sends its change when a finger presses something else. Redrawing now could move that
    // control from under the finger, and the tap would be lost.
    if (action?.type === "change") await this.#fingerLifted;
    this.#notices.withdraw("failed");
    if (action && isRefusal(reply)) return this.#notices.post("failed", reply.refused);
    this.#whole.hidden = isRefusal(reply);
    this.#badLink.hidden = !this.#whole.hidden;
    if (isRefusal(reply)) return this.#showBadLink(reply.refused);
    this.#state = reply.state;
    this.#address.write(reply.state.link);
    if (other === undefined) rememberRules(reply.rules.link);
    const { summary } = reply.rules;
    this.#summary.textContent =
      other === undefined ? _("Rules: {summary}", { summary }) : _("Other rules: {summary}", { summary });
    this.#form.show(reply.rules.controls);
    show?.(reply, action && state);
    this.#remark(reply.refused || reply.notice, remark);
  }

  /** Shows one remark in place of the last. @param {string} text @param {HTMLElement} [element] */
  #remark(text, element) {
    this.#latestRemark?.replaceChildren();
    this.#latestRemark = element;
    element?.append(text);
    if (text) element?.scrollIntoView({ block: "nearest" });
  }

  /** @param {string} reason */
  #showBadLink(reason) {
    const startAgain = () => this.goTo(() => ({ link: this.#options.other ?? "" }));
    this.#badLink.replaceChildren(
      html(
        "p",
        { class: "remark", role: "alert" },
        html("strong", {}, _("This link cannot be opened.")),
        " ",
        reason,
      ),
      button(_("Start again"), startAgain, { class: "button brass" }),
    );
  }

  /**
   * Keeps `#fingerLifted` pending for as long as a finger or mouse button is down.
   * @param {HTMLElement} root
   * @param {AbortSignal} signal
   */
  #watchFinger(root, signal) {
    const listening = { capture: true, signal };
    let lift = () => {};
    const onDown = () => {
      lift();
      this.#fingerLifted = new Promise((resolve) => {
        lift = resolve;
      });
    };
    document.addEventListener("pointerdown", onDown, listening);
    for (const type of ["pointerup", "pointercancel"]) {
      document.addEventListener(type, () => setTimeout(lift), listening);
    }
    // A <select> swallows the "pointerup" that opened it, so choosing an option counts as lifting.
    root.addEventListener("change", ({ target }) => target instanceof HTMLSelectElement && lift(), listening);
    // Safari leaves the focus in a text field when a button is tapped, and what was typed would be lost.
    const leaveField = (/** @type {Event} */ event) => {
      const field = scopeOf(root).activeElement;
      if (
        field instanceof HTMLInputElement &&
        field.type === "text" &&
        !event.composedPath().includes(field)
      ) {
        field.blur();
      }
    };
    document.addEventListener("click", leaveField, listening);
  }
}
