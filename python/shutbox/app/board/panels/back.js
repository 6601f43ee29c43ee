// Makes the browser's Back close the top panel. Each panel adds an entry to the history, whose state holds how
// many are open. A panel that is closed in another way leaves its entry behind, since taking it out would race
// with whatever the page does next. The next panel uses that entry again, and Back passes over it.

/** @type {{panel: HTMLDialogElement, close: () => unknown, address: string}[]} */
let opened = [];
/** @type {number | undefined} */
let lastDepth = history.state?.panels;

function stillOpen() {
  opened = opened.filter(({ panel }) => panel.open && panel.isConnected);
  return opened;
}

/**
 * @param {HTMLDialogElement} panel one that has just been opened
 * @param {() => unknown} close
 */
export function closeOnBack(panel, close) {
  const depth = stillOpen().push({ panel, close, address: location.href });
  const entries = history.state?.panels ?? 0;
  if (entries >= depth) return;
  history.replaceState({ ...history.state, panels: entries }, "");
  lastDepth = entries + 1;
  history.pushState({ ...history.state, panels: lastDepth }, "");
}

/** @param {PopStateEvent} event */
function onPopState(event) {
  const [from, to] = [lastDepth, history.state?.panels];
  lastDepth = to;
  if (from === undefined || to !== from - 1) return;
  const top = stillOpen()[to];
  if (!top) return history.back();
  event.stopImmediatePropagation(); // The page stays as it is.
  history.replaceState(history.state, "", top.address);
  top.close();
}

addEventListener("popstate", onPopState, { capture: true });
