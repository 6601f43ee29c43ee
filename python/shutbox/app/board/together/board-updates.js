// Passes a table's updates to the board. Those that pile up while it is busy are merged, but never over the
// end of a round: the host can go on at once, and everyone else must still see the result.

/** @import {MatchView, Scene} from "../messages.js" */

/** @typedef {{view: MatchView | null, events: Scene[]}} Batch */

/** Further behind than this, a screen jumps to the present. Eight whole turns fit. */
const MOST_SCENES = 250;
const MOST_RESULTS = 3;
const RESULT_MS = 2500;

export class BoardUpdates {
  /** @type {Batch[]} */
  #batches = [];
  #isBoardBusy = false;
  #isActing = false;
  /** The timer that runs while a result must stay on show, or 0. */
  #hold = 0;
  #isResultShown = false;
  #deliver;

  /** @param {(take: () => Batch) => void} deliver has the board call `take` when it is ready */
  constructor(deliver) {
    this.#deliver = deliver;
  }

  /**
   * @param {MatchView} view
   * @param {Scene[]} events
   * @param {boolean} isWatched whether anyone can see the page
   */
  add(view, events, isWatched) {
    const last = this.#batches.at(-1);
    const merges = last && (last.view?.phase !== "over" || (view.phase === "over" && !events.length));
    const batch = { view, events: merges ? [...(this.#batches.pop()?.events ?? []), ...events] : events };
    this.#batches.push(batch);
    if (!isWatched || batch.events.length > MOST_SCENES || this.#batches.length > MOST_RESULTS) {
      this.#batches = [{ view, events: [] }];
    }
    this.#offer();
  }

  /** The board has played a batch out. @param {MatchView | null | undefined} view */
  playedOut(view) {
    this.#isBoardBusy = false;
    if (view?.phase === "over" && !this.#isResultShown) {
      this.#hold = setTimeout(() => {
        this.#hold = 0;
        this.#offer();
      }, RESULT_MS);
    }
    if (view) this.#isResultShown = view.phase === "over";
    this.#offer();
  }

  /**
   * Runs the player's own action. All that has arrived by its answer is returned with it, so that no view
   * can follow a newer one.
   * @template Answer
   * @param {() => Promise<Answer>} act
   * @returns {Promise<Answer & Batch>}
   */
  async during(act) {
    this.#isActing = true;
    const answer = await act();
    this.#isActing = false;
    const batches = this.#batches.splice(0);
    if (batches.length) this.#endHold();
    return { ...answer, view: batches.at(-1)?.view ?? null, events: batches.flatMap(({ events }) => events) };
  }

  clear() {
    this.#batches = [];
    this.#endHold();
  }

  #endHold() {
    clearTimeout(this.#hold);
    this.#hold = 0;
  }

  #offer() {
    const [next] = this.#batches;
    const isHeld = this.#hold && (next?.view?.phase !== "over" || next.events.length);
    if (!next || this.#isBoardBusy || this.#isActing || isHeld) return;
    this.#isBoardBusy = true;
    this.#deliver(() => this.#batches.shift() ?? { view: null, events: [] });
  }
}
