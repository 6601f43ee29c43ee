// The form of the rules to compare with, on Odds. It writes them to the address, where Streamlit gets them.

import { Page } from "./page.js";

/** @param {HTMLElement} root @param {{data: string, signal: AbortSignal}} given `data` is the link to start on */
export default function (root, { data, signal }) {
  new Page(root, { handler: "rules", signal, other: data });
}
