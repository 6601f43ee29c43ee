"""A table server with a real store, a clock that a test sets, and clients that are plain objects."""

import asyncio
import csv
import io
import json
import secrets
import sqlite3
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from contextvars import copy_context
from itertools import count

from shutbox._play.tables import codes
from shutbox._play.tables.messages import Invitation
from shutbox.app.server.tables.database import FILE_NAME
from shutbox.app.server.tables.limits import Limits, Rate
from shutbox.app.server.tables.live_table import Services
from shutbox.app.server.tables.server import TableServer
from shutbox.app.server.tables.store import Store

DAY = 24 * 60 * 60
UNHURRIED = {"wrong_code_pause": 0, "messages": Rate(10**6, 0.1)}
_ACTION_IDS = count()


async def _soon(work, address):
    await asyncio.sleep(0)
    return work()


class Club:
    def __init__(self, folder, keep_days=None, **limits):
        self.folder = folder
        self.keep_days = keep_days
        self.now = 1.7e9
        self.clients = []
        self._limits = Limits(**UNHURRIED | limits)
        self._loop = asyncio.new_event_loop()
        # Once a test has started Playwright, a loop of its own is running in the main thread.
        self._thread = ThreadPoolExecutor(1)
        self._open()

    def _open(self):
        self.store = Store(self.folder, self.keep_days)
        services = Services(
            self.store, _soon, lambda code, page: Invitation(page + code, [], ""), lambda: self.now
        )
        self.server = TableServer(services, self._limits)

    def run(self, *coroutines):
        async def together():
            await asyncio.gather(*coroutines)

        self._thread.submit(copy_context().run, self._loop.run_until_complete, together()).result()

    def restart(self):
        """Nobody is told, and nothing in memory is kept."""
        self.store.close()
        for client in self.clients:
            client.connection = client.view = None
        self._open()

    def wait(self, seconds):
        self.now += seconds
        self.run(self.server.tick())

    def close(self):
        self.store.close()
        self._thread.shutdown()
        self._loop.close()

    def stored(self, code):
        """A table's parts, read behind the server's back."""
        with closing(sqlite3.connect(self.folder / FILE_NAME)) as database:
            return dict(database.execute("SELECT name, body FROM parts WHERE code = ?", [code]))

    def on_disk(self):
        """The bytes of its files. Another process reads them, as closing one would release our locks."""
        dump = "import sys; sys.stdout.buffer.writelines(open(path, 'rb').read() for path in sys.argv[1:])"
        return subprocess.check_output([sys.executable, "-S", "-c", dump, *self.folder.glob(f"{FILE_NAME}*")])

    def client(self, address="192.0.2.1", code=None, secret=None):
        self.clients.append(Client(self, address, code, secret or secrets.token_hex(32)))
        return self.clients[-1]

    def table(self, *names, kind="match", key=None, **settings):
        """The clients at a new table, its host first. A teacher's secret is that of their key."""
        secret = secrets.token_hex(32)
        key = key or codes.new_teachers_secret() if kind == "class" else None
        host = self.client(secret=key or secret)
        host.code = host.send(type="create", kind=kind, name=names[0], secret=secret, teachers_secret=key)[
            "code"
        ]
        host.enter()
        for name, value in settings.items():
            host.do("change", name=name, value=value)
        return [host, *(self.join(host.code, name) for name in names[1:])]

    def join(self, code, name, **more):
        client = self.client(code=code)
        client.enter(name, **more)
        return client


class Client:
    """`view` is the table as it was last shown, and `heard` all that has arrived."""

    def __init__(self, club, address, code, secret):
        self.club, self.address, self.code, self.secret = club, address, code, secret
        self.connection = self.view = None
        self.heard = []

    def _hear(self, message):
        id, body = message.split(b" ", 1)
        self.heard.append(notice := json.loads(body))
        if "table" in notice:
            self.view = notice["table"]
        elif id == b"0":
            self.view = None

    def say(self, message):
        """Send bytes, connecting first if need be, and return the last that arrives."""
        self.connection = self.connection or self.club.server.connect(self.address, self._hear)
        if self.connection:
            self.club.run(self.club.server.receive(self.connection, message))
        return self.heard[-1]

    def send(self, type, **request):
        """A request with the ID that the board would give it: none for entering."""
        return self.say(f"{int(type != 'enter')} {type} {json.dumps(request)}".encode())

    def enter(self, name=None, **more):
        return self.send(type="enter", code=self.code, secret=self.secret, name=name, **more)

    def look(self, *others, name=""):
        return self.send(type="look", code=self.code, secrets=[self.secret, *others], name=name)

    def follow(self, text):
        """Press the button of the prompt that says so."""
        (prompt,) = [one for one in self.view["prompts"] if text in one["text"]]
        return self.do(**prompt["action"])

    def drop(self):
        if self.connection:
            self.club.run(self.club.server.disconnect(self.connection))
        self.connection = self.view = None

    def message(self, type, **details):
        seen = {name: self.view[name] for name in ("step", "starts")} if self.view else {}
        act = {"id": next(_ACTION_IDS), "action": {"type": type, **details}, **seen}
        return f"1 act {json.dumps(act)}".encode()

    def ask(self, type, **details):
        return self.say(self.message(type, **details))

    def do(self, /, type, **details):
        answer = self.ask(type, **details)
        assert "refused" not in answer, answer
        return answer

    def refusal(self, type, **details):
        """Why an action is refused, which must leave the store as it was."""
        before = self.club.stored(self.code)
        answer = self.ask(type, **details)
        assert self.club.stored(self.code) == before
        return answer["refused"]

    def manage(self, action, name):
        return self.do("manage", action=action, member=self.person(name)["id"])

    def rows(self, **which):
        """Those of a teacher's download."""
        return list(csv.DictReader(io.StringIO(self.do("download", **which)["csv"].removeprefix("\ufeff"))))

    def classes(self, request="classes", **more):
        """The codes of the classes that this client's secret opens."""
        return {one["code"] for one in self.send(type=request, secret=self.secret, **more)["classes"]}

    def person(self, name):
        return next(person for person in self.view["people"] if person["name"] == name)

    def next_action(self, choice=0):
        """Whatever the board offers, if anything."""
        match = self.view and self.view["match"]
        if not match:
            return None
        if match["phase"] == "pick":
            moves = match["box"]["choice"]["moves"]
            return {"type": "shut", "tiles": moves[choice % len(moves)]}
        if match["phase"] == "roll":
            return {"type": "roll", "dice": match["dice_options"][choice % len(match["dice_options"])]}
        return {"type": "next_round"} if match["next"] == "next_round" else None


class SocketClient(Client):
    """A client of a real server, for those in a browser test whose screens do not matter."""

    def __init__(self, socket, code):
        super().__init__(None, None, code, secrets.token_hex(32))
        self._socket = socket

    def say(self, message):
        self._socket.send("1 " + message.decode().partition(" ")[2])
        while not (reply := self._socket.recv(decode=False)).startswith(b"1 "):
            self._hear(reply)
        self._hear(reply)
        return self.heard[-1]


def play_turn(client, choice=0):
    """Play one turn of a pupil's."""
    client.do(**client.next_action(choice))
    play([client], choice=choice, until=lambda: client.view["match"]["phase"] == "over")


def play(clients, *, choice=0, until=lambda: False):
    """Play on until nobody can."""
    while not until() and (client := next((one for one in clients if one.next_action()), None)):
        client.do(**client.next_action(choice))
