// A modal panel with a title, which removes itself when closed.

import { closeButton, html } from "../dom.js";

export function openPanel(root, title, content, foot = null) {
  const body = html("div", { class: "panel-body", tabindex: 0, role: "group", "aria-label": title }, content);
  const panel = html(
    "dialog",
    {
      class: "panel",
      "aria-label": title,
      onclose: () => panel.remove(),
      // Only the backdrop, which belongs to the dialog, has it as target.
      onmousedown: (event) => event.target === panel && panel.close(),
    },
    html(
      "header",
      {},
      html("h2", { tabindex: -1, autofocus: true }, title),
      closeButton("Close", () => panel.close()),
    ),
    body,
    foot && html("div", { class: "panel-foot" }, foot),
  );
  root.append(panel);
  panel.showModal();
  return panel;
}
