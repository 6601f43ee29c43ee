// The Together page: the join form, or the table whose code is in the address.

import { html } from "../dom.js";
import { guardAgainstDoubleTaps } from "../double-tap.js";
import { togetherMemory } from "../memory.js";
import { isRefusal } from "../net/client.js";
import { Notices } from "../notices.js";
import { startAudioOnTap } from "../sound.js";
import { _ } from "../words.js";
import { lettersIn } from "./codes.js";
import { askOnce, TableConnection } from "./connection.js";
import { JoinForm } from "./join-form.js";
import { KINDS } from "./kinds.js";
import { soundIsOn } from "./preferences.js";
import { isRemoved } from "./removed.js";
import { Screen } from "./screen.js";
import * as seats from "./seats.js";
import { teachers, teacherWith } from "./teachers.js";
import { TeachersEntrance } from "./teachers-entrance.js";

/** @import {Calls, Enter, Refusal, TableView, TogetherLimits, Update} from "../messages.js" */
/** @import {Panels} from "../panels/panels.js" */
/** @import {State} from "./join-form.js" */

const NO_SERVER = _("Waiting for the server. Nothing is lost: what you press is sent when it answers.");
const NAME_USED_HERE = _(
  "Someone with that name has used this device. If it is you, press the button above. If not, add a letter to your name.",
);
const CHECK_WHO_MS = 30_000;

/** @param {TableView} table */
const isPupilInLesson = ({ kind, hosting, stage }) => kind === "class" && !hosting && stage === "playing";

const codeInAddress = () => lettersIn(new URLSearchParams(location.search).get("table") ?? "");

/** @param {string} code none for the join form */
function putInAddress(code) {
  if (code !== codeInAddress())
    history.replaceState(history.state, "", code ? `?table=${code}` : location.pathname);
}

/** Each public method ends what the page was doing. */
export class Together {
  #notices = new Notices();
  #root;
  #joinForm;
  #teachers;
  #signal;
  #mostSecrets;
  #visit = new AbortController();
  #code = "";
  /** @type {Screen | null} */
  #screen = null;

