"""The files of tables that releases have written open whole."""

import csv
import io
import json
import re
import shutil
import sqlite3
from contextlib import closing
from pathlib import Path

import pytest
from support.club import DAY, play

from shutbox.app.server.tables.database import FILE_NAME

SAMPLES = Path(__file__).parents[3] / "samples"
VERSIONS = [1, 2, 3]
COLUMNS = ["Date", "Name", "Turn", "Score", "Expected", "Luck", "Points lost", "Choices", "Mistakes", "Game"]

UPGRADE_TO_VERSION_2 = """
ALTER TABLE tables ADD idle_days INTEGER NOT NULL DEFAULT 30;
UPDATE parts SET body = json_set(body, '$.number', 1, '$.started', 1700000000) WHERE name = 'lesson';
PRAGMA user_version = 2;
"""


def opened(new_club, folder, version):
    shutil.copy(SAMPLES / f"tables-v{version}.sqlite3", folder / FILE_NAME)
    return new_club(folder), json.loads((SAMPLES / f"tables-v{version}.json").read_text(encoding="utf-8"))


@pytest.mark.parametrize("version", VERSIONS)
def test_the_tables_open_and_play_on(new_club, tmp_path, version):
    club, tables = opened(new_club, tmp_path, version)
    for code, expected in tables.items():
        clients = [club.client(code=code, secret=secret) for secret in expected["secrets"]]
        for client in clients:
            client.enter()
        host = clients[0]
        assert [person["name"] for person in host.view["people"] if not person["returning"]] == expected[
            "names"
        ]
        assert clients[1].view["match"]["box"]["open"] == expected["open"]
        # A lesson that is being played counts too, once a turn of it is finished.
        assert host.view["earlier_games"] == expected.get("earlier_games", 0) + ("csv" in expected)
        assert not re.search("Computer|You|Classic", str(club.stored(code)))
        play(clients)
        if "csv" in expected:
            host.do("end_lesson")
            kept = [[row[column] for column in COLUMNS] for row in host.rows(lesson=1)]
            for name, turn, score, *figures, choices, mistakes, game in csv.reader(
                io.StringIO(expected["csv"])
            ):
                rounded = [str(round(float(figure), 2)) for figure in figures]
                assert ["2023-11-14", name, turn, score, *rounded, choices, mistakes, game] in kept
            assert host.do("lessons")["lessons"]["lessons"][0]["about"] == "Classic; 2 turns"
        else:
            assert [card["name"] for card in host.view["match"]["scoreboard"]["cards"]] == expected["names"]
        host.do("new_game")
        if "host_key" in expected:
            assert club.client(secret=expected["host_key"]).classes() == {code}
        for what, id in expected.get("removed", []):
            host.do("restore", what=what, id=id)


@pytest.mark.parametrize("version", VERSIONS)
def test_a_class_with_results_outlasts_any_table(new_club, tmp_path, version):
    club, tables = opened(new_club, tmp_path, version)
    club.wait(9999 * DAY)
    assert [bool(club.stored(code)) for code in tables] == ["csv" in table for table in tables.values()]


def test_tables_of_version_1_open_after_a_time_unplayed_in_a_file_of_version_2(new_club, tmp_path):
    club, tables = opened(new_club, tmp_path, 1)
    with closing(sqlite3.connect(tmp_path / FILE_NAME)) as database:
        database.executescript(UPGRADE_TO_VERSION_2)
    for code, expected in tables.items():
        host = club.client(code=code, secret=expected["secrets"][0])
        assert [person["name"] for person in host.enter()["table"]["people"]] == expected["names"]


def test_the_games_of_a_pupil_whom_version_2_removed_are_erased(new_club, tmp_path):
    club, tables = opened(new_club, tmp_path, 2)
    with closing(sqlite3.connect(tmp_path / FILE_NAME)) as database, database:
        database.execute("DELETE FROM parts WHERE name IN ('pupil 1', 'marks 1')")
        database.execute(
            "UPDATE parts SET body = json_remove(body, '$.roster.members[1]') "
            "WHERE name = 'table' AND code = 'JZRYXCBM'"
        )
    first, *_, second = (row[-1].encode() for row in csv.reader(io.StringIO(tables["JZRYXCBM"]["csv"])))
    assert first in club.on_disk()
    club.wait(2)
    assert (first in club.on_disk(), second in club.on_disk()) == (False, True)
