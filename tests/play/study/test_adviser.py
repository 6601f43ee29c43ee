"""The Adviser, tapped as a player would tap it, and the rules form that all study pages share."""

import json
from dataclasses import replace

import pytest
from hypothesis import given
from hypothesis import strategies as some
from support.study_pages import UNUSUAL, Visitor, any_rules

from shutbox import Rules, WinRound, solve
from shutbox._play.practice import answer as practice
from shutbox._play.study import advice, adviser, choosing, figures, strategy
from shutbox._play.study.link import read_link, rules_link
from shutbox._play.study.position import Position
from shutbox._rules.boxes import BOXES
from shutbox._rules.fields import FIELDS
from shutbox._rules.rolls import possible_rolls


class Player(Visitor):
    def __init__(self, link=""):
        super().__init__(adviser.answer, link)

    def roll(self, *numbers):
        for number in numbers:
            self.do("roll", number=number)
        return self

    def tap(self, *tiles):
        for tile in tiles:
            self.do("tile", tile=tile)
        return self

    def go(self):
        return self.press(self.view["advice"]["button"])

    def press(self, button):
        action = dict(button["action"])
        return self.do(action.pop("type"), **action)

    @property
    def position(self):
        return read_link(self.link)

    @property
    def button(self):
        return self.view["advice"]["button"]["label"]

    @property
    def told(self):
        said = self.view["advice"]
        named = [f"{figure['name']} {figure['value']}" for figure in said["figures"]]
        return " ".join([said["heading"], *named, *said["sentences"], said["fatal_rolls"]]).strip()

    @property
    def seats(self):
        return [(seat["score"], seat["active"], seat["winner"]) for seat in self.view["seats"]]


def test_the_best_move_then_every_other_with_its_figures():
    player = Player().tap(6, 9).roll(8)
    assert (
        player.told
        == "Shut 8 Mean score 4.30 Chance to shut 20.5% Then roll 2 dice. No roll can end the turn."
    )
    others = player.view["advice"]["others"]
    assert [other["button"]["label"] for other in others] == [
        f"Shut {move}" for move in ("3 + 5", "1 + 7", "1 + 3 + 4", "1 + 2 + 5")
    ]
    assert [figure["value"] for figure in others[0]["figures"]] == ["8.62", "11.6%"]


@pytest.mark.parametrize(
    ("query", "expected"),
    [
        ("open=1+4+9&roll=9", "Then roll 1 die. A roll of 2, 3 or 6 would end the turn (50.0%)."),
        ("open=9", "A roll of 2 to 8 or 10 to 12 would end the turn (88.9%)."),
        ("open=9&roll=9", "That shuts the box!"),
        ("open=2+9&roll=5", "No move for 5 Nothing open makes 5. The turn ends with a score of 11."),
        ("open=none", "The box is shut!"),
        ("tiles=13+20", "Any roll would end the turn."),
        ("matching=one-tile&open=1-4+12&tiles=12", "A roll of 5-5 or 5-6 would end the turn (8.3%)."),
        ("matching=one-tile&open=9", "1-1, 1-2, 1-3"),
        ("tiles=1+2+13&dice=1&matching=one-tile&roll=1", "A roll of 1, 3, 4, 5 or 6 would end the turn"),
        ("rows=2&open=1+b9&roll=10", "Shut 1 + b9"),
        ("rows=2&reach_behind=no&open=1+b9&roll=10", "No move for 10"),
        ("targets=sum+product&open=5+7+8&roll=4+5", "Shut 5 + 7 + 8"),
        ("unlucky=doubles&roll=4+4", "A double ends the turn."),
        ("unlucky=7", "A roll of 7 would end the turn (16.7%)."),
        ("first_tile=2&roll=4", "No move for 4"),
        ("one_die_when=5&open=1-3", "Roll 2 dice"),
    ],
)
def test_what_comes_next(query, expected):
    assert expected in Player(query).told


def test_a_shut_button_makes_its_move_once():
    player = Player("roll=8").do("shut", tiles=[3, 5])
    assert player.position == Position(Rules(), (1, 2, 4, 6, 7, 8, 9))
    assert player.do("shut", tiles=[8]).remark == "Tap your roll first."
    assert player.roll(7).do("shut", tiles=[8]).remark
    assert player.position == Position(Rules(), (1, 2, 4, 6, 7, 8, 9), 7)


