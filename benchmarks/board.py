"""What the board costs the server: `python benchmarks/board.py [--players 50] [--seconds 60]`.

Starts the app on loopback. First Chromium visits Play through a relay that counts the bytes. Then the
server's CPU time for an action on its channel is compared with that for rerunning an empty fragment.
Last, many players act once a second each, and every reply is checked against the same step made here.
"""

import argparse
import asyncio
import json
import shutil
import socket
import statistics
import subprocess
import sys
import tempfile
import time
from collections.abc import AsyncIterator, Awaitable, Callable, Iterator
from contextlib import AsyncExitStack, asynccontextmanager, closing, contextmanager, suppress
from pathlib import Path
from typing import Any, NamedTuple

import psutil  # type: ignore[import-untyped]
from playwright.async_api import async_playwright
from streamlit.proto.BackMsg_pb2 import BackMsg
from streamlit.proto.ForwardMsg_pb2 import ForwardMsg
from websockets.asyncio.client import ClientConnection, connect

import shutbox.app
from shutbox._play.solo.step import answer
from shutbox.app.server.options import PREFIX

APP = Path(shutbox.app.__file__).parent
THE_APP = [sys.executable, "-m", "shutbox", "--no-browser", "--port"]
EMPTY_FRAGMENT = "import streamlit as st\n\n@st.fragment\ndef nothing():\n    st.empty()\n\nnothing()\n"
BLOCKS, BLOCK_SIZE = 10, 100
PATIENCE_SECONDS = 30
MEMORY_SAMPLES = 6


class Server(NamedTuple):
    port: int
    process: psutil.Process

    def cpu_seconds(self) -> float:
        return float(sum(self.process.cpu_times()[:2]))

    def megabytes(self) -> float:
        return float(self.process.memory_info().rss / 1e6)


@contextmanager
def serving(command: list[str]) -> Iterator[Server]:
    """Runs a command whose last argument is to be a port."""
    with socket.socket() as probe:
        probe.bind(("127.0.0.1", 0))
        port = probe.getsockname()[1]
    with subprocess.Popen([*command, str(port)], stdout=subprocess.DEVNULL) as process:
        try:
            deadline = time.monotonic() + PATIENCE_SECONDS
            while not listens(port):
                if time.monotonic() > deadline:
                    raise SystemExit(f"{command} did not start")
                time.sleep(0.1)
            yield Server(port, psutil.Process(process.pid))
        finally:
            process.terminate()


def listens(port: int) -> bool:
    with socket.socket() as probe:
        return probe.connect_ex(("127.0.0.1", port)) == 0


async def first_visit(app: Server) -> None:
    """Counts all that reaches a new browser, headers and sockets included, until it has rolled."""
    received = 0

    async def carry(source: asyncio.StreamReader, sink: asyncio.StreamWriter, counts: bool) -> None:
        nonlocal received
        with closing(sink), suppress(ConnectionError):
            while data := await source.read(1 << 16):
                received += len(data) * counts
                sink.write(data)

    async def relay(browser_out: asyncio.StreamReader, browser_in: asyncio.StreamWriter) -> None:
        server_out, server_in = await asyncio.open_connection("127.0.0.1", app.port)
        await asyncio.gather(carry(browser_out, server_in, False), carry(server_out, browser_in, True))

    chromium = shutil.which("chromium") or shutil.which("google-chrome")
    if chromium is None:
        print("A first visit is not measured: there is no Chromium on PATH")
        return
    async with await asyncio.start_server(relay, "127.0.0.1", 0) as counter, async_playwright() as playwright:
        browser = await playwright.chromium.launch(executable_path=chromium)
        page = await browser.new_page()
        await page.goto(f"http://127.0.0.1:{counter.sockets[0].getsockname()[1]}")
        await page.get_by_role("button", name="Roll", exact=True).click()
        await page.get_by_text("Selected 0 of").wait_for()
        await page.wait_for_load_state("networkidle")
        await browser.close()
    print(f"A first visit to Play transfers {received / 1e6:.2f} MB")


def acknowledge_at_once(connection: ClientConnection) -> None:
    """Back to back, delayed acknowledgements stall each reply, and idle time would be counted in."""
    if sys.platform == "linux":
        link = connection.transport.get_extra_info("socket")
        link.setsockopt(socket.IPPROTO_TCP, socket.TCP_QUICKACK, 1)


class Fragment:
    """A browser's side of Streamlit's protocol, for a page with one fragment."""

    def __init__(self, connection: ClientConnection) -> None:
        self._connection = connection
        self._id = ""

    async def rerun(self) -> None:
        """Run the page the first time, and its fragment after that."""
        message = BackMsg()
        message.rerun_script.fragment_id = self._id
        await self._connection.send(message.SerializeToString())
        while True:
            acknowledge_at_once(self._connection)
            reply = ForwardMsg.FromString(await self._connection.recv(decode=False))
            self._id = reply.delta.fragment_id or self._id
            if reply.HasField("script_finished"):
                return


