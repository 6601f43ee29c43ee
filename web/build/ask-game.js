// Starts the site's Python as the worker does, and writes down what `describe_game.py` says: node ask-game.js FOLDER
// The folder has the files that `runtime.py` names.

import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { EXTENSIONS, Interpreter } from "../worker/interpreter.js";

const path = (/** @type {string} */ name) => join(process.argv[2], name);
const compiled = (/** @type {string} */ name) => new WebAssembly.Module(readFileSync(path(name)));

const python = await Interpreter.link({
  glue: (await import(path("glue.mjs"))).default,
  interpreter: compiled("interpreter"),
  extensions: Object.keys(EXTENSIONS).map(compiled),
  library: readFileSync(path("library")),
});
python.start();
writeFileSync(
  path("description"),
  python.call("describe_game", "describe", readFileSync(path("languages"), "utf8")),
);
process.exit(); // Pyodide's scheduler would keep Node waiting.
