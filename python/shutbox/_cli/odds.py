"""`shutbox odds`: what perfect play achieves under some rules."""

from collections.abc import Iterator
from contextlib import suppress
from fractions import Fraction
from itertools import accumulate
from typing import Any

import click

from shutbox import Rules, Solution, seat_odds, solve
from shutbox._base.csv import Cell
from shutbox._base.errors import ArgumentError
from shutbox._base.words import percent, tiles_listed
from shutbox._rules.rules import Tiles

from . import options
from .output import VALUE_NAMES, points, print_csv, print_json, print_table, progress_bar

_WIDEST_IN_A_TABLE = 34  # characters; a longer fraction would wrap in a terminal 80 columns wide


@click.command(cls=options.CommandWithRules)
@options.open_option
@click.option("--distribution", is_flag=True, help="Also list the chance of each score.")
@options.players_option("Also give each seat's share of a round of N.")
@options.threads_option
@options.form_options
@options.rules_options
def odds(
    rules: Rules,
    open_text: str | None,
    distribution: bool,
    players: int | None,
    threads: int | None,
    form: options.Form,
) -> None:
    """The lowest mean score and the best chance to shut the box."""
    open_tiles = options.open_tiles(open_text, rules)
    found: dict[str, Any] = {"open_tiles": open_tiles}
    if players is not None:
        with progress_bar("Solving the round"):
            found["seat_odds"] = seat_odds(rules, players)
    for goal, name in (("score", "mean_score"), ("shut", "shut_chance")):
        with progress_bar(f"Solving: {VALUE_NAMES[goal].lower()}"):
            solution = solve(rules, goal, threads=threads)
            exact = _exact(solution, open_tiles)
            found |= {
                name: solution.value(open_tiles),
                f"{name}_exact": None if exact is None else str(exact),
            }
            if distribution and goal == "score":
                found["distribution"] = solution.distribution(open_tiles)
        del solution  # frees a large box's values before the next goal is solved
    if form == "json":
        print_json(rules, found)
    elif form == "csv":
        print_csv(("figure", "of", "value", "exactly"), _figures(found))
    else:
        _print_odds(rules, found)


def _exact(solution: Solution, open_tiles: Tiles) -> Fraction | None:
    with suppress(ArgumentError):
        return solution.exact(open_tiles)
    return None


def _figures(found: dict[str, Any]) -> Iterator[tuple[Cell, ...]]:
    """A CSV row for each figure: its name, the score or seat it is about, its value and fraction."""
    for name in ("mean_score", "shut_chance"):
        exact = found[f"{name}_exact"]
        yield name, None, found[name], exact and Fraction(exact)
    for score, chance in found.get("distribution", {}).items():
        yield "score_chance", score, chance, None
    for seat, share in enumerate(found.get("seat_odds", ()), 1):
        yield "seat_share", seat, share, None


def _print_odds(rules: Rules, found: dict[str, Any]) -> None:
    click.echo(rules.describe() + "\n")
    chance = found["shut_chance"]
    one_in = f" (1 in {1 / chance:,.1f})" if chance else ""
    rows = [
        ("Lowest mean score", points(found["mean_score"]), found["mean_score_exact"] or ""),
        ("Best chance to shut", percent(chance) + one_in, found["shut_chance_exact"] or ""),
    ]
    where = (
        "" if found["open_tiles"] == rules.all_tiles else f", with {tiles_listed(found['open_tiles'])} open"
    )
    longest = max(len(exact) for _, _, exact in rows)
    columns = 3 if 0 < longest <= _WIDEST_IN_A_TABLE else 2
    header = ("", "Value", "Exactly")[:columns]
    print_table(f"Perfect play for each goal{where}", header, [row[:columns] for row in rows], columns)
    if longest > _WIDEST_IN_A_TABLE:
        click.echo("".join(f"{name}, exactly: {exact}\n" for name, _, exact in rows))
    if chances := found.get("distribution"):
        totals = zip(chances, chances.values(), accumulate(chances.values()), strict=True)
        lines = [(str(score), percent(chance), percent(total)) for score, chance, total in totals]
        print_table("Playing for the lowest mean score", ("Score", "Chance", "This or less"), lines, 0)
    if shares := found.get("seat_odds"):
        seats = [(str(seat), percent(share)) for seat, share in enumerate(shares, 1)]
        print_table("A round of whole turns in which all play to win", ("Seat", "Share"), seats)
