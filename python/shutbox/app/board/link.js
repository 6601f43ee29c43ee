// Carries one request at a time to the server. Streamlit may drop a trigger, so a request is sent
// again, with the same id, until the reply with that id arrives.

const FIRST_WAIT_MS = 1000;
const LONGEST_WAIT_MS = 4000;
const TRIES_BEFORE_TELLING = 3;

export class Link {
  /** The server reads nothing longer than this, be it a save or a file. */
  limit = 0;
  #prefix = Math.random().toString(36).slice(2);
  #count = 0;
  #trigger = null;
  #pending = null;
  #timer = 0;
  #onReach;

  /** @param {(reached: boolean) => void} onReach told whether the server is answering */
  constructor(onReach) {
    this.#onReach = onReach;
  }

  /** Takes what Streamlit hands the component each time its data changes. */
  receive({ data, setTriggerValue }) {
    const reply = JSON.parse(new TextDecoder().decode(data));
    this.#trigger = setTriggerValue;
    this.limit = reply.limit;
    const pending = this.#pending;
    if (!pending) return;
    if (reply.id === pending.request.id) {
      this.close();
      this.#onReach(true);
      pending.resolve(reply);
    } else if (reply.id === undefined) {
      // The page ran without our request, as it does on reconnecting: no need to wait.
      this.#send();
    }
  }

  ask(save, action) {
    const id = `${this.#prefix}-${++this.#count}`;
    // One character over the limit is enough for the server to refuse it.
    const request = { id, save: save?.slice(0, this.limit + 1) ?? null, action };
    return new Promise((resolve) => {
      this.#pending = { request, resolve, tries: 0 };
      this.#send();
    });
  }

  close() {
    clearTimeout(this.#timer);
    this.#pending = null;
  }

  #send() {
    const pending = this.#pending;
    if (pending.tries >= TRIES_BEFORE_TELLING) this.#onReach(false);
    clearTimeout(this.#timer);
    const wait = Math.min(FIRST_WAIT_MS * 2 ** pending.tries++, LONGEST_WAIT_MS);
    this.#timer = setTimeout(() => this.#send(), wait);
    this.#trigger("request", pending.request);
  }
}
