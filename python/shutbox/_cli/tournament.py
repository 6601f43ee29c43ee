"""`shutbox tournament`."""

from collections.abc import Iterator
from dataclasses import asdict
from pathlib import Path

import click

import shutbox
from shutbox import Rules, Tournament
from shutbox._analysis.contest.rounds import TournamentGame
from shutbox._analysis.contest.standings import COLUMNS, forfeits_in_words, row
from shutbox._base.checks import seed_or_new
from shutbox._base.errors import short_repr
from shutbox._base.progress import report
from shutbox._base.words import counted, percent, printable
from shutbox._games.loading import load_bot
from shutbox._games.notation import with_names
from shutbox._games.players import distinct
from shutbox._rules.flags import flags_for

from . import options
from .bots import PLAYERS_HELP, on_error_option, running_bots, timeout_option
from .kinds import Whole
from .output import points, print_csv, print_json, print_table, progress_bar


@click.command(cls=options.CommandWithRules, epilog=PLAYERS_HELP)
@click.argument("players", metavar="PLAYER...", nargs=-1, required=True)
@click.option(
    "--deals",
    type=Whole(),
    default=1000,
    metavar="N",
    show_default=True,
    help="Sets of dice, played from every seat.",
)
@click.option(
    "--seats", type=Whole(), metavar="N", help="At a table; by default all, or 2 for more than 8 players."
)
@timeout_option
@on_error_option
@click.option(
    "--lost-games",
    type=(str, click.Path(dir_okay=False, path_type=Path)),
    multiple=True,
    metavar="PLAYER FILE",
    help="Write the games that this player lost to a file, as text.",
)
@options.seed_option
@options.processes_option
@options.form_options
@options.round_options
def tournament(
    rules: Rules,
    order: str,
    players: tuple[str, ...],
    deals: int,
    seats: int | None,
    timeout: float | None,
    on_error: str,
    lost_games: tuple[tuple[str, Path], ...],
    seed: int | None,
    processes: int | None,
    form: options.Form,
) -> None:
    """Let 2 to 64 players meet on the same dice, each in every seat."""
    names = distinct(players)
    for name, path in lost_games:
        _check_lost_games(name, path, names)
    seed = seed_or_new(seed)
    with progress_bar("Playing"), running_bots(players, processes, seed) as pool:
        bots = [load_bot(spec, own_process=True) for spec in players]
        result = shutbox.tournament(
            dict(zip(names, bots, strict=True)),
            rules,
            deals=deals,
            seed=seed,
            executor=pool,
            seats=seats,
            order=order,
            timeout=timeout,
            on_error=on_error,
        )
    if form == "json":
        standings = [asdict(one) for one in result.standings]
        print_json(rules, {"standings": standings, "deals": result.deals, "seed": str(result.seed)})
    elif form == "csv":
        print_csv(COLUMNS, map(row, result.standings))
    else:
        _print_standings(result)
    for name, path in lost_games:
        with progress_bar("Writing"), path.open("w", encoding="utf-8") as file:
            file.write(
                f"# Lost by {printable(name)} in a tournament with seed {result.seed}. To review them:\n"
            )
            file.write(f"# shutbox review FILE {flags_for(rules, order)}".rstrip() + "\n")
            file.writelines(_lost_games(result, name))


def _check_lost_games(name: str, path: Path, names: list[str]) -> None:
    """Before any play, so that a slip does not cost a long run."""
    if name not in names:
        problem = f"{short_repr(name)} is not one of {short_repr(names)}"
    elif path.suffix == ".py" or str(path) in names:
        problem = f"the games would replace {short_repr(str(path))}"
    elif not path.parent.is_dir():
        problem = f"there is no folder {short_repr(str(path.parent))}"
    else:
        return
    raise click.BadParameter(problem, param_hint="--lost-games")


def _print_standings(result: Tournament) -> None:
    failed = [one for one in result.standings if one.forfeits]
    header = ("Player", "Share of rounds", "95% interval", "Mean score")
    rows = [
        (one.name, percent(one.share), f"{percent(one.low)} to {percent(one.high)}", points(one.mean_score))
        for one in result.standings
    ]
    print_table(f"{counted(result.deals, 'deal')} with seed {result.seed}", header, rows)
    if failed:
        counts = [(one.name, forfeits_in_words(one)) for one in failed]
        print_table("Rounds forfeited", ("Player", "How many, and why"), counts, 2)
        click.echo("The first of each:")
        for one in failed:
            click.echo(f"- {printable(one.first_forfeit or '')}")


def _lost_games(result: Tournament, name: str) -> Iterator[str]:
    for deal in range(1, result.deals + 1):
        for game in result.replay(deal):
            if name in game.names and game.names.index(name) not in game.winners:
                yield f"\n{_as_text(game, deal)}\n"
        report(deal / result.deals)


def _as_text(game: TournamentGame, deal: int) -> str:
    names = [printable(name) for name in game.names]
    notes = [f"# deal {deal}, won by {' and '.join(names[seat] for seat in game.winners) or 'nobody'}"]
    for seat, reason in game.forfeits.items():
        notes.append(f"# {names[seat]} forfeited ({reason}), and a stand-in finished its turn")
    return "\n".join([*notes, with_names(game.to_text(), names).rstrip("\n")])
