// The two figures that sum up the rules, on Odds.

import { drawHeadline } from "./parts.js";

/** @import {Headline} from "../messages.js" */

/** @param {HTMLElement} root @param {{data: Headline}} given */
export default function (root, { data }) {
  const show = (/** @type {Headline} */ { figures }) => root.replaceChildren(drawHeadline(figures));
  show(data);
  return show;
}
