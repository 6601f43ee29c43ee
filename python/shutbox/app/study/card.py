"""The strategy card: best play for the lowest score, boiled down to one printed page."""

from functools import partial
from html import escape

from shutbox import Rules
from shutbox._base.words import dice_in_words, listed
from shutbox._rules.rolls import Roll, by_total, possible_rolls
from shutbox._rules.rules import Tiles
from shutbox.app.play import words
from shutbox.app.solutions import solution
from shutbox.app.study import figures
from shutbox.app.study.link import spaced
from shutbox.app.study.survey import DiceChoice, survey
from shutbox.app.study.table import Column, Table

_EXCEPTIONS_LISTED = 10
_POSITIONS_NAMED = 3
_ROOMY_ROLLS = 24


def first_moves(rules: Rules) -> dict[Roll, Tiles | None]:
    """The best move on a full box for each roll; `None` where there is no move."""
    rolls = possible_rolls(rules, rules.dice_options(rules.tiles))
    return {roll: solution(rules).best_move(rules.tiles, roll) for roll in rolls}


def first_move_advice(rules: Rules) -> str:
    moves = first_moves(rules)
    if not any(moves.values()):
        return "No first roll can be matched, so every turn ends at once."
    if not by_total(rules):
        return "Find your dice, lowest first, and shut what stands under them."
    plain = [roll for roll, move in moves.items() if move == (roll,)]
    lookup = "Find your roll, and shut what stands under it."
    return f"A first roll of {figures.rolls(plain)} shuts that tile. {lookup}" if plain else lookup


def one_die_advice(rules: Rules) -> str:
    """The simplest rule of the form "one die up to this total", and where it fails."""
    choices = survey(rules).dice_choices
    if not choices:
        return "There is nothing to decide: roll as the rules above say."
    if not any(choice.one_is_better for choice in choices):
        return f"Never by choice: {dice_in_words(rules.dice)} always do at least as well."
    if all(choice.one_is_better for choice in choices):
        return "Whenever you may: one die always does at least as well."
    limits = sorted({0, *(sum(choice.open_tiles) for choice in choices if choice.one_is_better)})
    limit = min(limits, key=lambda limit: len(_misfits(choices, limit)))
    misfits = sorted(_misfits(choices, limit), key=lambda choice: -choice.at_stake)
    also = [f"are {listed(choice.open_tiles)}" for choice in misfits if choice.one_is_better]
    but = [f"are {listed(choice.open_tiles)}" for choice in misfits if not choice.one_is_better]
    cases = _any_of([f"total {limit} or less", *also] if limit else also)
    unless = f", and when the open tiles {_any_of(but)}" if but else ""
    return (
        f"Where you may choose, one die is best when the open tiles {cases}. "
        f"Roll {dice_in_words(rules.dice)} otherwise{unless}."
    )


def simple_rule_advice(rules: Rules) -> str:
    found = survey(rules)
    if found.share_best is None:
        return "Under these rules no roll leaves a choice of tiles, so there is no mistake to make."
    if not found.exceptions:
        return "Under these rules it is never wrong."
    hundredths = round(100 * found.share_best)
    often = {0: "fewer than 1", 100: "more than 99"}.get(hundredths, f"about {hundredths}")
    return f"It is best in {often} of 100 choices met in play. {_more_tiles_advice(rules)}"


def exception_table(rules: Rules) -> Table:
    """Where the simple rule loses most in the long run. First moves have a table of their own."""
    later = [choice for choice in survey(rules).exceptions if choice.open_tiles != rules.tiles]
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
        for tiles, roll, _, cost, _ in later[:_EXCEPTIONS_LISTED]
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
    return f"""<section class="study-card{" dense" * (len(moves) > _ROOMY_ROLLS)}" aria-label="Strategy card">
<h2>Shut the Box: strategy card</h2>
<p class="rules">{escape(rules.describe())}</p>
<p>{escape(_stakes(rules))}</p>
<h3>The first move</h3><p>{escape(first_move_advice(rules))}</p><dl>{pairs}</dl>
<h3>When to roll one die</h3><p>{escape(one_die_advice(rules))}</p>
<h3>The simple rule: fewest tiles, highest first</h3>
<p>Shut as few tiles as you can and, of those moves, the one with the highest tile.
{escape(simple_rule_advice(rules))}</p>
{f"<p>{caption}</p>{exceptions.html()}" if exceptions.rows else ""}
</section>"""


def _stakes(rules: Rules) -> str:
    best = solution(rules)
    return (
        f"This card plays for the lowest score. Perfect play averages {figures.mean(best.value())}, "
        f"and shuts the box in {figures.percent(best.distribution().get(0, 0))} of games."
    )


def _misfits(choices: tuple[DiceChoice, ...], limit: int) -> list[DiceChoice]:
    return [choice for choice in choices if choice.one_is_better != (sum(choice.open_tiles) <= limit)]


def _any_of(cases: list[str]) -> str:
    """All of a few cases, or the first of many."""
    if len(cases) > _POSITIONS_NAMED + 1:
        rest = len(cases) - _POSITIONS_NAMED
        cases = [*cases[:_POSITIONS_NAMED], f"stand in one of {rest:,} other ways that the Adviser knows"]
    return ", or ".join(cases)


def _more_tiles_advice(rules: Rules) -> str:
    example = survey(rules).more_tiles_example
    if example is None:
        return "A move with more tiles than needed is never better, early or late."
    move = solution(rules).best_move(example.open_tiles, example.roll) or ()
    return (
        f"More tiles than needed can be better: with {listed(example.open_tiles)} open "
        f"and a roll of {figures.roll(example.roll)}, shut {words.move(rules, move)}."
    )
