// The Together page: the join form, or the table whose code is in the address.

import { html } from "../dom.js";
import { guardAgainstDoubleTaps } from "../double-tap.js";
import { isRefusal } from "../net/client.js";
import { Notices } from "../notices.js";
import { createTable, TableConnection } from "./connection.js";
import { codeIn, JoinForm } from "./join-form.js";
import { Screen } from "./screen.js";
import { keepSeat, newSecret, seatAt } from "./seats.js";

/** @import {Refusal, TableView, Update} from "../messages.js" */

const NO_SERVER = "Waiting for the server. Your seat is safe, and you will catch up when it answers.";

const codeInAddress = () => codeIn(new URLSearchParams(location.search).get("table") ?? "");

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
      onJoin: (code, name) => this.#enter(code, name),
    });
    root.append(html("div", { class: "above" }, this.#notices.element), this.#joinForm.element);
    guardAgainstDoubleTaps(root, signal);
    signal.addEventListener("abort", () => this.#visit.abort());
    const page = location.pathname;
    const followAddress = () => {
      if (location.pathname !== page) return;
      const code = codeInAddress();
      if (!code) this.#showJoinForm({});
      else if (code !== this.#code) this.#enter(code, null);
    };
    addEventListener("popstate", followAddress, { signal });
    // Choosing this page in the menu again takes the code out of the address, and tells nobody.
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
    for (const name of ["server", "busy"]) this.#notices.withdraw(name);
    return this.#visit.signal;
  }

  /** @param {Parameters<JoinForm["show"]>[0]} state */
  #showJoinForm(state) {
    this.#startOver();
    putInAddress(state.invitedTo ? (state.code ?? "") : "");
    this.#joinForm.show(state);
  }

  /** @param {boolean} connected */
  #showConnection(connected) {
    (this.#screen?.notices ?? this.#notices).toggle("server", !connected, NO_SERVER);
  }

  /**
   * @param {TableView["kind"]} kind
   * @param {string} name
   */
  async #create(kind, name) {
    const secret = newSecret();
    this.#joinForm.wait();
    const outcome = await createTable(
      { kind, name, secret },
      (connected) => this.#showConnection(connected),
      this.#startOver(),
    );
    if (isRefusal(outcome)) return this.#showJoinForm({ problem: outcome.refused });
    keepSeat(outcome.code, secret, null);
    putInAddress(outcome.code);
    this.#enter(outcome.code, null);
  }

  /**
   * @param {string} code
   * @param {string | null} name
   */
  #enter(code, name) {
    const signal = this.#startOver();
    const seat = seatAt(code);
    const secret = seat?.secret ?? newSecret();
    // Kept before it is sent, since a reload may come between the server's taking it and its answer.
    if (name) keepSeat(code, secret, seat?.name ?? null);
    this.#code = code;
    this.#joinForm.wait();

    const onUpdate = (/** @type {Update} */ update) => {
      if (!this.#screen) {
        keepSeat(code, secret, update.table.name);
        putInAddress(code);
        this.#notices.withdraw("busy");
        this.#joinForm.element.hidden = true;
        this.#screen = new Screen(this.#root, connection, () => this.#showJoinForm({ code: "" }), signal);
      }
      this.#screen.notices.withdraw("busy");
      this.#screen.show(update);
    };
    const onRefusal = (/** @type {Refusal} */ { cause, refused: message }) => {
      if (cause === "busy" && (this.#screen || seat?.name)) {
        return (this.#screen?.notices ?? this.#notices).post("busy", message);
      }
      const wasIn = seatAt(code)?.name;
      if (wasIn) keepSeat(code, secret, null);
      if (cause === "no_name") {
        this.#showJoinForm({
          code,
          invitedTo: message,
          problem: wasIn ? "You are no longer at this table." : "",
        });
      } else {
        const invitedTo = cause === "no_table" ? "" : this.#joinForm.invitedTo;
        this.#showJoinForm({ code: this.#screen ? "" : code, invitedTo, problem: message });
      }
    };
    const onConnection = (/** @type {boolean} */ connected) => this.#showConnection(connected);
    /** @type {TableConnection} */
    const connection = new TableConnection(
      { code, secret, name },
      { onUpdate, onRefusal, onConnection },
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
