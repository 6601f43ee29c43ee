"""The limits, the reader of messages, and what happens when the store fails."""

import json
import os
import sqlite3
import stat
from contextlib import closing

import msgspec
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from support.club import DAY, Club, play

from shutbox import PlayerError
from shutbox._play import computers
from shutbox._play.errors import RefusedError
from shutbox._play.tables import codes, limits, messages
from shutbox._play.tables.messages import Enter, TogetherLimits
from shutbox._rules.fields import FIELDS
from shutbox.app.server.tables.database import FILE_NAME
from shutbox.app.server.tables.limits import MESSAGE_BYTES, Rate, rate_limit_key

JSON = st.recursive(
    st.none() | st.booleans() | st.integers() | st.floats() | st.text(max_size=12),
    lambda inner: st.lists(inner, max_size=3) | st.dictionaries(st.text(max_size=3), inner, max_size=2),
    max_leaves=4,
)
SETTINGS = [
    *FIELDS,
    "box",
    "order",
    "rounds",
    "points_limit",
    "lowest_total",
    "turns",
    "same_dice",
    "hints",
    "title",
    "rules",
]
SHAPES = {
    "roll": {"dice": st.integers(0, 9)},
    "shut": {"tiles": st.lists(st.integers(0, 120), max_size=3)},
    "coach": {"seat": st.integers(0, 9)},
    "change": {"name": st.sampled_from(SETTINGS), "value": st.integers(-1, 30)},
    "add_computer": {"level": st.just("random")},
    "manage": {"action": st.sampled_from(["seat", "unseat", "stand_in"]), "member": st.integers(0, 3)},
    "let_in": {"members": st.lists(st.integers(0, 3), max_size=3)},
    "rename": {"member": st.integers(0, 3), "name": st.text(max_size=3)},
    **{
        name: {"lesson": st.integers(0, 2)}
        for name in ("open_lesson", "remove_lesson", "reopen_lesson", "print_mistakes", "turns")
    },
    "merge": dict.fromkeys(("member", "into"), st.integers(0, 3)),
    "move_turn": dict.fromkeys(("lesson", "member", "turn", "to"), st.integers(0, 2)),
    **{
        name: {"what": st.sampled_from(["pupil", "lesson"]), "id": st.integers(0, 2)}
        for name in ("restore", "erase")
    },
    **{name: {} for name in ("lessons", "last_match")},
    **{
        name: {} for name in ("hint", "sheet", "next_round", "new_game", "to_lobby", "end_lesson", "download")
    },
}
ACTIONS = st.one_of(
    st.fixed_dictionaries({"type": st.just(name)} | {key: usual | JSON for key, usual in shape.items()})
    for name, shape in SHAPES.items()
)


def create(client):
    return client.send(type="create", kind="match", name="Ann", secret=client.secret)


@settings(max_examples=250)
@given(st.data())
def test_the_reader_gives_a_request_or_a_refusal(data):
    request = {"id": 1, "action": data.draw(ACTIONS)}
    whole = json.dumps(data.draw(st.just(request) | JSON)).encode()
    at = data.draw(st.integers(0, len(whole)))
    message = whole[:at] + data.draw(st.binary(max_size=4)) + whole[at + data.draw(st.integers(0, 3)) :]
    try:
        assert isinstance(messages.read("act", message), messages.Act)
    except RefusedError:
        assert message != b'{"id": 1, "action": {"type": "hint"}}'


@pytest.mark.parametrize(
    "message",
    [
        b"1 act " + b"[" * 2000,
        b'{"type":"act","id":1,"action":{"type":"hint"}}',
        b"1 play {}",
        b'0 enter {"code":"\\ud800","secret":"' + b"0" * 64 + b'"}',
        b'0 enter {"code":"\xff","secret":"' + b"0" * 64 + b'"}',
        b'1 create {"kind":"match","name":"Ann","secret":"short"}',
        b'1 act {"id":1,"member":0,"action":{"type":"roll"}}',
    ],
    ids=[
        "deep",
        "no envelope",
        "no such request",
        "half a character",
        "not UTF-8",
        "weak secret",
        "for another",
    ],
)
def test_the_reader_refuses(club, message):
    assert "could not read that" in club.client().say(message)["refused"]


