// The statistics: a section for each size of box, and in it a line for each set of rules played.

import { html } from "../dom.js";

function line({ rules, figures }) {
  const pairs = Object.entries(figures).map(([name, value]) =>
    html("div", {}, html("dt", {}, name), html("dd", {}, value)),
  );
  return html("div", { class: "record" }, html("h4", {}, rules), html("dl", { class: "figures" }, pairs));
}

export function statisticsReport(sizes) {
  const sections = sizes.flatMap(({ title, lines }) => [
    html("h3", {}, title),
    ...(lines.length ? lines.map(line) : [html("p", { class: "note" }, "No games yet.")]),
  ]);
  const note =
    "Your finished turns count, solo or against the computer. Choices made after a hint are left out.";
  return [...sections, html("p", { class: "note" }, note)];
}
