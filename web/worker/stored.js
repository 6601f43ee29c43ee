// Keeps what a first visit worked out, so that a later one unpacks and imports nothing: the runtime's files, and a
// snapshot of the interpreter's memory from just after its start. None of it is the player's. Where there is no
// Cache API, as over plain HTTP, or no room, each visit starts afresh.

const SITE = new URL("../..", import.meta.url).href;
/** Its entries have the same names in every release, so a new release's replace the old ones. */
const CACHE = `shutbox-snapshot ${SITE}`;
const RELEASE = new URL(".", import.meta.url).pathname;

/** This release's entry of that name, if there is a sound one. @param {string} name */
export const stored = (name) =>
  ifPossible(async () => {
    const entry = await caches.match(SITE + name, { cacheName: CACHE });
    if (entry?.headers.get("Release") !== RELEASE) return undefined;
    const bytes = await entry.arrayBuffer();
    if (entry.headers.get("Checksum") !== checksum(bytes)) return undefined;
    return { content: new Uint8Array(bytes), headers: entry.headers };
  });

/** @param {string} name @param {BlobPart} content @param {Record<string, string>} [headers] */
export const store = (name, content, headers) =>
  ifPossible(async () => {
    const bytes = await new Blob([content]).arrayBuffer();
    const entry = new Response(bytes, {
      headers: { ...headers, Release: RELEASE, Checksum: checksum(bytes) },
    });
    await (await caches.open(CACHE)).put(SITE + name, entry);
  });

export const deleteStored = () => ifPossible(async () => caches.delete(CACHE));

/** Damaged memory can hang the interpreter or crash the tab, at every visit. @param {ArrayBuffer} bytes */
function checksum(bytes) {
  const words = new Int32Array(bytes, 0, bytes.byteLength >> 2);
  let sum = 0;
  for (let place = 0; place < words.length; place++) sum = (sum + words[place]) | 0;
  return `${bytes.byteLength} ${sum}`;
}

/** @template Result @param {() => Promise<Result>} use */
const ifPossible = (use) => use().catch(() => undefined);
