// A bot in JavaScript: `shutbox evaluate "cmd:node examples/bot.js"`. See docs/other-languages.md.
// `reads_round: false` says that an answer holds in any seat, which makes `shutbox grade` much quicker.

function answer({ ask, rules, open_tiles, moves, dice_options }) {
  if (ask === "hello") {
    return { protocol: 1 };
  }
  if (ask === "dice") {
    // The fewest dice when one could shut the box, and otherwise the most.
    const total = open_tiles.reduce((sum, tile) => sum + (tile % 100), 0);
    return { dice: dice_options.at(total <= rules.sides ? 0 : -1), reads_round: false };
  }
  // The first move has the fewest tiles, and of those the highest.
  return { tiles: moves[0], reads_round: false };
}

import("node:readline").then(({ createInterface }) => {
  createInterface({ input: process.stdin }).on("line", (line) => {
    console.log(JSON.stringify(answer(JSON.parse(line))));
  });
});
