"""The tables of the Odds page: boxes, rule sets, strategies and seats side by side."""

from collections.abc import Mapping
from contextlib import suppress
from functools import lru_cache, partial

from shutbox import InvalidRulesError, Rules
from shutbox._analysis.evaluate import distribution_of
from shutbox._play.solutions import check_rules, solution
from shutbox._play.study.figures import mean, one_in, percent
from shutbox._rules.boxes import BOXES
from shutbox._rules.fields import changed, single_die
from shutbox.app.study.scores import Distribution, mean_of
from shutbox.app.study.table import Column, Row, Table

#: The built-in players, as the page names them.
STRATEGIES = {
    "best": "Lowest score",
    "all-out": "All out to shut",
    "simple": "Simple rule",
    "random": "Any move",
    "most-tiles": "Most tiles",
}
TABLE_SIZES = (2, 3, 4)
_BOX_SIZES = (9, 10, 12)
_EVEN = 0.00005

_share = partial(percent, decimals=2)
_BEST_PLAY_COLUMNS = (
    Column("Mean score", mean),
    Column("Best chance to shut", percent),
    Column("Shuts 1 in", one_in),
    Column("Exact mean score", None),
    Column("Exact chance to shut", None),
)


def box_table(rules: Rules) -> Table:
    """The usual boxes with the one-die rule on and off. All else is as in `rules`."""
    rows: list[Row] = []
    for size in _BOX_SIZES:
        with suppress(InvalidRulesError):  # a size that the other rules, or the app, do not take
            sized = changed(rules, "tiles", tuple(range(1, size + 1)))
            check_rules(sized)
            rows += [
                (size, "on" if on else "off", *_best_play(single_die(sized, on))) for on in (True, False)
            ]
    return Table("The usual boxes", (Column("Tiles"), Column("One-die rule"), *_BEST_PLAY_COLUMNS), rows)


def named_box_table() -> Table:
    rows = [(box.label, *_best_play(box.rules)) for box in BOXES]
    return Table("The named boxes", (Column("Box"), *_BEST_PLAY_COLUMNS), rows)


def first_comparison(rules: Rules) -> Rules:
    """What to compare with until others are chosen: the same rules with the one-die rule turned over."""
    return single_die(rules, single_die(rules, False) == rules)


def comparison_table(rule_sets: Mapping[str, Rules]) -> Table:
    rows = [
        (name, *_best_play(rules), " ".join(rules.describe().split())) for name, rules in rule_sets.items()
    ]
    return Table("Two sets of rules", (Column("Rules"), *_BEST_PLAY_COLUMNS, Column("In full", None)), rows)


def strategy_table(rules: Rules) -> Table:
    spreads = {name: distribution(rules, player) for player, name in STRATEGIES.items()}
    rows = [(name, mean_of(spread), spread.get(0, 0.0)) for name, spread in spreads.items()]
    columns = (Column("Strategy"), Column("Mean score", mean), Column("Chance to shut", percent))
    return Table("Strategies", columns, rows)


def seat_table(shares: Mapping[int, tuple[float, ...]]) -> Table:
    seats = range(max(shares))
    columns = (Column("Players"), *(Column(f"Seat {seat + 1}", _share) for seat in seats))
    rows = [(players, *odds, *[None] * (len(seats) - players)) for players, odds in shares.items()]
    return Table("Each seat's share", columns, rows)


def fairness(odds: tuple[float, ...]) -> str:
    """Whether one round is fair, in a sentence."""
    players, most, least = len(odds), max(odds), min(odds)
    if most - least < _EVEN:
        return f"With {players} players the round is fair: every seat gets {_share(1 / players)}."
    return (
        f"With {players} players seat {odds.index(most) + 1} does best, with {_share(most)}, "
        f"and seat {odds.index(least) + 1} worst, with {_share(least)}."
    )


def _best_play(rules: Rules) -> Row:
    score, shut = solution(rules), solution(rules, "shut")
    return (
        score.value(),
        shut.value(),
        1 / shut.value() if shut.value() else None,
        score.exact,
        shut.exact,
    )


@lru_cache(maxsize=16 * len(STRATEGIES))
def distribution(rules: Rules, player: str = "best") -> Distribution:
    return distribution_of(player, rules)
