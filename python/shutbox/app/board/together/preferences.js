// The sound and speed of this screen: those of Play, until they are changed here.

import { togetherMemory } from "../memory.js";
import { Form } from "../panels/form.js";
import { preferences } from "../storage.js";
import { _ } from "../words.js";

/** @import {Board} from "../board.js" */

const SPEEDS = { slow: _("Slow"), normal: _("Normal"), fast: _("Fast"), instant: _("Instant") };

export const soundIsOn = () => Boolean(togetherMemory.get("sound") ?? preferences().sound);

function chosenSpeed() {
  const speed = togetherMemory.get("speed");
  return Object.hasOwn(SPEEDS, speed) ? speed : preferences().speed;
}

/** @param {Board} board */
export function applyPreferences(board) {
  board.setPreferences({ speed: chosenSpeed(), sound: soundIsOn() });
}

/** @param {Board} board */
export function openPreferences(board) {
  const form = new Form((name, value) => {
    togetherMemory.set(name, value);
    applyPreferences(board);
  });
  const plain = { help: "", controls: [], limits: null, placeholder: "", problem: "" };
  const options = Object.entries(SPEEDS).map(([value, label]) => ({
    value,
    label,
    about: "",
    disabled: false,
  }));
  form.show([
    { ...plain, name: "speed", label: _("Speed"), kind: "segments", value: chosenSpeed(), options },
    { ...plain, name: "sound", label: _("Sound"), kind: "switch", value: soundIsOn(), options: [] },
  ]);
  board.panels.open(_("Settings"), form.element);
}
