"""A table server with a real store, a clock that a test sets, and clients that are plain objects."""

import asyncio
import json
import secrets
import sqlite3
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing

from shutbox._play.tables.messages import Invitation
from shutbox.app.server.tables.limits import Limits, Rate
from shutbox.app.server.tables.live_table import Services
from shutbox.app.server.tables.server import TableServer
from shutbox.app.server.tables.store import FILE_NAME, Store

UNHURRIED = {"wrong_code_pause": 0, "messages": Rate(10**6, 0.1)}


async def _soon(work, address):
    await asyncio.sleep(0)
    return work()


class Club:
    def __init__(self, folder, **limits):
        self.folder = folder
        self.now = 1.7e9
        self.clients = []
        self._limits = Limits(**UNHURRIED | limits)
        self._loop = asyncio.new_event_loop()
        # Once a test has started Playwright, a loop of its own is running in the main thread.
        self._thread = ThreadPoolExecutor(1)
        self._open()

    def _open(self):
        self.store = Store(self.folder)
        services = Services(
            self.store, _soon, lambda code, page: Invitation(page + code, [], ""), lambda: self.now
        )
        self.server = TableServer(services, self._limits)

    def run(self, *coroutines):
        async def together():
            await asyncio.gather(*coroutines)

        self._thread.submit(self._loop.run_until_complete, together()).result()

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

    def client(self, address="192.0.2.1", code=None, secret=None):
        self.clients.append(Client(self, address, code, secret or secrets.token_hex(32)))
        return self.clients[-1]

    def table(self, *names, kind="match", **settings):
        """The clients at a new table, its host first."""
        host = self.client()
        host.code = host.send(type="create", kind=kind, name=names[0], secret=host.secret)["code"]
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
        self.number = 0

    def _hear(self, message):
        id, body = message.split(b" ", 1)
        self.heard.append(notice := json.loads(body))
        if "table" in notice:
            self.view = notice["table"]
            self.number = max(self.number, self.view["acted"])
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
        self.number += 1
        step = self.view["step"] if self.view else 0
        act = {"number": self.number, "step": step, "action": {"type": type, **details}}
        return f"{self.number} act {json.dumps(act)}".encode()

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


def play(clients, *, choice=0, until=lambda: False):
    """Play on until nobody can."""
    while not until() and (client := next((one for one in clients if one.next_action()), None)):
        client.do(**client.next_action(choice))
