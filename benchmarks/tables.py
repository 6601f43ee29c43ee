"""What tables cost the server: `python benchmarks/tables.py [--players 1000] [--seconds 60] [--kills 20]`.

Starts the app on loopback and seats four players at each table. Like a browser, each holds a WebSocket to the
table and one to Streamlit. Each table acts once a second, and an action's time runs from when it was due
until the last of the four has been told. The tables then play on, without the Streamlit sessions, while the
server is killed and started again. Each player checks on returning that nothing acknowledged is missing, and
at the end the store must hold each action exactly once.
"""

import argparse
import asyncio
import gc
import json
import random
import secrets
import socket
import sqlite3
import statistics
import subprocess
import sys
import tempfile
import time
from contextlib import closing, suppress
from pathlib import Path
from typing import Any

import msgspec
import psutil  # type: ignore[import-untyped]
from streamlit.proto.BackMsg_pb2 import BackMsg
from streamlit.proto.ForwardMsg_pb2 import ForwardMsg
from websockets.asyncio.client import ClientConnection, connect
from websockets.exceptions import WebSocketException

from shutbox.app.server.system import allow_many_connections

SEATS = 4
PATIENCE_SECONDS = 120
ARRIVING_AT_ONCE = 50
CLIENT: dict[str, Any] = {"proxy": None, "ping_interval": None, "open_timeout": None}
BROKEN = (OSError, WebSocketException)


class Choice(msgspec.Struct):
    moves: list[list[int]]


class Box(msgspec.Struct):
    choice: Choice | None


class Board(msgspec.Struct):
    phase: str
    box: Box
    next: str | None


class View(msgspec.Struct):
    starts: int
    step: int
    match: Board | None


class Notice(msgspec.Struct):
    """As much of a message as a player needs, so that the load's own work stays small."""

    table: View | None = None
    refused: str | None = None
    code: str = ""


read = msgspec.json.Decoder(Notice).decode


class Server:
    def __init__(self, data: Path) -> None:
        with socket.create_server(("127.0.0.1", 0)) as probe:
            self.port = probe.getsockname()[1]
        self.data = data
        self.is_up = asyncio.Event()

    async def start(self) -> None:
        flags = ["--no-browser", "--port", str(self.port), "--data", str(self.data)]
        self.process = psutil.Popen([sys.executable, "-m", "shutbox", *flags], stdout=subprocess.PIPE)
        if not await asyncio.to_thread(self.process.stdout.readline):
            raise SystemExit("The server did not start.")
        self.is_up.set()

    def cpu_seconds(self) -> float:
        return float(sum(self.process.cpu_times()[:2]))

    def kill(self) -> None:
        self.is_up.clear()
        self.process.kill()
        self.process.wait()
        self.process.stdout.close()


class Player:
    socket: ClientConnection

    def __init__(self, name: str) -> None:
        self.name, self.secret = name, secrets.token_hex(32)
        self.acknowledged = 0
        self.view = View(0, 0, None)

    async def receive(self) -> Notice:
        notice = read((await self.socket.recv(decode=False)).partition(b" ")[2])
        if notice.refused:
            raise SystemExit(f"The server refused: {notice.refused}")
        self.view = notice.table or self.view
        return notice

    def request(self, id: int, action: dict[str, Any]) -> dict[str, Any]:
        return {"id": id, "step": self.view.step, "starts": self.view.starts, "action": action}

    def next_action(self) -> dict[str, Any] | None:
        board = self.view.match
        if board is None:
            return {"type": "new_game"}
        if board.box.choice:
            return {"type": "shut", "tiles": random.choice(board.box.choice.moves)}
        if board.phase == "roll":
            return {"type": "roll"}
        return {"type": board.next} if board.next else None


class Table:
    def __init__(self, server: Server, number: int, arriving: asyncio.Semaphore) -> None:
        self.server, self.arriving = server, arriving
        # Each table has an address of its own, as a proxy would report it.
        self.headers = {"X-Forwarded-For": f"2001:db8:{number:x}::1"}
        self.players = [Player(f"Player {seat}") for seat in range(SEATS)]
        self.code = ""
        self.version = SEATS  # Making the table, and three joins.
        self.lost = 0
        self.times: list[float] = []
        self.is_seated = False

    async def seat(self) -> None:
        async with self.arriving:
            await self.server.is_up.wait()
            for player in self.players:
                url = f"ws://127.0.0.1:{self.server.port}/_shutbox/table?table={self.code}"
                player.socket = await connect(url, additional_headers=self.headers, **CLIENT)
                who = {"name": player.name, "secret": player.secret}
                if not self.code:
                    await player.socket.send("1 create " + json.dumps({"kind": "match", **who}))
                    self.code = (await player.receive()).code
                await player.socket.send("0 enter " + json.dumps({"code": self.code, **who}))
                seen = player.view.step
                await player.receive()
                self.lost += player.view.step < seen
            for seat, player in enumerate(self.players):
                for _ in range(seat + 1, SEATS):
                    await player.receive()
        self.is_seated = True

    async def act(self) -> None:
        """One action, sent again after each kill until it is acknowledged."""
        actor, action = next((one, action) for one in self.players if (action := one.next_action()))
        number = actor.acknowledged + 1
        text = "1 act " + json.dumps(actor.request(number, action))
        while actor.acknowledged < number or not self.is_seated:
            try:
                if not self.is_seated:
                    await self.seat()
                await actor.socket.send(text)
                # A change is pushed before its answer. A repeat is only answered, and is news to nobody.
                if is_news := (await actor.receive()).table is not None:
                    await actor.receive()
                self.version += actor.acknowledged < number
                actor.acknowledged = number
                for other in self.players if is_news else ():
                    if other is not actor:
                        await other.receive()
            except BROKEN:
                self.is_seated = False

    async def play(self, stop: asyncio.Event) -> None:
        due = time.perf_counter() + random.random()
        self.times = []
        while True:
            await asyncio.sleep(due - time.perf_counter())
            if stop.is_set():
                return
            await self.act()
            now = time.perf_counter()
            self.times.append(now - due)
            while due < now:
                due += 1