  /**
   * @param {HTMLElement} root
   * @param {TogetherLimits} limits
   * @param {AbortSignal} signal
   */
  constructor(root, limits, signal) {
    this.#root = root;
    this.#signal = signal;
    this.#mostSecrets = limits.most_secrets;
    this.#teachers = new TeachersEntrance(limits, this);
    this.#joinForm = new JoinForm(limits, {
      onCreate: (kind, name) =>
        kind === "class" ? this.#teachers.createClass(name) : this.#createTable(name),
      onJoin: (code, name, isTyped) => this.#lookUp(code, { name, isTyped }),
      onKey: async (key) => (await this.#teachers.useKey(key)) && this.#joinForm.clearKey(),
    });
    root.append(html("div", { class: "above" }, this.#notices.element), this.#joinForm.element);
    guardAgainstDoubleTaps(root, signal);
    startAudioOnTap(soundIsOn, signal);
    signal.addEventListener("abort", () => this.#visit.abort());
    const page = location.pathname;
    const followAddress = () => {
      if (location.pathname !== page) return;
      const code = codeInAddress();
      if (!code) return this.showJoinForm({});
      if (code === this.#code) return;
      const secret = seats.secretBeforeReload(code);
      if (secret) this.enter({ code, secret }, { isReload: true });
      else this.#lookUp(code, {});
    };
    addEventListener("popstate", followAddress, { signal });
    // Choosing this page in the menu again takes the code out of the address, and fires no event.
    const keepCode = () => location.pathname === page && this.#screen && putInAddress(this.#code);
    document.addEventListener("click", () => setTimeout(keepCode), { signal });
    followAddress();
  }

  /** Ends the visit to a table, if there is one, and returns the signal for the next. */
  #startOver() {
    this.#visit.abort();
    this.#visit = new AbortController();
    if (this.#signal.aborted) this.#visit.abort();
    this.#screen = null;
    this.#code = "";
    this.#joinForm.wait();
    for (const name of ["server", "busy"]) this.#notices.withdraw(name);
    return this.#visit.signal;
  }

  /** @param {State} state */
  showJoinForm(state) {
    if (this.#code) seats.stopUsingSecret(this.#code);
    this.#startOver();
    putInAddress(state.invitedTo ? (state.code ?? "") : "");
    this.#joinForm.show(state);
    if (!state.invitedTo) this.#teachers.listClasses(() => this.#joinForm.showRecent(), this.#visit.signal);
  }

  /**
   * Shows a page that comes before a table.
   * @param {string} code
   * @param {HTMLElement} page
   */
  showPage(code, page) {
    this.#startOver().addEventListener("abort", () => page.remove());
    this.#joinForm.hide();
    putInAddress(code);
    this.#root.append(page);
  }

  #showConnection = (/** @type {boolean} */ connected) =>
    (this.#screen?.notices ?? this.#notices).toggle("server", !connected, NO_SERVER);

  /**
   * Asks something that comes before entering a table.
   * @template {"create" | "classes" | "add_key" | "replace_key" | "look"} Name
   * @param {string} code
   * @param {Name} name
   * @param {Calls[Name]["request"]} request
   */
  ask(code, name, request) {
    return askOnce(code, name, request, this.#showConnection, this.#startOver());
  }

  /** @param {string} name */
  async #createTable(name) {
    const secret = seats.newSecret();
    const created = await this.ask("", "create", { kind: "match", name, secret });
    if (isRefusal(created)) return this.showJoinForm({ problem: created.refused });
    togetherMemory.set("name", name);
    putInAddress(created.code);
    this.enter({ code: created.code, secret });
  }

  /**
   * Finds out whose seats this browser has at a table. Then it enters, or asks who is there.
   * In a class, only a press on "Continue as" takes up a seat that is already there.
   * @param {string} code
   * @param {{name?: string, isTyped?: boolean, ask?: boolean} & State} options `ask` shows the form anyway
   */
  async #lookUp(code, { name, isTyped, ask, ...state }) {
    const known = new Set([...seats.secretsAt(code), ...teachers().map(({ secret }) => secret)]);
    const secrets = [...known].slice(0, this.#mostSecrets);
    const found = await this.ask(code, "look", { code, secrets, name });
    if (isRefusal(found)) {
      if (found.cause === "no_table" && seats.seatsAt(code)) seats.updateSeats(code, { listing: null });
      return this.showJoinForm({ code, problem: state.problem ?? found.refused });
    }
    const { asksWho } = KINDS[found.kind];
    // Several of the secrets may be one person's.
    const held = secrets.filter(
      (_secret, at) => found.seats[at] && found.seats.indexOf(found.seats[at]) === at,
    );
    if (name && !asksWho) {
      togetherMemory.set("name", name);
      return this.enter({ code, secret: secrets[found.yours ?? -1] ?? seats.newSecret(), name });
    }
    if (name && isTyped) {
      if (found.yours === null) return this.enter({ code, secret: seats.newSecret(), name, others: held });
      state.problem = NAME_USED_HERE;
    }
    if (held.length === 1 && !ask && !asksWho) return this.enter({ code, secret: held[0] });
    if (!held.length && seats.seatsAt(code)?.listing) {
      seats.updateSeats(code, { listing: null });
      if (!asksWho) state.problem ??= _("You are no longer at this table.");
    }
    const offers = held.map((secret) => ({
      label: _("Continue as {name}", { name: found.seats[secrets.indexOf(secret)] ?? "" }),
      action: () => this.enter({ code, secret }),
    }));
    this.showJoinForm({ ...state, code, invitedTo: found.name, asksWho, seats: offers });
  }

  /** @param {Enter} entry */
  enter(entry, { isReload = false } = {}) {
    const { code, secret, name } = entry;
    // Kept before it is sent, since a reload may come between the server's taking it and its answer.
    if (!isReload) seats.useSecret(code, secret);
    if (this.#teachers.insistOnCopy(code, secret)) return;
    const signal = this.#startOver();
    this.#code = code;
    /** @type {TableView | null} */
    let latest = null;

    const askWho = (/** @type {State} */ state = {}) => {
      seats.stopUsingSecret(code);
      this.#lookUp(code, { ...state, ask: true });
    };
    const mustAskWho = () => latest && isPupilInLesson(latest) && seats.mayHaveChangedHands(latest);
    const checking = setInterval(() => mustAskWho() && askWho(), CHECK_WHO_MS);
    signal.addEventListener("abort", () => clearInterval(checking));

    const onUpdate = (/** @type {Update} */ update) => {
      const [{ table }, before] = [update, latest];
      const { kind, host, title } = table;
      latest = table;
      if (kind === "class" && table.hosting && !teacherWith(secret)) {
        // The class is from an earlier release, or else its teacher has signed out in another tab.
        return before ? this.showJoinForm({ code: "" }) : this.#teachers.addKey(table, secret);
      }
      if (mustAskWho()) return askWho();
      if (isPupilInLesson(table) && table.step !== before?.step) seats.notePlay(table);
      if (!before || table.name !== before.name || isRemoved(table) !== isRemoved(before))
        seats.updateSeats(code, { listing: { kind, host, title, isRemoved: isRemoved(table) } });
      if (!this.#screen) {
        putInAddress(code);
        this.#notices.withdraw("busy");
        this.#joinForm.hide();
        const exits = {
          onExit: () => this.showJoinForm({ code: "" }),
          onHandOn: () => askWho(),
          onKey: (/** @type {Panels} */ panels) => this.#teachers.openKey(code, secret, panels),
        };
        this.#screen = new Screen(this.#root, table, connection, exits, signal);
      }
      this.#screen.notices.withdraw("busy");
      this.#screen.show(update);
    };
    const onRefusal = (/** @type {Refusal} */ { cause, refused }) => {
      if (cause === "busy" && (this.#screen || !name)) {
        return (this.#screen?.notices ?? this.#notices).post("busy", refused);
      }
      // A secret that opens nothing would crowd out those of others who use this device.
      const others = seats.secretsAt(code).filter((one) => one !== secret);
      if (cause === "left" || (name && !latest && cause !== "busy"))
        seats.updateSeats(code, { secrets: others });
      if (cause === "left") {
        seats.updateSeats(code, { listing: null, unanswered: [] });
        return this.showJoinForm({ code: "", news: refused });
      }
      const remedy = {
        label: _("That is me, on another device"),
        action: () => this.enter({ ...entry, returning: true }),
      };
      askWho({ problem: refused, remedies: cause === "name_taken" ? [remedy] : [] });
    };
    /** @type {TableConnection} */
    const connection = new TableConnection(
      entry,
      { onUpdate, onRefusal, onConnection: this.#showConnection },
      signal,
    );
  }
}

/**
 * @param {HTMLElement} root
 * @param {{data: TogetherLimits, signal: AbortSignal}} page
 */
export default function (root, { data, signal }) {
  new Together(root, data, signal);
}
