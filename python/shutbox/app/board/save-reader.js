// An invisible component that hands the save to a page other than Play. It never writes.

import { readSave, watchSave } from "./storage.js";

const readers = new WeakMap();

export default function ({ parentElement, data, setStateValue }) {
  if (!readers.has(parentElement)) {
    const limit = Number(new TextDecoder().decode(data));
    const mounted = new AbortController();
    const send = () => setStateValue("save", readSave()?.slice(0, limit + 1) ?? null);
    readers.set(parentElement, mounted);
    watchSave(send, mounted.signal);
    if (readSave() !== null) send();
  }
  return () => {
    readers.get(parentElement)?.abort();
    readers.delete(parentElement);
  };
}
