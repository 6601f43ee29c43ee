// A teacher's ways into their classes: making one, typing a key, and getting a new key.

import { isRefusal } from "../net/client.js";
import { keepStorage } from "../storage.js";
import { _, ngettext } from "../words.js";
import { askOnce } from "./connection.js";
import { newSecret, rememberClasses, secretsOfClasses } from "./seats.js";
import { keyPage, openTeacherKey } from "./teacher-key.js";
import * as keys from "./teachers.js";

/** @import {Classes, Refusal, TableView, TogetherLimits} from "../messages.js" */
/** @import {Panels} from "../panels/panels.js" */
/** @import {Together} from "./main.js" */
/** @import {Teacher} from "./teachers.js" */

const NO_CLASS = _(
  "That key opens no class here. Check its letters. It may have been replaced by a new one.",
);

export class TeachersEntrance {
  #limits;
  #page;

  /** @param {TogetherLimits} limits @param {Together} page */
  constructor(limits, page) {
    this.#limits = limits;
    this.#page = page;
  }

  /** Under a new name, it asks whose class this is, as teachers may share a computer. @param {string} name */
  createClass(name) {
    const [named, latest] = [keys.teacherNamed(name), keys.teachers().find(({ code }) => code)];
    if (named || !latest) return this.#create(name, named);
    this.#page.showJoinForm({
      problem: _("This browser has {name}'s key. Is this class theirs too?", { name: latest.name }),
      remedies: [
        { label: _("Yes, I am {name}", { name: latest.name }), action: () => this.#create(name, latest) },
        { label: _("No, I am another teacher"), action: () => this.#create(name) },
      ],
    });
  }

  /** Resolves to whether the key is right. @param {string} typed */
  async useKey(typed) {
    const parts = keys.partsOfKey(typed, this.#limits);
    if (!parts) return this.#fail(_("A teacher's key has six groups of four letters, and no vowels."));
    const { code, secret } = parts;
    const classes = this.#classesIn(await this.#page.ask(code, "classes", { secret }), secret);
    if (!classes) return false;
    if (!classes.length) return this.#fail(NO_CLASS);
    keys.saveTeacher({ name: classes[0].teacher, code, secret, isKept: true });
    keepStorage();
    if (classes.length === 1) this.#page.enter({ code: classes[0].code, secret });
    else
      this.#page.showJoinForm({
        news: ngettext(
          "Your key opens the {count} class below.",
          "Your key opens the {count} classes below.",
          classes.length,
        ),
      });
    return true;
  }

  /**
   * Finds the classes of this browser's teachers, which may have been made on other computers.
   * @param {() => unknown} onFound
   * @param {AbortSignal} signal
   */
  async listClasses(onFound, signal) {
    for (const { code, secret } of keys.teachers()) {
      const found = await askOnce(code, "classes", { secret }, () => {}, signal);
      if (!isRefusal(found)) rememberClasses(found.classes, secret);
      onFound();
    }
  }

  /**
   * If the secret is of a key that its teacher has no copy of, has them make one first, and returns true.
   * @param {string} code
   * @param {string} secret
   */
  insistOnCopy(code, secret) {
    const known = keys.teacherWith(secret);
    if (!known || known.isKept) return false;
    const teacher = keys.saveTeacher({ ...known, code: known.code || code });
    const goOn = () => {
      keys.saveTeacher({ ...teacher, isKept: true });
      keepStorage();
      this.#page.enter({ code, secret });
    };
    this.#page.showPage(code, keyPage(teacher, goOn));
    return true;
  }

  /**
   * Before version 3 of the seats, a class had a secret of its own and often no key. This puts all of its
   * teacher's classes in this browser under one key: any that they have already, or else a new one.
   * @param {TableView} table
   * @param {string} earlier the secret with which the class was entered
   */
  async addKey({ code, host: name }, earlier) {
    let teacher = await this.#ifStillValid(keys.teacherNamed(name));
    if (teacher === false) return;
    teacher ??= keys.partsOfKey(code + earlier, this.#limits)
      ? keys.saveTeacher({ name, code, secret: earlier, isKept: false })
      : keys.newTeacher(name, code, this.#limits);
    const { secret } = teacher;
    const held = [earlier, ...secretsOfClasses()].slice(0, this.#limits.most_secrets);
    const request = { secret, teacher: name, earlier: held };
    if (this.#classesIn(await this.#page.ask(code, "add_key", request), secret))
      this.#page.enter({ code, secret });
  }

  /**
   * @param {string} code
   * @param {string} secret
   * @param {Panels} panels
   */
  openKey(code, secret, panels) {
    const teacher = keys.teacherWith(secret);
    if (!teacher) return this.#page.showJoinForm({ code: "" }); // Another tab has signed out.
    openTeacherKey(teacher, panels, {
      onReplace: () => this.#replace(code, teacher),
      onSignOut: () => {
        keys.signOut(teacher);
        this.#page.showJoinForm({ code: "", news: _("You are signed out.") });
      },
    });
  }

  /**
   * @param {string} name
   * @param {Teacher} [known]
   */
  async #create(name, known) {
    const valid = await this.#ifStillValid(known);
    if (valid === false) return;
    const { code, secret } = valid ?? keys.newTeacher(name, "", this.#limits);
    const created = await this.#page.ask(code, "create", {
      kind: "class",
      name,
      secret: newSecret(),
      teachers_secret: secret,
    });
    if (isRefusal(created)) this.#fail(created.refused);
    else this.#page.enter({ code: created.code, secret });
  }

  /**
   * @param {string} code
   * @param {Teacher} old
   */
  async #replace(code, old) {
    const teacher = keys.newTeacher(old.name, code, this.#limits);
    const { secret } = teacher;
    const reply = await this.#page.ask(code, "replace_key", { secret, earlier: old.secret });
    keys.forgetTeacher(isRefusal(reply) ? teacher : old);
    if (this.#classesIn(reply, secret)) this.#page.enter({ code, secret });
  }

  /**
   * A key that opens no class may have been replaced because it leaked, so it must not be used again.
   * Resolves to false if the server could not say.
   * @param {Teacher} [teacher]
   */
  async #ifStillValid(teacher) {
    if (!teacher) return undefined;
    const { code, secret } = teacher;
    const classes = this.#classesIn(await this.#page.ask(code, "classes", { secret }), secret);
    return classes && (classes.length ? teacher : undefined);
  }

  /**
   * The classes in a reply, which are remembered; or false, once its refusal has been shown.
   * @param {Classes | Refusal} reply
   * @param {string} secret
   */
  #classesIn(reply, secret) {
    if (isRefusal(reply)) return this.#fail(reply.refused);
    rememberClasses(reply.classes, secret);
    return reply.classes;
  }

  /** @param {string} problem @returns {false} */
  #fail(problem) {
    this.#page.showJoinForm({ problem });
    return false;
  }
}
