// Keeps one release of the site in a cache, in the languages that were opened, and serves it with no network.
//
// A browser installs a changed copy of this script in the background. The copy downloads its release, and
// then waits until no page of the old one is open, or until the only page that is has just started.

/**
 * The build puts this in front of the script. It has a part for each language, and English's has all that the
 * others share. A part gives each file's hash, by its path relative to the site. A page has no hash.
 * @typedef {{id: string, parts: Record<string, Record<string, string>>}} Release
 */

const worker = /** @type {ServiceWorkerGlobalScope & {release: Release}} */ (/** @type {unknown} */ (self));
const { release } = worker;
const { scope } = worker.registration;
/** Several copies of the site may share a host, and with it their caches. */
const CACHE_PREFIX = `shutbox ${scope} `;
const CACHE = CACHE_PREFIX + release.id;
const INDEX = "index.html";
const LANGUAGES = Object.keys(release.parts);

/** Rejects unless the file is this release's. @param {[string, string]} file @returns {Promise<[string, Response]>} */
async function download([path, integrity]) {
  const response = await fetch(scope + path, { cache: "no-cache", integrity });
  const content = await response.blob();
  // Some hosts add to the HTML that they serve, so a page is known by the release that it names.
  const isOurs = integrity || (await content.text()).includes(release.id);
  if (!response.ok || !isOurs) throw new Error(`${path} is not of release ${release.id}`);
  return [scope + path, new Response(content, { headers: response.headers })];
}

/** Stores all that the cache lacks for those languages, or none of it. @param {string[]} languages */
async function store(languages) {
  const has = (await caches.has(CACHE)) ? await (await caches.open(CACHE)).keys() : [];
  const wanted = [...new Set(["en", ...languages])].flatMap((code) =>
    Object.entries(release.parts[code] ?? {}),
  );
  const lacking = wanted.filter(([path]) => !has.some(({ url }) => url === scope + path));
  const files = await Promise.all(lacking.map(download));
  const cache = await caches.open(CACHE);
  await Promise.all(files.map(([url, response]) => cache.put(url, response)));
}

/** A new release comes in the languages that the old one is stored in. */
async function install() {
  const stored = await Promise.all(LANGUAGES.map((code) => caches.match(`${scope}${code}/${INDEX}`)));
  await store(LANGUAGES.filter((_code, place) => stored[place]));
}

/** Caches are listed oldest first. A later one belongs to a release that is being installed. */
async function deleteOlderReleases() {
  const names = (await caches.keys()).filter((name) => name.startsWith(CACHE_PREFIX));
  await Promise.all(names.slice(0, Math.max(names.indexOf(CACHE), 0)).map((name) => caches.delete(name)));
}

/** @param {string} path */
const languageOf = (path) => LANGUAGES.find((code) => Object.hasOwn(release.parts[code], path));

/** @param {Request} request @param {string} path */
async function respond(request, path) {
  const cached = await caches.match(scope + path, { cacheName: CACHE, ignoreVary: true });
  if (cached) return cached;
  const language = languageOf(path) ?? "en";
  if (language === "en" || request.mode !== "navigate") return fetch(request);
  // With no network, the English page finds the next best language: see `frame/address.js`.
  const english = new URL(request.url.replace(`${scope}${language}/`, scope));
  english.searchParams.append("unavailable", language);
  return fetch(request).catch(() => Response.redirect(english));
}

/** @param {ExtendableMessageEvent["source"]} asker */
async function takeOverIfOnePageIsOpen(asker) {
  const pages = await worker.clients.matchAll({ type: "window", includeUncontrolled: true });
  if (pages.filter(({ url }) => url.startsWith(scope)).length === 1) await worker.skipWaiting();
  else asker?.postMessage("declined");
}

/** A page either names its language, and is told once that is stored, or says that it has just started. @param {ExtendableMessageEvent} event */
async function receive({ data, source }) {
  if (!data.language) return takeOverIfOnePageIsOpen(source);
  // If this fails, the page asks again when the network is back.
  await store([data.language]).then(
    () => source?.postMessage("stored"),
    () => {},
  );
}

worker.addEventListener("install", (event) => event.waitUntil(install()));
worker.addEventListener("activate", (event) =>
  event.waitUntil(deleteOlderReleases().then(() => worker.clients.claim())),
);
worker.addEventListener("message", (event) => event.waitUntil(receive(event)));
worker.addEventListener("fetch", (event) => {
  const { origin, pathname, search } = new URL(event.request.url);
  if (event.request.method !== "GET" || !(origin + pathname).startsWith(scope)) return;
  const path = (origin + pathname).replace(/\/$/, `/${INDEX}`).slice(scope.length);
  if (languageOf(`${path}/${INDEX}`)) event.respondWith(Response.redirect(`${scope}${path}/${search}`));
  else if (languageOf(path)) event.respondWith(respond(event.request, path));
});
