"""Every result is the right pupil's: who gets a seat, what each is sent, and how a teacher mends a mix-up."""

import json
from statistics import fmean

import pytest
from support.club import play, play_turn

from shutbox import Game, review


def games_of(teacher, **which):
    games = {}
    for row in teacher.rows(**which):
        games.setdefault(row["Name"], []).append(row["Game"])
    return games


def test_a_new_name_reaches_every_lesson_and_a_removed_one_leaves_them(club, term):
    teacher, ann, bob, _ = term
    assert "has that name" in teacher.refusal("rename", member=ann.view["you"], name="bob")
    teacher.do("rename", member=ann.view["you"], name="Annie")
    teacher.manage("remove", "Bob")
    assert {row["Name"] for row in teacher.rows()} == {"Annie"}
    assert ann.look(bob.secret, name="annie") == {
        "name": "Ms Lee's class",
        "kind": "class",
        "seats": ["Annie", None],
        "yours": 0,
    }


def test_pupils_come_back_on_other_devices_once_the_teacher_agrees(club, term):
    teacher, ann, bob, _ = term
    teacher.do("change", name="locked", value=True)
    before = teacher.rows()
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
    assert (teacher.rows(), teacher.view["prompts"]) == (before, [])

    impostor = club.join(teacher.code, "Ann", returning=True)
    assert "who is already here" in teacher.view["prompts"][0]["text"]
    teacher.do("manage", action="remove", member=impostor.view["you"])
    assert (impostor.view, tablets[0].view["you"]) == (None, 1)
    assert impostor.heard[-1]["refused"] == "You are no longer in this class."
    club.join(teacher.code, "Ann", returning=True)
    teacher.follow("who is already here")
    assert tablets[0].heard[-1]["refused"] == "Your seat has moved to another device."


def test_someone_removed_waits_for_the_teacher_whatever_their_name_or_device(club):
    teacher, _, _ = club.table("Teacher", "Ann", "Rude", kind="class")
    teacher.manage("remove", "Rude")
    again = club.join(teacher.code, "Ruder")
    assert "no seat yet" in again.view["status"]
    teacher.do("new_game")
    assert again.view["match"] is None


def test_further_names_on_one_tablet_all_reach_the_teacher_and_are_let_in_with_one_press(club):
    teacher, ann, cy = club.table("Teacher", "Ann", "Cy", kind="class")
    cy.drop()
    tablet = [ann]
    for name, returning in (("Bob", False), ("Di", False), ("Cy", True)):
        tablet[-1].drop()
        tablet.append(
            club.join(teacher.code, name, returning=returning, others=[one.secret for one in tablet])
        )
    tablet[-1].drop()
    teacher.do("new_game")
    club.restart()
    assert tablet[1].enter()["table"]["match"] is None
    assert [prompt["text"] for prompt in teacher.enter()["table"]["prompts"]] == [
        "Bob and Di are waiting for a seat, on devices that others here have used. "
        "Cy asks to come back, on another device."
    ]
    teacher.follow("waiting")
    assert [one.enter()["table"]["match"]["scoreboard"]["cards"][0]["name"] for one in tablet] == [
        "Ann",
        "Bob",
        "Di",
        "Cy",
    ]


@pytest.mark.parametrize("stage", ["playing", "over", "lobby"])
def test_after_the_first_start_a_new_name_waits_for_the_teacher_and_is_sent_nothing_meanwhile(club, stage):
    teacher, ann = club.table("Teacher", "Annabel", kind="class", turns=2)
    teacher.do("new_game")
    play_turn(ann)
    if stage != "playing":
        teacher.do("end_lesson" if stage == "over" else "to_lobby")
    stranger = club.join(teacher.code, "Stranger")
    play([ann])
    assert {(one["table"]["report"], one["table"]["match"]) for one in stranger.heard} == {(None, None)}
    assert "Annabel" not in json.dumps(stranger.heard)
    assert stranger.refusal("sheet") == "You have not been let in yet."


def test_hidden_names_are_not_sent(club):
    teacher, ann, bob = club.table("Teacher", "Annabel", "Bobby", kind="class", turns=1)
    teacher.do("change", name="hide_names", value=True)
    ann.heard.clear()
    for _ in range(2):
        teacher.do("new_game")
        play([ann, bob], choice=-1)
        teacher.do("end_lesson")
    club.join(teacher.code, "Latecomer")
    club.join(teacher.code, "Bobby", returning=True)

    assert not {"Bobby", "Latecomer"} & set(json.dumps(ann.heard).split('"'))
    own = ann.view["report"]
    assert {rank["member"] for rank in own["by_score"] + own["by_cost"]} == {1}
    assert own["progress"] == {"1": 1}
    for report in (teacher.view["report"], teacher.do("open_lesson", lesson=1)["report"]):
        assert [rank["member"] for rank in report["by_score"] + report["by_cost"]] == [None] * 4
        assert report["progress"] == {}
    overview = teacher.do("lessons")["lessons"]
    assert (overview["names"], len(overview["lessons"][0]["costs"])) == (["The class"], 1)
    assert "Show names" in teacher.refusal("turns", lesson=1)
    assert [prompt["text"] for prompt in teacher.view["prompts"]] == [
        "1 pupil is waiting.",
        "Someone asks to come back as a pupil who is already here. Press Class to see who.",
    ]
    bob.drop()
    assert teacher.view["prompts"][0]["text"] == (
        "2 pupils are waiting. Someone asks to come back, on another device."
    )
    assert set(games_of(teacher)) == {"Annabel", "Bobby"}


