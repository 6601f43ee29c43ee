// The worker that runs Python and answers the pages. The other end is `board/net/worker.js`.

import { loadPyodide } from "pyodide";
import { info } from "../../node_modules/pyodide/pyodide-lock.json";
import startScript from "./start.py";

/** @import {Report} from "../../python/shutbox/app/board/net/worker.js" */

/** None for English. */
const language = new URL(import.meta.url).searchParams.get("lang");

/** @param {Report} message */
const report = (message) => postMessage(message);

/** @param {unknown} error */
function fail(error) {
  console.error(error);
  report({ type: error instanceof WebAssembly.CompileError ? "unsupported" : "failed" });
}

/**
 * One of the runtime's files. The build has compressed them, so their size and type do not depend on the host.
 * @param {string} name
 * @param {string} type
 */
async function download(name, type) {
  const { ok, status, body } = await fetch(new URL(`${name}.bin`, import.meta.url));
  if (!ok || !body) throw new Error(`${name}: status ${status}`);
  const counter = new TransformStream({
    transform(chunk, output) {
      report({ type: "downloaded", bytes: chunk.length });
      output.enqueue(chunk);
    },
  });
  const content = body.pipeThrough(counter).pipeThrough(new DecompressionStream("deflate"));
  return new Response(content, { headers: { "Content-Type": type } });
}

/** @returns {Promise<(request: string) => string>} */
async function startPython() {
  const [glue, interpreter, library, words] = await Promise.all([
    download("glue", "text/javascript").then(async (file) => import(URL.createObjectURL(await file.blob()))),
    WebAssembly.compileStreaming(download("interpreter", "application/wasm")),
    download("library", "application/zip").then((file) => file.arrayBuffer()),
    language && download(`words-${language}`, "application/json").then((file) => file.text()),
  ]);
  // Pyodide takes its interpreter only from an address, and hangs if that fails to start.
  self.fetch = async () => Object.assign(new Response(), { arrayBuffer: async () => library });
  WebAssembly.instantiateStreaming = async (_response, imports) => {
    const started = WebAssembly.instantiate(interpreter, imports);
    started.catch(fail);
    return { module: interpreter, instance: await started };
  };
  const pyodide = await loadPyodide({
    indexURL: new URL(".", import.meta.url).href,
    lockFileContents: JSON.stringify({ info, packages: {} }),
    createPyodideModule: glue.default,
  });
  return pyodide.runPython(`${startScript}\nanswerer`)(words ?? "");
}

// The browser releases this lock however the worker ends, which is how the page finds out.
navigator.locks?.request(self.name, () => new Promise(() => report({ type: "locked" }))).catch(() => {}); // Locks are refused where storage is blocked.

startPython().then((answer) => {
  self.onmessage = ({ data }) => {
    try {
      report({ type: "reply", text: answer(data) });
    } catch (error) {
      fail(error);
    }
  };
  report({ type: "started" });
}, fail);