async def open_page(server: Server, arriving: asyncio.Semaphore) -> ClientConnection:
    """The Streamlit session that a player's browser also holds, idle once its page is drawn."""
    async with arriving:
        page = await connect(f"ws://127.0.0.1:{server.port}/_stcore/stream", **CLIENT)
        request = BackMsg()
        request.rerun_script.page_name = "together"
        await page.send(request.SerializeToString())
        while not ForwardMsg.FromString(await page.recv(decode=False)).HasField("script_finished"):
            pass
    return page


async def measure(server: Server, tables: list[Table], seconds: float) -> None:
    # Going over thousands of connections would pause this program, and the server would get the blame.
    gc.collect()
    gc.freeze()
    stop, memory = asyncio.Event(), 0
    cpu = server.cpu_seconds()
    playing = asyncio.gather(*(table.play(stop) for table in tables))
    for _ in range(round(seconds)):
        await asyncio.sleep(1)
        memory = max(memory, server.process.memory_info().rss)
    stop.set()
    await asyncio.wait_for(playing, PATIENCE_SECONDS)
    cpu = server.cpu_seconds() - cpu
    times = [1000 * took for table in tables for took in table.times]
    median, slowest = statistics.median(times), statistics.quantiles(times, n=100, method="inclusive")[98]
    print(
        f"{len(tables) * SEATS:,} players at {len(tables):,} tables for {seconds:g} s: {len(times):,} actions"
    )
    print(f"  median {median:.1f} ms, 99th percentile {slowest:.1f} ms, longest {max(times):.0f} ms")
    print(f"  server: {memory / 1e6:.0f} MB, {1000 * cpu / len(times):.2f} ms of CPU an action", flush=True)


async def kill_often(server: Server, tables: list[Table], kills: int) -> None:
    stop = asyncio.Event()
    playing = asyncio.gather(*(table.play(stop) for table in tables))
    for _ in range(kills):
        await asyncio.sleep(1 + random.random())
        server.kill()
        played = [len(table.times) for table in tables]
        await server.start()
        # The next kill waits until the whole load is back.
        async with asyncio.timeout(PATIENCE_SECONDS):
            while any(len(table.times) <= before + 1 for table, before in zip(tables, played, strict=True)):
                await asyncio.sleep(0.1)
    stop.set()
    await asyncio.wait_for(playing, PATIENCE_SECONDS)
    print(f"killed {kills} times under that load: {sum(len(table.times) for table in tables):,} more actions")


def audit(server: Server, tables: list[Table]) -> bool:
    with closing(sqlite3.connect(server.data / "tables.sqlite3")) as database:
        stored = dict(database.execute("SELECT code, version FROM tables"))
    lost = sum(table.lost + max(table.version - stored[table.code], 0) for table in tables)
    doubled = sum(max(stored[table.code] - table.version, 0) for table in tables)
    print(f"  acknowledged and lost: {lost}; counted twice: {doubled}")
    return not (lost or doubled)


async def run(data: Path, players: int, seconds: float, kills: int) -> bool:
    server, arriving = Server(data), asyncio.Semaphore(ARRIVING_AT_ONCE)
    tables = [Table(server, number, arriving) for number in range(players // SEATS)]
    await server.start()
    try:
        await asyncio.wait_for(asyncio.gather(*(table.seat() for table in tables)), PATIENCE_SECONDS)
        opening = asyncio.gather(*(open_page(server, arriving) for _ in range(len(tables) * SEATS)))
        pages = await asyncio.wait_for(opening, 5 * PATIENCE_SECONDS)
        await measure(server, tables, seconds)
        await asyncio.gather(*(page.close() for page in pages))
        if kills:
            await kill_often(server, tables, kills)
    finally:
        with suppress(psutil.NoSuchProcess):
            server.kill()
    return audit(server, tables)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--players", type=int, default=1000)
    parser.add_argument("--seconds", type=float, default=60)
    parser.add_argument("--kills", type=int, default=20)
    arguments = parser.parse_args()
    if arguments.players < SEATS or arguments.seconds < 3:
        parser.error(f"it takes at least {SEATS} players and 3 seconds")
    allow_many_connections()
    with tempfile.TemporaryDirectory() as folder:
        if not asyncio.run(run(Path(folder), arguments.players, arguments.seconds, arguments.kills)):
            sys.exit(1)


if __name__ == "__main__":
    main()
