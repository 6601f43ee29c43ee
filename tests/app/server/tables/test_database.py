"""The file of tables, when another server, another program or a backup uses it too."""

import os
import random
import re
import shutil
import sqlite3
import stat
import subprocess
from contextlib import closing
from pathlib import Path

import pytest

from shutbox.app.server.tables import database
from shutbox.app.server.tables.database import FILE_NAME

MANUAL = (Path(__file__).parents[4] / "docs" / "hosting.md").read_text(encoding="utf-8")


def other_program(club):
    return closing(sqlite3.connect(club.folder / FILE_NAME, isolation_level=None))


def test_a_second_server_leaves_the_tables_alone_until_the_first_stops(new_club):
    first, second = new_club(), new_club()
    (ann,) = first.table("Ann")
    before = first.stored(ann.code)
    bob = second.client(code=ann.code)
    assert "Another Shut the Box server is using its data folder" in bob.enter("Bob")["refused"]
    second.wait(999 * 24 * 60 * 60)
    assert first.stored(ann.code) == before
    ann.do("add_computer", level="best")
    first.restart()
    assert len(bob.enter("Bob")["table"]["people"]) == 3


def test_a_second_server_says_so_as_it_starts(own_server, module_server):
    own_server.start()
    module_server.environment["SHUTBOX_DATA"] = str(own_server.data)
    module_server.start()
    module_server.stop()
    assert f"Another Shut the Box server is using {own_server.data}." in module_server.output()
    assert "Another" not in own_server.output()


def test_a_table_that_was_changed_from_outside_is_not_overwritten(club):
    (ann,) = club.table("Ann")
    with other_program(club) as other:
        other.execute("UPDATE tables SET version = version + 1")
    assert "has changed this table" in ann.refusal("add_computer", level="best")
    ann.enter()
    ann.do("add_computer", level="best")


def test_only_the_first_player_waits_for_a_locked_file(new_club, monkeypatch):
    monkeypatch.setattr(database, "_BUSY_MILLISECONDS", 20)
    club, waits = new_club(), []
    run = database.Database.run

    def noting_the_wait(self, work):
        return run(
            self, lambda file: (waits.extend(file.execute("PRAGMA busy_timeout").fetchone()), work(file))[1]
        )

    hosts = [club.table(f"Host {number}")[0] for number in range(12)]
    monkeypatch.setattr(database.Database, "run", noting_the_wait)
    with other_program(club) as other:
        other.execute("BEGIN IMMEDIATE")
        for host in hosts:
            assert "Another program is using" in host.refusal("add_computer", level="best")
            assert host.enter()["table"]  # Reading works meanwhile, and must not bring the wait back.
    assert (waits[0], set(waits[1:])) == (20, {0})
    for _ in range(2):
        hosts[0].do("add_computer", level="best")
    assert waits[-1] == 20


@pytest.mark.posix
@pytest.mark.parametrize("restarts", [False, True])
def test_a_table_deleted_during_a_backup_is_erased_after_it(club, restarts):
    (ann,) = club.table("Annabel")
    with other_program(club) as backup:
        backup.execute("BEGIN")
        backup.execute("SELECT * FROM parts").fetchall()
        ann.ask("delete")
        club.wait(2)
        assert b"Annabel" in club.on_disk()
        if restarts:
            club.restart()
        backup.execute("COMMIT")
        club.wait(2)
        assert b"Annabel" not in club.on_disk()


def test_erasing_leaves_none_of_the_copies_that_sqlite_makes_as_it_moves_rows(club):
    """The rows change size, as games do. With this seed, SQLite's `secure_delete` alone leaves a trace."""
    club.table("Ann")
    luck = random.Random(2)

    def churn(file):
        with file:
            file.execute("CREATE TABLE trial (name TEXT PRIMARY KEY, body TEXT)")
            for _ in range(3000):
                body = f"{'kept' if (name := luck.randrange(200)) % 10 else 'gone'}......" * luck.randrange(
                    5, 120
                )
                file.execute(
                    "INSERT INTO trial VALUES (?, ?) ON CONFLICT DO UPDATE SET body = excluded.body",
                    [name, body],
                )
            file.execute("DELETE FROM trial WHERE body LIKE 'gone%'")

    club.run(club.store.run(churn))
    club.run(club.store.clean_up(after_erasure=True))
    assert b"gone." not in club.on_disk()


def test_a_plain_copy_of_the_file_holds_all_but_the_last_moments(club, new_club, tmp_path):
    teacher, _ = club.table("Ms Lee", "Ann", kind="class")
    club.wait(2)
    (folder := tmp_path / "copy").mkdir()
    shutil.copy(club.folder / FILE_NAME, folder)
    restored = new_club(folder).client(code=teacher.code, secret=teacher.secret)
    assert [person["name"] for person in restored.enter()["table"]["people"]] == ["Ms Lee", "Ann"]


def test_a_write_is_synced_through_to_the_drive(club):
    club.table("Ann")
    found = []
    query = "SELECT * FROM pragma_synchronous, pragma_fullfsync"
    club.run(club.store.run(lambda file: found.extend(file.execute(query))))
    assert found == [(2, 1)]  # FULL, and ON


@pytest.mark.posix
def test_the_manuals_backup_is_private_and_restores(new_club, tmp_path, sqlite3_program):
    (ann,) = new_club(tmp_path / ".local/share/shutbox").table("Ann")
    command = re.search(r"^.*\.backup.*$", MANUAL, re.MULTILINE)[0]
    subprocess.run(
        command, shell=True, check=True, cwd=tmp_path, env=os.environ | {"HOME": str(tmp_path)}, umask=0o022
    )
    assert stat.S_IMODE((tmp_path / "tables-backup.sqlite3").stat().st_mode) == 0o600
    shutil.move(tmp_path / "tables-backup.sqlite3", tmp_path / FILE_NAME)
    assert new_club(tmp_path).client(code=ann.code, secret=ann.secret).enter()["table"]
