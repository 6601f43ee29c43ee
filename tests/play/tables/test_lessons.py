"""A class over a term: its lessons, its pupils' devices, and its teacher's key."""

import csv
import io
from collections import Counter
from statistics import fmean

import pytest
from support.club import play

from shutbox import Game, Rules, review
from shutbox._play.tables import limits

DAY = 24 * 60 * 60
KEY = "BCFGHJKLMQRTWXYZ"


def rows_of(teacher, **which):
    return list(csv.DictReader(io.StringIO(teacher.do("download", **which)["csv"].removeprefix("\ufeff"))))


@pytest.fixture
def term(club):
    """Three lessons a week apart, the last on twelve tiles and without Bob. With each one's report."""
    teacher, ann, bob = club.table("Ms Lee", "Ann", "Bob", kind="class", turns=3)
    reports = []
    for week in range(3):
        if week == 2:
            teacher.do("reopen")
            teacher.do("change", name="tiles", value="12")
        teacher.do("new_game")
        play([ann] if week == 2 else [ann, bob], choice=-week)
        teacher.do("end_lesson")
        reports.append(teacher.view["report"])
        club.wait(7 * DAY)
    return teacher, ann, bob, reports


def test_earlier_lessons_stay_with_their_dates_and_rules_over_a_holiday(club, term):
    teacher, _, _, reports = term
    club.wait(300 * DAY)
    club.restart()
    assert teacher.enter()["table"]["earlier_games"] == 3
    assert [teacher.do("open_lesson", lesson=number)["report"] for number in (1, 2)] == reports[:2]
    rows = rows_of(teacher, utc_offset=120)
    assert Counter((row["Lesson"], row["Date"]) for row in rows) == {
        ("1", "2023-11-15"): 6,
        ("2", "2023-11-22"): 6,
        ("3", "2023-11-29"): 3,
    }
    assert rows_of(teacher, lesson=2) == [
        row | {"Date": "2023-11-21"} for row in rows if row["Lesson"] == "2"
    ]
    assert rows[0]["Rules"] != rows[-1]["Rules"]

    overview = teacher.do("lessons")["lessons"]
    assert overview["names"] == ["The class", "Ann", "Bob"]
    for lesson, rules in zip(overview["lessons"], (Rules(), Rules(), Rules(12)), strict=True):
        played = [row for row in rows if row["Lesson"] == str(lesson["number"])]
        costs = [
            fmean(review(Game.from_text(row["Game"], rules)).cost for row in played if row["Name"] == name)
            for name in dict.fromkeys(row["Name"] for row in played)
        ]
        assert lesson["costs"] == [*(f"{cost:.2f}" for cost in (fmean(costs), *costs)), ""][:3]
    club.wait(66 * DAY)
    assert teacher.enter()["cause"] == "no_table"


def test_any_lesson_can_be_deleted_and_only_by_the_teacher(club, term):
    teacher, ann, _, _ = term
    for action in ({"type": name, "lesson": 1} for name in ("delete_lesson", "open_lesson", "download")):
        assert ann.refusal(**action) == ann.refusal("lessons") == "Only the host can do that."
    erased = rows_of(teacher, lesson=1)[0]["Game"]
    teacher.do("delete_lesson", lesson=1)
    teacher.do("delete_lesson", lesson=3)
    club.wait(2)
    assert {row["Lesson"] for row in rows_of(teacher)} == {"2"}
    assert teacher.view["stage"] == "lobby"
    assert "no such results" in teacher.refusal("open_lesson", lesson=1)
    assert erased.encode() not in b"".join(path.read_bytes() for path in club.folder.glob("*.sqlite3*"))


def test_a_class_keeps_only_so_many_lessons_and_none_that_is_empty(term, monkeypatch):
    teacher = term[0]
    for _ in range(2):
        teacher.do("new_game")
        teacher.do("end_lesson")
    assert (teacher.view["earlier_games"], teacher.view["report"]["lesson"]) == (3, 4)
    monkeypatch.setattr(limits, "LESSONS", 3)
    assert "keeps 3 lessons" in teacher.refusal("new_game")


def test_earlier_lessons_can_be_downloaded_while_the_same_dice_are_hidden(term):
    teacher, ann, _, _ = term
    teacher.do("reopen")
    teacher.do("change", name="same_dice", value=True)
    teacher.do("new_game")
    play([ann])
    assert {row["Lesson"] for row in rows_of(teacher)} == {"1", "2", "3"}
    for question in ("open_lesson", "download", "print_mistakes"):
        assert "show the dice" in teacher.refusal(question, lesson=4)