@pytest.mark.parametrize(("roll", "tiles", "left"), [(8, [8], (1, 4, 5)), (9, [5, 4], (1, 8))])
def test_tapping_the_tiles_of_a_move_uses_the_roll_up(roll, tiles, left):
    player = Player("open=1+4+5+8").roll(roll).tap(*tiles)
    assert player.position == Position(Rules(), left)
    assert player.told.startswith("Roll ")


def test_a_pick_can_be_dropped():
    player = Player("roll=8").tap(3)
    assert (player.view["picks"], player.link) == ([3], "tiles=1-9&roll=8")
    assert player.tap(3).view["picks"] == []


def test_a_tile_picked_by_mistake_is_left_open():
    assert Player().roll(8).tap(7, 8).position == Position(Rules(), (1, 2, 3, 4, 5, 6, 7, 9))
    player = Player("open=2+5+6+8&roll=8&goal=win&players=3&scores=12+9").tap(6, 8)
    assert player.position == Position(Rules(), (2, 5, 6), None, "win", 3, (12, 9))


def test_a_corrected_roll_drops_the_picks_and_says_so():
    player = Player().roll(8).tap(3)
    assert player.roll(8).view["picks"] == [3]
    assert player.roll(9).position == Position(Rules(), Rules().tiles, 9)
    assert (player.view["picks"], player.remark) == ([], "The roll has changed, so you have not shut 3.")


def test_a_second_tap_on_the_tile_of_a_move_leaves_it_shut():
    player = Player().roll(8).tap(8, 8)
    assert player.position == Position(Rules(), (1, 2, 3, 4, 5, 6, 7, 9))
    assert player.remark == "That move is made: tap your next roll, or Undo."


@pytest.mark.parametrize(
    ("link", "tile", "remark", "label"),
    [
        ("open=1-9&roll=8", 9, "No move for a roll of 8 shuts 9.", "mark 9 as shut"),
        ("open=1-7&roll=8", 8, "Tile 8 is already shut.", "mark 8 as open"),
        ("open=2+8+9&roll=5", 9, "No move for a roll of 5 shuts 9.", "mark 9 as shut"),
        ("matching=one-tile&roll=3", 3, "Tap the next die first.", "mark 3 as shut"),
        ("open=1-9&roll=8", 3, "", "mark 3 as shut"),
    ],
)
def test_with_a_roll_showing_the_box_is_corrected_only_on_request(link, tile, remark, label):
    before, player = read_link(link), Player(link).tap(tile)
    assert (player.position, player.remark) == (before, remark)
    assert player.view["correction"]["label"].endswith(label)
    after = player.press(player.view["correction"]).position
    assert (set(after.open_tiles) ^ set(before.open_tiles), after.roll) == ({tile}, before.roll)


def test_after_one_correction_between_rolls_taps_flip_tiles():
    player = Player().roll(8).go().tap(9)
    assert player.press(player.view["correction"]).tap(7, 6).position == Position(Rules(), (1, 2, 3, 4, 5))


@pytest.mark.slow
@given(any_rules(), some.data())
def test_from_the_first_roll_on_taps_change_the_box_only_by_a_move(rules, data):
    player = Player(rules_link(rules))
    keys = [key["number"] for key in player.view["keypad"]["keys"] if key["allowed"]]
    player.roll(data.draw(some.sampled_from(keys)))
    for is_tile in data.draw(some.lists(some.sampled_from([True, True, False]), min_size=8, max_size=20)):
        before = player.position
        if is_tile:
            player.tap(data.draw(some.sampled_from(rules.all_tiles)))
        else:
            player.roll(data.draw(some.sampled_from(keys)))
        if "This is a new turn" in player.remark:
            assert before.ending
        elif flipped := tuple(sorted(set(before.open_tiles) ^ set(player.position.open_tiles))):
            assert (is_tile, flipped in before.moves, player.position.roll) == (True, True, None)


