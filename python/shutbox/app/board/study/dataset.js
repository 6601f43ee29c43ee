// One of Odds' tables, and the button that downloads it.

import { button, html } from "../dom.js";
import { download } from "../files.js";
import { scrollingTable } from "../table.js";
import { _ } from "../words.js";

/** @import {DatasetView} from "../messages.js" */

/** @param {HTMLElement} root @param {{data: DatasetView}} given */
export default function (root, { data }) {
  const show = (/** @type {DatasetView} */ { title, headings, rows, file_name, csv }) => {
    const save = button(_("Download as CSV"), () => download(file_name, csv, "text/csv"));
    root.replaceChildren(html("div", { class: "dataset" }, scrollingTable(title, { headings, rows }), save));
  };
  show(data);
  return show;
}
