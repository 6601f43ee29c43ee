// The part of Settings that exports, imports and resets what this browser keeps.

import { button, html, note, row } from "../dom.js";
import { download, encodedBytes } from "../files.js";
import { Memory } from "../memory.js";
import { IS_SAFARI, readSave, saveChecksum, savesSetAside, writeSave } from "../storage.js";
import { _, pgettext } from "../words.js";

/** @import {PlayAction} from "../messages.js" */
/** @import {Play} from "./main.js" */

const WHERE_KEPT = _("Your game and statistics are kept in this browser.");
const HOME_SCREEN = _(
  "On an iPhone or iPad, a Home Screen app keeps them for longer. Export here, and Import there.",
);
const WORDS = {
  import: { agree: _("Replace them"), done: _("Imported."), undo: _("Undo the import") },
  reset: { agree: _("Erase everything"), done: _("Everything was reset."), undo: _("Undo the reset") },
};

/** Holds the save from before the last import or reset, until the tab is closed. */
const memory = new Memory("sessionStorage", "shutbox.");
/** @type {() => {type: "import" | "reset", before: string, checksumAfter: number} | null} */
const lastReplaced = () => memory.get("undo");

/**
 * @param {Play} play
 * @param {HTMLElement} outcome where to say how it went
 * @param {() => Promise<unknown>} onReplaced
 */
export function dataSection({ board, limits }, outcome, onReplaced) {
  /** @param {PlayAction} action */
  async function send(action, done = "") {
    const reply = await board.request(action);
    outcome.textContent = reply.refused ?? done;
    outcome.classList.toggle("problem", Boolean(reply.refused));
    return reply;
  }

  async function exportAll() {
    const reply = await send({ type: "export" }, _("Exported."));
    if (reply.export) download("shutbox.json", reply.export);
  }

  /** @param {Extract<PlayAction, {type: "import" | "reset"}>} action */
  async function replaceSave(action) {
    const { losses } = await send(action);
    const { agree, done } = WORDS[action.type];
    if (!losses || !(await board.panels.confirm(losses, agree))) return;
    const before = readSave();
    if ((await send({ ...action, agreed: true }, done)).refused) return;
    memory.set("undo", { type: action.type, before, checksumAfter: saveChecksum() });
    showUndo();
    await onReplaced();
  }

  /** @param {Blob} file */
  async function importFile(file) {
    await replaceSave({ type: "import", file: await encodedBytes(file, limits.file) });
  }

  async function undo() {
    const last = lastReplaced();
    if (!last) return;
    // Whatever has been played since would be lost in its turn, so that is asked about as any import is.
    if (last.checksumAfter !== saveChecksum()) return importFile(new Blob([last.before]));
    writeSave(last.before);
    memory.set("undo", null);
    showUndo();
    await send({ type: "load" }, _("Everything is back as it was."));
    await onReplaced();
  }

  function showUndo() {
    const last = lastReplaced();
    undoButton.hidden = !last;
    undoButton.textContent = last && WORDS[last.type].undo;
    undoButton.scrollIntoView({ block: "nearest" });
  }

  const onchange = async () => {
    if (chooser.files?.[0]) await importFile(chooser.files[0]);
    chooser.value = "";
  };
  /** @type {HTMLInputElement} */
  const chooser = html("input", { type: "file", accept: ".json,.txt", hidden: true, onchange });
  const undoButton = button("", undo);
  showUndo();
  const setAside = savesSetAside().map((save, index) =>
    button(_("Download damaged save {number}", { number: index + 1 }), () =>
      download("shutbox-set-aside.json", save),
    ),
  );
  return html(
    "div",
    {},
    note(WHERE_KEPT, IS_SAFARI && [" ", HOME_SCREEN]),
    row(
      button(pgettext("button", "Export"), exportAll),
      button(pgettext("button", "Import"), () => chooser.click()),
      button(pgettext("button", "Reset"), () => replaceSave({ type: "reset" })),
      undoButton,
      setAside,
    ),
    chooser,
  );
}
