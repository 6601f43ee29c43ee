// What every study page does: it talks to its handler, keeps the address, and shows the rules form.
//
// Taps wait in line, and each is sent with the state that the one before it left. However slow the
// connection, none is lost or applied to an old position.

import { button, html, scopeOf } from "../dom.js";
import { guardAgainstDoubleTaps } from "../double-tap.js";
import { ask, watchConnection } from "../net/channel.js";
import { isRefusal } from "../net/client.js";
import { Notices } from "../notices.js";
import { Form } from "../panels/form.js";
import { Address } from "./address.js";
import { lastRules, rememberRules } from "./last-rules.js";
import { remarkLine } from "./parts.js";

/** @import {Calls} from "../messages.js" */

/** @typedef {"adviser" | "practice" | "rules" | "strategy"} Handler */
/** @template {Handler} Name @typedef {Calls[Name]["request"]["state"]} State */
/** @template {Handler} Name @typedef {NonNullable<Calls[Name]["request"]["action"]>} Action */

/**
 * @template {Handler} Name
 * @typedef {object} Options
 * @property {Name} handler
 * @property {AbortSignal} signal
 * @property {(link: string, given: boolean) => State<Name>} [resume] the state to open a link with; `given`
 *   says that the link was in the address
 * @property {(reply: Calls[Name]["reply"], before: State<Name> | null) => void} [show] `before` is the state that the
 *   action was taken in, if there was an action
 * @property {boolean} [formFirst] puts the rules form above the page's own parts
 * @property {string} [other] makes this the form of the rules to compare with, starting on this link
 */

/** @template {Handler} Name */
export class Page {
  /** For the page's own parts. */
  content = html("div", { class: "content" });
  #notices = new Notices();
  #summary = html("summary");
  #rulesRemark = remarkLine();
  #form = new Form((name, value) => this.change(name, value, this.#rulesRemark));
  #whole;
  #broken = html("div", { class: "broken", hidden: true });
  #address;
  #options;
  /** @type {State<Name>} */
  #state = { link: "" };
  #line = Promise.resolve();
  #waiting = 0;
  #lifted = Promise.resolve();
  /** @type {HTMLElement | undefined} */
  #remarked;

  /** @param {HTMLElement} root @param {Options<Name>} options */
  constructor(root, options) {
    const { signal, other } = options;
    this.#options = options;
    this.#address = new Address(other === undefined ? "main" : "other");
    const fold = html("details", { class: "rules-fold" }, this.#summary, this.#form.element);
    this.#whole = html("div", { class: "study", hidden: true }, fold, this.#rulesRemark);
    this.#whole[options.formFirst ? "append" : "prepend"](this.content);
    root.append(this.#notices.element, this.#broken, this.#whole);
    guardAgainstDoubleTaps(root, signal);
    if (other === undefined) {
      watchConnection((here) => this.#notices.toggle("away", !here, "Waiting for the server…"), signal);
    }
    this.#watchFinger(root, signal);
    addEventListener("popstate", () => this.#address.isCurrent && this.#open(), { signal });
    this.#open();
  }

  /** Waits until every tap so far has had its reply, and says whether the last was accepted. */
  async settled() {
    while (this.#waiting) await this.#line;
    return !this.#remarked?.textContent && !this.#whole.hidden;
  }

  /** Whether the screen is behind the taps. */
  get isWaiting() {
    return this.#waiting > 0;
  }

  /** @param {Action<Name>} action @param {HTMLElement} [remark] where to say why it was refused */
  send(action, remark) {
    this.#inTurn(() => this.#ask(this.#state, action, remark));
  }

  /** @param {string} name @param {unknown} value @param {HTMLElement} [remark] */
  change(name, value, remark) {
    this.send({ type: "change", name, value }, remark);
  }

  /** @param {() => State<Name> | undefined} pick gives the state to go to, once it is this tap's turn */
  goTo(pick) {
    this.#inTurn(async () => {
      const state = pick();
      if (state) await this.#ask(state, null);
    });
  }

  #open() {
    const { signal, other, resume = (link) => ({ link }) } = this.#options;
    this.#inTurn(async () => {
      const given = this.#address.read();
      await this.#ask(resume(given || other || (await lastRules(signal)), Boolean(given)), null);
    });
  }

  /** @param {() => Promise<void>} job */
  #inTurn(job) {
    this.#whole.ariaBusy = String(++this.#waiting > 0);
    this.#line = this.#line
      .then(job)
      .catch(reportError)
      .then(() => {
        this.#whole.ariaBusy = String(--this.#waiting > 0);
      });
  }

  /** @param {State<Name>} state @param {Action<Name> | null} action @param {HTMLElement} [remark] */
  async #ask(state, action, remark) {
    const { handler, signal, other, show } = this.#options;
    const request = /** @type {Calls[Name]["request"]} */ ({ state, action });
    const reply = await ask(handler, request, { signal });
    // Leaving a text field changes it as the finger comes down elsewhere. Nothing may move until it lifts.
    if (action?.type === "change") await this.#lifted;
    this.#notices.withdraw("failed");
    if (action && isRefusal(reply)) return this.#notices.post("failed", reply.refused);
    this.#whole.hidden = isRefusal(reply);
    this.#broken.hidden = !this.#whole.hidden;
    if (isRefusal(reply)) return this.#refuse(reply.refused);
    this.#state = reply.state;
    this.#address.write(reply.state.link);
    if (other === undefined) rememberRules(reply.rules.link);
    this.#summary.textContent = `${other === undefined ? "Rules" : "Other rules"}: ${reply.rules.summary}`;
    this.#form.show(reply.rules.controls);
    show?.(reply, action && state);
    this.#remark(reply.refused || reply.notice, remark);
  }

  /** @param {string} text @param {HTMLElement} [element] */
  #remark(text, element) {
    this.#remarked?.replaceChildren();
    this.#remarked = element;
    element?.append(text);
    if (text) element?.scrollIntoView({ block: "nearest" });
  }

  /** @param {string} reason */
  #refuse(reason) {
    const afresh = () => this.goTo(() => ({ link: this.#options.other ?? "" }));
    this.#broken.replaceChildren(
      html(
        "p",
        { class: "remark", role: "alert" },
        html("strong", {}, "This link cannot be opened. "),
        reason,
      ),
      button("Start afresh", afresh, { class: "button brass" }),
    );
  }

  /** @param {HTMLElement} root @param {AbortSignal} signal */
  #watchFinger(root, signal) {
    const listening = { capture: true, signal };
    let lift = () => {};
    const onDown = () => {
      lift();
      this.#lifted = new Promise((resolve) => {
        lift = resolve;
      });
    };
    document.addEventListener("pointerdown", onDown, listening);
    // An open menu keeps the lift to itself, so a choice from it has to count as one.
    for (const type of ["pointerup", "pointercancel"]) {
      document.addEventListener(type, () => setTimeout(lift), listening);
    }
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
