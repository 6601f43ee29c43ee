// The worker that runs Python and answers the pages. The other end is `board/net/worker.js`.

import { ZSTDDecoder } from "zstddec";
import { EXTENSIONS, Interpreter } from "./interpreter.js";
import { deleteStored, store, stored } from "./stored.js";

/** @import {Report} from "../../python/shutbox/app/board/net/worker.js" */

/** None for English. */
const language = new URL(import.meta.url).searchParams.get("lang");
const zstd = new ZSTDDecoder();
/** Storing waits until the first answers have been given. @type {Parameters<typeof store>[]} */
const toStore = [];
const STORE_AFTER_MS = 500;

/** @param {Report} message */
const report = (message) => postMessage(message);

/** What was stored may be the cause, so the next try goes without it. @param {unknown} error */
async function fail(error) {
  console.error(error);
  self.onmessage = null;
  toStore.length = 0;
  await deleteStored();
  report({ type: error instanceof WebAssembly.CompileError ? "unsupported" : "failed" });
}

/**
 * One of the runtime's files. The build has compressed them, so their size and type do not depend on the host.
 * @param {string} name
 */
async function download(name) {
  const { ok, status, body } = await fetch(new URL(`${name}.bin`, import.meta.url));
  if (!ok || !body) throw new Error(`${name}: status ${status}`);
  const counter = new TransformStream({
    transform(chunk, output) {
      report({ type: "downloaded", bytes: chunk.length });
      output.enqueue(chunk);
    },
  });
  const [packed] = await Promise.all([new Response(body.pipeThrough(counter)).arrayBuffer(), zstd.init()]);
  const content = /** @type {Uint8Array<ArrayBuffer>} */ (zstd.decode(new Uint8Array(packed)));
  // That is how the decoder fails.
  if (!content.length) throw new Error(`${name} is damaged`);
  toStore.push([name, content]);
  return content;
}

/** @param {string} name */
const file = async (name) => (await stored(name))?.content ?? download(name);

/** @param {string} name */
const compile = async (name) => WebAssembly.compile(await file(name));

async function startPython() {
  const [interpreter, glue, extensions, library, snapshot, words] = await Promise.all([
    compile("interpreter"),
    file("glue").then((text) => import(URL.createObjectURL(new Blob([text], { type: "text/javascript" })))),
    Promise.all(Object.keys(EXTENSIONS).map(compile)),
    file("library"),
    stored("snapshot"),
    language ? file(`words-${language}`) : undefined,
  ]);
  const python = await Interpreter.link({ glue: glue.default, interpreter, extensions, library });
  const functions = String(python.functionCount);
  if (snapshot?.headers.get("Functions") === functions) python.restore(snapshot.content);
  else {
    python.start();
    toStore.push(["snapshot", python.snapshot(), { Functions: functions }]);
  }
  python.call("start", "begin_visit", new TextDecoder().decode(words));
  return python;
}

// The browser releases this lock however the worker ends, which is how the page finds out.
navigator.locks?.request(self.name, () => new Promise(() => report({ type: "locked" }))).catch(() => {}); // Locks are refused where storage is blocked.

startPython().then((python) => {
  self.onmessage = ({ data }) => {
    try {
      report({ type: "reply", text: python.call("start", "answer", data) });
    } catch (error) {
      fail(error);
    }
  };
  report({ type: "started" });
  setTimeout(async () => {
    for (let entry = toStore.shift(); entry; entry = toStore.shift()) await store(...entry);
  }, STORE_AFTER_MS);
}, fail);
