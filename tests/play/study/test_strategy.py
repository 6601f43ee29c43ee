"""The strategy card, and the survey behind it, checked against the engine's own grades."""

import re
from math import fsum

import pytest
from hypothesis import example, given
from support.study_pages import UNUSUAL, Visitor, any_rules

from shutbox import Rules, evaluate, solve
from shutbox._play.solutions import solution
from shutbox._play.study import card, figures, strategy
from shutbox._play.study.link import rules_link, spaced
from shutbox._play.study.survey import kept_survey
from shutbox._rules.parse import parse_tiles
from shutbox._rules.rolls import by_total, roll_chances


def one_die_rule(rules):
    return card.one_die_advice(rules).rule


def test_the_card_for_the_usual_box():
    usual = card.strategy_card(Rules())
    assert usual.first_move_advice.startswith("A first roll of 2 to 9 shuts that tile.")
    assert [move.value for move in usual.first_moves[-5:]] == ["8", "9", "1 + 9", "2 + 9", "3 + 9"]
    assert "roll one die only when the open tiles add up to 6 or less" in usual.one_die_advice
    assert usual.one_die_exceptions == [
        card.DiceExceptions("But roll 1 die with just these open:", ["1 2 4"])
    ]
    assert usual.simple_rule_advice == (
        "It gives the best move in about 93 of every 100 choices. "
        "A move with more tiles than needed is never better, early or late."
    )
    assert usual.exceptions[0] == ("1 2 3 4 5 7 9", "6", "2 + 4", "1 + 5", "2.1")


@pytest.mark.parametrize("rules", UNUSUAL.values(), ids=UNUSUAL)
def test_the_page_explains_the_rules_chosen(rules):
    view = Visitor(strategy.answer, rules_link(rules)).view
    assert view["rules"] == rules.describe().splitlines()
    assert all(line in view["card"]["rules"] for line in view["rules"])
    assert view["headline"][0]["value"] == figures.mean(solve(rules).value())


@pytest.mark.parametrize(
    ("advice", "rules", "expected"),
    [
        (card.first_move_advice, Rules([13, 20]), "No first roll has a move"),
        (card.first_move_advice, Rules(range(4, 8)), "A first roll of 4 to 7 shuts that tile."),
        (one_die_rule, Rules(one_die="forced"), "nothing to decide"),
        (one_die_rule, Rules(one_die_when="low-total"), "Whenever you may"),
        (one_die_rule, Rules(matching="one-tile"), "Never by choice"),
        (card.simple_rule_advice, Rules([5]), "no roll leaves a choice"),
        (card.simple_rule_advice, Rules(3), "never wrong"),
        (card.simple_rule_advice, Rules(scoring="count"), "More tiles than needed can be better"),
    ],
)
def test_advice_follows_the_rules(advice, rules, expected):
    assert expected in advice(rules)


@given(any_rules())
def test_the_exceptions_cost_what_the_engine_says_the_simple_player_loses(rules):
    exceptions = kept_survey(rules).exceptions
    lost = fsum(mistake.cost for mistake in evaluate("simple", rules).mistakes if mistake.roll)
    surveyed = fsum(choice.chance * choice.cost for choice in exceptions)
    assert surveyed == pytest.approx(lost) or (len(exceptions) == 1000 and surveyed < lost)


@given(any_rules())
def test_the_card_gives_best_moves_under_any_rules(rules):
    best = solve(rules)
    for open_tiles, roll, better, worse, saved in card.strategy_card(rules).exceptions:
        open_tiles, better, worse = (
            parse_tiles(f"{text},", rules.all_tiles) for text in (open_tiles, better, worse)
        )
        values = best.move_values(
            open_tiles, int(roll) if by_total(rules) else tuple(map(int, roll.split("-")))
        )
        assert values[better] == pytest.approx(min(values.values()))
        assert 0 < float(saved.replace(",", "")) == pytest.approx(values[worse] - values[better], abs=0.05)
    if found := kept_survey(rules).more_tiles_example:
        move = best.best_move(found.open_tiles, found.roll)
        assert len(move) > len(rules.moves(found.open_tiles, found.roll)[0])


@given(any_rules())
@example(Rules(sides=12))
@example(Rules.named("two-rows"))
def test_the_one_die_rule_and_its_exceptions_are_best_play(rules):
    advice = card.one_die_advice(rules)
    limit = re.search(r"add up to (\d+) or less", advice.rule)
    exceptions = {choice.open_tiles for choice in advice.exceptions}
    for open_tiles, *_ in kept_survey(rules).dice_choices if exceptions else ():
        by_rule = sum(map(rules.number, open_tiles)) <= int(limit[1]) if limit else "one die" in advice.rule
        assert (by_rule != (open_tiles in exceptions)) == (solution(rules).best_dice(open_tiles) == 1)


def test_the_card_lists_the_exceptions_to_its_one_die_rule():
    rules = Rules(sides=12)
    exceptions, groups = card.one_die_advice(rules).exceptions, card.strategy_card(rules).one_die_exceptions
    assert len(exceptions) > 10
    assert {(spaced(choice.open_tiles), choice.one_is_better) for choice in exceptions} == {
        (tiles, "1 die" in group.heading) for group in groups for tiles in group.positions
    }


def test_rolls_are_totals_unless_the_faces_matter():
    assert roll_chances(Rules(sides=2), 2) == {2: 0.25, 3: 0.5, 4: 0.25}
    assert roll_chances(Rules(sides=2, matching="one-tile"), 2) == {(1, 1): 0.25, (1, 2): 0.5, (2, 2): 0.25}
