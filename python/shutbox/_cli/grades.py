"""`shutbox evaluate`, `shutbox simulate` and `shutbox tournament`."""

from dataclasses import asdict
from math import isfinite

import click

import shutbox
from shutbox import Decision, Rules
from shutbox._base.words import added, counted, dice_in_words, listed
from shutbox._games.players import BUILT_IN, distinct

from . import options
from .bots import running
from .output import percent, points, print_json, print_table, progress_bar

_PLAYERS = f"A PLAYER is file.py:function, module:function, or one of {listed(BUILT_IN)}."


@click.command(epilog=_PLAYERS)
@click.argument("player")
@click.option(
    "--mistakes",
    type=click.IntRange(0, 10**9),
    default=10,
    metavar="N",
    show_default=True,
    help="How many to list.",
)
@options.json_option
@options.rules_options
def evaluate(rules: Rules, player: str, mistakes: int, as_json: bool) -> None:
    """Grade a player exactly, and list its costliest mistakes."""
    with progress_bar("Grading"), running([player]) as ([bot], _):
        grade = shutbox.evaluate(bot, rules)
    costliest = grade.mistakes[:mistakes]
    if as_json:
        listing = {
            "mistake_count": len(grade.mistakes),
            "mistakes": [asdict(mistake) for mistake in costliest],
        }
        print_json(rules, {"player": player, **vars(grade), **listing})
        return
    figures = [
        ("Mean score", points(grade.mean_score)),
        ("Chance to shut", percent(grade.shut_chance)),
        ("Points lost to perfect play", points(grade.regret)),
        ("Different mistakes", f"{len(grade.mistakes):,}"),
    ]
    print_table(f"{player}, graded exactly", ("", ""), figures)
    if costliest:
        header = ("Open tiles", "Roll", "Chose", "Best", "Points a game")
        print_table("Costliest mistakes", header, map(_mistake_row, costliest), 4)


def _mistake_row(mistake: Decision) -> tuple[str, ...]:
    chosen, best = (
        dice_in_words(c) if isinstance(c, int) else added(c) for c in (mistake.chosen, mistake.best)
    )
    open_tiles = " ".join(map(str, mistake.open_tiles))
    return open_tiles, added(mistake.roll or ()), chosen, best, points(mistake.cost)


@click.command(epilog=_PLAYERS)
@click.argument("player", default="best")
@click.option("--games", type=int, default=100_000, metavar="N", show_default=True, help="Turns to play.")
@options.seed_option
@options.threads_option
@options.processes_option
@options.json_option
@options.rules_options
def simulate(
    rules: Rules,
    player: str,
    games: int,
    seed: int | None,
    threads: int | None,
    processes: int | None,
    as_json: bool,
) -> None:
    """Let a player play many turns."""
    with progress_bar("Playing"), running([player], processes) as ([bot], pool):
        result = shutbox.simulate(bot, rules, games=games, seed=seed, threads=threads, executor=pool)
    error = result.std_error if isfinite(result.std_error) else None
    if as_json:
        print_json(rules, {"player": player, **asdict(result), "std_error": error, "seed": str(result.seed)})
        return
    figures = [
        ("Mean score", points(result.mean_score)),
        ("Its standard error", "unknown" if error is None else points(error)),
        ("Boxes shut", percent(result.shut_chance)),
    ]
    print_table(f"{player}: {counted(result.games, 'game')} with seed {result.seed}", ("", ""), figures)


@click.command(epilog=_PLAYERS)
@click.argument("players", metavar="PLAYER...", nargs=-1, required=True)
@click.option(
    "--deals",
    type=int,
    default=1000,
    metavar="N",
    show_default=True,
    help="Sets of dice, played from every seat.",
)
@options.seed_option
@options.processes_option
@options.json_option
@options.rules_options
def tournament(
    rules: Rules, players: tuple[str, ...], deals: int, seed: int | None, processes: int | None, as_json: bool
) -> None:
    """Let 2 to 8 players meet on the same dice, with the seats rotated."""
    with progress_bar("Playing"), running(players, processes) as (bots, pool):
        named = dict(zip(distinct(players), bots, strict=True))
        result = shutbox.tournament(named, rules, deals=deals, seed=seed, executor=pool)
    if as_json:
        print_json(rules, {**asdict(result), "seed": str(result.seed)})
        return
    rows = [
        (one.name, percent(one.share), f"{percent(one.low)} to {percent(one.high)}", points(one.mean_score))
        for one in result.standings
    ]
    header = ("Player", "Share of rounds", "95% interval", "Mean score")
    print_table(f"{counted(result.deals, 'deal')} with seed {result.seed}", header, rows)
