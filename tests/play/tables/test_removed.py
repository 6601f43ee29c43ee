"""Removing a pupil, a lesson or a class can be undone for 30 days, and erasing leaves no byte of it."""

import pytest
from support.club import DAY, play, play_turn

from shutbox._play.tables import limits

REMOVALS = {
    "pupil": ({"type": "manage", "action": "remove", "member": 2}, 2, lambda row: row["Name"] == "Bob"),
    "lesson": ({"type": "remove_lesson", "lesson": 2}, 2, lambda row: row["Lesson"] == "2"),
    "class": ({"type": "delete"}, 0, lambda row: True),
}


@pytest.mark.parametrize("what", REMOVALS)
def test_what_is_removed_is_out_of_sight_and_comes_back_whole_on_day_30(club, term, what):
    teacher, _, bob, _ = term
    action, id, is_removed = REMOVALS[what]
    rows, overview = teacher.rows(), teacher.do("lessons")
    teacher.do(**action)
    (removed,) = teacher.view["removed"]
    assert (removed["what"], removed["id"], removed["until"]) == (what, id, club.now + 30 * DAY)
    if what == "class":
        assert bob.enter()["cause"] == club.join(teacher.code, "New").heard[-1]["cause"] == "no_table"
        assert "Bring it back first" in teacher.refusal("new_game")
    else:
        assert teacher.rows() == [row for row in rows if not is_removed(row)]
        assert teacher.do("lessons") != overview
    club.wait(30 * DAY - 1)
    club.restart()
    teacher.enter()
    teacher.do("restore", what=what, id=id)
    assert (teacher.rows(), teacher.do("lessons"), teacher.view["removed"]) == (rows, overview, [])
    assert bob.enter()["table"]["you"] == 2
    assert "already" in teacher.refusal("erase", what=what, id=id)


@pytest.mark.parametrize("when", ["now", "after 30 days"])
@pytest.mark.parametrize("what", REMOVALS)
def test_what_is_erased_is_in_none_of_the_files(club, term, what, when):
    teacher, _, bob, _ = term
    action, id, is_removed = REMOVALS[what]
    teacher.do("new_game")
    play_turn(bob)
    rows = teacher.rows()
    traces = [row["Game"] for row in rows if is_removed(row)] + ['"Bob"'] * (what != "lesson")
    teacher.do(**action)
    on_disk = club.on_disk()
    assert all(trace.encode() in on_disk for trace in traces)
    if when == "now":
        teacher.do("erase", what=what, id=id)
    else:
        club.restart()
        club.wait(30 * DAY)
    on_disk = club.on_disk()
    assert [trace for trace in traces if trace.encode() in on_disk] == []
    if what == "class":
        assert teacher.enter()["cause"] == "no_table"
    else:
        assert teacher.enter()["table"]["removed"] == []
        assert teacher.rows() == [row for row in rows if not is_removed(row)]


def test_pupils_and_lessons_that_fall_due_together_are_all_erased(club, term):
    teacher = term[0]
    games = [row["Game"] for row in teacher.rows()]
    teacher.manage("remove", "Ann")
    teacher.do("remove_lesson", lesson=1)
    teacher.manage("remove", "Bob")
    club.wait(30 * DAY)
    assert [row["number"] for row in teacher.do("lessons")["lessons"]["lessons"]] == [2]
    assert not any(game in str(club.stored(teacher.code)) for game in games)


def test_a_running_lesson_cannot_be_removed(term):
    teacher, ann, _, _ = term
    teacher.do("new_game")
    play_turn(ann)
    assert "End it first" in teacher.refusal("remove_lesson", lesson=4)
    assert teacher.refusal("erase", what="lesson", id=4)
    teacher.do("end_lesson")
    teacher.do("remove_lesson", lesson=4)
    assert "no such results" in teacher.refusal("open_lesson", lesson=4)
    teacher.do("new_game")
    assert teacher.view["report"]["lesson"] == 5


def test_a_pupil_removed_during_a_turn_comes_back_to_it_even_if_their_name_is_taken(club):
    teacher, ann = club.table("Teacher", "Ann", kind="class", turns=1)
    teacher.do("new_game")
    ann.do("roll")
    box = ann.view["match"]["box"]
    teacher.manage("remove", "Ann")
    assert (ann.view, teacher.view["report"]["headline"]) == (None, "0 of 0 finished")
    club.join(teacher.code, "ann")
    teacher.do("restore", what="pupil", id=1)
    assert ann.enter()["table"]["match"]["box"] == box
    play([ann])
    assert [row["Name"] for row in teacher.rows()] == ["Ann 2"]


def test_only_so_much_waits_to_be_erased_and_nothing_comes_back_past_a_limit(term, monkeypatch):
    teacher = term[0]
    monkeypatch.setattr(limits, "REMOVALS", 1)
    monkeypatch.setattr(limits, "LESSONS", 2)
    teacher.do("remove_lesson", lesson=1)
    assert "Erase something" in teacher.refusal("remove_lesson", lesson=2)
    assert "keeps 2 lessons" in teacher.refusal("restore", what="lesson", id=1)
