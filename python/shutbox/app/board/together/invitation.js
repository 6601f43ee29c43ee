// How others get in: a code to read aloud, a QR code to scan, and a link to send.

import { button, html, svg } from "../dom.js";
import { copyable } from "../files.js";
import { _, pgettext } from "../words.js";
import { spaced } from "./codes.js";

/** @import {Invitation} from "../messages.js" */

/** The light border that a scanner needs, in squares. */
const MARGIN = 4;

/** @param {string[]} rows */
function qrCode(rows) {
  const size = rows.length + 2 * MARGIN;
  const runs = rows.flatMap((row, y) =>
    Array.from(row.matchAll(/1+/g), ({ index, 0: run }) => `M${index} ${y}h${run.length}v1H${index}z`),
  );
  return svg(
    "svg",
    {
      class: "qr",
      viewBox: `${-MARGIN} ${-MARGIN} ${size} ${size}`,
      role: "img",
      "aria-label": _("QR code of the link"),
    },
    svg("path", { d: runs.join(""), "shape-rendering": "crispEdges" }),
  );
}

/**
 * @param {string} code
 * @param {Invitation | null} [invitation] none while it is on its way
 */
export function invitationCard(code, invitation) {
  const url = invitation?.url;
  const link = url ? copyable(_("Link to this table"), url, _("Copy the link")) : null;
  if ("share" in navigator && invitation?.qr.length) {
    const share = () => navigator.share({ title: _("Shut the Box"), url }).catch(() => {});
    link?.querySelector("button")?.after(button(pgettext("button", "Share"), share));
  }
  return [
    html(
      "div",
      { class: "code" },
      html("span", { class: "note" }, _("Table code")),
      html("strong", {}, spaced(code)),
    ),
    invitation?.qr.length ? qrCode(invitation.qr) : null,
    invitation?.advice && html("p", { class: "advice" }, invitation.advice),
    html("div", { class: "link" }, link),
  ];
}
