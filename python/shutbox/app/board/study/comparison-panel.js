// Why? in the Adviser. It is open whenever the link names two choices, and has a menu for each.

import { html } from "../dom.js";
import { Form } from "../panels/form.js";
import { openPanel } from "../panels/panel.js";
import { drawWhy } from "../panels/why.js";
import { _ } from "../words.js";

/** @import {AdviserWhy} from "../messages.js" */
/** @import {StudyAction} from "./page.js" */

export class ComparisonPanel {
  #root;
  #send;
  #menus = new Form((name, value) => this.#send({ type: "change", name, value }));
  #answer = html("div");
  /** @type {HTMLDialogElement | undefined} */
  #panel;

  /** @param {HTMLElement} root @param {(action: StudyAction<"adviser">) => void} send */
  constructor(root, send) {
    this.#root = root;
    this.#send = send;
    this.#menus.element.className = "why-menus";
  }

  /** @param {AdviserWhy | null} why */
  show(why) {
    if (!why) {
      this.#panel?.close();
      this.#panel = undefined;
      return;
    }
    this.#menus.show(why.menus);
    this.#answer.replaceChildren(drawWhy(why.answer));
    // A panel that was closed stays so, though a reply from before that may still come.
    this.#panel ??= openPanel(this.#root, _("Why?"), [this.#menus.element, this.#answer], {
      onClosed: () => this.#send({ type: "compare" }),
    });
  }
}
