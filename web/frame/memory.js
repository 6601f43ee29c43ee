import { Memory } from "../../python/shutbox/app/board/memory.js";

/** What the site remembers beside the save: the last view, and whether it has said that it works offline. */
export const memory = new Memory("localStorage", "shutbox.site.");
