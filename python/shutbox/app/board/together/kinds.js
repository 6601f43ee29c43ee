// What differs in words and habits between a table of friends and a class.

export const KINDS = {
  match: {
    noun: "table",
    lobby: "Table",
    seated: "player",
    /** Whether devices are often shared, so that a link asks who is there before it takes up a seat. */
    asksWho: false,
    hostPlays: true,
    /** How long this browser keeps a seat: well past the time for which a server keeps an idle table. */
    keepDays: 90,
    reopen: "Change seats or rules",
    reopenWarning: "This match is given up, for everyone.",
    removalWarning: "The computer plays their seat to the end.",
    earlierGames: "Last match",
  },
  class: {
    noun: "class",
    lobby: "Class",
    seated: "pupil",
    asksWho: true,
    hostPlays: false,
    keepDays: 400,
    reopen: "Set up the next lesson",
    reopenWarning: "This lesson ends. Its finished turns are kept.",
    removalWarning: "Their results in every lesson go too.",
    earlierGames: "Lessons",
  },
};
