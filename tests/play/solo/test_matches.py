"""Matches on the board: what is said of them, rotation, real dice, the score sheet and bots."""

from statistics import mean

import pytest
from support.saves import SHUT, STUCK_ON_16, STUCK_ON_43, Visitor, new_save, save_that_rolls
from support.viewers import WATCHER, seated

from shutbox import Match, Rules, review
from shutbox._play import computers
from shutbox._play.scenes import scenes
from shutbox._play.sheet import Sheet, score_sheet
from shutbox._play.view import match_view

PAIR = {"mode": "people", "people": ("Red", "Blue")}
ROUND = [*STUCK_ON_16, *STUCK_ON_43]


@pytest.mark.parametrize(
    ("script", "terms", "message"),
    [
        (
            ROUND,
            {},
            [
                "Red wins the round with 16.",
                "Blue scores 43 (1 + 3 + 4 + 5 + 6 + 7 + 8 + 9).",
                "Nothing open makes 2.",
            ],
        ),
        (STUCK_ON_16, {}, ["Blue to roll.", "Red scores 16 (2 + 5 + 9).", "Nothing open makes 3."]),
        (
            ROUND,
            {"points_limit": 10},
            [
                "Red wins the match.",
                "Points: Red (16), Blue (43).",
                "The last players went out together, so the fewest points win.",
            ],
        ),
        (ROUND, {"rounds": 1}, ["Red wins the match with 16."]),
        (ROUND * 2, {"rounds": 2}, ["Red wins the match.", "Rounds won: Red (2), Blue (0)."]),
        (
            [*STUCK_ON_43, *STUCK_ON_16],
            {"points_limit": 40},
            ["Blue wins the match.", "Points: Blue (16), Red (43).", "Red is out with 43 points."],
        ),
        (
            [*SHUT, *STUCK_ON_16, *SHUT, *STUCK_ON_16, *STUCK_ON_43, *SHUT],
            {"rounds": 3, "lowest_total": True},
            ["Blue wins the match.", "Points: Blue (32), Red (43)."],
        ),
    ],
)
def test_the_result_is_the_headline(script, terms, message):
    assert Visitor(new_save(script, **PAIR, **terms)).view["message"][: len(message)] == message


def test_whoever_goes_out_is_announced_and_their_total_stays_in_view():
    visitor = Visitor(new_save([*ROUND, *SHUT], mode="people", people=("A", "B", "C"), points_limit=40))
    assert visitor.view["message"][:2] == ["C wins the round with a shut box.", "B is out with 43 points."]
    visitor.do("next_round")
    assert visitor.cards[1]["detail"] == "out, 43 pts"


def test_the_standings_keep_apart_whoever_went_out_earlier_with_fewer_points():
    script = [*STUCK_ON_16, *STUCK_ON_43, *STUCK_ON_43, *STUCK_ON_16, *STUCK_ON_43, *STUCK_ON_43]
    visitor = Visitor(new_save(script, mode="people", people=tuple("ABCD"), points_limit=40))
    assert visitor.view["message"] == [
        "A and D share the match.",
        "Points: A (59), D (59). Out earlier: B (43), C (43).",
        "The last players went out together, so the fewest points win.",
    ]
    assert [(card["value"], card["detail"]) for card in visitor.cards[:2]] == [("59", ""), ("43", "out")]


@pytest.mark.parametrize(
    ("lowest_total", "title", "values"),
    [(False, "Wins after 3 rounds", ["2", "1"]), (True, "Points after 3 rounds", ["75", "102"])],
)
def test_the_final_star_stands_beside_the_figure_that_won_the_match(lowest_total, title, values):
    script = [*ROUND, *ROUND, *STUCK_ON_43, *STUCK_ON_16]
    visitor = Visitor(new_save(script, **PAIR, rounds=3, lowest_total=lowest_total))
    assert visitor.view["scoreboard"]["title"] == title
    assert [(card["value"], card["winner"]) for card in visitor.cards] == [
        (values[0], True),
        (values[1], False),
    ]


def test_alone_with_real_dice_there_is_a_running_score_and_no_round_to_win():
    visitor = Visitor(new_save([((4, 5), (9,))], own_dice=True))
    assert visitor.view["scoreboard"]["title"] == "Solo game"
    assert [(card["name"], card["value"]) for card in visitor.cards] == [("Score now", "36")]


def test_a_shut_box_is_not_a_score_to_beat():
    assert Visitor(new_save(SHUT, **PAIR)).view["scoreboard"]["target"] == "Shut the box to tie"


@pytest.mark.parametrize(
    ("terms", "words"),
    [
        ({}, "as long as you like"),
        ({"rounds": 1}, "after 1 round."),
        ({"rounds": 3}, "3 rounds. Whoever wins the most"),
        ({"points_limit": 45}, "45 points is out"),
        ({"rounds": 3, "lowest_total": True}, "after 3 rounds. The lowest total"),
        ({"points_limit": 45, "lowest_total": True}, "reaches 45 points. The lowest total"),
    ],
)
def test_help_says_how_the_match_is_won(terms, words):
    assert words in " ".join(Visitor(new_save(**PAIR, **terms)).view["help"])


