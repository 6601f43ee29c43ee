"""A teacher's key, and the host's command that issues a new one."""

import re
import sqlite3
from contextlib import closing

import pytest
from click.testing import CliRunner

from shutbox._cli import cli
from shutbox._play.tables import codes
from shutbox.app.server.tables.database import FILE_NAME


@pytest.fixture
def school(club):
    """A teacher at each of her two classes, and another teacher at his."""
    first, _ = club.table("Ms Lee", "Ann", kind="class", title=" Year 7\n maths ")
    (second,) = club.table("Ms Lee", kind="class", key=first.secret)
    return first, second, club.table("Mr Day", kind="class")[0]


def command(club, *arguments):
    return CliRunner().invoke(cli, ["classes", "--data", str(club.folder), *arguments])


def test_no_class_is_made_without_a_key(club):
    client = club.client()
    assert (
        "needs a teacher's key"
        in client.send(type="create", kind="class", name="A", secret=client.secret)["refused"]
    )


def test_one_key_opens_all_of_a_teachers_classes_and_is_neither_stored_nor_sent(club, school):
    first, second, other = school
    club.restart()
    at_home = club.client(secret=first.secret)
    assert at_home.classes() == {first.code, second.code}
    for at_home.code in (first.code, second.code):
        assert at_home.enter()["table"]["hosting"]
    at_home.code = other.code
    assert at_home.enter()["cause"] == "no_table"
    assert club.client(secret=codes.new_teachers_secret()).classes() == set()
    assert first.secret not in str([club.on_disk(), *(client.heard for client in club.clients)])


def test_a_new_key_signs_the_old_one_out_of_every_class_and_may_be_asked_for_twice(club, school):
    first, second, other = school
    new = club.client(code=second.code, secret=codes.new_teachers_secret())
    for _ in range(2):
        assert new.classes("replace_key", earlier=first.secret) == {first.code, second.code}
    assert (first.view, second.view, other.view["hosting"]) == (None, None, True)
    assert "key has been replaced" in first.heard[-1]["refused"]
    assert (first.classes(), first.enter()["cause"]) == (set(), "no_table")
    assert new.enter()["table"]["hosting"]


def test_a_key_is_added_only_to_classes_that_its_teacher_can_open_already(club, school):
    first, second, other = school
    pupil, new = club.clients[1], club.client(secret=codes.new_teachers_secret())
    assert new.classes("add_key", teacher="Ms Lee", earlier=[pupil.secret, other.secret]) == set()
    assert new.classes("add_key", teacher="Ms Lee", earlier=[first.secret]) == {first.code, second.code}
    assert first.classes() == new.classes()


def test_the_host_lists_the_classes_and_issues_a_key_while_the_server_runs(club, school):
    first, second, other = school
    club.table("Friend")
    second.do("delete")
    listed = command(club).stdout
    assert re.search(rf"{first.code} +Ms Lee +Year 7 maths +2023-11-1\d +1 *\n", listed)
    assert re.search(rf"{second.code} +Ms Lee +\(removed\)", listed)
    assert (other.code in listed, "Friend" in listed) == (True, False)

    key = command(club, "--new-key", first.code.lower()).stdout.rpartition(":")[2].split()
    assert (len(key), "".join(key[:2])) == (6, first.code)
    club.wait(2)
    assert (first.view, other.view["hosting"]) == (None, True)
    teacher = club.client(code=first.code, secret="".join(key[2:]))
    assert teacher.classes() == {first.code, second.code}
    teacher.enter()
    teacher.do("new_game")


@pytest.mark.parametrize(("flags", "variable"), [(["--keep-days", "0"], ""), ([], "0"), ([], "a year")])
def test_a_server_does_not_start_with_a_time_to_keep_classes_that_makes_no_sense(flags, variable):
    result = CliRunner().invoke(cli, ["play", *flags], env={"SHUTBOX_KEEP_DAYS": variable})
    assert (result.exit_code, "days" in result.stderr) == (1, True)


def test_the_command_names_what_is_wrong_and_changes_nothing(club):
    assert "there are no tables in" in command(club).stderr
    assert not club.folder.exists()
    (friend,) = club.table("Friend")
    for code in (friend.code, "nonsense"):
        assert "no class has the code" in command(club, "--new-key", code).stderr
    with closing(sqlite3.connect(club.folder / FILE_NAME)) as database:
        database.execute("PRAGMA user_version = 2")
    assert "still running an older release" in command(club).stderr