@pytest.mark.slow
@settings(max_examples=40)
@given(
    st.sampled_from(["match", "class"]),
    st.lists(st.tuples(st.integers(0, 1), ACTIONS), min_size=5, max_size=20),
)
def test_no_action_however_odd_is_a_fault_of_the_server(tmp_path_factory, kind, actions):
    with closing(Club(tmp_path_factory.mktemp("odd"))) as club:
        clients = club.table("Ann", "Bob", kind=kind)
        for who, action in actions:
            assert "went wrong" not in json.dumps(clients[who].ask(**action))
            assert clients[who].view or clients[who].enter()["table"]


def test_the_longest_request_fits_the_limit_on_a_message():
    secrets = ["f" * 64] * TogetherLimits().most_secrets
    longest = Enter("B" * 30, secrets[0], "\N{GAME DIE}" * TogetherLimits().longest_name, True, secrets)
    assert len(b"0 enter " + msgspec.json.encode(longest)) <= MESSAGE_BYTES


def test_a_code_is_read_however_it_is_typed():
    code = codes.new_code("QR")
    assert code[0] in "QR"
    assert codes.read_code(f" {code[:4].lower()}-{code[4:]} ") == code
    assert [codes.read_code(text) for text in ("", code[1:], "AAAAAAAA", code + "B")] == [None] * 4


def test_past_the_limit_on_wrong_codes_a_right_one_looks_the_same(new_club):
    club = new_club(wrong_codes=Rate(3, 10))
    (ann,) = club.table("Ann")
    wrong, right = club.client(code="BBBBBBBB"), club.client(code=ann.code)
    assert [right.look()["name"] for _ in range(5)] == ["Ann's table"] * 5
    assert [wrong.enter()["cause"] for _ in range(4)] == ["no_table", "no_table", "no_table", "busy"]
    assert right.enter("Bob") == wrong.enter("Bob") == right.look()
    assert ann.enter()["table"]
    assert club.client("192.0.2.2", ann.code).enter("Cy")["table"]
    club.wait(10)
    assert right.enter("Bob")["table"]


def test_one_ipv6_subscriber_is_one_address():
    assert (
        rate_limit_key("2001:db8::1")
        == rate_limit_key("2001:db8::ffff:2")
        != rate_limit_key("2001:db8:0:1::1")
    )
    assert rate_limit_key("::ffff:192.0.2.1") == "192.0.2.1" != rate_limit_key("::ffff:192.0.2.2")


def test_the_limits_on_tables(new_club):
    club = new_club(tables=3, new_tables=Rate(2, 300))
    assert all(create(club.client())["code"] for _ in range(2))
    assert "from your network" in create(club.client())["refused"]
    assert create(club.client("192.0.2.2"))["code"]
    assert "all the tables" in create(club.client("192.0.2.2"))["refused"]


def test_the_limits_on_connections(new_club):
    club = new_club(connections=3, connections_for_an_address=2)
    ann, bob = club.table("Ann", "Bob")
    assert "from your network" in club.client(code=ann.code).enter("Cy")["refused"]
    assert club.client("192.0.2.2", ann.code).enter("Cy")["table"]
    assert "is full" in club.client("192.0.2.3", ann.code).enter("Di")["refused"]
    bob.drop()
    assert club.client(code=ann.code).enter("Di")["table"]


def test_the_limit_on_messages(new_club):
    club = new_club(messages=Rate(3, 1))
    (ann,) = club.table("Ann")
    ann.do("add_computer", level="best")
    assert "too fast" in ann.refusal("add_computer", level="best")
    club.wait(1)
    ann.do("add_computer", level="best")


def test_watchers_who_have_gone_make_room(club, monkeypatch):
    monkeypatch.setattr(limits, "PEOPLE", 5)
    ann, _ = club.table("Ann", "Bob")
    ann.do("new_game")
    watchers = [club.join(ann.code, f"Watcher {number}") for number in range(3)]
    assert "is full" in club.join(ann.code, "One more").heard[-1]["refused"]
    watchers[0].drop()
    assert club.join(ann.code, "One more").view