def play_with_hints(pupil, asks):
    """Follow Hint where `asks()` says so, and otherwise take the last choice. Returns the number of hints."""
    hinted = 0
    while action := pupil.next_action(-1):
        board = pupil.view["match"]
        options = board["box"]["choice"]["moves"] if board["phase"] == "pick" else board["dice_options"]
        if action["type"] != "next_round" and asks():
            hint = pupil.do("hint")["hint"]
            pupil.club.restart()
            pupil.enter()
            hinted += len(options) > 1
            action |= {"tiles": hint["tiles"]} if hint["dice"] is None else {"dice": hint["dice"]}
        pupil.do(**action)
    return hinted


def test_hints_are_off_in_a_new_class(club):
    teacher, ann = club.table("Teacher", "Ann", kind="class")
    teacher.do("new_game")
    assert not ann.view["match"]["hints"]
    assert "turned hints off" in ann.refusal("hint")


def test_hinted_choices_do_not_count_and_the_download_says_how_many_there_were(club):
    teacher, *pupils = club.table("Teacher", "Alone", "Copier", "Nearly", kind="class", turns=3, hints=True)
    teacher.do("new_game")
    all_but_one = iter([True, False])
    habits = {"Alone": lambda: False, "Copier": lambda: True, "Nearly": lambda: next(all_but_one, True)}
    hinted = {}
    for pupil, (name, asks) in zip(pupils, habits.items(), strict=True):
        pupil.enter()
        hinted[name] = play_with_hints(pupil, asks)
    report, rows = teacher.enter()["table"]["report"], teacher.rows()
    reviews = {name: [review(Game.from_text(one)) for one in own] for name, own in games_of(teacher).items()}
    choices = {name: sum(len(turn.decisions) for turn in own) for name, own in reviews.items()}
    for name, count in hinted.items():
        counts = [
            sum(int(row[column]) for row in rows if row["Name"] == name) for column in ("Hinted", "Choices")
        ]
        assert counts == [count, choices[name] - count]
    assert report["hinted"] == {"2": hinted["Copier"], "3": hinted["Nearly"]}
    assert choices["Nearly"] - hinted["Nearly"] == 1
    assert [(rank["member"], rank["value"]) for rank in report["by_cost"]] == [
        (1, f"{fmean(turn.cost for turn in reviews['Alone']):.2f}"),
        (3, f"{fmean(turn.cost for turn in reviews['Nearly']) * choices['Nearly']:.2f}"),
    ]
    assert teacher.do("lessons")["lessons"]["lessons"][0]["costs"][2] == ""


def test_two_pupils_are_merged_in_every_lesson_and_keep_both_devices(club, term):
    teacher, ann, bob, _ = term
    teacher.do("new_game")
    play_turn(ann)
    play_turn(bob)
    before = games_of(teacher)
    assert teacher.refusal("merge", member=1, into=1)
    assert teacher.refusal("merge", member=1, into=0)
    teacher.do("merge", member=1, into=2)
    club.restart()
    assert [client.enter()["table"]["you"] for client in (teacher, ann, bob)] == [0, 2, 2]
    (merged,) = games_of(teacher).items()
    assert (merged[0], sorted(merged[1])) == ("Bob", sorted(before["Ann"] + before["Bob"]))
    assert ann.view["match"]["scoreboard"]["title"] == "Turn 3 of 3"
    assert teacher.do("open_lesson", lesson=1)["report"]["headline"] == "1 of 1 finished"
    assert teacher.do("lessons")["lessons"]["lessons"][2]["costs"][1]


def test_a_newcomer_who_has_misspelt_their_name_is_merged_into_their_own_seat(club, term):
    teacher = term[0]
    anne = club.join(teacher.code, "Anne")
    teacher.do("merge", member=anne.view["you"], into=1)
    assert (anne.view["you"], teacher.view["prompts"]) == (1, [])


def test_a_turn_played_in_anothers_seat_is_moved_and_both_play_on_from_their_own(club):
    teacher, ann, bob = club.table("Teacher", "Ann", "Bob", kind="class", turns=2)
    teacher.do("new_game")
    play([ann])
    first, second = games_of(teacher)["Ann"]
    scores = [int(row["Score"]) for row in teacher.rows()]
    assert teacher.do("turns", lesson=1)["turns"] == [
        {"member": 1, "number": number, "score": score} for number, score in enumerate(scores, 1)
    ]
    on_its_way = bob.message("roll")
    assert teacher.refusal("move_turn", lesson=1, member=1, turn=3, to=2)
    teacher.do("move_turn", lesson=1, member=1, turn=2, to=2)
    assert "moved on" in bob.say(on_its_way)["refused"]
    assert games_of(teacher) == {"Ann": [first], "Bob": [second]}
    play([ann, bob])
    assert [len(games) for games in games_of(teacher).values()] == [2, 2]


def test_a_turn_of_an_earlier_lesson_is_moved_there_alone(term):
    teacher = term[0]
    before, other = games_of(teacher, lesson=1), teacher.rows(lesson=2)
    teacher.do("move_turn", lesson=1, member=2, turn=1, to=1)
    assert games_of(teacher, lesson=1) == {"Ann": before["Ann"] + before["Bob"][:1], "Bob": before["Bob"][1:]}
    assert teacher.rows(lesson=2) == other
    costs = [review(Game.from_text(game)).cost for game in before["Bob"][1:]]
    assert teacher.do("lessons")["lessons"]["lessons"][0]["costs"][2] == f"{fmean(costs):.2f}"
