import assert from "node:assert/strict";
import { test } from "node:test";

const messages = {
  "{count} die": ["eins", "{count} wenige", "{count} viele"],
  "{name} has {score}.": ["{score} hat {name}."],
  "verb\x04Roll": ["Würfeln"],
};
const plural_forms = Array.from({ length: 200 }, (_, count) => (count === 1 ? 0 : count % 10 === 2 ? 1 : 2));

/** The module, as a document with that language loads it. */
function wordsIn(language) {
  globalThis.document = { getElementById: () => language && { textContent: JSON.stringify(language) } };
  return import(`../../../python/shutbox/app/board/words.js?${language?.code}`);
}

test("a document with no language is in English", async () => {
  const { _, ngettext, listed } = await wordsIn(null);
  assert.equal(_("{name} has {score}.", { name: "{score} $&", score: 1234 }), "{score} $& has 1,234.");
  assert.deepEqual(
    [0, 1, 1001].map((count) => ngettext("{count} die", "{count} dice", count)),
    ["0 dice", "1 die", "1,001 dice"],
  );
  assert.equal(listed([1, 2, 3], "or"), "1, 2 or 3");
});

test("texts, plural forms, numbers and lists follow the document's language", async () => {
  const { _, ngettext, pgettext, listed, number } = await wordsIn({ code: "de", messages, plural_forms });
  assert.equal(_("{name} has {score}.", { name: "Ola", score: 1234 }), "1.234 hat Ola.");
  assert.deepEqual(
    [1, 2, 101, 1002].map((count) => ngettext("{count} die", "{count} dice", count)),
    ["eins", "2 wenige", "101 viele", "1.002 wenige"],
  );
  assert.deepEqual(
    [pgettext("verb", "Roll"), _("Roll"), _("constructor")],
    ["Würfeln", "Roll", "constructor"],
  );
  assert.deepEqual([number(2.5, 2), listed([1, 2])], ["2,50", "1 und 2"]);
});
