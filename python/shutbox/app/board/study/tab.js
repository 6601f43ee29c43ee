// Puts the name of the tab that it stands in into the address.

import { Address } from "./address.js";

/** @param {HTMLElement} _root @param {{data: string}} given */
export default function (_root, { data }) {
  const address = new Address("tab");
  const write = (/** @type {string} */ tab) => address.write(tab && `tab=${tab}`);
  write(data);
  return write;
}
