"""`shutbox simulate`."""

from dataclasses import asdict
from math import isfinite

import click

import shutbox
from shutbox import Rules
from shutbox._base.checks import seed_or_new
from shutbox._base.words import counted, percent
from shutbox._games.loading import load_bot
from shutbox._games.remote.python_bot import checked_timeout, isolated

from . import options
from .bots import PLAYERS_HELP, running_bots, timeout_option
from .kinds import Whole
from .output import points, print_csv, print_json, print_table, progress_bar


@click.command(cls=options.CommandWithRules, epilog=PLAYERS_HELP)
@click.argument("player", default="best")
@click.option("--games", type=Whole(), default=100_000, metavar="N", show_default=True, help="Turns to play.")
@options.seed_option
@options.threads_option
@options.processes_option
@timeout_option
@options.form_options
@options.rules_options
def simulate(
    rules: Rules,
    player: str,
    games: int,
    seed: int | None,
    threads: int | None,
    processes: int | None,
    timeout: float | None,
    form: options.Form,
) -> None:
    """Let a player play many turns."""
    seed, timeout = seed_or_new(seed), checked_timeout(timeout)
    with progress_bar("Playing"), running_bots([player], processes, seed) as pool:
        bot = load_bot(player, seed, own_process=timeout is not None)
        if timeout is not None:
            bot = isolated(bot, player, timeout)
        result = shutbox.simulate(bot, rules, games=games, seed=seed, threads=threads, executor=pool)
    error = result.std_error if isfinite(result.std_error) else None
    if form == "json":
        print_json(rules, {"player": player, **asdict(result), "std_error": error, "seed": str(result.seed)})
    elif form == "csv":
        header = ("player", "games", "mean_score", "std_error", "shut_chance")
        print_csv(header, [(player, result.games, result.mean_score, error, result.shut_chance)])
    else:
        figures = [
            ("Mean score", points(result.mean_score)),
            ("Its standard error", "unknown" if error is None else points(error)),
            ("Boxes shut", percent(result.shut_chance)),
        ]
        print_table(f"{player}: {counted(result.games, 'game')} with seed {result.seed}", ("", ""), figures)
