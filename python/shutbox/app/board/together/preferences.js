// The sound and speed of this screen: those of Play, until they are changed here.

import { togetherMemory } from "../memory.js";
import { Form } from "../panels/form.js";
import { preferences } from "../storage.js";
import { _ } from "../words.js";

/** @import {Board} from "../board.js" */

const SPEEDS = { slow: _("Slow"), normal: _("Normal"), fast: _("Fast"), instant: _("Instant") };

export const soundIsOn = () => Boolean(togetherMemory.get("sound") ?? preferences().sound);

export class Preferences {
  #board;

  /** @param {Board} board */
  constructor(board) {
    this.#board = board;
    this.#apply();
  }

  get speed() {
    const speed = togetherMemory.get("speed");
    return Object.hasOwn(SPEEDS, speed) ? speed : preferences().speed;
  }

  open() {
    const form = new Form((name, value) => {
      togetherMemory.set(name, value);
      this.#apply();
    });
    const plain = { help: "", controls: [], limits: null, placeholder: "", problem: "" };
    const options = Object.entries(SPEEDS).map(([value, label]) => ({
      value,
      label,
      about: "",
      disabled: false,
    }));
    form.show([
      { ...plain, name: "speed", label: _("Speed"), kind: "segments", value: this.speed, options },
      { ...plain, name: "sound", label: _("Sound"), kind: "switch", value: soundIsOn(), options: [] },
    ]);
    this.#board.panels.open(_("Settings"), form.element);
  }

  #apply() {
    this.#board.speed = this.speed;
    this.#board.sound = soundIsOn();
  }
}
