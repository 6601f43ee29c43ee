"""The strategy card, and the survey behind it, checked against the engine's own grades."""

import re
from math import fsum

import pytest
from hypothesis import example, given
from study.kit import UNUSUAL, any_rules, open_page, text_of

from shutbox import Rules, evaluate, solve
from shutbox._play.solutions import solution
from shutbox._play.study.link import rules_link, spaced
from shutbox._play.study.survey import kept_survey
from shutbox._rules.rolls import roll_chances
from shutbox.app.study import card


def one_die_rule(rules):
    return card.one_die_advice(rules).rule


def test_the_card_for_the_usual_box():
    text = text_of(open_page("rules"))
    assert "A first roll of 2 to 9 shuts that tile." in text
    assert "8 8 9 9 10 1 + 9 11 2 + 9 12 3 + 9" in text
    assert "one die is best when the open tiles total 6 or less, or are 1, 2 and 4. Roll 2 dice" in text
    assert "It is best in about 93 of 100 choices met in play." in text
    assert "A move with more tiles than needed is never better, early or late." in text
    assert "Points saved 1 2 3 4 5 7 9 6 2 + 4 1 + 5 2.1" in text
    assert all(name in text for name in ("Canoga", "Klackers", "Batten Down the Hatches"))


@pytest.mark.parametrize("rules", UNUSUAL.values(), ids=UNUSUAL)
def test_the_page_explains_the_rules_chosen(rules):
    text = text_of(open_page("rules", rules_link(rules)))
    assert all(line in text for line in rules.describe().splitlines())
    assert card.simple_rule_advice(rules) in text


@pytest.mark.parametrize(
    ("advice", "rules", "expected"),
    [
        (card.first_move_advice, Rules([13, 20]), "No first roll can be matched"),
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
    assert "strategy card" in card.card_html(rules)
    for open_tiles, roll, better, worse, saved in card.exception_table(rules).rows:
        values = best.move_values(open_tiles, roll)
        assert values[worse] - values[better] == saved > 0
    if found := kept_survey(rules).more_tiles_example:
        move = best.best_move(found.open_tiles, found.roll)
        assert len(move) > len(rules.moves(found.open_tiles, found.roll)[0])


@given(any_rules())
@example(Rules(sides=12))
@example(Rules.named("two-rows"))
def test_the_one_die_rule_and_its_exceptions_are_best_play(rules):
    advice = card.one_die_advice(rules)
    limit = re.search(r"total (\d+) or less", advice.rule)
    exceptions = {choice.open_tiles for choice in advice.exceptions}
    for open_tiles, *_ in kept_survey(rules).dice_choices if exceptions else ():
        by_rule = sum(map(rules.number, open_tiles)) <= int(limit[1]) if limit else "one die" in advice.rule
        assert (by_rule != (open_tiles in exceptions)) == (solution(rules).best_dice(open_tiles) == 1)


def test_the_card_lists_the_exceptions_to_its_one_die_rule():
    rules = Rules(sides=12)
    exceptions, markup = card.one_die_advice(rules).exceptions, card.card_html(rules)
    assert len(exceptions) > 10
    assert all(f"<li>{spaced(choice.open_tiles)}</li>" in markup for choice in exceptions)
    assert "Adviser" not in markup


def test_rolls_are_totals_unless_the_faces_matter():
    assert roll_chances(Rules(sides=2), 2) == {2: 0.25, 3: 0.5, 4: 0.25}
    assert roll_chances(Rules(sides=2, matching="one-tile"), 2) == {(1, 1): 0.25, (1, 2): 0.5, (2, 2): 0.25}
