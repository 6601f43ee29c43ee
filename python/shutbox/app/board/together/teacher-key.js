// The teacher's key, which opens a class as its host on another computer: the class's code, and then
// sixteen letters that only the teacher knows.

import { button, html } from "../dom.js";
import { copyable } from "../files.js";
import { spaced } from "./format.js";
import { forgetSeats, randomBytes, seatsAt, updateSeats } from "./seats.js";

/** @import {Panels} from "../panels/panels.js" */
/** @import {Act} from "./connection.js" */

/** Those of `_play/tables/codes.py`. */
const LETTERS = "BCFGHJKLMQRTWXYZ";
const ABOUT =
  "With this key, “I have a teacher's key” opens the class on any computer. Keep a copy: it is also the " +
  "only way back in if this browser forgets the class.";
const WARNING = "Whoever sees the key can take over the class, so turn the projector off first.";
const REPLACE = "Any earlier key stops working, and your other computers are signed out.";

/** @param {string} letters @returns null unless they could be a key */
export function partsOfKey(letters) {
  const [, code, hostKey] = letters.match(/^(.{8})(.{16})$/) ?? [];
  return code ? { code, hostKey } : null;
}

/**
 * @param {string} code
 * @param {Act} act
 * @param {Panels} panels
 * @param {() => unknown} onExit
 */
export function openTeacherKey(code, act, panels, onExit) {
  const content = html("div");
  const signOut = button("Sign out here", async () => {
    if (!(await panels.confirm("You will need your key to open this class here again.", "Sign out"))) return;
    forgetSeats(code);
    onExit();
  });

  async function makeKey() {
    const key = randomBytes(16)
      .map((byte) => LETTERS[byte % LETTERS.length])
      .join("");
    content.replaceChildren();
    const { refused } = await act({ type: "set_host_key", key });
    if (refused) return content.replaceChildren(html("p", { class: "problem", role: "alert" }, refused));
    updateSeats(code, { hostKey: key });
    showKey(key);
  }

  /** @param {string} key */
  function showKey(key) {
    const replace = async () => (await panels.confirm(REPLACE, "Make a new key")) && makeKey();
    content.replaceChildren(
      copyable("Your key", `${spaced(code)}\n${spaced(key)}`),
      html("div", { class: "row" }, button("Make a new key", replace), signOut),
    );
  }

  const known = seatsAt(code)?.hostKey;
  const reveal = button("Show the key", () => (known ? showKey(known) : makeKey()), {
    class: "button brass",
  });
  content.append(html("p", {}, WARNING), html("div", { class: "row" }, reveal, known && signOut));
  panels.open("Teacher's key", [html("p", {}, ABOUT), content]);
}
