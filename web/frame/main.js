// The site's frame: it connects the board's pages to the worker, and shows the page that the address names.

import { languageSwitch } from "../../python/shutbox/app/board/language-switch.js";
import { useTransport } from "../../python/shutbox/app/board/net/channel.js";
import { WorkerConnection } from "../../python/shutbox/app/board/net/worker.js";
import { Address } from "../../python/shutbox/app/board/study/address.js";
import { _, LANGUAGE } from "../../python/shutbox/app/board/words.js";
import { fetchOrReload, startNavigation } from "./navigation.js";
import { keepForOffline, takeNewRelease } from "./offline.js";
import { announce, showWorkerState } from "./status.js";

/** What `web/build/documents.py` writes into the document. @type {{pages: import("./navigation.js").Page[], runtime_bytes: number}} */
const settings = JSON.parse(document.getElementById("settings")?.textContent ?? "");
const workerUrl = new URL("worker.js", import.meta.url);
if (LANGUAGE !== "en") workerUrl.searchParams.set("lang", LANGUAGE);
/** The text that the build wrote for the usual rules. */
const untilLoaded = document.getElementById("until-loaded");

let hasAnswered = false;
const connection = new WorkerConnection(workerUrl, (state, downloaded) => {
  showWorkerState(state, downloaded / settings.runtime_bytes, tryAgain);
  if (state !== "ready" || hasAnswered) return;
  hasAnswered = true;
  untilLoaded?.remove();
  // Any sooner, the service worker would download the runtime a second time beside the worker.
  keepForOffline(() => announce(_("Ready to play with no network.")));
});

function tryAgain() {
  connection.start();
  fetchOrReload(settings.pages[0]);
}

await takeNewRelease();
connection.start(); // It then loads while the page is drawn.
useTransport(connection.transport);
if (new Address("main").read()) untilLoaded?.remove();
startNavigation(settings.pages);
document.querySelector("header")?.append(...languageSwitch());
if (document.documentElement.hasAttribute("data-language-unavailable"))
  announce(_("To get that language, you need a network."));
