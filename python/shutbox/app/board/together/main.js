// The Together page: the join form, or the table whose code is in the address.

import { html } from "../dom.js";
import { guardAgainstDoubleTaps } from "../double-tap.js";
import { isRefusal } from "../net/client.js";
import { Notices } from "../notices.js";
import { startAudioOnTap } from "../sound.js";
import { askOnce, TableConnection } from "./connection.js";
import { lettersIn } from "./format.js";
import { JoinForm } from "./join-form.js";
import { KINDS } from "./kinds.js";
import { soundIsOn } from "./preferences.js";
import { Screen } from "./screen.js";
import * as seats from "./seats.js";
import { partsOfKey } from "./teacher-key.js";

/** @import {Enter, Refusal, TableView, Update} from "../messages.js" */
/** @import {State} from "./join-form.js" */

const NO_SERVER = "Waiting for the server. Your seat is safe, and you will catch up when it answers.";

const codeInAddress = () => lettersIn(new URLSearchParams(location.search).get("table") ?? "");

/** @param {string} code none for the join form */
function putInAddress(code) {
  if (code !== codeInAddress())
    history.replaceState(history.state, "", code ? `?table=${code}` : location.pathname);
}

class Together {
  #notices = new Notices();
  #root;
  #joinForm;
  #signal;
  #visit = new AbortController();
  #code = "";
  /** @type {Screen | null} */
  #screen = null;

  /**
   * @param {HTMLElement} root
   * @param {number} longestName
   * @param {AbortSignal} signal
   */
  constructor(root, longestName, signal) {
    this.#root = root;
    this.#signal = signal;
    this.#joinForm = new JoinForm(longestName, {
      onCreate: (kind, name) => this.#create(kind, name),
      onJoin: (code, name) => this.#lookUp(code, { name }),
      onKey: (key) => this.#useKey(key),
    });
    root.append(html("div", { class: "above" }, this.#notices.element), this.#joinForm.element);
    guardAgainstDoubleTaps(root, signal);
    startAudioOnTap(soundIsOn, signal);
    signal.addEventListener("abort", () => this.#visit.abort());
    const page = location.pathname;
    const followAddress = () => {
      if (location.pathname !== page) return;
      const code = codeInAddress();
      if (!code) return this.#showJoinForm({});
      if (code === this.#code) return;
      const secret = seats.secretBeforeReload(code);
      if (secret) this.#enter({ code, secret });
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
  #showJoinForm(state) {
    if (this.#code) seats.stopUsingSecret(this.#code);
    this.#startOver();
    putInAddress(state.invitedTo ? (state.code ?? "") : "");
    this.#joinForm.show(state);
  }

  #showConnection = (/** @type {boolean} */ connected) =>
    (this.#screen?.notices ?? this.#notices).toggle("server", !connected, NO_SERVER);

  /**
   * @param {TableView["kind"]} kind
   * @param {string} name
   */
  async #create(kind, name) {
    const secret = seats.newSecret();
    const created = await askOnce("create", { kind, name, secret }, this.#showConnection, this.#startOver());
    if (isRefusal(created)) return this.#showJoinForm({ problem: created.refused });
    putInAddress(created.code);
    this.#enter({ code: created.code, secret });
  }

  /**
   * Finds out whose seats this browser has at a table. Then it enters, or asks who is there.
   * @param {string} code
   * @param {{name?: string, ask?: boolean} & State} options `name` was typed, and `ask` shows the form anyway
   */
  async #lookUp(code, { name, ask, ...state }) {
    const secrets = seats.secretsAt(code);
    const found = await askOnce("look", { code, secrets, name }, this.#showConnection, this.#startOver());
    if (isRefusal(found)) {
      if (found.cause === "no_table" && secrets.length) seats.updateSeats(code, { name: null });
      return this.#showJoinForm({ code, problem: state.problem ?? found.refused });
    }
    // A teacher gets a further secret each time that they type their key. One is enough.
    const held = secrets.filter((_, at) => found.seats[at] && found.seats.indexOf(found.seats[at]) === at);
    if (name)
      return this.#enter({ code, secret: secrets[found.yours ?? -1] ?? seats.newSecret(), name }, held);
    if (held.length === 1 && !ask && !KINDS[found.kind].asksWho)
      return this.#enter({ code, secret: held[0] });
    if (!held.length && seats.seatsAt(code)?.name) {
      seats.updateSeats(code, { name: null });
      state.problem ??= "You are no longer at this table.";
    }
    const offers = held.map((secret) => ({
      label: `Continue as ${found.seats[secrets.indexOf(secret)]}`,
      action: () => this.#enter({ code, secret }),
    }));
    this.#showJoinForm({ ...state, code, invitedTo: found.name, seats: offers });
  }

  /** @param {string} typed */
  #useKey(typed) {
    const parts = partsOfKey(typed);
    if (!parts) return this.#showJoinForm({ problem: "A teacher's key has six groups of four letters." });
    this.#enter({ code: parts.code, secret: seats.newSecret(), host_key: parts.hostKey });
  }

  /**
   * @param {Enter} entry
   * @param {string[]} [kept] the browser's other secrets for this table, if only these are worth keeping
   */
  #enter(entry, kept) {
    const { code, secret, name, host_key: hostKey } = entry;
    const signal = this.#startOver();
    // Kept before it is sent, since a reload may come between the server's taking it and its answer.
    seats.useSecret(code, secret, kept);
    this.#code = code;
    let title = "";

    const onUpdate = (/** @type {Update} */ update) => {
      const { table } = update;
      if (table.name !== title) seats.updateSeats(code, { name: table.name, kind: table.kind });
      title = table.name;
      if (!this.#screen) {
        if (hostKey) seats.updateSeats(code, { hostKey });
        putInAddress(code);
        this.#notices.withdraw("busy");
        this.#joinForm.hide();
        const onExit = () => this.#showJoinForm({ code: "" });
        this.#screen = new Screen(
          this.#root,
          table,
          connection,
          { onExit, onHandOn: () => askWho({}) },
          signal,
        );
      }
      this.#screen.notices.withdraw("busy");
      this.#screen.show(update);
    };
    const askWho = (/** @type {State} */ state) => {
      seats.stopUsingSecret(code);
      this.#lookUp(code, { ...state, ask: true });
    };
    const onRefusal = (/** @type {Refusal} */ { cause, refused }) => {
      if (cause === "busy" && (this.#screen || !(name || hostKey))) {
        return (this.#screen?.notices ?? this.#notices).post("busy", refused);
      }
      const remedy = {
        label: "That is me, on another device",
        action: () => this.#enter({ ...entry, returning: true }),
      };
      askWho({ problem: refused, remedy: cause === "name_taken" ? remedy : undefined });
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
 * @param {{data: {longest_name: number}, signal: AbortSignal}} page
 */
export default function (root, { data, signal }) {
  new Together(root, data.longest_name, signal);
}
