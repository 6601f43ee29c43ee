import assert from "node:assert/strict";
import { test } from "node:test";
import { socketTo } from "../../../../python/shutbox/app/board/net/socket.js";

/** Opens the transport on fake sockets and a fake clock. `heard` is all that its listener is told. */
function connect({ mock }) {
  const [sockets, heard, stored, left] = [[], [], new Map(), new AbortController()];
  class FakeSocket {
    static OPEN = 1;
    sent = [];
    constructor() {
      sockets.push(this);
    }
    open() {
      this.readyState = FakeSocket.OPEN;
      this.onopen();
    }
    send(text) {
      this.sent.push(text);
    }
    close() {
      this.readyState = 3;
    }
  }
  Object.assign(globalThis, {
    WebSocket: FakeSocket,
    addEventListener() {},
    document: new EventTarget(),
    location: { reload: () => heard.push("reload") },
  });
  const storage = { getItem: (key) => stored.get(key), setItem: (key, value) => stored.set(key, value) };
  Object.defineProperty(globalThis, "sessionStorage", { value: storage, configurable: true });
  mock.timers.enable({ apis: ["setInterval"] });
  const note = (what) => heard.push(what);
  const listener = { onOpen: () => note("open"), onMessage: note, onConnection: note };
  const connection = socketTo("channel", left.signal)(listener);
  sockets[0].open();
  return { connection, sockets, heard, left, wait: (seconds) => mock.timers.tick(seconds * 1000) };
}

test("a short break is mended without a word, and a long one is reported", (context) => {
  const { sockets, heard, wait } = connect(context);
  sockets[0].onclose();
  wait(0.5);
  sockets[1].open();
  assert.deepEqual(heard, ["open", "open"]);
  sockets[1].onclose();
  wait(3);
  sockets[2].open();
  assert.deepEqual(heard.slice(2), [false, true, "open"]);
});

test("a connection that has gone silent is probed, and then replaced", (context) => {
  const { connection, sockets, heard, wait } = connect(context);
  connection.send("1 play {}");
  wait(7);
  assert.deepEqual(sockets[0].sent, ["1 play {}", "."]);
  assert.deepEqual([sockets.length, heard], [2, ["open", false]]);
});

test("a slow answer keeps its connection while heartbeats come back", (context) => {
  const { connection, sockets, heard, wait } = connect(context);
  connection.send("1 play {}");
  wait(1);
  sockets[0].onmessage({ data: "." });
  wait(14);
  sockets[0].onmessage({ data: "1 {}" });
  assert.deepEqual([sockets.length, heard], [1, ["open", "1 {}"]]);
});

test("a page of another release reloads once", (context) => {
  const { sockets, heard } = connect(context);
  for (const data of "!!") sockets[0].onmessage({ data });
  assert.deepEqual(heard, ["open", "reload"]);
});

test("once its page is left, it stays closed", (context) => {
  const { sockets, left, wait } = connect(context);
  left.abort();
  wait(60);
  assert.deepEqual(
    sockets.map((socket) => socket.readyState),
    [3],
  );
});