class Tab:
    """A browser's side of the board's channel."""

    def __init__(self, connection: ClientConnection) -> None:
        self._connection = connection
        self._view: dict[str, Any] = {}
        self.save: str | None = None

    async def act(self, action: dict[str, Any] | None = None) -> dict[str, Any]:
        """Do `action`, or else the next thing that a player would. Returns what was done."""
        action = action or self._next_action()
        await self._connection.send(f"1 play {json.dumps({'save': self.save, 'action': action})}")
        acknowledge_at_once(self._connection)
        _, body = (await self._connection.recv(decode=True)).split(" ", 1)
        if "refused" in (reply := json.loads(body)):
            raise SystemExit(f"{action} failed or was refused: {body}")
        self.save, self._view = reply.get("save", self.save), reply["view"]
        return action

    def _next_action(self) -> dict[str, Any]:
        if self._view["phase"] == "pick":
            return {"type": "shut", "tiles": self._view["box"]["choice"]["moves"][0]}
        return {"type": self._view["next"] or "roll"}


@asynccontextmanager
async def open_tab(server: Server, mode: str) -> AsyncIterator[Tab]:
    async with connect(f"ws://127.0.0.1:{server.port}/{PREFIX}/channel", proxy=None) as connection:
        tab = Tab(connection)
        change = {"type": "change", "name": "mode", "value": mode}
        await tab.act({"type": "set_up", "changes": [change], "start": True})
        yield tab


async def cpu_milliseconds(server: Server, run: Callable[[], Awaitable[object]]) -> float:
    before = server.cpu_seconds()
    for _ in range(BLOCK_SIZE):
        await run()
    return (server.cpu_seconds() - before) / BLOCK_SIZE * 1000


async def compare_costs(app: Server, empty: Server) -> None:
    async with (
        connect(f"ws://127.0.0.1:{empty.port}/_stcore/stream", proxy=None, compression=None) as stream,
        open_tab(app, "solo") as solo,
        open_tab(app, "computer") as versus,
    ):
        work: dict[str, tuple[Server, Callable[[], Awaitable[object]]]] = {
            "empty fragment rerun": (empty, Fragment(stream).rerun),
            "action, solo": (app, solo.act),
            "action, against the computer": (app, versus.act),
        }
        # The kinds take turns, so that a busy machine slows them alike. The first block warms up.
        blocks = [[await cpu_milliseconds(*kind) for kind in work.values()] for _ in range(BLOCKS + 1)][1:]
    costs = [statistics.mean(kind) for kind in zip(*blocks, strict=True)]
    print(f"Server CPU, mean of {BLOCKS * BLOCK_SIZE} each")
    for name, cost in zip(work, costs, strict=True):
        print(f"  {name:<30}{cost:6.2f} ms {cost / costs[0]:6.2f}x")


async def play_steadily(tab: Tab, delay: float, seconds: int) -> list[float]:
    """Act once a second, and return how long each reply took."""
    start = time.monotonic() + delay
    waits = []
    for second in range(seconds):
        await asyncio.sleep(start + second - time.monotonic())
        before, sent = tab.save, time.monotonic()
        action = await asyncio.wait_for(tab.act(), PATIENCE_SECONDS)
        waits.append(time.monotonic() - sent)
        # A new game draws a fresh seed; every other action has just one right result.
        here = json.loads(answer(json.dumps({"save": before, "action": action}).encode()))
        if action["type"] != "new_game" and tab.save != here["save"]:
            raise SystemExit(f"{action} gave the wrong save")
    return waits


async def crowd(app: Server, players: int, seconds: int) -> None:
    async with AsyncExitStack() as stack:
        modes = [("solo", "computer")[index % 2] for index in range(players)]
        tabs = [await stack.enter_async_context(open_tab(app, mode)) for mode in modes]
        cpu, memory = app.cpu_seconds(), [app.megabytes()]
        games = asyncio.gather(
            *(play_steadily(tab, index / players, seconds) for index, tab in enumerate(tabs))
        )
        for _ in range(MEMORY_SAMPLES):
            await asyncio.wait([games], timeout=seconds / MEMORY_SAMPLES)
            memory.append(app.megabytes())
        waits = sorted(wait * 1000 for game in await games for wait in game)
        load = (app.cpu_seconds() - cpu) / seconds
    print(f"{players} players, an action a second each, for {seconds} s")
    print(f"  answered correctly   {len(waits)} of {players * seconds}")
    print(f"  reply                median {statistics.median(waits):.0f} ms, slowest {waits[-1]:.0f} ms")
    print(f"  server CPU           {load:.0%} of one core")
    print(f"  server memory (MB)   {', '.join(f'{sample:.1f}' for sample in memory)}")


def bounded(highest: int) -> Callable[[str], int]:
    def count(text: str) -> int:
        if not 1 <= int(text) <= highest:
            raise argparse.ArgumentTypeError(f"must be from 1 to {highest}")
        return int(text)

    return count


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--players", type=bounded(200), default=50)
    parser.add_argument("--seconds", type=bounded(600), default=60)
    arguments = parser.parse_args()
    with tempfile.TemporaryDirectory() as folder, serving(THE_APP) as app:
        asyncio.run(first_visit(app))
        script = Path(folder, "empty.py")
        script.write_text(EMPTY_FRAGMENT)
        shutil.copytree(APP / ".streamlit", Path(folder, ".streamlit"))
        flags = [
            "--server.address=127.0.0.1",
            "--browser.gatherUsageStats=false",
            "--logger.level=error",
            "--server.port",
        ]
        with serving([sys.executable, "-m", "streamlit", "run", str(script), *flags]) as empty:
            asyncio.run(compare_costs(app, empty))
        asyncio.run(crowd(app, arguments.players, arguments.seconds))


if __name__ == "__main__":
    main()