def test_a_move_that_could_grow_waits_for_its_button():
    link = "targets=sum+product&roll=4+5"
    assert Player(link).tap(9).button == "Shut 9"
    assert Player(link).tap(9, 8, 3).position.open_tiles == (1, 2, 4, 5, 6, 7)
    assert Player(link).tap(9).roll(1, 2).position.open_tiles == Rules().tiles


@pytest.mark.parametrize(
    ("link", "under_way"),
    [
        ("goal=shut", False),
        ("roll=8", True),
        ("open=1-8", True),
        ("open=9&roll=2", False),
        ("players=3&scores=4", True),
        ("players=3&scores=4&open=9&roll=2", True),
        ("players=2&scores=4&open=9&roll=2", False),
    ],
)
def test_what_counts_as_under_way(link, under_way):
    assert Player(link).view["under_way"] == under_way


def test_two_rows_are_set_by_hand_only_as_they_can_stand():
    player = Player("rows=2").tap(109)
    assert not {1, 109}.intersection(player.position.open_tiles)
    assert player.tap(1).position == Position.start(Rules(rows=2))


def test_a_long_list_of_moves_is_cut_short():
    player = Player("tiles=8&rows=2&dice=4&roll=16")
    said = player.view["advice"]
    unlisted = len(player.position.moves) - len(said["others"]) - 1
    assert said["unlisted"].startswith(f"And {unlisted} more moves")


def test_open_all_clears_the_box_and_the_roll_but_keeps_the_round():
    player = Player("open=1-4&roll=3&players=2&scores=7").do("open_all")
    assert player.position == Position(Rules(), Rules().tiles, None, "win", 2, (7,))


@pytest.mark.parametrize(("turn", "score"), [("open=2+9&roll=5", 11), ("open=none", 0)])
def test_open_all_or_the_next_players_roll_records_a_finished_turn(turn, score):
    link, next_turn = (
        f"{turn}&players=3&scores=7",
        Position(Rules(), Rules().tiles, None, "win", 3, (7, score)),
    )
    assert Player(link).view["keypad"]["prompt"].startswith("Player 3")
    assert Player(link).do("open_all").position == next_turn
    assert Player(link).do("open_all").roll(9).position == replace(next_turn, roll=9)
    player = Player(link).roll(9)
    assert player.position == replace(next_turn, roll=9)
    assert player.remark == f"The last turn ended with a score of {score}. This is a new turn."
    assert (player.view["correction"] is None) == (score == 0)


@pytest.mark.parametrize("goal", ["goal=shut", "players=3&scores=7", "players=2&scores=7"])
def test_the_roll_that_ended_a_turn_is_corrected_only_on_request(goal):
    player = Player(f"open=2+9&{goal}").roll(5, 9)
    assert player.position.open_tiles == Rules().tiles
    assert player.press(player.view["correction"]).position == read_link(f"open=2+9&roll=9&{goal}")


def test_the_first_die_of_a_roll_records_no_score():
    link = "matching=each-die&open=4+5&players=2"
    assert Player(link).roll(3).do("open_all").position.scores == ()
    player = Player(link).roll(3).go().roll(1)
    assert (player.position.scores, player.position.roll) == ((9,), (1,))
    assert player.press(player.view["correction"]).roll(4).told.startswith("Shut")


def test_dice_are_tapped_one_by_one_where_their_faces_matter():
    player = Player("matching=each-die&open=3+5+9").roll(3)
    assert player.view["keypad"]["slots"] == ["3", "?"]
    assert player.roll(5).told.startswith("Shut 3 and 5")
    assert player.roll(4).position.roll == (4,)


def test_the_first_of_two_dice_does_not_end_the_turn_where_one_die_is_allowed():
    link = "matching=each-die&open=4+5"
    assert Player(link).roll(3).told.startswith("Tap the next die")
    assert Player(link).roll(3, 2).told.startswith("Shut 5")
    assert Player(link).roll(3).go().told.startswith("No move for 3")
    assert "If you rolled more, tap the next." in Player(link).roll(4).told


def test_a_roll_that_the_tiles_rule_out_is_dropped_or_refused():
    player = Player("open=1+2&roll=1").do("correct", tiles=[9], is_open=True)
    assert player.position.roll is None
    assert player.view["keypad"]["keys"][0] == {"number": 1, "allowed": False, "chosen": False}
    assert "cannot make 1" in player.roll(1).remark


