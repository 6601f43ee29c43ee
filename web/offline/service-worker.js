// Keeps one whole release of the site in a cache, and serves it with no network.
//
// A browser installs a changed copy of this script in the background. The copy downloads its release, and
// then waits until no page of the old one is open, or until the only page that is has just started.

/**
 * The build puts this in front of the script. Paths are relative to the site.
 * @typedef {{id: string, pages: string[], integrity: Record<string, string>}} Release
 */

const worker = /** @type {ServiceWorkerGlobalScope & {release: Release}} */ (/** @type {unknown} */ (self));
const { release } = worker;
const { scope } = worker.registration;
/** Several copies of the site may share a host, and with it their caches. */
const CACHE_PREFIX = `shutbox ${scope} `;
const CACHE = CACHE_PREFIX + release.id;

/** Rejects unless the file is this release's. @param {string} path @returns {Promise<[string, Response]>} */
async function download(path) {
  const response = await fetch(scope + path, { cache: "no-cache", integrity: release.integrity[path] });
  const content = await response.blob();
  // Some hosts add to the HTML that they serve, so a page is known by the release that it names.
  const isOurs = path in release.integrity || (await content.text()).includes(release.id);
  if (!response.ok || !isOurs) throw new Error(`${path} is not of release ${release.id}`);
  return [scope + path, new Response(content, { headers: response.headers })];
}

async function storeRelease() {
  const files = await Promise.all([...release.pages, ...Object.keys(release.integrity)].map(download));
  const cache = await caches.open(CACHE);
  await Promise.all(files.map(([url, response]) => cache.put(url, response)));
}

/** Caches are listed oldest first. A later one belongs to a release that is being installed. */
async function deleteOlderReleases() {
  const names = (await caches.keys()).filter((name) => name.startsWith(CACHE_PREFIX));
  await Promise.all(names.slice(0, Math.max(names.indexOf(CACHE), 0)).map((name) => caches.delete(name)));
}

/** @param {FetchEvent} event @param {string} path */
async function respond(event, path) {
  const cached = await caches.match(scope + path, { cacheName: CACHE, ignoreVary: true });
  // Something else on this host has emptied the caches. If the release is gone too, a new one will follow.
  if (!cached && release.pages.includes(path)) event.waitUntil(storeRelease().catch(() => {}));
  return cached ?? fetch(event.request);
}

async function takeOverIfOnePageIsOpen() {
  const pages = await worker.clients.matchAll({ type: "window", includeUncontrolled: true });
  if (pages.filter(({ url }) => url.startsWith(scope)).length === 1) await worker.skipWaiting();
}

worker.addEventListener("install", (event) => event.waitUntil(storeRelease()));
worker.addEventListener("activate", (event) =>
  event.waitUntil(deleteOlderReleases().then(() => worker.clients.claim())),
);
worker.addEventListener("message", (event) => event.waitUntil(takeOverIfOnePageIsOpen()));
worker.addEventListener("fetch", (event) => {
  const { origin, pathname, search } = new URL(event.request.url);
  if (event.request.method !== "GET" || !(origin + pathname).startsWith(scope)) return;
  const path = (origin + pathname).slice(scope.length).replace(/index\.html$/, "");
  if (release.pages.includes(`${path}/`)) event.respondWith(Response.redirect(`${scope}${path}/${search}`));
  else if (release.pages.includes(path) || Object.hasOwn(release.integrity, path))
    event.respondWith(respond(event, path));
});
