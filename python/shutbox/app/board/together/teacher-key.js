// Where a teacher copies, saves or prints their key. It is shown only on request, as the screen may be a
// projector's.

import { button, fold, html, row } from "../dom.js";
import { download } from "../files.js";
import { printPages } from "../study/paper/print.js";
import { _, pgettext } from "../words.js";
import { writtenKey } from "./teachers.js";

/** @import {Panels} from "../panels/panels.js" */
/** @import {Teacher} from "./teachers.js" */

const ABOUT = _("Your key opens all your classes on any computer, even if this browser forgets them.");
const PRIVATE = _("Whoever has it can act as the teacher, so keep it from your pupils.");
const HOW = _("Open the page below, press “I have a teacher's key”, and type the key.");
const REPLACE = _("Your old key stops working, and your other computers are signed out.");

/**
 * Copies text that is not on the screen. Unlike the clipboard object, this also works over plain HTTP.
 * @param {string} text
 * @param {Element} place where a hidden field can stand for a moment
 */
function copyUnseen(text, place) {
  const field = html("textarea", { class: "unseen", readonly: true }, text);
  place.after(field);
  field.select();
  const isCopied = document.execCommand("copy");
  field.remove();
  return isCopied;
}

/**
 * @param {Teacher} teacher
 * @param {() => unknown} onKept
 */
function waysToKeep(teacher, onKept = () => {}) {
  const key = writtenKey(teacher);
  const lines = [
    _("{name}'s key for Shut the Box", { name: teacher.name }),
    key,
    HOW,
    location.origin + location.pathname,
    PRIVATE,
  ];
  const outcome = html("p", { class: "note", "aria-live": "polite" });
  const kept = (/** @type {string} */ news) => {
    outcome.textContent = news;
    onKept();
  };
  const copy = () => {
    if (copyUnseen(key, outcome)) kept(_("It is copied. Paste it somewhere safe now."));
    else outcome.textContent = _("This browser would not copy it. Save it or print it.");
  };
  const save = () => {
    download("shut-the-box-teachers-key.txt", `${lines.join("\r\n\r\n")}\r\n`, "text/plain");
    kept(_("It is saved with your downloads."));
  };
  const print = async () => {
    await printPages([
      html(
        "div",
        {},
        lines.map((line, at) => html(at < 2 ? "h1" : "p", {}, line)),
      ),
    ]);
    kept("");
  };
  return [
    html("p", {}, `${ABOUT} ${PRIVATE}`),
    row(
      button(pgettext("button", "Copy"), copy),
      button(_("Save as a file"), save),
      button(pgettext("button", "Print"), print),
    ),
    outcome,
    fold(_("Show the key"), html("p", { class: "teachers-key" }, key)),
  ];
}

/**
 * What a teacher must get past before they use a new key.
 * @param {Teacher} teacher
 * @param {() => unknown} onDone
 */
export function keyPage(teacher, onDone) {
  const goOn = button(_("Go on to the class"), onDone, { class: "button brass", disabled: true });
  return html(
    "div",
    { class: "key-page card-of-paper" },
    html("h1", {}, _("Keep your teacher's key")),
    html("p", {}, _("Copy it, save it or print it before you go on.")),
    waysToKeep(teacher, () => goOn.removeAttribute("disabled")),
    goOn,
  );
}

/**
 * @param {Teacher} teacher
 * @param {Panels} panels
 * @param {{onReplace: () => unknown, onSignOut: () => unknown}} handlers
 */
export function openTeacherKey(teacher, panels, { onReplace, onSignOut }) {
  const replace = async () => (await panels.confirm(REPLACE, _("Make a new key"))) && onReplace();
  const signOut = async () =>
    (await panels.confirm(_("You will need your key to open your classes here again."), _("Sign out"))) &&
    onSignOut();
  panels.open(_("Teacher's key"), [
    waysToKeep(teacher),
    row(button(_("Make a new key"), replace), button(_("Sign out here"), signOut)),
  ]);
}
