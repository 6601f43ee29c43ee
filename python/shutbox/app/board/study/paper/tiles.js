// A box's tiles in outline, for paper.

import { html } from "../../dom.js";

/** @import {Tile} from "../../messages.js" */

/**
 * @param {Tile[][]} rows the front row first, which is drawn at the bottom
 * @param {number[]} [open] any other tile is drawn as shut; all are open if this is left out
 */
export function drawTiles(rows, open) {
  const tiles = rows
    .toReversed()
    .flat()
    .map(({ id, name }) => (open?.includes(id) === false ? html("i") : html("b", {}, name)));
  return html("div", { class: "tiles", style: `--columns: ${rows[0].length}` }, tiles);
}
