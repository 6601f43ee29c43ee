"""The Adviser, tapped as a player would tap it, and the rules form that all study pages share."""

from dataclasses import replace

import pytest
from hypothesis import given
from hypothesis import strategies as some
from study.kit import UNUSUAL, any_rules, open_page, query_for, text_of

from shutbox import Rules, WinRound, solve
from shutbox._rules.rolls import possible_rolls
from shutbox.app.study import PAGES, advice, figures
from shutbox.app.study.position import Position


def tap(page, *keys):
    for key in keys:
        page.button(key).click().run()
    return text_of(page)


def position_on(page):
    assert not page.exception
    return page.session_state["visit"].position


def test_the_best_move_then_every_other_with_its_figures():
    page = open_page("adviser")
    page.pills("tiles").set_value([1, 2, 3, 4, 5, 7, 8]).run()
    text = tap(page, "roll-8")
    assert "Shut 8 Mean score 4.30 Chance to shut 20.5% Then roll 2 dice. No roll can end the turn." in text
    assert "Other moves, best first Mean score 8.62 Chance to shut 11.6% Mean score 8.84" in text
    assert [button.label for button in page.button if button.label.startswith("Shut")] == [
        f"Shut {move}" for move in ("8", "3 + 5", "1 + 7", "1 + 3 + 4", "1 + 2 + 5")
    ]


@pytest.mark.parametrize(
    ("query", "expected"),
    [
        ("open=1+4+9&roll=9", "Then roll 1 die. A roll of 2, 3 or 6 would end the turn (50.0%)."),
        ("open=9", "A roll of 2 to 8 or 10 to 12 would end the turn (88.9%)."),
        ("open=9&roll=9", "That shuts the box!"),
        ("open=2+9&roll=5", "No move for 5 The turn ends with a score of 11."),
        ("open=none", "The box is shut!"),
        ("tiles=13+20", "Any roll would end the turn."),
        ("matching=one-tile&open=1-4+12&tiles=12", "A roll of 5-5 or 5-6 would end the turn (8.3%)."),
        ("matching=one-tile&open=9", "1-1, 1-2, 1-3"),
        ("tiles=1+2+13&dice=1&matching=one-tile&roll=1", "A roll of 1, 3, 4, 5 or 6 would end the turn"),
    ],
)
def test_what_comes_next(query, expected):
    assert expected in text_of(open_page("adviser", query))


def test_one_tap_applies_any_move_and_undo_takes_it_back():
    page = open_page("adviser", "roll=8")
    start = position_on(page)
    assert page.button("undo").disabled
    for key, left in (("apply", (1, 2, 3, 4, 5, 6, 7, 9)), ("shut-3 5", (1, 2, 4, 6, 7, 8, 9))):
        tap(page, key)
        assert position_on(page) == Position(Rules(), left)
        assert page.pills("tiles").value == list(left)
        tap(page, "undo")
        assert position_on(page) == start


def test_open_all_clears_the_box_and_the_roll_but_keeps_the_round():
    page = open_page("adviser", "open=1-4&roll=3&players=2&scores=7")
    tap(page, "open_all")
    assert position_on(page) == Position(Rules(), Rules().tiles, None, "win", 2, (7,))


def test_dice_are_tapped_one_by_one_where_their_faces_matter():
    page = open_page("adviser", "matching=each-die&open=3+5+9")
    assert "3 ? Roll 2 dice" in tap(page, "roll-3")
    assert "Shut 3 and 5" in tap(page, "roll-5")
    tap(page, "roll-4")
    assert position_on(page).roll == (4,)


def test_a_roll_that_the_new_tiles_rule_out_is_dropped():
    page = open_page("adviser", "open=1+2&roll=1")
    page.pills("tiles").set_value([1, 2, 9]).run()
    assert position_on(page).roll is None
    assert page.button("roll-1").disabled


def test_it_plays_to_win_given_the_scores():
    page = open_page("adviser", "open=1-4+6&roll=7")
    assert text_of(page).startswith("Tap the total you rolled Shut 3 + 4")
    page.pills("goal").set_value("win").run()
    page.text_input("scores").set_value("5").run()
    chance = solve(Rules(), WinRound(2, [5])).value([2, 3, 4])
    assert f"Shut 1 + 6 Chance to win {figures.percent(chance)}" in text_of(page)


