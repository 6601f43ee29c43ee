// The form of one of Odds' questions. It writes to the address, where Streamlit gets it.

import { html } from "../dom.js";
import { Form } from "../panels/form.js";
import { Address } from "./address.js";

/** @import {Choices} from "../messages.js" */

/** @param {HTMLElement} root @param {{data: Choices}} given */
export default function (root, { data }) {
  const address = new Address("question");
  const form = new Form((name, value) => {
    const query = new URLSearchParams(address.read());
    if (value === null || value === true) query.delete(name);
    else query.set(name, value === false ? "no" : String(value));
    address.write(String(query));
  });
  root.append(html("div", { class: "choices" }, form.element));
  const show = (/** @type {Choices} */ { controls }) => form.show(controls);
  show(data);
  return show;
}
