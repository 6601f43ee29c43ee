// Small pieces that the study pages share.

import { html } from "../dom.js";
import { _ } from "../words.js";

/** @import {Figure, HeadlineFigure} from "../messages.js" */

/** @param {Figure[]} named */
export function figures(named) {
  return named.flatMap(({ name, value }) => [html("span", {}, `${name} `, html("strong", {}, value)), " "]);
}

/** @param {HeadlineFigure[]} headline */
export function drawHeadline(headline) {
  const groups = headline.map(({ name, value, note, exact }) =>
    html(
      "div",
      {},
      html("dt", {}, name),
      html("dd", { class: "value" }, value),
      html("dd", {}, note),
      html(
        "dd",
        { class: "exact" },
        html("details", {}, html("summary", { class: "unfold" }, _("As a fraction")), exact),
      ),
    ),
  );
  return html("dl", { class: "study-headline" }, groups);
}

/** An empty paragraph, for saying why an action was refused. */
export function drawRemark() {
  return html("p", { class: "remark", role: "alert" });
}
