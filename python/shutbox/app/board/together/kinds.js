// What differs in words and habits between a table of friends and a class.

export const KINDS = {
  match: {
    /** @param {string} host */
    nameOf: (host) => `${host}'s table`,
    lobby: "Table",
    seated: "player",
    /** Whether devices are often shared, so that a link asks who is there before it takes up a seat. */
    asksWho: false,
    hostPlays: true,
    /** How long this browser keeps a seat: past the time for which a server may keep an idle table. */
    keepDays: 90,
    toLobby: "Change seats or rules",
    toLobbyWarning: "This match is given up, for everyone.",
    removalWarning: "The computer plays their seat to the end.",
    earlierGames: "Last match",
    leave: "Leave the table",
    remove: "Delete the table",
    removeWarning: "The table and all its results will be deleted, for everyone.",
  },
  class: {
    /** @param {string} host */
    nameOf: (host) => `${host}'s class`,
    lobby: "Class",
    seated: "pupil",
    asksWho: true,
    hostPlays: false,
    keepDays: Infinity,
    toLobby: "Set up the next lesson",
    toLobbyWarning: "This lesson ends. Its finished turns are kept.",
    removalWarning: "You can bring them back, with all their results, for 30 days.",
    earlierGames: "Lessons",
    leave: "Leave the class",
    remove: "Remove the class",
    removeWarning: "Pupils can no longer open the class. You can bring it back for 30 days.",
  },
};
