// Keeps what a first visit worked out, so that a later one unpacks and imports nothing: the runtime's files, and a
// snapshot of the interpreter's memory from just after its start. None of it is the player's. Where there is no
// Cache API, as over plain HTTP, or no room, each visit starts afresh.

const SITE = new URL("../..", import.meta.url).href;
/** Its entries have the same names in every release, so a new release's replace the old ones. */
const CACHE = `shutbox-snapshot ${SITE}`;
const RELEASE = new URL(".", import.meta.url).pathname;

/** This release's entry of that name, if there is one. @param {string} name */
export const stored = (name) =>
  ifPossible(async () => {
    const entry = await caches.match(SITE + name, { cacheName: CACHE });
    if (entry?.headers.get("Release") !== RELEASE) return undefined;
    return { content: new Uint8Array(await entry.arrayBuffer()), headers: entry.headers };
  });

/** @param {string} name @param {BodyInit} content @param {Record<string, string>} [headers] */
export const store = (name, content, headers) =>
  ifPossible(async () => {
    const entry = new Response(content, { headers: { ...headers, Release: RELEASE } });
    await (await caches.open(CACHE)).put(SITE + name, entry);
  });

/** Resolves to whether anything was stored. */
export const deleteStored = () => ifPossible(async () => caches.delete(CACHE));

/** @template Result @param {() => Promise<Result>} use */
const ifPossible = (use) => use().catch(() => undefined);
