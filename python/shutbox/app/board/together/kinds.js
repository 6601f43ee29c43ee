// What differs in words and habits between a table of friends and a class.

import { _, ngettext, pgettext } from "../words.js";

export const KINDS = {
  match: {
    nameOf: (/** @type {string} */ name) => _("{name}'s table", { name }),
    lobby: pgettext("where friends play", "Table"),
    seated: (/** @type {number} */ count) => ngettext("{count} player", "{count} players", count),
    /** Whether devices are often shared, so that a link asks who is there before it takes up a seat. */
    asksWho: false,
    hostPlays: true,
    /** How long this browser keeps a seat: past the time for which a server may keep an idle table. */
    keepDays: 90,
    toLobby: _("Change seats or rules"),
    toLobbyWarning: _("This match is given up, for everyone."),
    removalWarning: () => _("The computer plays their seat to the end."),
    earlierGames: _("Last match"),
    leave: _("Leave the table"),
    remove: _("Delete the table"),
    removeWarning: () => _("The table and all its results will be deleted, for everyone."),
  },
  class: {
    nameOf: (/** @type {string} */ name) => _("{name}'s class", { name }),
    lobby: pgettext("of pupils", "Class"),
    seated: (/** @type {number} */ count) => ngettext("{count} pupil", "{count} pupils", count),
    asksWho: true,
    hostPlays: false,
    keepDays: Infinity,
    toLobby: _("Set up the next lesson"),
    toLobbyWarning: _("This lesson ends. Its finished turns are kept."),
    removalWarning: (/** @type {number} */ days) =>
      _("You can bring them back, with all their results, for {days} days.", { days }),
    earlierGames: _("Lessons"),
    leave: _("Leave the class"),
    remove: _("Remove the class"),
    removeWarning: (/** @type {number} */ days) =>
      _("Pupils can no longer open the class. You can bring it back for {days} days.", { days }),
  },
};