def test_a_finished_turn_passes_the_box_on_until_the_round_is_over():
    page = open_page("adviser", "open=2+9&roll=5&players=2")
    assert "You are player 2 of 2" in tap(page, "apply")
    assert position_on(page).scores == (11,)
    page.pills("tiles").set_value([]).run()
    assert "You are player 1 of 2" in tap(page, "apply")


@pytest.mark.parametrize(
    ("typed", "cause"), [("46", "No turn can score 46"), ("3 4", "already over"), ("<b>", "'<b>' is not one")]
)
def test_impossible_scores_are_refused(typed, cause):
    page = open_page("adviser", "players=2&scores=7")
    assert cause in text_of(page.text_input("scores").set_value(typed).run())
    assert position_on(page).scores == (7,)


def test_rules_that_cannot_be_played_to_win_fall_back_to_the_score():
    page = open_page("adviser", "tiles=12&players=2")
    page.selectbox("Rules.scoring").set_value("digits").run()
    assert position_on(page).goal == "score"
    assert "too costly" in text_of(page)


def test_every_rule_can_be_set_and_reset():
    page = open_page("adviser")
    page.text_input("Rules.tiles").set_value("4-9").run()
    page.toggle("Rules.shut_wins").set_value(True).run()
    chosen = {"dice": 3, "sides": 8, "one_die": "forced", "one_die_when": "low-total"}
    chosen |= {"matching": "each-die", "max_tiles": 2, "scoring": "count"}
    for name, value in chosen.items():
        page.selectbox(f"Rules.{name}").set_value(value).run()
    assert position_on(page) == Position.start(Rules(range(4, 10), shut_wins=True, **chosen))
    page.selectbox("Rules.max_tiles").select_index(0).run()
    assert position_on(page).rules.max_tiles is None
    tap(page, "Rules.reset")
    assert position_on(page).rules == Rules()


@pytest.mark.parametrize(
    ("typed", "cause"), [("13", "up to 12 tiles"), ("", "at least one tile"), ("**x**", "is not a tile")]
)
def test_a_bad_box_is_refused_and_the_rules_stay(typed, cause):
    page = open_page("adviser", "tiles=10")
    assert cause in text_of(page.text_input("Rules.tiles").set_value(typed).run())
    assert position_on(page).rules == Rules(10)


@pytest.mark.parametrize("url_path", [page.url_path for page in PAGES])
def test_a_damaged_link_gets_a_message_and_a_way_on(url_path):
    page = open_page(url_path, "open=1+x")
    assert text_of(page).startswith("This link cannot be opened. 'x' is not a tile")
    assert "cannot be opened" not in text_of(page.button[0].click().run())


@pytest.mark.parametrize("rules", UNUSUAL.values(), ids=UNUSUAL)
def test_a_turn_can_be_played_out_under_unusual_rules(rules):
    page = open_page("adviser", query_for(rules))
    while page.button("apply").label != "New turn":
        keys = [button.key for button in page.button if not button.disabled]
        tap(page, "apply" if "apply" in keys else next(key for key in keys if key.startswith("roll-")))
    assert f"a score of {rules.score(position_on(page).open_tiles):,}." in text_of(page)


@given(any_rules(), some.sampled_from(["score", "shut"]), some.data())
def test_advice_is_the_solvers_under_any_rules(rules, goal, data):
    position = replace(Position.start(rules), goal=goal)
    roll = data.draw(some.sampled_from(possible_rolls(rules, position.dice_options)))
    scores, chances = (solve(rules, each).move_values(rules.tiles, roll) for each in ("score", "shut"))
    assert [(option.move, *option.prospects) for option in advice.options(position, roll)] == [
        (move, scores[move], chances[move], None) for move in (scores if goal == "score" else chances)
    ]
    best = solve(rules, goal)
    assert advice.next_roll(position).risk == pytest.approx(
        best.distribution().get(rules.score(rules.tiles), 0)
    )
