"""A class: everyone at once, and the host's screen."""

import json
from collections import Counter
from statistics import fmean

import pytest
from support import made_up
from support.club import play, play_turn

from shutbox import Game, Rules, review, solve
from shutbox._base.language import worded_in
from shutbox._play.problems import is_clear, losses


def rolls_seen(client):
    return [event["dice"] for notice in client.heard for event in notice.get("events", []) if "dice" in event]


@pytest.mark.slow
def test_sixty_pupils_behind_one_address_meet_no_limit_and_the_report_agrees_with_review(new_club):
    club = new_club()
    (teacher,) = club.table("Teacher", kind="class", turns=2)
    for _ in range(60 * 3):
        assert club.client(code="BBBBBBBB").enter()["cause"] == "no_table"
        club.clients.pop().drop()
    pupils = [club.join(teacher.code, f"Pupil {number}") for number in range(60)]
    assert not club.join(teacher.code, "Sixty-first").person("Sixty-first")["seated"]
    teacher.do("new_game")
    board = pupils[0].view["match"]
    assert (board["scoreboard"]["title"], board["next_label"]) == ("Turn 1 of 2", "Next turn")
    for number, pupil in enumerate(pupils):
        assert teacher.view["report"]["headline"] == f"{number} of 60 finished"
        play([pupil], choice=number)
    teacher.do("end_lesson")

    report, rows = teacher.view["report"], teacher.rows()
    turns = [review(Game.from_text(row["Game"])) for row in rows]
    assert [(row["Name"], row["Turn"]) for row in rows] == [
        (f"Pupil {n}", t) for n in range(60) for t in "12"
    ]
    for row, turn in zip(rows, turns, strict=True):
        figures = [float(row[column]) for column in ("Score", "Expected", "Luck", "Points lost")]
        assert figures == [round(figure, 2) for figure in (turn.score, turn.expected, turn.luck, turn.cost)]
    scores, exact = Counter(turn.score for turn in turns), solve().distribution()
    assert [(bar["label"], bar["count"]) for bar in report["bars"]] == [
        (str(s), scores[s]) for s in range(46)
    ]
    assert [bar["expected"] for bar in report["bars"]] == pytest.approx(
        [120 * exact.get(s, 0) for s in range(46)]
    )
    for ranking, figure in (("by_score", "score"), ("by_cost", "cost")):
        means = {n + 1: fmean(getattr(turn, figure) for turn in turns[2 * n :][:2]) for n in range(60)}
        for rank in report[ranking]:
            assert rank["place"] == 1 + sum(mean < means[rank["member"]] - 1e-9 for mean in means.values())
        assert len(report[ranking]) == 60
    missed = Counter(
        (one.open_tiles, one.roll and sum(one.roll)) for turn in turns for one in turn.decisions if one.cost
    )
    assert report["mistakes"][0]["tally"] == f"Missed {max(missed.values())} times"
    assert pupils[0].view["report"] == report
    exercises = teacher.do("print_mistakes", lesson=1)["worksheet"]["exercises"]
    totals = [int(one["roll_text"].split()[-1]) if one["roll_text"] else None for one in exercises]
    times = [missed[tuple(one["open"]), total] for one, total in zip(exercises, totals, strict=True)]
    clear = [count for problem, count in missed.items() if is_clear(losses(Rules(), problem))]
    assert times == sorted(clear, reverse=True)[:12]


def test_on_the_same_dice_nobody_learns_a_roll_before_making_it(club):
    teacher, fast, slow = club.table("Teacher", "Fast", "Slow", kind="class", turns=4, same_dice=True)
    teacher.do("new_game")
    watcher = club.join(teacher.code, "Fast again")
    heard = len(slow.heard)
    play([fast], choice=-1)
    assert len(slow.heard) == heard
    assert rolls_seen(teacher) == rolls_seen(watcher) == []
    assert (teacher.view["match"], teacher.view["report"]["mistakes"]) == (None, [])
    assert "no game" in teacher.refusal("coach")
    assert watcher.refusal("coach")
    assert watcher.refusal("roll")
    assert "until the lesson has ended" in teacher.refusal("download")
    play([slow], choice=-1)
    assert rolls_seen(slow) == rolls_seen(fast)
    assert teacher.view["report"]["by_score"][1]["place"] == 1
    seed = json.loads(club.stored(teacher.code)["lesson"])["seed"]
    assert str(seed) not in json.dumps([client.heard for client in club.clients])


def test_on_their_own_dice_pupils_have_different_seeds(club):
    teacher, *_ = club.table("Teacher", "One", "Two", kind="class")
    teacher.do("new_game")
    parts = club.stored(teacher.code)
    assert len({json.loads(parts[f"pupil {id}"])["match"]["seed"] for id in (1, 2)}) == 2


def test_a_latecomer_can_be_seated_and_the_host_can_end_the_class(club):
    teacher, early, idle = club.table("Teacher", "=1+1", "Idle", kind="class", turns=2)
    teacher.do("new_game")
    late = club.join(teacher.code, "Late")
    assert late.view["status"] == "You have no seat yet. Teacher can give you one."
    teacher.follow("Late is waiting")
    play([early])
    play([late], until=lambda: late.view["match"]["phase"] == "over")
    on_its_way = idle.message("roll")
    teacher.do("end_lesson")
    assert idle.view["match"] is None
    assert idle.say(on_its_way)["refused"] == "The lesson has ended."
    assert [rank["member"] for rank in teacher.view["report"]["by_score"]] == [
        early.view["you"],
        late.view["you"],
    ]
    assert [row["Name"] for row in teacher.rows()] == ["'=1+1", "'=1+1", "Late"]


