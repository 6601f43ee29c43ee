// One of Odds' tables, and the button that downloads it. The data is from `app/study/dataset.py`.

import { button, html } from "../dom.js";
import { download } from "../files.js";
import { drawGrid } from "./parts.js";

/** @typedef {{title: string, headings: string[], rows: string[][], file_name: string, csv: string}} Dataset */

/** @param {HTMLElement} root @param {{data: Dataset}} given */
export default function (root, { data }) {
  const show = (/** @type {Dataset} */ { title, headings, rows, file_name, csv }) => {
    const save = button("Download as CSV", () => download(file_name, csv, "text/csv"));
    root.replaceChildren(html("div", { class: "dataset" }, drawGrid(title, headings, rows), save));
  };
  show(data);
  return show;
}
