// The Together page: the door, or the table whose code is in the address.

import { html } from "../dom.js";
import { installGuard } from "../guard.js";
import { Notices } from "../notices.js";
import { codeIn, Door } from "./door.js";
import { create, Link } from "./link.js";
import { keepSeat, newSecret, seatAt } from "./memory.js";
import { Screen } from "./screen.js";

/** @import {Kind, TurnedAway, Update} from "./messages.js" */

const NO_SERVER = "Waiting for the server. Your seat is safe, and you will catch up when it answers.";

const codeInAddress = () => codeIn(new URLSearchParams(location.search).get("table") ?? "");

/** @param {string} code none for the door */
function putInAddress(code) {
  if (code !== codeInAddress())
    history.replaceState(history.state, "", code ? `?table=${code}` : location.pathname);
}

class Together {
  #notices = new Notices();
  #root;
  #door;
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
    this.#door = new Door(longestName, {
      onCreate: (kind, name) => this.#create(kind, name),
      onJoin: (code, name) => this.#enter(code, name),
    });
    root.append(html("div", { class: "above" }, this.#notices.element), this.#door.element);
    installGuard(root, signal);
    signal.addEventListener("abort", () => this.#visit.abort());
    const page = location.pathname;
    const followAddress = () => {
      if (location.pathname !== page) return;
      const code = codeInAddress();
      if (!code) this.#showDoor({});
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
    for (const name of ["server", "later"]) this.#notices.withdraw(name);
    return this.#visit.signal;
  }

  /** @param {Parameters<Door["show"]>[0]} state */
  #showDoor(state) {
    this.#startOver();
    putInAddress(state.invitedTo ? (state.code ?? "") : "");
    this.#door.show(state);
  }

  /** @param {boolean} connected */
  #reach(connected) {
    (this.#screen?.notices ?? this.#notices).toggle("server", !connected, NO_SERVER);
  }

  /**
   * @param {Kind} kind
   * @param {string} name
   */
  async #create(kind, name) {
    const secret = newSecret();
    this.#door.wait();
    const outcome = await create(
      { kind, name, secret },
      (connected) => this.#reach(connected),
      this.#startOver(),
    );
    if ("why" in outcome) return this.#showDoor({ problem: outcome.message });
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
    this.#door.wait();

    const onUpdate = (/** @type {Update} */ update) => {
      if (!this.#screen) {
        keepSeat(code, secret, update.table.name);
        putInAddress(code);
        this.#notices.withdraw("later");
        this.#door.element.hidden = true;
        this.#screen = new Screen(this.#root, link, () => this.#showDoor({ code: "" }), signal);
      }
      this.#screen.notices.withdraw("later");
      this.#screen.show(update);
    };
    const onTurnedAway = (/** @type {TurnedAway} */ { why, message }) => {
      if (why === "later" && (this.#screen || seat?.name)) {
        return (this.#screen?.notices ?? this.#notices).post("later", message);
      }
      const wasIn = seatAt(code)?.name;
      if (wasIn) keepSeat(code, secret, null);
      if (why === "stranger") {
        this.#showDoor({
          code,
          invitedTo: message,
          problem: wasIn ? "You are no longer at this table." : "",
        });
      } else {
        const invitedTo = why === "gone" ? "" : this.#door.invitedTo;
        this.#showDoor({ code: this.#screen ? "" : code, invitedTo, problem: message });
      }
    };
    const onReach = (/** @type {boolean} */ connected) => this.#reach(connected);
    /** @type {Link} */
    const link = new Link({ code, secret, name }, { onUpdate, onTurnedAway, onReach }, signal);
  }
}

/**
 * @param {HTMLElement} root
 * @param {{data: {longest_name: number}, signal: AbortSignal}} page
 */
export default function (root, { data, signal }) {
  new Together(root, data.longest_name, signal);
}
