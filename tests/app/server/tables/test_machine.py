"""Any mix of joins, actions, repeats, wrong secrets and restarts leaves everyone seeing what is stored."""

import json
import random
import secrets
import tempfile
from pathlib import Path

import msgspec
import pytest
from hypothesis import settings
from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine, initialize, invariant, rule, run_state_machine_as_test
from support.club import Club

from shutbox._play.tables import codes
from shutbox._play.tables.kinds import table_from_parts
from shutbox._play.tables.views import Views

pytestmark = pytest.mark.slow

ANY = st.integers(0, 59)
ORDERS = st.sampled_from(
    [
        *(
            {"type": name}
            for name in ("new_game", "next_round", "end_lesson", "leave", "roll", "hint", "coach")
        ),
        {"type": "add_computer", "level": "random"},
        {"type": "to_lobby"},
        {"type": "let_in", "members": list(range(9))},
        {"type": "rename", "member": 1, "name": "Rob"},
        {"type": "remove_lesson", "lesson": 1},
        {"type": "reopen_lesson", "lesson": 1},
        {"type": "merge", "member": 2, "into": 1},
        {"type": "move_turn", "lesson": 1, "member": 1, "turn": 1, "to": 2},
        *(
            {"type": name, "what": what, "id": 1}
            for name in ("restore", "erase")
            for what in ("pupil", "lesson")
        ),
        *(
            {"type": "change", "name": name, "value": on}
            for name in ("hints", "locked", "hide_names")
            for on in (True, False)
        ),
        *(
            {"type": "manage", "action": action, "member": member}
            for action in ("seat", "stand_in", "make_host", "remove")
            for member in range(4)
        ),
    ]
)


def seeds_in(document):
    if isinstance(document, dict):
        yield from [str(document["seed"])] if document.get("seed") else []
        for value in document.values():
            yield from seeds_in(value)


class Evening(RuleBasedStateMachine):
    def __init__(self, kind, setup):
        super().__init__()
        self.folder = tempfile.TemporaryDirectory()
        self.club = Club(Path(self.folder.name))
        self.clients = self.club.table("Ann", "Bob", "Cy", kind=kind, **setup)
        self.code = self.clients[0].code
        self.done = []  # Each acknowledged message, with its sender.
        self.hidden = set()

    def teardown(self):
        try:
            for client in self.clients:
                client.enter()
            self.everyone_sees_what_is_stored()
            heard = json.dumps([client.heard for client in self.clients])
            assert "went wrong" not in heard
            for client in self.clients:
                self.hidden |= {client.secret, codes.key_of(client.secret)}
            assert [secret for secret in self.hidden if secret in heard] == []
        finally:
            self.club.close()
            self.folder.cleanup()

    def pick(self, who):
        return self.clients[who % len(self.clients)]

    def attempt(self, client, action):
        before, message = self.club.stored(self.code), client.message(**action)
        answer = client.say(message)
        if "refused" in answer or action["type"] == "coach":
            assert self.club.stored(self.code) == before
        elif action["type"] != "hint":
            assert self.club.stored(self.code) != before
            self.done.append((client, message))
        return answer

    @initialize(started=st.booleans())
    def begin(self, started):
        if started:
            self.clients[0].do("new_game")

    @rule()
    def join(self):
        self.clients.append(self.club.join(self.code, f"Guest {len(self.clients)}"))

    @rule(name=st.sampled_from(["Ann", "Bob", "Cy"]))
    def ask_to_come_back(self, name):
        self.clients.append(self.club.join(self.code, name, returning=True))

    @rule(who=ANY)
    def open_a_second_tab(self, who):
        self.clients.append(self.club.client(code=self.code, secret=self.pick(who).secret))
        self.clients[-1].enter()

    @rule(who=ANY, moves=st.integers(1, 12))
    def play(self, who, moves):
        for _ in range(moves):
            if able := [client for client in self.clients if client.next_action()]:
                client = able[who % len(able)]
                assert "refused" not in self.attempt(client, client.next_action(who))

    @rule()
    def all_act_at_once(self):
        able = [client for client in self.clients if client.next_action()]
        steps = [client.view["step"] for client in able]
        self.club.run(
            *(self.club.server.receive(one.connection, one.message(**one.next_action())) for one in able)
        )
        # Two tabs of one seat make one move between them. Only computers can have made more.
        for client, step in zip(able, steps, strict=True):
            if client.view["match"]:
                made = client.view["step"] - step
                assert made == 1 or (made > 1 and client.view["kind"] == "match")

    @rule(who=ANY, order=ORDERS)
    def give_an_order(self, who, order):
        hosts = [client for client in self.clients if client.view and client.view["hosting"]]
        client = hosts[0] if hosts and who % 3 else self.pick(who)
        was_host = client in hosts
        answer = self.attempt(client, order)
        if order["type"] not in ("next_round", "leave", "roll", "hint", "coach") and not was_host:
            assert "refused" in answer

    @rule(which=ANY)
    def repeat(self, which):
        """Only a member's last action can be on its way again, but for a few of the host's."""
        if latest := list(dict(self.done).items()):
            client, message = latest[which % len(latest)]
            before = self.club.stored(self.code)
            client.say(message)
            assert self.club.stored(self.code) == before

    @rule(who=ANY, order=ORDERS)
    def try_a_wrong_secret(self, who, order):
        # The stored hash is the best guess there is, and must be no use.
        stranger = self.club.client(code=self.code, secret=codes.key_of(self.pick(who).secret))
        assert stranger.enter()["cause"] == "no_table"
        assert stranger.refusal(**order) == "You are not at a table."
        stranger.drop()

    @rule(who=ANY)
    def drop_or_return(self, who):
        client = self.pick(who)
        client.drop() if client.view else client.enter()

    @rule(absent=ANY)
    def restart(self, absent):
        self.club.restart()
        for client in self.clients[:absent] + self.clients[absent + 1 :]:
            client.enter()

    @rule()
    def let_a_minute_pass(self):
        self.club.wait(60)

    @invariant()
    def everyone_sees_what_is_stored(self):
        parts = self.club.stored(self.code)
        self.hidden.update(seed for part in parts.values() for seed in seeds_in(json.loads(part)))
        table = table_from_parts(parts)
        if table.kind == "class":
            table.teachers_keys = {codes.key_of(self.clients[0].secret)}
        here = [
            (client, table.members_by_key()[codes.key_of(client.secret)])
            for client in self.clients
            if client.view
        ]
        table.present = {member.id for _, member in here}
        for client, member in here:
            assert client.view == json.loads(msgspec.json.encode(Views(self.code, table).of(member)))


@pytest.mark.parametrize(
    ("kind", "setup"),
    [("match", {"rounds": 2}), ("match", {"order": "rolls", "points_limit": 30}), ("class", {"turns": 2})],
    ids=["turns", "rolls", "class"],
)
def test_every_client_sees_what_the_store_holds(kind, setup, monkeypatch):
    def evening():
        # The same dice for the same steps, so that Hypothesis can replay a failure.
        monkeypatch.setattr(secrets, "randbits", random.Random(1).getrandbits)
        return Evening(kind, setup)

    run_state_machine_as_test(evening, settings=settings(max_examples=10, stateful_step_count=30))
