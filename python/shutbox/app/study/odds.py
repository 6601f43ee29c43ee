"""The tables of the Odds page: boxes, rule sets, strategies and seats side by side."""

from collections.abc import Mapping
from dataclasses import replace
from functools import lru_cache, partial

from shutbox import Rules, evaluate, seat_odds
from shutbox._base.csv import Cell
from shutbox.app.play.settings import BOX_SIZES
from shutbox.app.solutions import offers_to_win, solution
from shutbox.app.study.figures import mean, one_in, percent
from shutbox.app.study.scores import Distribution, mean_of
from shutbox.app.study.table import Column, Table

#: The built-in players, as the page names them.
STRATEGIES = {
    "best": "Lowest score",
    "all-out": "All out to shut",
    "simple": "Simple rule",
    "random": "Any move",
    "most-tiles": "Most tiles",
}
TABLE_SIZES = (2, 3, 4)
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
    one_die = {"on": "optional" if rules.one_die == "never" else rules.one_die, "off": "never"}
    rows = [
        (size, switch, *_best_play(replace(rules, tiles=tuple(range(1, size + 1)), one_die=setting)))
        for size in BOX_SIZES
        for switch, setting in one_die.items()
    ]
    return Table("The usual boxes", (Column("Tiles"), Column("One-die rule"), *_BEST_PLAY_COLUMNS), rows)


def comparison_table(rule_sets: Mapping[str, Rules]) -> Table:
    rows = [
        (name, *_best_play(rules), " ".join(rules.describe().split())) for name, rules in rule_sets.items()
    ]
    return Table("Two sets of rules", (Column("Rules"), *_BEST_PLAY_COLUMNS, Column("In full", None)), rows)


def strategy_table(rules: Rules) -> Table:
    spreads = {name: _distribution(rules, player) for player, name in STRATEGIES.items()}
    rows = [(name, mean_of(spread), spread.get(0, 0.0)) for name, spread in spreads.items()]
    columns = (Column("Strategy"), Column("Mean score", mean), Column("Chance to shut", percent))
    return Table("Strategies", columns, rows)


def seat_shares(rules: Rules) -> dict[int, tuple[float, ...]]:
    """Each seat's share of the round, by number of players. Only where playing to win applies."""
    return {players: seat_odds(rules, players) for players in TABLE_SIZES if offers_to_win(rules, players)}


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


def _best_play(rules: Rules) -> tuple[Cell, ...]:
    score, shut = solution(rules), solution(rules, "shut")
    return (
        score.value(),
        shut.value(),
        1 / shut.value() if shut.value() else None,
        score.exact(),
        shut.exact(),
    )


@lru_cache(maxsize=16 * len(STRATEGIES))
def _distribution(rules: Rules, player: str) -> Distribution:
    # A solution knows its own, without the list of mistakes that `evaluate` would draw up.
    if player in ("best", "all-out"):
        return solution(rules, "score" if player == "best" else "shut").distribution()
    return evaluate(player, rules).distribution
