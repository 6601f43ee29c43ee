// Runs a Python script under stock Pyodide: node run-python.js [WHEEL or FOLDER...] -- SCRIPT [ARGUMENT...]
// The script can import from the wheels and then the folders, and sees the working folder at its usual path.

import { readFileSync } from "node:fs";
import { loadPyodide } from "pyodide";

const UNPACKED = "/lib/wheels";

const given = process.argv.slice(2);
const sources = given.slice(0, given.indexOf("--"));
const wheels = sources.filter((path) => path.endsWith(".whl"));
const folders = sources.filter((path) => !wheels.includes(path));

const pyodide = await loadPyodide({ env: { PYTHONDONTWRITEBYTECODE: "1" } });
for (const wheel of wheels) {
  pyodide.unpackArchive(new Uint8Array(readFileSync(wheel)), "wheel", { extractDir: UNPACKED });
}
for (const folder of [process.cwd(), ...folders]) {
  if (!folder.startsWith(`${process.cwd()}/`)) pyodide.mountNodeFS(folder, folder);
}
pyodide.FS.chdir(process.cwd());
pyodide.globals.set("folders", pyodide.toPy([UNPACKED, ...folders]));
pyodide.globals.set("command", pyodide.toPy(given.slice(sources.length + 1)));
try {
  pyodide.runPython(`
import runpy, sys
sys.path += folders
sys.argv = command
runpy.run_path(command[0], run_name="__main__")`);
} catch (error) {
  console.error(String(error));
  process.exitCode = 1;
}
