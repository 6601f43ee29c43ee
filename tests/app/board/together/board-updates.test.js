import assert from "node:assert/strict";
import { test } from "node:test";
import { BoardUpdates } from "../../../../python/shutbox/app/board/together/board-updates.js";

/** Updates for a board that shows a batch when the test calls `finish`. */
function setUp(context) {
  context.mock.timers.enable({ apis: ["setTimeout"] });
  const board = { taken: [], finish: () => updates.playedOut(board.taken.at(-1).view) };
  const updates = new BoardUpdates((take) => board.taken.push(take()));
  const add = (phase, scene, isWatched = true) => updates.add({ phase }, [scene], isWatched);
  const scenes = () => board.taken.map(({ events }) => events.join(""));
  return { updates, board, add, scenes };
}

test("updates that come while the board is busy are played as one", (context) => {
  const { board, add, scenes } = setUp(context);
  for (const scene of "abc") add("wait", scene);
  board.finish();
  assert.deepEqual(scenes(), ["a", "bc"]);
});

test("a result stays on show although the next match has begun", (context) => {
  const { board, add, scenes } = setUp(context);
  add("wait", "a");
  add("over", "b");
  add("wait", "c");
  board.finish();
  board.finish();
  context.mock.timers.tick(2400);
  assert.deepEqual(scenes(), ["a", "b"]);
  context.mock.timers.tick(100);
  assert.deepEqual(scenes(), ["a", "b", "c"]);
});

test("a hidden page skips to the present", (context) => {
  const { board, add } = setUp(context);
  add("wait", "a");
  add("over", "b", false);
  add("roll", "c", false);
  board.finish();
  assert.deepEqual(board.taken.at(-1), { view: { phase: "roll" }, events: [] });
});

test("what arrives during the player's own action comes back with its answer", async (context) => {
  const { updates, add, scenes } = setUp(context);
  const answer = await updates.during(async () => {
    add("pick", "a");
    return { hint: 1 };
  });
  assert.deepEqual(answer, { hint: 1, view: { phase: "pick" }, events: ["a"] });
  assert.deepEqual(scenes(), []);
});
