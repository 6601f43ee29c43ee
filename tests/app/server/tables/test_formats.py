"""The files of tables, and the browsers' seats, that releases have written open whole."""

import csv
import io
import json
import shutil
import sqlite3
from contextlib import closing
from pathlib import Path

import pytest
from support.club import play

from shutbox.app.server.tables.store import FILE_NAME

SAMPLES = Path(__file__).parents[3] / "samples"
DAY = 24 * 60 * 60


def rows(text):
    return list(csv.reader(io.StringIO(text)))


def opened(new_club, folder, version):
    shutil.copy(SAMPLES / f"tables-v{version}.sqlite3", folder / FILE_NAME)
    return new_club(folder), json.loads((SAMPLES / f"tables-v{version}.json").read_text(encoding="utf-8"))


@pytest.mark.parametrize("version", [1, 2])
def test_the_tables_open_and_play_on(new_club, tmp_path, version):
    club, tables = opened(new_club, tmp_path, version)
    for code, expected in tables.items():
        clients = [club.client(code=code, secret=secret) for secret in expected["secrets"]]
        for client in clients:
            client.enter()
        host = clients[0]
        assert [person["name"] for person in host.view["people"]] == expected["names"]
        assert clients[1].view["match"]["box"]["open"] == expected["open"]
        assert host.view["earlier_games"] == expected.get("earlier_games", 0)
        play(clients)
        assert host.view["stage"] == "over"
        host.do("new_game")
        if "csv" in expected:
            kept = rows(host.do("download")["csv"])
            for name, turn, score, *figures, choices, mistakes, game in rows(expected["csv"]):
                rounded = [str(round(float(figure), 2)) for figure in figures]
                assert [name, turn, score, *rounded, choices, mistakes, game, "1", "2023-11-14"] in [
                    row[:-1] for row in kept
                ]
        if "host_key" in expected:
            assert club.client(code=code).enter(host_key=expected["host_key"])["table"]["hosting"]


def test_a_class_of_version_1_is_now_kept_for_longer_than_a_table(new_club, tmp_path):
    club, tables = opened(new_club, tmp_path, 1)
    club.wait(100 * DAY)
    assert [bool(club.stored(code)) for code in tables] == ["csv" in table for table in tables.values()]


@pytest.mark.parametrize("version", [1, 2])
def test_a_browser_goes_back_to_its_seats(own_server, device, version):
    own_server.data.mkdir()
    shutil.copy(SAMPLES / f"tables-v{version}.sqlite3", own_server.data / FILE_NAME)
    with closing(sqlite3.connect(own_server.data / FILE_NAME)) as database, database:
        database.execute("UPDATE tables SET touched = strftime('%s')")  # As if they were saved today.
    own_server.start()
    seats = json.loads((SAMPLES / f"seats-v{version}.json").read_text(encoding="utf-8"))
    phone = device(f"{own_server.url}/together")
    store = "([key, seat]) => localStorage.setItem(key, JSON.stringify({ ...seat, time: Date.now() }))"
    for item in seats.items():
        phone.page.evaluate(store, item)
    phone.page.reload()
    phone.root.get_by_role("button", name="Host's table").click()
    assert phone.page.wait_for_function("window.table").json_value()["you"] == 1
    phone.page.goto(f"{own_server.url}/together")
    phone.root.get_by_role("button", name="Teacher's class").click()
    phone.button("Continue as Teacher").click()
    phone.sees("Mistakes to discuss")
