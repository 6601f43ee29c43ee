"""What the board costs the server: `python benchmarks/board.py [--players 50] [--seconds 60]`.

Starts the app on loopback and plays it over its WebSocket, as browsers do. First it compares the
server's CPU time for an action with that for rerunning an empty fragment. Then many players act
once a second each, and every reply is checked against the same step made here.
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
from contextlib import AsyncExitStack, asynccontextmanager, contextmanager
from pathlib import Path
from typing import Any, NamedTuple

import psutil  # type: ignore[import-untyped]
from streamlit.proto.BackMsg_pb2 import BackMsg
from streamlit.proto.ForwardMsg_pb2 import ForwardMsg
from websockets.asyncio.client import ClientConnection, connect

import shutbox.app
from shutbox.app.play.step import step

APP = Path(shutbox.app.__file__).parent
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
def serving(script: Path) -> Iterator[Server]:
    with socket.socket() as probe:
        probe.bind(("127.0.0.1", 0))
        port = probe.getsockname()[1]
    flags = ["--server.address=127.0.0.1", f"--server.port={port}", "--browser.gatherUsageStats=false"]
    command = [sys.executable, "-m", "streamlit", "run", str(script), *flags, "--logger.level=error"]
    with subprocess.Popen(command, stdout=subprocess.DEVNULL) as process:
        try:
            deadline = time.monotonic() + PATIENCE_SECONDS
            while not listens(port):
                if time.monotonic() > deadline:
                    raise SystemExit(f"{script} did not start")
                time.sleep(0.1)
            yield Server(port, psutil.Process(process.pid))
        finally:
            process.terminate()


def listens(port: int) -> bool:
    with socket.socket() as probe:
        return probe.connect_ex(("127.0.0.1", port)) == 0


class Tab:
    """One browser tab's side of Streamlit's protocol."""

    def __init__(self, connection: ClientConnection) -> None:
        self._connection = connection
        self._fragment = self._board = self._page = ""
        self._requests = 0
        self._view: dict[str, Any] = {}
        self.save: str | None = None

    async def rerun(self, request: object = None) -> Any:
        """Run the page the first time and its fragment after that. Returns the board's data."""
        message = BackMsg()
        message.rerun_script.fragment_id = self._fragment
        message.rerun_script.page_script_hash = self._page
        if request:
            trigger = message.rerun_script.widget_states.widgets.add()
            trigger.id = f"$$STREAMLIT_INTERNAL_KEY_{self._board}__events"
            trigger.json_trigger_value = json.dumps([{"event": "request", "value": request}])
        await self._connection.send(message.SerializeToString())
        data = None
        while True:
            self._acknowledge_at_once()
            reply = ForwardMsg.FromString(await self._connection.recv(decode=False))
            self._fragment = reply.delta.fragment_id or self._fragment
            self._page = reply.navigation.page_script_hash or self._page
            if reply.delta.new_element.HasField("bidi_component"):
                self._board = reply.delta.new_element.bidi_component.id
                data = json.loads(reply.delta.new_element.bidi_component.bytes)
            if reply.HasField("script_finished"):
                return data

    async def act(self, action: dict[str, Any] | None = None) -> dict[str, Any]:
        """Do `action`, or else the next thing that a player would. Returns what was done."""
        action = action or self._next_action()
        self._requests += 1
        reply = await self.rerun({"id": str(self._requests), "save": self.save, "action": action})
        if reply.get("id") != str(self._requests) or "refused" in reply:
            raise SystemExit(f"{action} was lost or refused: {reply}")
        self.save, self._view = reply.get("save", self.save), reply["view"]
        return action

    def _acknowledge_at_once(self) -> None:
        """Back to back, delayed acknowledgements stall each reply, and idle time would be counted in."""
        if sys.platform == "linux":
            link = self._connection.transport.get_extra_info("socket")
            link.setsockopt(socket.IPPROTO_TCP, socket.TCP_QUICKACK, 1)

    def _next_action(self) -> dict[str, Any]:
        if self._view["phase"] == "pick":
            return {"type": "shut", "tiles": self._view["choice"]["moves"][0]}
        return {"type": self._view["next"]["action"] if self._view["next"] else "roll"}


@asynccontextmanager
async def open_tab(server: Server, mode: str | None = None) -> AsyncIterator[Tab]:
    address = f"ws://127.0.0.1:{server.port}/_stcore/stream"
    async with connect(address, proxy=None, compression=None) as connection:
        tab = Tab(connection)
        await tab.rerun()
        if mode:
            await tab.act({"type": "change", "name": "mode", "value": mode})
        yield tab


async def cpu_milliseconds(server: Server, run: Callable[[], Awaitable[object]]) -> float:
    before = server.cpu_seconds()
    for _ in range(BLOCK_SIZE):
        await run()
    return (server.cpu_seconds() - before) / BLOCK_SIZE * 1000


async def compare_costs(app: Server, empty: Server) -> None:
    async with open_tab(empty) as idle, open_tab(app, "solo") as solo, open_tab(app, "computer") as versus:
        work: dict[str, tuple[Server, Callable[[], Awaitable[object]]]] = {
            "empty fragment rerun": (empty, idle.rerun),
            "board rerun, no action": (app, solo.rerun),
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
        if action["type"] != "new_game" and tab.save != step(before, action)["save"]:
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
    with tempfile.TemporaryDirectory() as folder, serving(APP / "main.py") as app:
        script = Path(folder, "empty.py")
        script.write_text(EMPTY_FRAGMENT)
        shutil.copytree(APP / ".streamlit", Path(folder, ".streamlit"))
        with serving(script) as empty:
            asyncio.run(compare_costs(app, empty))
        asyncio.run(crowd(app, arguments.players, arguments.seconds))


if __name__ == "__main__":
    main()
