// The site's frame: it connects the board's pages to the worker, and shows the page that the address names.

import { useTransport } from "../../python/shutbox/app/board/net/channel.js";
import { WorkerConnection } from "../../python/shutbox/app/board/net/worker.js";
import { _ } from "../../python/shutbox/app/board/words.js";
import { startNavigation } from "./navigation.js";
import { keepForOffline, takeNewRelease } from "./offline.js";
import { announce, showWorkerState } from "./status.js";

/** What `web/build/pages.py` writes into the document. @type {{pages: import("./navigation.js").Page[], runtime_bytes: number}} */
const settings = JSON.parse(document.getElementById("settings")?.textContent ?? "");
const workerUrl = new URL("worker.js", import.meta.url);

let hasAnswered = false;
const connection = new WorkerConnection(workerUrl, (state, downloaded) => {
  showWorkerState(state, downloaded / settings.runtime_bytes, tryAgain);
  if (state !== "ready" || hasAnswered) return;
  hasAnswered = true;
  // Any sooner, the service worker would download the runtime a second time beside the worker.
  keepForOffline(() => announce(_("Ready to play with no network.")));
});

/** If the host has moved on to another release, only a new document can load that. */
async function tryAgain() {
  connection.restart();
  const response = await fetch(workerUrl).catch(() => null);
  if (response?.status === 404) location.reload();
}

useTransport(connection.transport);
takeNewRelease();
startNavigation(settings.pages);
