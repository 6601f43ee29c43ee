"""The strategy card: best play for the lowest score, in short enough form for one printed page."""

from itertools import accumulate
from typing import NamedTuple

from msgspec import Struct

from shutbox import Rules
from shutbox._base.words import counted, dice_in_words, tile_name, tiles_listed
from shutbox._play import words
from shutbox._play.solutions import solution
from shutbox._play.study import figures
from shutbox._play.study.link import spaced
from shutbox._play.study.messages import Figure
from shutbox._play.study.survey import kept_survey
from shutbox._rules.rolls import Roll, by_total, possible_rolls
from shutbox._rules.rules import Tiles, without
from shutbox._solution.survey import DiceChoice

_EXCEPTIONS_LISTED = 10
_POSITIONS_IN_A_SENTENCE = 3
#: How many characters of exceptions to the one-die advice fit on the card.
_ROOM = 1100


class DiceExceptions(Struct):
    """Positions in which the one-die advice is wrong in the same way, each as its open tiles."""

    heading: str
    positions: list[str]


class StrategyCard(Struct):
    rules: str
    perfect_play: str
    first_move_advice: str
    first_moves: list[Figure]
    """Each first roll, and its best move."""
    one_die_advice: str
    one_die_exceptions: list[DiceExceptions]
    one_die_unlisted: str
    """What the exceptions that the card has no room for cost at most, if there are any."""
    simple_rule_advice: str
    exceptions: list[tuple[str, str, str, str, str]]
    """To the simple rule: the open tiles, the roll, the best move, the rule's move and the points saved."""


class OneDieAdvice(NamedTuple):
    """The simplest rule of the form "one die up to this total", and where it fails."""

    rule: str
    exceptions: tuple[DiceChoice, ...] = ()
    """Those that the rule does not name, the costliest first."""


def strategy_card(rules: Rules) -> StrategyCard:
    one_die = one_die_advice(rules)
    listed, unlisted = _dice_exceptions(rules, one_die.exceptions)
    return StrategyCard(
        rules=rules_in_words(rules),
        perfect_play=_perfect_play(rules),
        first_move_advice=first_move_advice(rules),
        first_moves=[
            Figure(figures.roll(roll), words.move(rules, move) if move else "no move")
            for roll, move in first_moves(rules).items()
        ],
        one_die_advice=one_die.rule,
        one_die_exceptions=listed,
        one_die_unlisted=unlisted,
        simple_rule_advice=simple_rule_advice(rules),
        exceptions=_exceptions(rules),
    )


def rules_in_words(rules: Rules) -> str:
    """The rules as one paragraph for a printed page, with how a back tile is written if there are any."""
    sentences = rules.describe().splitlines()
    if back := without(rules.all_tiles, rules.tiles):
        sentences.append(f"Here {tile_name(back[-1])} is the back tile that shows {rules.number(back[-1])}.")
    return " ".join(sentences)


def first_moves(rules: Rules) -> dict[Roll, Tiles | None]:
    """The best move on a full box for each roll; `None` where there is no move."""
    rolls = possible_rolls(rules, rules.dice_options(rules.all_tiles))
    return {roll: solution(rules).best_move(rules.all_tiles, roll) for roll in rolls}


def first_move_advice(rules: Rules) -> str:
    moves = first_moves(rules)
    if not any(moves.values()):
        return "No first roll can be matched, so every turn ends at once."
    if not by_total(rules):
        return "Find your dice, lowest first, and shut what stands under them."
    plain = [roll for roll, move in moves.items() if move == (roll,)]
    lookup = "Find your roll, and shut what stands under it."
    return f"A first roll of {figures.rolls(plain)} shuts that tile. {lookup}" if plain else lookup


def one_die_advice(rules: Rules) -> OneDieAdvice:
    choices, usual = kept_survey(rules).dice_choices, dice_in_words(rules.dice)
    if not choices:
        return OneDieAdvice("There is nothing to decide: roll as the rules above say.")
    if not any(choice.one_is_better for choice in choices):
        return OneDieAdvice(f"Never by choice: {usual} always do at least as well.")
    if all(choice.one_is_better for choice in choices):
        return OneDieAdvice("Whenever you may: one die always does at least as well.")
    limit, misfits = _best_limit(rules, choices)
    if limit is None:
        return OneDieAdvice("Where you may choose, roll one die.", tuple(misfits))
    cases = [f"total {limit} or less"] if limit else []
    if len(misfits) > _POSITIONS_IN_A_SENTENCE:
        rule = f"one die when the open tiles {cases[0]}, and {usual} otherwise" if cases else usual
        return OneDieAdvice(f"Where you may choose, roll {rule}.", tuple(misfits))
    also = [f"are {tiles_listed(choice.open_tiles)}" for choice in misfits if choice.one_is_better]
    but = [f"are {tiles_listed(choice.open_tiles)}" for choice in misfits if not choice.one_is_better]
    unless = f", and when the open tiles {', or '.join(but)}" if but else ""
    return OneDieAdvice(
        f"Where you may choose, one die is best when the open tiles {', or '.join(cases + also)}. "
        f"Roll {usual} otherwise{unless}."
    )