def test_it_plays_to_win_given_the_scores():
    player = Player("open=1-4+6&roll=7")
    assert player.told.startswith("Shut 3 + 4")
    player.change("goal", "win").change("scores", "5")
    chance = solve(Rules(), WinRound(2, [5])).value([2, 3, 4])
    assert player.told.startswith(f"Shut 1 + 6 Chance to win {figures.percent(chance)}")
    assert player.change("goal", "shut").change("goal", "win").position.scores == (5,)


def test_a_link_to_a_large_round_gives_advice_at_once():
    assert Player("tiles=11&players=4&roll=9").told.startswith("Shut 9 Chance to win")


def test_a_finished_turn_passes_the_box_on():
    player = Player("open=2+9&roll=5&players=2")
    assert player.button == "Next player"
    assert player.go().seats == [("11", False, False), ("", True, False)]
    assert player.view["keypad"]["prompt"].startswith("Player 2")
    assert player.do("next_turn").position.scores == (11,)


@pytest.mark.parametrize(
    ("query", "told", "winners"),
    [
        ("open=1+2&roll=12&goal=win&players=3&scores=9+14", "Player 3 wins", [2]),
        ("open=1+2&roll=12&players=3&scores=3+14", "Players 1 and 3 share the win", [0, 2]),
        ("open=none&players=3&scores=9&shut_wins=yes", "Player 2 wins The box is shut!", [1]),
    ],
)
def test_the_last_turn_names_the_winner_and_offers_a_new_round(query, told, winners):
    player = Player(query)
    assert player.told.startswith(told)
    assert [seat for seat, (_, _, won) in enumerate(player.seats) if won] == winners
    scores = [*player.position.scores, Rules().score(player.position.open_tiles)]
    assert [score for score, *_ in player.seats if score] == list(map(str, scores))
    assert player.button == "New round"
    assert player.go().seats == [("", True, False), ("", False, False), ("", False, False)]


@pytest.mark.parametrize(("typed", "cause"), [("46", "46"), ("3 4", "already over"), ("<b>", "not '<b>'")])
def test_impossible_scores_are_refused(typed, cause):
    player = Player("players=2&scores=7").change("scores", typed)
    assert cause in player.remark
    assert player.position.scores == (7,)


def test_a_change_of_rules_keeps_the_box_the_roll_and_the_scores():
    player = Player("open=1+4+5&roll=9&players=3&scores=7").change("one_die", "never").change("tiles", "10")
    assert player.position == Position(Rules(10, one_die="never"), (1, 4, 5, 10), 9, "win", 3, (7,))
    assert player.remark == ""


def test_what_new_rules_cannot_keep_is_said_and_the_round_is_kept_for_later():
    player = Player("tiles=12&roll=9&players=2&scores=7").change("scoring", "digits")
    assert (player.position.goal, player.position.roll) == ("score", 9)
    assert player.remark.startswith("The round does not fit these rules.")
    assert "too long" in player.view["goal"][0]["help"]
    assert "The roll" in player.change("matching", "one-tile").remark
    assert player.change("scoring", "sum").change("goal", "win").position.scores == (7,)


@pytest.mark.parametrize("answer", [adviser.answer, practice.answer, choosing.answer, strategy.answer])
def test_every_page_takes_every_named_box_and_refuses_a_bad_one(answer):
    visitor = Visitor(answer)
    for box in BOXES:
        assert visitor.change("box", box.name).link == rules_link(box.rules)
    for typed, cause in [("13", "up to 12 tiles"), ("", "at least one tile"), ("**x**", "is not a tile")]:
        assert cause in visitor.change("tiles", typed).remark
        assert visitor.link == rules_link(BOXES[-1].rules)


def test_the_form_has_every_field():
    def names(controls):
        return {name for control in controls for name in (control["name"], *names(control["controls"]))}

    forms = [Visitor(choosing.answer, link).reply["rules"]["controls"] for link in ("", "rows=2")]
    assert set(FIELDS) <= names(forms[0]) | names(forms[1])


