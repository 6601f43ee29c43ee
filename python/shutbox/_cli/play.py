"""`shutbox play`: the game in the browser, or in the terminal."""

import sys
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import TYPE_CHECKING, Any

import click
from click.core import ParameterSource

from shutbox import Player, Rules
from shutbox._games.loading import load_bots
from shutbox._games.players import distinct
from shutbox._games.terms import TERM_FIELDS
from shutbox._rules.flags import flag_of
from shutbox.app.launch import DEFAULT_PORT, launch

from . import options
from .kinds import Whole, one_of

if TYPE_CHECKING:
    from shutbox._play.goals import GoalName

_FOR_THE_BROWSER = ("port", "host", "no_browser", "data", "base_path", "public_url", "keep_days")
_FOR_BOTH = ("bots", "terminal")


class _Play(options.CommandWithRules):
    """Lists the flags of each way to play apart, and refuses those of the other way."""

    def heading_for(self, param: click.Parameter) -> str:
        if param.name in _FOR_BOTH or "--help" in param.opts:
            return "Options"
        if param.name in _FOR_THE_BROWSER:
            return "In the browser"
        return "Rules, with --terminal" if super().heading_for(param) == "Rules" else "With --terminal"

    def invoke(self, ctx: click.Context) -> Any:
        terminal = ctx.params["terminal"]
        for param in self.params:
            given = ctx.get_parameter_source(param.name or "") is ParameterSource.COMMANDLINE
            if given and param.name not in _FOR_BOTH and (param.name in _FOR_THE_BROWSER) == terminal:
                cause = (
                    "is for the browser, not" if terminal else "is chosen in the app's New game, or goes with"
                )
                raise click.UsageError(f"{param.opts[0]} {cause} --terminal", ctx)
        return super().invoke(ctx)


def _term_options(command: Callable[..., None]) -> Callable[..., None]:
    """Adds a flag for each term of a match, except `--order`, which comes with the rules' flags."""
    for name, term in reversed(list(TERM_FIELDS.items())):
        if name != "order":
            kind: Any = {"is_flag": True} if term.is_switch else {"type": Whole(), "metavar": "N"}
            command = click.option(flag_of(name), default=term.default, help=term.help, **kind)(command)
    return command


@click.command(cls=_Play)
@click.option("--terminal", is_flag=True, help="Play here, with no browser.")
@click.option(
    "--bot",
    "bots",
    metavar="PLAYER",
    multiple=True,
    help="A bot of your own as an opponent, such as mine.py.",
)
@click.option(
    "--port",
    type=Whole(),
    metavar="N",
    default=DEFAULT_PORT,
    envvar="SHUTBOX_PORT",
    show_envvar=True,
    show_default=True,
    help="Saved games belong to a port.",
)
@click.option(
    "--host",
    default="127.0.0.1",
    envvar="SHUTBOX_HOST",
    show_envvar=True,
    show_default=True,
    help="0.0.0.0 lets other devices play.",
)
@click.option("--no-browser", is_flag=True, help="Do not open the browser.")
@click.option(
    "--data",
    type=click.Path(path_type=Path),
    metavar="DIR",
    help="Where tables are kept; by default, your data folder.",
)
@click.option("--base-path", default="", metavar="PATH", help="Serve the app under a sub-path.")
@click.option("--public-url", metavar="URL", help="The address that visitors open. Needed behind a proxy.")
@click.option(
    "--keep-days",
    type=Whole(),
    metavar="N",
    help="Erase a class so long after its teacher's last visit. Without it, none with results is erased.",
)
@click.option("--players", metavar="N|NAMES", help="People who pass the keyboard: 3, or Ann,Ben,Cy.")
@click.option(
    "--against",
    metavar="PLAYER",
    multiple=True,
    help="A computer opponent, such as easy, expert or best. Repeat it for more.",
)
@_term_options
@click.option(
    "--goal", type=one_of("match", "score", "shut", "win"), default="match", help="What hints play for."
)
@options.seed_option
@options.round_options
def play(
    rules: Rules,
    terminal: bool,
    bots: tuple[str, ...],
    players: str | None,
    against: tuple[str, ...],
    goal: "GoalName",
    **given: Any,
) -> None:
    """Open the game in your browser, or play it in the terminal."""
    serving = {name: given.pop(name) for name in _FOR_THE_BROWSER}
    if not terminal:
        sys.exit(launch(open_browser=not serving.pop("no_browser"), bots=_loaded(bots), **serving))

    from .terminal import play_in_terminal  # only this way of playing pays for loading it

    play_in_terminal(rules, players, against, _loaded(bots, given["seed"]), goal, **given)


def _loaded(specs: Sequence[str], seed: int | None = None) -> dict[str, Player]:
    return dict(zip(distinct([_label(spec) for spec in specs]), load_bots(specs, seed), strict=True))


def _label(spec: str) -> str:
    """What players see of a bot: `bots/mine.py` is "mine", and `cmd:node bot.js` is "bot"."""
    if spec.startswith("cmd:"):
        words = [word.strip("\"'") for word in spec.removeprefix("cmd:").split()] or ["bot"]
        name = Path(next((word for word in words[1:] if Path(word).is_file()), words[0])).stem
    else:
        source, _, function = (f"{spec}:" if spec.endswith(".py") else spec).rpartition(":")
        name = Path(source).stem if function in ("", "choose") else function
    return "".join(filter(str.isprintable, name)).strip()[:30] or "bot"
