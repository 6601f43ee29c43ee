"""The `shutbox` command."""

import io
import sys
from collections.abc import Sequence
from typing import Any

import click

from shutbox import ShutboxError, __version__

from . import classes, evaluate, export, grade, hint, odds, play, review, simulate, tournament
from .options import with_lists_joined
from .output import explain
from .rule_flags import with_switches_answered

_INTERRUPTED = 130
_OWN_OPTIONS = ("-h", "--help", "--version")


class _Shutbox(click.Group):
    def parse_args(self, ctx: click.Context, args: list[str]) -> list[str]:
        if not args or (args[0].startswith("-") and args[0] not in _OWN_OPTIONS):
            args = ["play", *args]
        return super().parse_args(ctx, with_switches_answered(with_lists_joined(args)))

    def invoke(self, ctx: click.Context) -> Any:
        try:
            return super().invoke(ctx)
        except BrokenPipeError:  # as in `shutbox export | head`: Click exits with no message
            raise
        except (ShutboxError, OSError) as error:
            raise click.ClickException(explain(error)) from None
        except MemoryError:
            raise click.ClickException("there is not enough memory for a box this large") from None
        except KeyboardInterrupt:
            click.echo("Stopped.", err=True)
            ctx.exit(_INTERRUPTED)


@click.group(cls=_Shutbox, context_settings={"help_option_names": ["-h", "--help"], "max_content_width": 100})
@click.version_option(__version__, prog_name="shutbox")
def cli() -> None:
    """Play Shut the Box, get exact odds and advice, and grade bots.

    With no command, it opens the game in your browser.
    """


for _command in (
    play.play,
    odds.odds,
    hint.hint,
    review.review,
    evaluate.evaluate,
    simulate.simulate,
    tournament.tournament,
    grade.grade,
    export.export,
    classes.classes,
):
    cli.add_command(_command)


def main(args: Sequence[str] | None = None) -> None:
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="backslashreplace")  # escape a letter that its encoding lacks
    cli.main(args, prog_name="shutbox")
