// Keeps the interpreter's memory from just after its start, so that a later visit imports nothing. It holds
// nothing of the player's. Where there is no Cache API, as over plain HTTP, or no room, each visit starts afresh.

const SITE = new URL("../..", import.meta.url).href;
const CACHE = `shutbox-snapshot ${SITE}`;
/** There is one entry, so a new release's snapshot replaces the old one. */
const ENTRY = `${SITE}snapshot`;
const RELEASE = new URL(".", import.meta.url).pathname;

/** This release's, if there is one. */
export async function storedSnapshot() {
  try {
    const stored = await caches.match(ENTRY, { cacheName: CACHE });
    if (stored?.headers.get("Release") !== RELEASE) return undefined;
    const memory = new Uint8Array(await stored.arrayBuffer());
    return { memory, functionCount: Number(stored.headers.get("Functions")) };
  } catch {
    return undefined;
  }
}

/** @param {Blob} memory @param {number} functionCount */
export function storeSnapshot(memory, functionCount) {
  const response = new Response(memory, { headers: { Release: RELEASE, Functions: String(functionCount) } });
  return ifPossible(async () => (await caches.open(CACHE)).put(ENTRY, response));
}

export const deleteSnapshot = () => ifPossible(async () => caches.delete(CACHE));

/** @param {() => Promise<unknown>} use */
const ifPossible = (use) => use().catch(() => {});
