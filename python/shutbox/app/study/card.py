"""The strategy card: best play for the lowest score, boiled down to one printed page."""

from functools import partial
from html import escape
from itertools import accumulate
from typing import NamedTuple

from shutbox import Rules
from shutbox._base.words import counted, dice_in_words, tile_name, tiles_listed
from shutbox._play import words
from shutbox._play.solutions import solution
from shutbox._play.study import figures
from shutbox._play.study.link import rules_link, spaced
from shutbox._play.study.survey import kept_survey
from shutbox._rules.rolls import Roll, by_total, possible_rolls
from shutbox._rules.rules import Tiles, without
from shutbox._solution.survey import DiceChoice
from shutbox.app.study.table import Column, Table

_EXCEPTIONS_LISTED = 10
_POSITIONS_IN_A_SENTENCE = 3
#: How many characters of positions the sheet has room for, in its smallest type.
_ROOM = 1100
_ROOMY_ROLLS = 24


class OneDieAdvice(NamedTuple):
    """The simplest rule of the form "one die up to this total", and where it fails."""

    rule: str
    exceptions: tuple[DiceChoice, ...] = ()
    """Those that the rule does not name, the costliest first."""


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


def exception_table(rules: Rules) -> Table:
    """Where the simple rule loses most in the long run. First moves have a table of their own."""
    later = [choice for choice in kept_survey(rules).exceptions if choice.open_tiles != rules.all_tiles]
    move = partial(words.move, rules)
    columns = (
        Column("Open tiles", spaced),
        Column("Roll", figures.roll),
        Column("Shut", move),
        Column("Not", move),
        Column("Points saved", words.points),
    )
    rows = [
        (tiles, roll, solution(rules).best_move(tiles, roll), rules.moves(tiles, roll)[0], cost)
        for tiles, roll, _, cost in later[:_EXCEPTIONS_LISTED]
    ]
    return Table("Exceptions to the simple rule", columns, rows)


def card_html(rules: Rules) -> str:
    moves = first_moves(rules)
    pairs = "".join(
        f"<div><dt>{figures.roll(roll)}</dt><dd>{words.move(rules, move) if move else 'no move'}</dd></div>"
        for roll, move in moves.items()
    )
    exceptions = exception_table(rules)
    caption = "Its costliest exceptions after the first move, counting how often each comes up:"
    one_die = one_die_advice(rules)
    return f"""<section class="study-card{" dense" * (len(moves) > _ROOMY_ROLLS)}" aria-label="Strategy card"
data-link="{escape(rules_link(rules))}">
<h2>Shut the Box: strategy card</h2>
<p class="rules">{escape(rules.describe())}{escape(_notation(rules))}</p>
<p>{escape(_stakes(rules))}</p>
<h3>The first move</h3><p>{escape(first_move_advice(rules))}</p><dl>{pairs}</dl>
<h3>When to roll one die</h3><p>{escape(one_die.rule)}</p>
{_dice_exceptions_html(rules, one_die.exceptions)}
<h3>The simple rule: fewest tiles, highest first</h3>
<p>Shut as few tiles as you can and, of those moves, the one with the highest tile.
{escape(simple_rule_advice(rules))}</p>
{f"<p>{caption}</p>{exceptions.html()}" if exceptions.rows else ""}
</section>"""


def _notation(rules: Rules) -> str:
    back = without(rules.all_tiles, rules.tiles)
    return (
        f" Here {tile_name(back[-1])} is the back tile that shows {rules.number(back[-1])}." if back else ""
    )


def _stakes(rules: Rules) -> str:
    best = solution(rules)
    return (
        f"This card plays for the lowest score. Perfect play averages {figures.mean(best.value())}, "
        f"and shuts the box in {figures.percent(best.distribution().get(0, 0))} of games."
    )


def _best_limit(rules: Rules, choices: tuple[DiceChoice, ...]) -> tuple[int | None, list[DiceChoice]]:
    """The total up to which rolling one die is wrong least often, and where it is, the costliest first.

    The total is `None` if it takes in every choice.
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


def _dice_exceptions_html(rules: Rules, exceptions: tuple[DiceChoice, ...]) -> str:
    """All of them if the sheet has room. Otherwise the costliest, and the most that any other costs."""
    lengths = accumulate(len(spaced(choice.open_tiles)) + 3 for choice in exceptions[:_ROOM])
    count = sum(length <= _ROOM for length in lengths)
    parts = []
    for dice in (1, rules.dice):
        positions = [each.open_tiles for each in exceptions[:count] if each.one_is_better == (dice == 1)]
        if items := "".join(f"<li>{spaced(tiles)}</li>" for tiles in sorted(positions)):
            parts.append(f"<p>But roll {dice_in_words(dice)} with just these open:</p><ul>{items}</ul>")
    if rest := exceptions[count:]:
        parts.append(
            f"<p>The rule is also wrong in {counted(len(rest), 'more position')}, "
            f"where it costs no more than about {words.points(rest[0].at_stake)} points.</p>"
        )
    return "".join(parts)


def _more_tiles_advice(rules: Rules) -> str:
    example = kept_survey(rules).more_tiles_example
    if example is None:
        return "A move with more tiles than needed is never better, early or late."
    move = solution(rules).best_move(example.open_tiles, example.roll) or ()
    return (
        f"More tiles than needed can be better: with {tiles_listed(example.open_tiles)} open "
        f"and a roll of {figures.roll(example.roll)}, shut {words.move(rules, move)}."
    )
