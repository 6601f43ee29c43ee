// A modal panel with a title, which removes itself when closed.

import { closeButton, html } from "../dom.js";
import { DOUBLE_TAP_MS } from "../double-tap.js";
import { pgettext } from "../words.js";
import { closeOnBack } from "./back.js";

/** @import {Children} from "../dom.js" */

/**
 * @param {HTMLElement} root
 * @param {string} title
 * @param {Children} content
 * @param {{foot?: Children, onClosed?: () => unknown}} more
 */
export function openPanel(root, title, content, { foot, onClosed } = {}) {
  const opened = performance.now();
  // The dialog's own close event comes late, after a key that quickly follows Esc.
  const close = () => {
    panel.close();
    panel.remove();
    onClosed?.();
  };
  const body = html("div", { class: "panel-body", tabindex: 0, role: "group", "aria-label": title }, content);
  /** @type {HTMLDialogElement} */
  const panel = html(
    "dialog",
    {
      class: "panel",
      "aria-label": title,
      oncancel: (event) => event.target === panel && close(),
      onclose: () => panel.remove(),
      // A tap on the backdrop closes it, unless that is the second half of the double tap that opened it.
      onmousedown: (event) => event.target === panel && performance.now() - opened > DOUBLE_TAP_MS && close(),
    },
    html(
      "header",
      {},
      html("h2", { tabindex: -1, autofocus: true }, title),
      closeButton(pgettext("button", "Close"), close),
    ),
    body,
    foot && html("div", { class: "panel-foot" }, foot),
  );
  root.append(panel);
  panel.showModal();
  closeOnBack(panel, close);
  return panel;
}
