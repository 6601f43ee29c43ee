// Runs Pyodide's build of CPython through Python's C API. That leaves out Pyodide's bridge between the two
// languages, which imports a hundred modules and keeps state outside Python's memory.

/** Python's compiled modules, by the names of their files in the site. `start.py` finds them. */
export const EXTENSIONS = { engine: "shutbox._core", msgspec: "msgspec._core" };

const ENVIRONMENT = { LANG: "C.UTF-8", PYTHONHOME: "/", PYTHONPATH: "/library.zip" };

/**
 * @typedef {object} Parts
 * @property {(settings: object) => Promise<any>} glue the default export of `pyodide.asm.mjs`
 * @property {WebAssembly.Module} interpreter
 * @property {WebAssembly.Module[]} extensions in the order of `EXTENSIONS`
 * @property {Uint8Array} library a zip file of Python modules
 */

export class Interpreter {
  #c;

  /** @param {any} emscripten its module, which has the memory and the C functions */
  constructor(emscripten) {
    this.#c = emscripten;
  }

  /** Call `start` or `restore` on the result. @param {Parts} parts */
  static async link({ glue, interpreter, extensions, library }) {
    /** Emscripten makes this very object its module. @type {any} */
    const emscripten = {
      API: { config: {}, runtimeEnv: {} },
      noInitialRun: true,
      preRun: [() => emscripten.FS.writeFile(ENVIRONMENT.PYTHONPATH, library, { canOwn: true })],
      /** @param {any} imports @param {Function} receive */
      instantiateWasm(imports, receive) {
        Object.assign(emscripten.ENV, ENVIRONMENT);
        // Only the bridge calls these.
        Object.assign(imports.env, { Jsv_GetError_import() {}, JsvError_Check() {} });
        // Emscripten would compile a wrapper for each OpenGL function, to give it an address.
        const addresses = imports["GOT.func"];
        const none = new WebAssembly.Global({ value: "i32", mutable: true });
        imports["GOT.func"] = new Proxy(addresses, {
          get: (_, name) => (String(name).startsWith("emscripten_gl") ? none : addresses[name]),
        });
        receive(new WebAssembly.Instance(interpreter, imports), interpreter);
        // Linked before Python starts, their functions and data get the same addresses on every visit.
        Object.values(EXTENSIONS).forEach((name, place) => {
          const path = `/extensions/${name}`;
          const linked = emscripten.loadWebAssemblyModule(extensions[place], {}, path, {});
          emscripten.preloadedWasm[path] = linked;
          emscripten.addFunction(linked.PyInit__core);
        });
      },
    };
    return new Interpreter(await glue(emscripten));
  }

  /** A snapshot points at functions, so it fits only while there are as many. A browser's upgrade can add one. */
  get functionCount() {
    return /** @type {number} */ (this.#c.wasmTable.length);
  }

  start() {
    this.#c._Py_InitializeEx(0);
    this.call("start", "prepare", "");
  }

  /** The memory on both sides of the stack, which is large and, between calls, empty. */
  snapshot() {
    const [stackStart, stackEnd] = this.#stack;
    return new Blob([
      this.#c.HEAPU8.subarray(0, stackStart),
      this.#c.HEAPU8.subarray(stackEnd, this.#c._sbrk(0)),
    ]);
  }

  /** @param {Uint8Array} snapshot */
  restore(snapshot) {
    const [stackStart, stackEnd] = this.#stack;
    const size = snapshot.length + stackEnd - stackStart;
    if (size > this.#c.HEAPU8.length) this.#c.growMemory(size);
    this.#c.HEAPU8.set(snapshot.subarray(0, stackStart));
    this.#c.HEAPU8.set(snapshot.subarray(stackStart), stackEnd);
  }

  /** Its addresses. It grows downwards. @returns {[number, number]} */
  get #stack() {
    return [this.#c._emscripten_stack_get_end(), this.#c._emscripten_stack_get_base()];
  }

  /**
   * Calls a Python function that takes bytes and returns bytes, both UTF-8.
   * @param {string} module @param {string} name @param {string} text
   * @returns {string}
   */
  call(module, name, text) {
    const c = this.#c;
    /** @type {number[]} */
    const objects = [];
    const owned = (/** @type {number} */ object) => {
      if (!object) {
        c._PyErr_Print();
        throw new Error(`Python failed in ${module}.${name}`);
      }
      objects.push(object);
      return object;
    };
    const strings = [module, name, text].map((one) => c.stringToNewUTF8(one));
    const callable = owned(
      c._PyObject_GetAttrString(owned(c._PyImport_ImportModule(strings[0])), strings[1]),
    );
    const given = owned(c._PyBytes_FromStringAndSize(strings[2], c.lengthBytesUTF8(text)));
    const reply = c.UTF8ToString(c._PyBytes_AsString(owned(c._PyObject_CallOneArg(callable, given))));
    for (const object of objects) c._Py_DecRef(object);
    for (const string of strings) c._free(string);
    return reply;
  }
}
