// The part of the settings that exports, imports and resets what this browser keeps.

import { button, html } from "../dom.js";
import { download, encodedBytes } from "../files.js";
import { savesSetAside } from "../storage.js";

/** @import {PlayAction, PlayReply} from "../messages.js" */

const WHERE_KEPT =
  "Your game, settings and statistics are kept in this browser only. On an iPhone or iPad, a Home Screen " +
  "app keeps them for longer, but starts empty: Export here, and Import there.";

/**
 * @param {(action: PlayAction, done: string) => Promise<PlayReply>} send
 * @param {import("../panels/panels.js").Panels} panels
 * @param {number} limit the size of the largest file that the server reads
 */
export function dataSection(send, panels, limit) {
  const exportAll = async () => {
    const reply = await send({ type: "export" }, "Exported.");
    if (reply.export) download("shutbox.json", reply.export);
  };

  const importFile = async () => {
    const file = chooser.files?.[0];
    if (!file) return;
    const bytes = await encodedBytes(file, limit);
    chooser.value = "";
    const question = `The game, settings and statistics in ${file.name} will replace those in this browser.`;
    if (await panels.confirm(question, "Replace them")) send({ type: "import", file: bytes }, "Imported.");
  };

  const reset = async () => {
    const question = "This erases the game, settings and statistics in this browser. It cannot be undone.";
    if (await panels.confirm(question, "Erase everything")) send({ type: "reset" }, "Everything was reset.");
  };

  /** @type {HTMLInputElement} */
  const chooser = html("input", { type: "file", accept: ".json,.txt", hidden: true, onchange: importFile });
  const setAside = savesSetAside().map((save, index) =>
    button(`Download set-aside save ${index + 1}`, () => download("shutbox-set-aside.json", save)),
  );
  return html(
    "div",
    {},
    html("p", { class: "note" }, WHERE_KEPT),
    html(
      "div",
      { class: "row" },
      button("Export", exportAll),
      button("Import", () => chooser.click()),
      button("Reset", reset),
      setAside,
    ),
    chooser,
  );
}