def test_only_the_teacher_ends_a_lesson_so_a_second_pupil_has_their_go_on_a_shared_tablet(club):
    teacher, first = club.table("Teacher", "First", kind="class", turns=1)
    teacher.do("new_game")
    play([first])
    first.drop()
    assert (teacher.view["stage"], teacher.view["report"]["all_finished"]) == ("playing", True)
    second = club.join(teacher.code, "Second", others=[first.secret])
    teacher.follow("Second is waiting")
    play([second])
    assert teacher.view["report"]["headline"] == "2 of 2 finished"
    assert second.refusal("end_lesson") == "Only the host can do that."


def test_a_lesson_that_is_reopened_goes_on_where_it_was(club):
    teacher, ann = club.table("Teacher", "Ann", kind="class", turns=2, same_dice=True)
    teacher.do("new_game")
    play_turn(ann, choice=-1)
    ann.do("next_round")
    ann.do("roll")
    board = ann.view["match"]
    assert "End it first" in teacher.refusal("reopen_lesson", lesson=1)
    teacher.do("end_lesson")
    assert teacher.view["report"]["mistakes"]
    late = club.join(teacher.code, "Late")
    teacher.follow("Late is waiting")
    assert late.view["status"] == "You are in. You play in the next lesson."
    teacher.do("reopen_lesson", lesson=1)
    assert (ann.view["match"], teacher.view["report"]["mistakes"]) == (board, [])
    play([ann, late])
    assert teacher.view["report"]["headline"] == "2 of 2 finished"


def test_the_projector_names_the_rules(club):
    teacher, _ = club.table("Teacher", "Ann", kind="class", turns=3, same_dice=True)
    teacher.do("new_game")
    assert teacher.view["report"]["about"] == "Classic; 3 turns on the same dice"


def test_an_action_that_waited_through_a_break_is_done_once_whatever_another_computer_did_meanwhile(club):
    projector, _ = club.table("Teacher", "Ann", kind="class")
    laptop = club.client(code=projector.code, secret=projector.secret)
    laptop.enter()
    projector.do("new_game")
    end = projector.message("end_lesson")
    projector.drop()
    for on in (True, False):
        laptop.do("change", name="locked", value=on)
    projector.enter()
    assert (projector.say(end), laptop.view["stage"]) == ({}, "over")
    laptop.do("reopen_lesson", lesson=1)
    assert (projector.say(end), laptop.view["stage"]) == ({}, "playing")


@pytest.mark.parametrize("action", ["end_lesson", "to_lobby", "new_game"])
def test_an_action_meant_for_an_earlier_lesson_is_reported_and_leaves_this_one_alone(club, action):
    teacher, _ = club.table("Teacher", "Ann", kind="class")
    teacher.do("new_game")
    late = teacher.message(action)
    for name in ("end_lesson", "new_game"):
        teacher.do(name)
    assert "Another game had been started" in teacher.say(late)["refused"]
    assert teacher.view["stage"] == "playing"


def test_a_class_stays_with_its_teacher(club):
    teacher, pupil = club.table("Teacher", "Pupil", kind="class")
    teacher.drop()
    club.wait(3600)
    assert not pupil.view["hosting"]
    teacher.enter()
    teacher.do("new_game")
    for member in (pupil, club.join(teacher.code, "Watcher")):
        assert teacher.refusal("manage", action="make_host", member=member.view["you"])
    assert club.join(teacher.code, "Teacher", returning=True).view is None


@pytest.mark.parametrize("rules", [{"tiles": "12"}, {"scoring": "digits"}, {"scoring": "count"}])
def test_every_score_falls_in_one_of_a_few_bars(club, rules):
    teacher, ann = club.table("Ms Lee", "Ann", kind="class", turns=3, **rules)
    teacher.do("new_game")
    play([ann], choice=-1)
    bars = teacher.view["report"]["bars"]
    assert len(bars) <= 46
    assert [sum(bar[name] for bar in bars) for name in ("count", "expected")] == pytest.approx([3, 3])


def test_each_reader_has_a_class_in_their_own_language_and_none_is_stored(club):
    teacher, ann, bob = club.table("Ms Lee", "Ann", "Bob", kind="class", turns=2)
    with worded_in(made_up.language()):
        for client in (teacher, ann):
            client.drop()
            client.enter()
        teacher.do("new_game")
        play([ann], choice=-1)
    play([bob], choice=-1)
    with worded_in(made_up.language()):
        teacher.do("end_lesson")
        for client, is_english in [(teacher, False), (ann, False), (bob, True)]:
            report = client.view["report"]
            said = [*client.view["about"], *(report[name] for name in ("about", "headline", "summary"))]
            said += [one["answer"]["text"] for one in report["mistakes"]]
            assert {bool(made_up.unmarked(text)) for text in said} == {is_english}
            assert ("." in report["by_score"][0]["value"]) == is_english
        teacher.do("new_game")
        assert teacher.do("download")["csv"].count(";Classic;") == 4
        teacher.manage("remove", "Bob")
    assert bob.heard[-1]["refused"] == "You are no longer in this class."
    assert all(part.isascii() and "Classic" not in part for part in club.stored(teacher.code).values())
