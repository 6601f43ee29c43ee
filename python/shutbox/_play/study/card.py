"""The strategy card: best play for the lowest score, in short enough form for one printed page."""

from itertools import accumulate
from typing import NamedTuple

from msgspec import Struct

from shutbox import Rules
from shutbox._base.language import _, ngettext
from shutbox._base.words import tile_name, tiles_listed
from shutbox._play import words
from shutbox._play.solutions import solution
from shutbox._play.study import figures
from shutbox._play.study.link import spaced
from shutbox._play.study.messages import Figure
from shutbox._play.study.survey import kept_survey
from shutbox._rules.rolls import Roll, by_total, possible_rolls
from shutbox._rules.rules import Tiles, without
from shutbox._rules.wording import rule_sentences
from shutbox._solution.survey import DiceChoice

_EXCEPTIONS_LISTED = 10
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
    """The costliest first."""


def strategy_card(rules: Rules) -> StrategyCard:
    one_die = one_die_advice(rules)
    listed, unlisted = _dice_exceptions(rules, one_die.exceptions)
    return StrategyCard(
        rules=rules_in_words(rules),
        perfect_play=_perfect_play(rules),
        first_move_advice=first_move_advice(rules),
        first_moves=[
            Figure(figures.roll(roll), words.move(rules, move) if move else _("no move"))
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
    sentences = list(rule_sentences(rules))
    if back := without(rules.all_tiles, rules.tiles):
        name, shows = tile_name(back[-1]), rules.number(back[-1])
        sentences.append(_("Here {tile} is the back tile that shows {number}.", tile=name, number=shows))
    return " ".join(sentences)


def first_moves(rules: Rules) -> dict[Roll, Tiles | None]:
    """The best move on a full box for each roll; `None` where there is no move."""
    rolls = possible_rolls(rules, rules.dice_options(rules.all_tiles))
    return {roll: solution(rules).best_move(rules.all_tiles, roll) for roll in rolls}


def first_move_advice(rules: Rules) -> str:
    moves = first_moves(rules)
    if not any(moves.values()):
        return _("No first roll has a move, so every turn ends at once.")
    if not by_total(rules):
        return _("Find your dice, lowest first, and shut what stands under them.")
    plain = [roll for roll, move in moves.items() if move == (roll,)]
    lookup = _("Find your roll, and shut what stands under it.")
    easy = _("A first roll of {rolls} shuts that tile.", rolls=figures.rolls(plain))
    return f"{easy} {lookup}" if plain else lookup


def one_die_advice(rules: Rules) -> OneDieAdvice:
    choices = kept_survey(rules).dice_choices
    if not choices:
        return OneDieAdvice(_("There is nothing to decide: roll as the rules above say."))
    if not any(choice.one_is_better for choice in choices):
        return OneDieAdvice(_("Never by choice: one die never does better."))
    if all(choice.one_is_better for choice in choices):
        return OneDieAdvice(_("Whenever you may: one die always does at least as well."))
    limit, misfits = _best_limit(rules, choices)
    if limit is None:
        rule = _("Where you may choose, roll one die.")
    elif limit:
        rule = _(
            "Where you may choose, roll one die only when the open tiles add up to {most} or less.",
            most=limit,
        )
    else:
        rule = ngettext(
            "Where you may choose, roll {count} die.", "Where you may choose, roll {count} dice.", rules.dice
        )
    return OneDieAdvice(rule, tuple(misfits))


def simple_rule_advice(rules: Rules) -> str:
    found = kept_survey(rules)
    if found.share_best is None:
        return _("Under these rules no roll leaves a choice of tiles, so there is no mistake to make.")
    if not found.exceptions:
        return _("Under these rules it is never wrong.")
    hundredths = round(100 * found.share_best)
    if hundredths == 0:
        often = _("It gives the best move less than once in 100 choices.")
    elif hundredths == 100:
        often = _("It gives the best move in more than 99 of every 100 choices.")
    else:
        often = _("It gives the best move in about {share} of every 100 choices.", share=hundredths)
    return f"{often} {_more_tiles_advice(rules)}"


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
        for tiles, roll, _chance, cost in later[:_EXCEPTIONS_LISTED]
    ]


def _perfect_play(rules: Rules) -> str:
    best = solution(rules)
    return _(
        "This card plays for the lowest score. Perfect play averages {mean}, "
        "and shuts the box in {share} of games.",
        mean=figures.mean(best.value()),
        share=figures.percent(best.distribution().get(0, 0)),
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
            heading = ngettext(
                "But roll {count} die with just these open:",
                "But roll {count} dice with just these open:",
                dice,
            )
            groups.append(DiceExceptions(heading, list(map(spaced, sorted(positions)))))
    rest = exceptions[count:]
    if not rest:
        return groups, ""
    return groups, ngettext(
        "The rule is also wrong in {count} more position, where it costs at most about {points} points.",
        "The rule is also wrong in {count} more positions, where it costs at most about {points} points.",
        len(rest),
        points=words.points(rest[0].at_stake),
    )


def _more_tiles_advice(rules: Rules) -> str:
    example = kept_survey(rules).more_tiles_example
    if example is None:
        return _("A move with more tiles than needed is never better, early or late.")
    move = solution(rules).best_move(example.open_tiles, example.roll) or ()
    return _(
        "More tiles than needed can be better: with {tiles} open and a roll of {roll}, shut {move}.",
        tiles=tiles_listed(example.open_tiles),
        roll=figures.roll(example.roll),
        move=words.move(rules, move),
    )
