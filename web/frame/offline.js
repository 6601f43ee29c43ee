// The page's side of `service-worker.js`.

import { LANGUAGE } from "../../python/shutbox/app/board/words.js";
import { memory } from "./memory.js";

const TOLD = `told-offline ${document.baseURI} ${LANGUAGE}`;
const LONGEST_HANDOVER_MS = 3000;

/** A browser has none over plain HTTP, and may refuse it where storage is blocked. */
function serviceWorkers() {
  try {
    return navigator.serviceWorker;
  } catch {
    return undefined;
  }
}

/**
 * At the start of a visit, moves to a release that was downloaded in an earlier one. The page must request nothing
 * meanwhile: Chromium waits for the old service worker to stop, and a request starts it again. The reload would
 * then come in the middle of play.
 */
export async function takeNewRelease() {
  const container = serviceWorkers();
  if (!container?.controller) return;
  const registration = await container.getRegistration(document.baseURI).catch(() => undefined);
  if (registration?.scope !== document.baseURI || !registration.waiting) return;
  container.addEventListener("controllerchange", () => location.reload());
  registration.waiting.postMessage("A page has just started.");
  await new Promise((goOn) => {
    container.onmessage = ({ data }) => data === "declined" && goOn(undefined);
    setTimeout(goOn, LONGEST_HANDOVER_MS);
  });
}

/**
 * Has the site stored, and later releases fetched. What fails is tried again when the network or the user
 * comes back.
 * @param {() => void} onReady called the first time that this browser has the whole site in this language
 */
export function keepForOffline(onReady) {
  const container = serviceWorkers();
  if (!container) return;
  const tellOnce = () => {
    if (document.hidden || memory.get(TOLD)) return;
    memory.set(TOLD, true);
    onReady();
  };
  const storeLanguage = () => {
    const { controller } = container;
    if (controller?.scriptURL.startsWith(document.baseURI)) controller.postMessage({ language: LANGUAGE });
  };
  const check = async () => {
    storeLanguage();
    try {
      await (await container.register("service-worker.js")).update();
    } catch {
      // The game plays on without it.
    }
  };
  container.onmessage = ({ data }) => data === "stored" && tellOnce();
  container.addEventListener("controllerchange", storeLanguage);
  addEventListener("online", check);
  document.addEventListener("visibilitychange", () => document.hidden || check());
  check();
}
