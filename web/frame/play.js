// Play, drawn before the runtime has loaded: as it was last shown or, on a first visit, as the build saw it.

import { Play } from "../../python/shutbox/app/board/solo/main.js";
import { readSave, saveChecksum } from "../../python/shutbox/app/board/storage.js";
import { memory } from "./memory.js";

/** @import {PlayReply} from "../../python/shutbox/app/board/messages.js" */
/** @import {Limits} from "../../python/shutbox/app/board/solo/main.js" */

/**
 * @param {HTMLElement} root
 * @param {{data: {limits: Limits, first_view: PlayReply["view"], format: string}, signal: AbortSignal}} page
 *   `format` changes with the type of a view, and with its language
 */
export default function (root, { data, signal }) {
  /** A stored view is shown only for the save that it came from, and by scripts that can read it. */
  const stamp = () => `${data.format} ${saveChecksum()}`;

  const last = memory.get("last-view");
  const savedView = last?.stamp === stamp() ? last.view : undefined;
  new Play(root, data.limits, signal, {
    view: readSave() === null ? data.first_view : savedView,
    onView: (view) => memory.set("last-view", { stamp: stamp(), view }),
  });
}
