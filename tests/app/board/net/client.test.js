import assert from "node:assert/strict";
import { test } from "node:test";
import { Client, isRefusal } from "../../../../python/shutbox/app/board/net/client.js";

/** A client over a transport that the test opens and answers by hand. */
function connect(options) {
  const peer = { sent: [], take: () => peer.sent.splice(0) };
  const transport = (listener) => {
    Object.assign(peer, listener);
    return { send: (text) => peer.sent.push(text) };
  };
  return [new Client(transport, options), peer];
}

test("a request waits for the connection, and gets the reply with its ID", async () => {
  const [client, peer] = connect();
  const asked = [client.ask("one", { a: "b c" }), client.ask("two", null)];
  assert.deepEqual(peer.take(), []);
  peer.onOpen();
  assert.deepEqual(peer.take(), ['1 one {"a":"b c"}', "2 two null"]);
  peer.onMessage('2 {"text":"x y"}');
  peer.onMessage('1 {"refused":"No.","cause":"request"}');
  const [first, second] = await Promise.all(asked);
  assert.deepEqual([isRefusal(first), isRefusal(second), second], [true, false, { text: "x y" }]);
});

test("a new connection gets only what is unanswered and still wanted, in order", () => {
  const [client, peer] = connect();
  const left = new AbortController();
  peer.onOpen();
  for (const name of ["answered", "kept", "abandoned", "last"]) {
    client.ask(name, 0, { signal: name === "abandoned" ? left.signal : undefined });
  }
  peer.onMessage("1 {}");
  peer.onMessage("1 {}");
  left.abort();
  client.ask("late", 0, { signal: left.signal });
  peer.take();
  peer.onOpen();
  assert.deepEqual(peer.take(), ["2 kept 0", "4 last 0"]);
});

test("requests wait for the sign-in, on each connection and after a pushed refusal", () => {
  const pushed = [];
  const [client, peer] = connect({ signIn: () => ["enter", "me"], onPush: (one) => pushed.push(one) });
  peer.onOpen();
  client.ask("act", 1);
  assert.deepEqual(peer.take(), ['0 enter "me"']);
  peer.onMessage('0 {"table":1}');
  peer.onMessage('0 {"table":2}');
  assert.deepEqual(peer.take(), ["1 act 1"]);
  peer.onMessage('0 {"refused":"Later.","cause":"busy"}');
  client.ask("act", 2);
  client.start();
  assert.deepEqual(peer.take(), ['0 enter "me"']);
  peer.onMessage('0 {"table":3}');
  assert.deepEqual(peer.take(), ["1 act 1", "2 act 2"]);
  assert.deepEqual(pushed.map(isRefusal), [false, false, true, false]);
});

test("what the server could not read is never sent", async () => {
  const [client, peer] = connect();
  peer.onOpen();
  globalThis.document = { querySelector: () => ({ getAttribute: () => "100" }) };
  assert.match((await client.ask("play", "é".repeat(50))).refused, /too large/);
  client.ask("play", { name: "🎲".slice(0, 1) });
  assert.deepEqual(peer.take(), ['2 play {"name":"\ufffd"}']);
});