def simple_rule_advice(rules: Rules) -> str:
    found = kept_survey(rules)
    if found.share_best is None:
        return "Under these rules no roll leaves a choice of tiles, so there is no mistake to make."
    if not found.exceptions:
        return "Under these rules it is never wrong."
    hundredths = round(100 * found.share_best)
    often = {0: "fewer than 1", 100: "more than 99"}.get(hundredths, f"about {hundredths}")
    return f"It is best in {often} of 100 choices met in play. {_more_tiles_advice(rules)}"


def _exceptions(rules: Rules) -> list[tuple[str, str, str, str, str]]:
    """Where the simple rule loses most in the long run. First moves are listed apart."""
    later = [choice for choice in kept_survey(rules).exceptions if choice.open_tiles != rules.all_tiles]
    return [
        (
            spaced(tiles),
            figures.roll(roll),
            words.move(rules, solution(rules).best_move(tiles, roll) or ()),
            words.move(rules, rules.moves(tiles, roll)[0]),
            words.points(cost),
        )
        for tiles, roll, _, cost in later[:_EXCEPTIONS_LISTED]
    ]


def _perfect_play(rules: Rules) -> str:
    best = solution(rules)
    return (
        f"This card plays for the lowest score. Perfect play averages {figures.mean(best.value())}, "
        f"and shuts the box in {figures.percent(best.distribution().get(0, 0))} of games."
    )


def _best_limit(rules: Rules, choices: tuple[DiceChoice, ...]) -> tuple[int | None, list[DiceChoice]]:
    """The N for which "roll one die when the open tiles total N or less" is wrong least often.

    Also gives the positions where that is wrong, the costliest first. N is `None` for "always".
    """
    number = {tile: rules.number(tile) for tile in rules.all_tiles}
    totals = [sum(map(number.__getitem__, choice.open_tiles)) for choice in choices]
    gains = [0] * (max(totals) + 1)
    for total, choice in zip(totals, choices, strict=True):
        gains[total] += 1 if choice.one_is_better else -1
    up_to = list(accumulate(gains))
    limit = up_to.index(max(up_to))
    misfits = [
        each for total, each in zip(totals, choices, strict=True) if each.one_is_better != (total <= limit)
    ]
    misfits.sort(key=lambda choice: -choice.at_stake)
    return None if limit == max(totals) else limit, misfits


def _dice_exceptions(rules: Rules, exceptions: tuple[DiceChoice, ...]) -> tuple[list[DiceExceptions], str]:
    """As many as the card has room for, the costliest first, and a sentence on any others."""
    lengths = accumulate(len(spaced(choice.open_tiles)) + 3 for choice in exceptions[:_ROOM])
    count = sum(length <= _ROOM for length in lengths)
    groups = []
    for dice in (1, rules.dice):
        if positions := [each.open_tiles for each in exceptions[:count] if each.one_is_better == (dice == 1)]:
            heading = f"But roll {dice_in_words(dice)} with just these open:"
            groups.append(DiceExceptions(heading, list(map(spaced, sorted(positions)))))
    rest = exceptions[count:]
    if not rest:
        return groups, ""
    return groups, (
        f"The rule is also wrong in {counted(len(rest), 'more position')}, "
        f"where it costs no more than about {words.points(rest[0].at_stake)} points."
    )


def _more_tiles_advice(rules: Rules) -> str:
    example = kept_survey(rules).more_tiles_example
    if example is None:
        return "A move with more tiles than needed is never better, early or late."
    move = solution(rules).best_move(example.open_tiles, example.roll) or ()
    return (
        f"More tiles than needed can be better: with {tiles_listed(example.open_tiles)} open "
        f"and a roll of {figures.roll(example.roll)}, shut {words.move(rules, move)}."
    )