def test_a_new_name_reaches_every_lesson_and_a_removed_one_leaves_them(club, term):
    teacher, ann, bob, _ = term
    assert "has that name" in teacher.refusal("rename", member=ann.view["you"], name="bob")
    teacher.do("rename", member=ann.view["you"], name="Annie")
    teacher.manage("remove", "Bob")
    assert {row["Name"] for row in rows_of(teacher)} == {"Annie"}
    assert ann.look(bob.secret, name="annie") == {
        "name": "Ms Lee's class",
        "kind": "class",
        "seats": ["Annie", None],
        "yours": 0,
    }
    assert "Bob" not in "".join(club.stored(teacher.code).values())


def test_pupils_come_back_on_other_devices_once_the_teacher_agrees(club, term):
    teacher, ann, bob, _ = term
    teacher.do("change", name="locked", value=True)
    before = rows_of(teacher)
    ann.drop()
    bob.drop()
    assert club.join(teacher.code, "ann").heard[-1] == {
        "refused": "Someone here has that name. If it is not you, choose another.",
        "cause": "name_taken",
    }
    assert "use your teacher's key" in club.join(teacher.code, "ms lee", returning=True).heard[-1]["refused"]
    tablets = [club.join(teacher.code, name, returning=True) for name in ("ann", "Bob")]
    assert (tablets[0].view["status"], tablets[0].view["report"]) == (
        "Waiting for Ms Lee to let you back in.",
        None,
    )
    teacher.follow("Ann and Bob ask to come back")
    assert [tablet.view["you"] for tablet in tablets] == [1, 2]
    assert (rows_of(teacher), teacher.view["prompts"]) == (before, [])

    impostor = club.join(teacher.code, "Ann", returning=True)
    assert "who is here already" in teacher.view["prompts"][0]["text"]
    teacher.do("manage", action="remove", member=impostor.view["you"])
    assert (impostor.view, tablets[0].view["you"]) == (None, 1)


def test_someone_removed_waits_for_the_teacher_whatever_their_name_or_device(club):
    teacher, _, _ = club.table("Teacher", "Ann", "Rude", kind="class")
    teacher.manage("remove", "Rude")
    again = club.join(teacher.code, "Ruder")
    assert "waiting for a seat" in again.view["status"]
    teacher.do("new_game")
    assert again.view["match"] is None


def test_removing_the_only_pupil_goes_back_to_the_lobby(club):
    teacher, _ = club.table("Teacher", "Only", kind="class")
    teacher.do("new_game")
    teacher.manage("remove", "Only")
    assert teacher.view["stage"] == "lobby"
    pupil = club.join(teacher.code, "Next")
    teacher.follow("Next is waiting")
    teacher.do("new_game")
    assert pupil.view["match"]["phase"] == "roll"


def test_a_new_pupil_between_lessons_has_a_seat_in_the_next(club, term):
    teacher = term[0]
    new = club.join(teacher.code, "New")
    assert new.view["status"] == "You are in. You play in the next lesson."
    teacher.do("new_game")
    assert new.view["match"]["phase"] == "roll"


def test_a_teachers_key_opens_the_class_elsewhere_until_it_is_replaced(club):
    teacher, pupil = club.table("Teacher", "Pupil", kind="class", title=" Year 7\n maths ")
    assert pupil.view["name"] == "Year 7 maths"
    assert "not this class's key" in club.client(code=teacher.code).enter(host_key=KEY)["refused"]
    assert pupil.refusal("set_host_key", key=KEY) == "Only the host can do that."
    teacher.do("set_host_key", key=KEY)
    at_home = club.client(code=teacher.code)
    assert at_home.enter(host_key=KEY)["table"]["hosting"]
    assert teacher.view["hosting"]
    assert KEY not in str([club.stored(teacher.code), teacher.heard, pupil.heard, at_home.heard])

    at_home.do("set_host_key", key=KEY[::-1])
    assert (teacher.view, at_home.view["hosting"]) == (None, True)
    assert "refused" in teacher.enter(host_key=KEY)
    assert teacher.enter(host_key=KEY[::-1])["table"]["hosting"]
