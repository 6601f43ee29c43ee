"""`shutbox odds` and `shutbox hint`."""

from contextlib import suppress
from fractions import Fraction
from itertools import accumulate
from typing import Any

import click

from shutbox import Rules, Solution, WinRound, seat_odds, solve
from shutbox._base.errors import ArgumentError
from shutbox._base.words import added, dice_in_words, listed
from shutbox._rules.parse import parse_numbers
from shutbox._rules.rules import Faces, Tiles

from . import options
from .output import percent, points, print_json, print_table, progress_bar

_VALUE_NAMES = {"score": "Mean score", "shut": "Chance to shut", "win": "Share of the round"}


@click.command()
@options.open_option
@click.option("--distribution", is_flag=True, help="Also list the chance of each score.")
@options.players_option("Also give each seat's share of a round of N.")
@options.threads_option
@options.json_option
@options.rules_options
def odds(
    rules: Rules,
    open_text: str | None,
    distribution: bool,
    players: int | None,
    threads: int | None,
    as_json: bool,
) -> None:
    """The lowest mean score and the best chance to shut the box."""
    open_tiles = options.open_tiles(open_text, rules)
    found: dict[str, Any] = {"open_tiles": open_tiles}
    if players is not None:
        with progress_bar("Solving the round"):
            found["seat_odds"] = seat_odds(rules, players)
    for goal, name in (("score", "mean_score"), ("shut", "shut_chance")):
        with progress_bar(f"Solving: {_VALUE_NAMES[goal].lower()}"):
            solution = solve(rules, goal, threads=threads)
            exact = _exact(solution, open_tiles)
            found |= {
                name: solution.value(open_tiles),
                f"{name}_exact": None if exact is None else str(exact),
            }
            if distribution and goal == "score":
                found["distribution"] = solution.distribution(open_tiles)
        del solution  # a large box's values need not be in memory twice
    if as_json:
        print_json(rules, found)
    else:
        _print_odds(rules, found)


def _exact(solution: Solution, open_tiles: Tiles) -> Fraction | None:
    with suppress(ArgumentError):
        return solution.exact(open_tiles)
    return None


def _print_odds(rules: Rules, found: dict[str, Any]) -> None:
    click.echo(rules.describe() + "\n")
    chance = found["shut_chance"]
    one_in = f" (1 in {1 / chance:,.1f})" if chance else ""
    rows = [
        ("Lowest mean score", points(found["mean_score"]), found["mean_score_exact"] or ""),
        ("Best chance to shut", percent(chance) + one_in, found["shut_chance_exact"] or ""),
    ]
    where = "" if found["open_tiles"] == rules.tiles else f", with {listed(found['open_tiles'])} open"
    print_table(f"Perfect play for each goal{where}", ("", "Value", "Exactly" if rows[0][2] else ""), rows, 3)
    if chances := found.get("distribution"):
        totals = zip(chances, chances.values(), accumulate(chances.values()), strict=True)
        lines = [(str(score), percent(chance), percent(total)) for score, chance, total in totals]
        print_table("Playing for the lowest mean score", ("Score", "Chance", "This or less"), lines, 0)
    if shares := found.get("seat_odds"):
        seats = [(str(seat), percent(share)) for seat, share in enumerate(shares, 1)]
        print_table("A round in which all play to win", ("Seat", "Share"), seats)


@click.command()
@options.open_option
@click.option(
    "--roll", "roll_text", metavar="LIST", help="The total, or each die. Leave out to ask about dice."
)
@options.goal_options
@options.threads_option
@options.json_option
@options.rules_options
def hint(
    rules: Rules,
    open_text: str | None,
    roll_text: str | None,
    goal: str | None,
    players: int | None,
    scores: str | None,
    threads: int | None,
    as_json: bool,
) -> None:
    """The best move for a roll, or the best number of dice, with every other choice."""
    open_tiles = options.open_tiles(open_text, rules)
    roll = None if roll_text is None else _roll(roll_text, rules, open_tiles)
    aim = options.goal_from(goal, players, scores)
    goal = "win" if isinstance(aim, WinRound) else aim
    with progress_bar("Solving"):
        solution = solve(rules, aim, threads=threads)
        dice = solution.dice_values(open_tiles) if roll is None else {}
        moves = solution.move_values(open_tiles, roll) if roll is not None else {}
    if as_json:
        key, plural, choices = ("dice", "dice", dice) if roll is None else ("move", "moves", moves)
        ranked = [{key: choice, "value": value} for choice, value in choices.items()]
        best = {f"best_{key}": next(iter(choices), None), plural: ranked}
        print_json(rules, {"goal": goal, "open_tiles": open_tiles, "roll": roll, **best})
        return
    values = {f"Roll {dice_in_words(count)}": value for count, value in dice.items()}
    values |= {f"Shut {added(move)}": value for move, value in moves.items()}
    if values:
        rows = [(choice, (points if goal == "score" else percent)(value)) for choice, value in values.items()]
        print_table(f"{rows[0][0]}.", ("Choice", _VALUE_NAMES[goal]), rows)
    elif open_tiles:
        click.echo(
            f"Nothing open matches that roll. The turn ends with a score of {rules.score(open_tiles)}."
        )
    else:
        click.echo("The box is shut.")


def _roll(text: str, rules: Rules, open_tiles: Tiles) -> Faces | int:
    """One number is a total, unless the faces matter and it can be a single die here."""
    numbers = parse_numbers(text, "the roll")
    one_die = rules.matching != "total" and 1 in rules.dice_options(open_tiles)
    roll = numbers[0] if len(numbers) == 1 and not (one_die and numbers[0] <= rules.sides) else numbers
    rules.moves(open_tiles, roll)  # refuses a bad roll before any solving
    return roll