def test_nothing_is_written_before_the_first_table_and_then_no_secret(club):
    club.client(code="BBBBBBBB").enter("Ann")
    club.wait(DAY)
    assert not club.folder.exists()
    (ann,) = club.table("Ann")
    on_disk = b"".join(path.read_bytes() for path in club.folder.iterdir())
    assert codes.key_of(ann.secret).encode() in on_disk
    assert ann.secret.encode() not in on_disk
    assert os.name == "nt" or stat.S_IMODE((club.folder / FILE_NAME).stat().st_mode) == 0o600


def test_a_table_is_deleted_by_its_host_or_after_thirty_idle_days(club):
    (busy,), (idle,), (host, guest) = club.table("Busy"), club.table("Idle"), club.table("Host", "Guest")
    host.ask("delete")
    assert "deleted" in guest.heard[-1]["refused"]
    assert guest.enter()["cause"] == "no_table"
    assert b"Guest" not in b"".join(path.read_bytes() for path in club.folder.iterdir())
    club.wait(30 * DAY - 3600)
    busy.do("add_computer", level="best")
    assert club.stored(idle.code)
    club.wait(3601)
    assert "for a long time" in idle.heard[-1]["refused"]
    assert (club.stored(idle.code), bool(club.stored(busy.code))) == ({}, True)


def test_a_folder_that_cannot_be_written_to_is_named_as_the_cause(new_club, tmp_path):
    (tmp_path / "file").touch()
    club = new_club(tmp_path / "file" / "data")
    assert (
        "Its data folder cannot be written to. Playing alone still works." in create(club.client())["refused"]
    )
    (tmp_path / "file").unlink()
    assert create(club.client())["code"]


def test_on_a_full_disk_an_action_is_refused_unseen_and_can_be_made_later(club):
    ann, bob = club.table("Ann", "Bob", rounds=1)
    for _ in range(6):
        ann.do("add_computer", level="best")
    heard = len(bob.heard)

    def fill(database):
        database.execute("PRAGMA max_page_count = 1")
        database.execute("CREATE TEMP TRIGGER fill AFTER INSERT ON parts BEGIN "
                         "INSERT INTO parts VALUES (new.code, 'filler', zeroblob(99999)); END")  # fmt: skip

    club.run(club.store.run(fill))
    assert "Its disk is full" in ann.refusal("new_game")
    assert len(bob.heard) == heard
    assert bob.enter()["table"]["stage"] == "lobby"
    ann.do("new_game")
    play([ann, bob])
    assert bob.view["stage"] == "over"


def test_a_fault_half_way_changes_nothing_and_shows_nothing(club, monkeypatch, caplog):
    ann, bob = club.table("Ann", "Bob", shut_wins=False)
    ann.do("add_computer", level="best")
    ann.manage("unseat", "Ann")
    ann.do("new_game")

    def fail(match):
        raise PlayerError(f"in the match with seed={match.seed}")

    monkeypatch.setattr(computers, "step", fail)
    while "refused" not in (answer := bob.ask(**bob.next_action())):
        pass
    shown = bob.view
    assert answer["refused"] == "Something went wrong on the server, and nothing was changed."
    assert "seed=" in caplog.text
    assert bob.enter()["table"] == shown


@pytest.mark.parametrize("cause", ["newer release", "damaged"])
def test_a_file_that_cannot_be_read_is_left_alone(club, cause):
    (ann,) = club.table("Ann")
    club.restart()
    path = club.folder / FILE_NAME
    if cause == "damaged":
        path.write_bytes(b"not a database" * 100)
    else:
        with closing(sqlite3.connect(path)) as database:
            database.execute("PRAGMA user_version = 99")
    before = path.read_bytes()
    assert cause in ann.enter()["refused"]
    assert cause in create(club.client())["refused"]
    club.wait(99 * DAY)
    assert path.read_bytes() == before
