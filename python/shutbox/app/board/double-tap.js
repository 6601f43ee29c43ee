// The second half of a double tap must not land on something that the first half brought up. So a control
// that has just appeared under the finger ignores taps for a moment, and says so with aria-disabled.

import { scopeOf } from "./dom.js";

export const DOUBLE_TAP_MS = 500;
/** How long after a tap the finger may still be there: enough for a slow reply, or a roll to play out. */
const WATCH_MS = 2500;
/** Points to watch around a tap, as offsets in pixels, since a second tap lands a little way off. */
const SPOTS = [0, 12, -12].flatMap((x) => [0, 12, -12].map((y) => [x, y]));
const CONTROLS = "button, input, summary";

/** @type {WeakMap<Element, number>} */
const timers = new WeakMap();
let pausedAt = -Infinity;

/** @param {Element} control */
function ignoreTaps(control) {
  const restore = () => {
    control.removeAttribute("aria-disabled");
    timers.delete(control);
  };
  clearTimeout(timers.get(control));
  timers.set(control, setTimeout(restore, DOUBLE_TAP_MS));
  control.setAttribute("aria-disabled", "true");
}

/**
 * Call this when a control has taken on another meaning. It ignores taps for a moment, wherever the finger is.
 * @param {Element} [element] a control, or something that holds several
 */
export function pauseTaps(element) {
  pausedAt = performance.now();
  if (!element) return;
  for (const control of element.matches(CONTROLS) ? [element] : element.querySelectorAll(CONTROLS)) {
    ignoreTaps(control);
  }
}

/** Whether `pauseTaps` was called only a moment ago. Key handlers use it to ignore a double press. */
export function tooSoon() {
  return performance.now() - pausedAt < DOUBLE_TAP_MS;
}

/**
 * @param {HTMLElement} root
 * @param {AbortSignal} signal
 */
export function guardAgainstDoubleTaps(root, signal) {
  /** @type {(options?: {hasScrolled?: boolean}) => void} */
  let look = () => {};
  let watchEnds = 0;
  const observer = new MutationObserver(() => look());

  /** @param {MouseEvent} tap */
  const watchUnder = ({ clientX, clientY }) => {
    const under = () =>
      SPOTS.map(([x, y]) => {
        const control = scopeOf(root)
          .elementFromPoint(clientX + x, clientY + y)
          ?.closest(CONTROLS);
        return { control, label: control?.ariaLabel ?? control?.textContent };
      });
    let before = under();
    look = ({ hasScrolled = false } = {}) => {
      const now = under();
      for (const [spot, { control, label }] of now.entries()) {
        const isNew = control !== before[spot].control || label !== before[spot].label;
        if (control && isNew && !hasScrolled) ignoreTaps(control);
      }
      before = now;
    };
    const attributeFilter = ["class", "hidden", "open"];
    observer.observe(root, { subtree: true, childList: true, characterData: true, attributeFilter });
    clearTimeout(watchEnds);
    watchEnds = setTimeout(() => {
      observer.disconnect();
      look = () => {};
    }, WATCH_MS);
  };

  /** @param {MouseEvent} event */
  const onClick = (event) => {
    const control = event.target instanceof Element && event.target.closest(CONTROLS);
    if (control && timers.has(control)) {
      event.preventDefault();
      event.stopImmediatePropagation();
    } else if (event.detail) watchUnder(event);
  };
  root.addEventListener("click", onClick, { capture: true, signal });
  // What someone scrolls to was not brought up by their tap.
  addEventListener("scroll", () => look({ hasScrolled: true }), { capture: true, passive: true, signal });
  signal.addEventListener("abort", () => observer.disconnect());
}