@pytest.mark.parametrize("answer", [adviser.answer, practice.answer, choosing.answer, strategy.answer])
@pytest.mark.parametrize(
    ("message", "cause"),
    [
        (b'{"state": {"link": "open=1+x"}}', "'x' is not a tile"),
        (b'{"state": {"link": 7}}', "Expected `str`"),
        (b'{"state": {"link": ""}, "action": {"type": "cheat"}}', "cheat"),
        (b"{", "truncated"),
    ],
)
def test_a_damaged_link_or_message_gets_its_cause(answer, message, cause):
    assert cause in json.loads(answer(message))["refused"]


@pytest.mark.parametrize("rules", UNUSUAL.values(), ids=UNUSUAL)
def test_a_turn_can_be_played_out_under_unusual_rules(rules):
    player = Player(rules_link(rules))
    while player.button != "New turn":
        if player.view["advice"]["button"]["action"]:
            player.go()
        else:
            player.roll([key["number"] for key in player.view["keypad"]["keys"] if key["allowed"]][-1])
    assert f"a score of {rules.score(player.position.open_tiles):,}." in player.told


@given(any_rules(), some.data())
def test_any_taps_leave_a_position_that_its_link_opens(rules, data):
    player = Player(rules_link(rules))
    numbers = some.integers(0, 13) | some.sampled_from(rules.all_tiles)
    for kind, number in data.draw(some.lists(some.tuples(some.sampled_from("rtgwb"), numbers), max_size=12)):
        if kind == "g" and player.view["advice"]["button"]["action"]:
            player.go()
        elif kind == "w":
            player.change("goal", "win" if number % 2 else "shut")
        elif kind == "b":
            player.change("rows", 1 + number % 2)
        else:
            player.roll(number) if kind == "r" else player.tap(number)
        assert Player(player.link).view["box"] == player.view["box"]


@given(any_rules(), some.sampled_from(["score", "shut"]), some.data())
def test_advice_is_the_solvers_under_any_rules(rules, goal, data):
    position, full = replace(Position.start(rules), goal=goal), rules.all_tiles
    roll = data.draw(some.sampled_from(possible_rolls(rules, position.dice_options)))
    scores, chances = (solve(rules, each).move_values(full, roll) for each in ("score", "shut"))
    assert [(option.move, *option.prospects) for option in advice.ranked_moves(position, roll)] == [
        (move, scores[move], chances[move], None) for move in (scores if goal == "score" else chances)
    ][: advice.MOVES_LISTED]
    at_once = solve(rules, goal).distribution().get(rules.score(full), 0)
    assert advice.next_roll(position, full).risk == pytest.approx(at_once)


def test_why_sets_the_best_move_against_any_other_and_the_menus_change_either():
    player = Player("open=1+4+5+6+7+8&roll=12")
    position, advised = player.link, player.view["advice"]
    assert advised["why"] == advised["others"][0]["why"]
    player.press({"action": advised["others"][-1]["why"]})
    assert player.link == f"{position}&compare=5+7&with=1+4+7"
    player.change("compare", "4 8")
    assert Player(player.link).view == player.view
    assert [side["title"] for side in player.view["why"]["answer"]["sides"]] == [
        "Shut 4 + 8",
        "Shut 1 + 4 + 7",
    ]
    assert player.do("compare").link == position
    assert player.view["why"] is None


def test_why_covers_the_dice_and_the_goal_and_any_other_tap_closes_it():
    player = Player("open=1+2&goal=shut")
    why = player.press({"action": player.view["advice"]["why"]}).view["why"]
    assert player.link.endswith("&compare=1&with=2")
    assert (why["answer"]["measure"], why["menus"]) == ("Chance to shut the box", [])
    assert player.roll(3).view["why"] is player.view["advice"]["why"] is None
    assert "compare" not in player.link


@pytest.mark.parametrize(
    ("query", "cause"),
    [
        ("roll=5&compare=5", "both 'compare=' and 'with='"),
        ("roll=5&compare=5&with=6", "'6' is not one of the choices"),
        ("roll=5&compare=1+4&with=4+1", "two different choices"),
        ("compare=1&with=2", "'1' is not one of the choices"),
    ],
)
def test_a_link_to_a_comparison_that_cannot_be_made_is_refused(query, cause):
    assert cause in json.loads(adviser.answer(json.dumps({"state": {"link": query}}).encode()))["refused"]
