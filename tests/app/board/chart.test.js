import assert from "node:assert/strict";
import { test } from "node:test";
import { placesToLabel, ticksOver } from "../../../python/shutbox/app/board/chart.js";

const rounded = (ticks) => ticks.map((tick) => Number(tick.toFixed(9)));

test("ticks are round, and span the values with none to spare", () => {
  assert.deepEqual(ticksOver(0, 17), [0, 5, 10, 15, 20]);
  assert.deepEqual(rounded(ticksOver(0, 0.6)), [0, 0.2, 0.4, 0.6]);
  assert.deepEqual(ticksOver(9.3, 12.9), [9, 10, 11, 12, 13]);
  assert.deepEqual(ticksOver(0, 0), [0, 0.5]);
});

test("labels are thinned until none touch", () => {
  const scores = Array.from({ length: 21 }, (_, score) => String(score));
  assert.equal(placesToLabel(scores, 3).length, 21);
  assert.deepEqual(placesToLabel(scores, 1), [0, 5, 10, 15, 20]);
  assert.deepEqual(placesToLabel(["1", "", "", "10", "", "", "100"], 2), [0, 3, 6]);
});
