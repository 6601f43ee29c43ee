// The form of the rules to compare with, on Odds. Its part of the address is all that Streamlit needs of it.

import { Page } from "./page.js";

/** @param {HTMLElement} root @param {{data: string, signal: AbortSignal}} given `data` is the link to start on */
export default function (root, { data, signal }) {
  new Page(root, { handler: "rules", signal, other: data });
}