def test_a_double_that_ends_the_turn_says_so():
    visitor = Visitor(save_that_rolls((4, 4), rules=Rules(unlucky="doubles")))
    visitor.do("roll")
    assert visitor.view["message"][1] == "A double ends the turn."


def test_each_viewer_has_their_own_words_and_only_their_own_turn():
    match = Match(["Red", "Blue"], seed=1)
    match.game.enter_roll((4, 5))
    views = [match_view(match, viewer) for viewer in (seated(0), seated(1), WATCHER)]
    assert [(view.phase, view.message[0], bool(view.box.choice)) for view in views] == [
        ("pick", "You rolled 4 + 5 = 9.", True),
        *[("wait", "Red rolled 4 + 5 = 9.", False)] * 2,
    ]
    assert [scenes(match, seated(index))[0].watched for index in (0, 1)] == [False, True]


def test_a_shared_round_is_told_to_each_viewer_in_a_sentence_of_its_own():
    match = Match(["Bob", "Ann", "{Cy}"], seed=1)
    for faces, move in [*STUCK_ON_16, *STUCK_ON_16, *STUCK_ON_43]:
        match.game.enter_roll(faces)
        if move:
            match.game.shut(move)
    assert [match_view(match, seated(index)).message[:2] for index in (1, 2)] == [
        ["You and Bob share the round with 16.", "{Cy} scores 43 (1 + 3 + 4 + 5 + 6 + 7 + 8 + 9)."],
        ["Bob and Ann share the round with 16.", "You score 43 (1 + 3 + 4 + 5 + 6 + 7 + 8 + 9)."],
    ]
    assert score_sheet(match, Sheet(), seated(1)).remarks[0].startswith("You and Bob had the best luck.")


@pytest.mark.parametrize("shut_wins", [False, True])
@pytest.mark.parametrize("seed", range(10))
def test_in_rotation_every_row_is_in_view_and_the_turn_counts_once(seed, shut_wins):
    rules = Rules(4, shut_wins=shut_wins)
    visitor = Visitor(new_save(mode="computer", computers=3, order="rolls", rules=rules, seed=seed))
    while visitor.view["phase"] != "over":
        boxes = visitor.save.match.game.state.boxes
        assert [tuple(card["row"]["open"]) for card in visitor.cards] == list(boxes)
        assert tuple(visitor.view["box"]["open"]) == boxes[0]
        visitor.attempt(visitor.next_action())
    scores = visitor.save.match.game.scores
    assert [card["value"] for card in visitor.cards] == [str(score) for score in scores]
    record = visitor.record
    assert (record.counts, record.wins + record.ties + record.losses) == ({scores[0]: 1}, 1)
    assert visitor.do("sheet")["sheet"]["rows"][0]["cells"] == [str(score) for score in scores]


def test_real_dice_are_tapped_in_and_undone_and_stay_out_of_the_statistics():
    visitor = Visitor(new_save(own_dice=True))
    assert "your own dice" in visitor.attempt({"type": "roll"})["refused"]
    texts = []
    for kind, details in [
        ("enter", {"faces": [1, 1]}),
        ("shut", {"tiles": [2]}),
        ("enter", {"faces": [1, 1]}),
    ]:
        texts.append(visitor.text)
        visitor.do(kind, **details)
    assert (visitor.view["message"][0][:12], len(visitor.save.statistics)) == ("You score 43", 0)
    assert visitor.do("coach")["coach"]["summary"].startswith("You scored 43")
    for text in reversed(texts):
        assert visitor.view["undo"]
        visitor.do("undo")
        assert visitor.text == text
    assert not visitor.view["undo"]


def test_a_mistap_that_let_the_computer_finish_the_match_can_be_undone():
    visitor = Visitor(new_save(STUCK_ON_43[:1], own_dice=True, mode="computer", rounds=1))
    before = visitor.text
    visitor.do("enter", faces=[1, 1])
    assert visitor.save.match.is_over
    visitor.do("undo")
    assert visitor.text == before


