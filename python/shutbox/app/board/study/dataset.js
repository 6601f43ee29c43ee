// One of Odds' tables, and the buttons that download it and the charts above it.

import { button, html, setChildren } from "../dom.js";
import { download } from "../files.js";
import { scrollingTable } from "../table.js";
import { _ } from "../words.js";

/** @import {DatasetView} from "../messages.js" */

const PICTURE_SCALE = 2;

/** @param {Element} chart */
async function imageOf(chart) {
  const image = new Image();
  image.src = `data:image/svg+xml,${encodeURIComponent(new XMLSerializer().serializeToString(chart))}`;
  await image.decode();
  return image;
}

/**
 * Saves the charts as one picture. Streamlit's own button would name it by the time.
 * @param {string} holder a selector @param {string} name
 */
async function downloadCharts(holder, name) {
  const charts = [...document.querySelectorAll(`${holder} svg.marks`)];
  if (!charts.length) return;
  const images = await Promise.all(charts.map(imageOf));
  const width = images.reduce((sum, image) => sum + image.width, 0);
  const height = Math.max(...images.map((image) => image.height));
  const canvas = html("canvas", { width: PICTURE_SCALE * width, height: PICTURE_SCALE * height });
  const pen = /** @type {CanvasRenderingContext2D} */ (canvas.getContext("2d"));
  pen.scale(PICTURE_SCALE, PICTURE_SCALE);
  pen.fillStyle = getComputedStyle(charts[0]).backgroundColor;
  pen.fillRect(0, 0, width, height);
  for (const image of images) {
    pen.drawImage(image, 0, 0);
    pen.translate(image.width, 0);
  }
  canvas.toBlob(
    (/** @type {Blob | null} */ picture) => picture && download(`${name}.png`, picture, "image/png"),
  );
}

/** @param {HTMLElement} root @param {{data: DatasetView}} given */
export default function (root, { data }) {
  let isOpen = false;
  const show = (/** @type {DatasetView} */ { title, headings, rows, file_name, csv, charts }) => {
    // A table may have thousands of rows, so under a chart it is drawn only on request.
    const place = html("div");
    const showTable = () => {
      setChildren(place, (isOpen || !charts) && scrollingTable(title, { headings, rows }));
      toggle.ariaExpanded = String(isOpen);
    };
    const toggle = button(_("Show as a table"), () => {
      isOpen = !isOpen;
      showTable();
    });
    const saveFigures = button(_("Download as CSV"), () => download(`${file_name}.csv`, csv, "text/csv"));
    const savePicture = button(_("Download as PNG"), () => downloadCharts(charts, file_name));
    const buttons = html(
      "div",
      { class: "buttons" },
      charts ? [toggle, saveFigures, savePicture] : saveFigures,
    );
    showTable();
    root.replaceChildren(html("div", { class: "dataset" }, charts ? [buttons, place] : [place, buttons]));
  };
  show(data);
  return show;
}
