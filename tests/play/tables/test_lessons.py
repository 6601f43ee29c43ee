"""A class over a term: its lessons, and how long they are kept."""

import csv
import io
import json
from collections import Counter
from statistics import fmean

from click.testing import CliRunner
from support.club import DAY, play, play_turn

from shutbox import Game, Rules, review
from shutbox._cli import cli
from shutbox._play.lab.experiment import Result, read_experiment
from shutbox._play.tables import limits


def test_earlier_lessons_stay_with_their_dates_and_rules_over_a_holiday(club, term):
    teacher, _, _, reports = term
    club.wait(300 * DAY)
    club.restart()
    assert teacher.enter()["table"]["earlier_games"] == 3
    assert [teacher.do("open_lesson", lesson=number)["report"] for number in (1, 2)] == reports[:2]
    rows = teacher.rows(utc_offset=120)
    assert Counter((row["Lesson"], row["Date"]) for row in rows) == {
        ("1", "2023-11-15"): 6,
        ("2", "2023-11-22"): 6,
        ("3", "2023-11-29"): 3,
    }
    assert teacher.rows(lesson=2) == [row | {"Date": "2023-11-21"} for row in rows if row["Lesson"] == "2"]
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
    assert "Classic" not in json.dumps(club.stored(teacher.code))


def test_shutbox_review_reads_the_download(term, tmp_path):
    teacher = term[0]
    (tmp_path / "lesson.csv").write_text(teacher.do("download", lesson=2)["csv"], encoding="utf-8")
    result = CliRunner().invoke(cli, ["review", str(tmp_path / "lesson.csv"), "--csv"])
    assert [row["name"] for row in csv.DictReader(io.StringIO(result.stdout))] == ["Ann"] * 3 + ["Bob"] * 3


def test_a_class_with_results_is_never_erased_by_age_and_one_without_is_after_a_year(club, term):
    teacher, (unused,) = term[0], club.table("Mr Day", kind="class")
    rows = teacher.rows()
    club.restart()
    club.wait(364 * DAY)
    assert unused.enter()["table"]["kept_until"] is None
    unused.drop()
    club.wait(364 * DAY)
    assert club.stored(unused.code)
    club.wait(9999 * DAY)
    assert unused.enter()["cause"] == "no_table"
    assert teacher.enter()["table"]["kept_until"] is None
    assert teacher.rows() == rows


def test_with_keep_days_a_teachers_visit_renews_a_class_and_the_date_is_shown(club, term):
    teacher, ann, _, _ = term
    club.keep_days = 100
    club.restart()
    for _ in range(3):
        club.wait(99 * DAY)
        assert teacher.enter()["table"]["kept_until"] == club.now + 100 * DAY
        teacher.drop()
    teacher.enter()
    club.wait(101 * DAY)  # A projector that stays on is a visit too.
    teacher.drop()
    club.wait(99 * DAY)
    assert ann.enter()["table"]["kept_until"] is None
    club.wait(2 * DAY)
    assert teacher.enter()["cause"] == "no_table"


def test_a_removed_class_shows_the_day_on_which_keep_days_erases_it_if_that_is_sooner(club, term):
    teacher = term[0]
    club.keep_days = 7
    club.restart()
    teacher.enter()
    teacher.do("delete")
    assert teacher.view["removed"][0]["until"] == club.now + 7 * DAY


def test_only_the_teacher_has_the_lessons(term):
    ann = term[1]
    for name in ("remove_lesson", "reopen_lesson", "open_lesson", "download", "turns"):
        assert ann.refusal(name, lesson=1) == ann.refusal("lessons") == "Only the host can do that."


def test_lessons_and_the_projector_agree_on_what_the_class_lost_though_some_played_fewer_turns(club):
    teacher, ann, bob = club.table("Teacher", "Ann", "Bob", kind="class", turns=6)
    teacher.do("new_game")
    play([ann], choice=-1)
    play_turn(bob)
    lost = fmean(review(Game.from_text(row["Game"])).cost for row in teacher.rows())
    assert f"Choices cost {lost:.2f} points" in teacher.view["report"]["summary"]
    teacher.do("to_lobby")
    assert teacher.do("lessons")["lessons"]["lessons"][0]["costs"][0] == f"{lost:.2f}"


def test_the_lab_is_asked_about_a_lessons_own_rules_and_scores(term):
    teacher, *_, reports = term
    scores = [int(row["Score"]) for row in teacher.rows(lesson=3)]
    asked = read_experiment(reports[2]["lab_link"])
    assert (asked.rules, asked.result) == (Rules(12), Result(3, scores.count(0), round(fmean(scores), 5)))


def test_an_earlier_lesson_opens_with_those_who_did_not_finish(club):
    teacher, ann, *_ = club.table("Teacher", "Ann", "Bob", "Cy", "Di", kind="class", turns=1)
    teacher.do("new_game")
    play([ann])
    teacher.do("to_lobby")
    assert teacher.do("open_lesson", lesson=1)["report"]["headline"] == "1 of 4 finished"


def test_an_earlier_lesson_can_be_reopened_under_its_own_rules_and_dice(club):
    teacher, ann, bob = club.table("Teacher", "Ann", "Bob", kind="class", turns=3, same_dice=True)
    teacher.do("new_game")
    play([ann])
    play_turn(bob)
    teacher.do("to_lobby")
    teacher.do("change", name="tiles", value="12")
    teacher.do("new_game")
    play_turn(ann)
    teacher.do("end_lesson")
    teacher.do("reopen_lesson", lesson=1)
    club.restart()
    for client in (teacher, ann, bob):
        client.enter()
    assert (ann.view["match"], ann.view["status"]) == (None, "You have finished.")
    assert bob.view["match"]["scoreboard"]["title"] == "Turn 2 of 3"
    play([bob])
    teacher.do("end_lesson")
    games = [row["Game"] for row in teacher.rows(lesson=1)]
    assert games[:3] == games[3:]
    assert (
        bob.view["match"]["scoreboard"]["cards"][0]["detail"]
        == f"{sum(int(row['Score']) for row in teacher.rows(lesson=1)[3:])} pts"
    )
    teacher.do("new_game")
    assert teacher.view["report"]["lesson"] == 3
    assert [row["Lesson"] for row in teacher.rows()] == ["1"] * 6 + ["2"]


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
    teacher.do("to_lobby")
    teacher.do("change", name="same_dice", value=True)
    teacher.do("new_game")
    play([ann])
    assert {row["Lesson"] for row in teacher.rows()} == {"1", "2", "3"}
    for question in ("open_lesson", "download", "print_mistakes"):
        assert "show the dice" in teacher.refusal(question, lesson=4)