def test_the_score_sheet_agrees_with_the_games_and_their_reviews():
    visitor = Visitor(new_save(mode="computer", computers=2, level="random", rounds=4, rotate=True))
    turns, losses = [[], [], []], [[], [], []]
    for number in range(4):
        if number:
            visitor.do("next_round")
        visitor.finish_round()
        match = visitor.save.match
        for seat, index in enumerate(match.seats):
            turns[index].append(turn := review(match.game, seat))
            whys = [one["why"] for one in visitor.do("coach", seat=seat)["coach"]["accepted"]]
            accepted = {(tuple(why["open"]), why["roll"] is None) for why in whys}
            losses[index].append(
                sum(one.cost for one in turn.decisions if (one.open_tiles, one.roll is None) not in accepted)
            )
    sheet = visitor.do("sheet")["sheet"]
    rows = {row["title"]: row["cells"] for row in sheet["rows"]}
    luck, cost = [mean(turn.luck for turn in own) for own in turns], list(map(mean, losses))
    for number in range(4):
        assert rows[str(number + 1)] == [str(own[number].score) for own in turns]
    assert rows["Total"] == [str(sum(turn.score for turn in own)) for own in turns]
    assert list(map(float, rows["Luck per turn"])) == pytest.approx(luck, abs=0.051)
    assert list(map(float, rows["Lost to choices per turn"])) == pytest.approx(cost, abs=0.0051)
    assert sheet["remarks"][0].startswith(f"{sheet['names'][luck.index(max(luck))]} had the best luck")
    assert sheet["remarks"][1].startswith(f"{sheet['names'][cost.index(min(cost))]} chose best")


@pytest.fixture
def offered(monkeypatch):
    monkeypatch.setattr(computers, "_offered", {})
    return computers._offered


def test_a_bot_from_the_command_line_is_an_opponent_and_its_save_opens_without_it(offered):
    computers.offer_bot("mine", lambda state: state.moves[-1])
    visitor = Visitor(new_save(mode="computer"))
    assert visitor.form()["level"]["options"][-1]["label"] == "Your bot: mine"
    visitor.start(level="bot:mine")
    visitor.finish_round()
    steps = [step for step in visitor.save.match.game.history if step.seat == 1 and step.shut]
    assert steps
    assert all(step.shut == Rules().moves(step.open_tiles, step.roll)[-1] for step in steps)

    offered.clear()
    assert "without the bot mine" in visitor.do("load")["notice"]
    visitor.do("next_round")
    visitor.finish_round()
    assert review(visitor.save.match.game, 1).cost == 0
    assert visitor.save.match.contestants[1].player.name == "mine"


def test_a_bot_that_fails_is_reported_and_the_game_goes_on(offered):
    computers.offer_bot("broken", lambda state: 1 / 0)
    visitor = Visitor(new_save(mode="computer", level="bot:broken"))
    visitor.finish_round()
    assert visitor.reply["notice"].startswith("Player 'broken' raised ZeroDivisionError")
    assert len(visitor.save.match.game.scores) == 2


def test_a_shut_box_can_win_the_match_and_everyone_is_told():
    terms = {**PAIR, "points_limit": 100, "shut_wins_match": True}
    visitor = Visitor(new_save([*STUCK_ON_43, *STUCK_ON_16, *SHUT], **terms))
    assert visitor.view["scoreboard"]["target"] == "Shut the box to share the win"
    assert "whoever shuts the box wins the match" in visitor.view["help"][-1]
    visitor = Visitor(new_save([*STUCK_ON_43, *STUCK_ON_16, *SHUT, *STUCK_ON_16], **terms))
    assert visitor.view["message"][0] == "Red wins the match with a shut box."
    assert [(card["value"], card["winner"]) for card in visitor.cards] == [("0", True), ("16", False)]
    assert [row["winners"] for row in visitor.do("sheet")["sheet"]["rows"][:4]] == [[1], [0], [], []]


def test_where_only_a_shut_box_wins_playing_to_win_goes_for_it():
    visitor = Visitor(new_save(mode="computer", level="to-win", hint_goal="win"))
    assert "shut_wins_match" not in [control["name"] for control in visitor.do("set_up")["controls"]]
    assert "Only a shut box wins" in visitor.form(shut_wins_match=True, computers=2)["aim"]["value"][0]
    visitor.start(shut_wins_match=True)
    assert "Hint plays to shut the box." in visitor.do("hint")["hint"]["message"]
    visitor.finish_match()
    assert visitor.view["message"][0].endswith("the match with a shut box.")


def test_a_penalty_is_announced_and_the_sheet_adds_up():
    visitor = Visitor(new_save([*SHUT, *STUCK_ON_16] * 2, **PAIR, lowest_total=True, shut_penalty=20))
    assert visitor.view["message"][1] == "A shut box adds 20 points to everyone else."
    rows = visitor.do("sheet")["sheet"]["rows"]
    assert [row["cells"] for row in rows[:3]] == [["0", "16 + 20"], ["0", "16 + 20"], ["0", "72"]]
    assert visitor.form(shut_penalty=None)["shut_penalty"]["value"] is None


def test_the_second_player_gets_a_hint_when_players_take_one_roll_each():
    visitor = Visitor(new_save([((4, 5), (9,))], roll=(4, 4), mode="people", order="rolls", rounds=3))
    assert visitor.do("hint")["hint"]["tiles"] == [8]
