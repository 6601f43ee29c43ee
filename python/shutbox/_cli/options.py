"""Options that several commands share."""

import re
from collections.abc import Callable
from functools import wraps
from typing import Any, Literal

import click

from shutbox import IllegalMoveError, Rules, WinRound, _core
from shutbox._rules.flags import flags_for
from shutbox._rules.parse import parse_numbers, parse_tiles
from shutbox._rules.questions import check_open, covered
from shutbox._rules.rules import Tiles

from . import rule_flags
from .kinds import Whole, one_of

Form = Literal["text", "json", "csv"]
Command = Callable[..., None]
Decorator = Callable[[Command], Command]

_LIST_OPTIONS = ("--open", "--roll", "--tiles", "--scores")
_LIST_PART = re.compile(r"(?:[bB]?[0-9]|[,+])[0-9bB,+\-]*")


class CommandWithRules(click.Command):
    """A command whose help lists the rule flags under a heading of their own, after its other options."""

    def heading_for(self, param: click.Parameter) -> str:
        return "Rules" if param.name in (*rule_flags.NAMES, "order") else "Options"

    def format_options(self, ctx: click.Context, formatter: click.HelpFormatter) -> None:
        sections: dict[str, list[tuple[str, str]]] = {"Options": []}
        for param in self.get_params(ctx):
            if record := param.get_help_record(ctx):
                sections.setdefault(self.heading_for(param), []).append(record)
        for heading, records in sections.items():
            with formatter.section(heading):
                formatter.write_dl(records)


def with_lists_joined(args: list[str]) -> list[str]:
    """Lets a list be typed with spaces and no quotes: `--open 1 4 5`."""
    joined: list[str] = []
    for arg in args:
        if len(joined) >= 2 and joined[-2] in _LIST_OPTIONS and _LIST_PART.fullmatch(arg):
            joined[-1] += " " + arg
        else:
            joined.append(arg)
    return joined


def _all(*decorators: Decorator) -> Decorator:
    """One decorator that does what these would, written above a command in this order."""

    def decorate(command: Command) -> Command:
        for decorator in reversed(decorators):
            command = decorator(command)
        return command

    return decorate


def round_options(command: Command) -> Command:
    """As `rules_options`, with `--order` too. The command gets `rules` and `order`."""

    @wraps(command)
    def with_rules(order: str | None, **options: Any) -> None:
        rules, usual_order = rule_flags.chosen({name: options.pop(name) for name in rule_flags.NAMES})
        command(rules=rules, order=order or usual_order, **options)

    return _all(rule_flags.box_option, rule_flags.order_option, *rule_flags.field_options)(with_rules)


def rules_options(command: Command) -> Command:
    """Adds `--box` and a flag for each field of `Rules`, and hands the command one `rules`."""

    @wraps(command)
    def with_rules(**options: Any) -> None:
        rules, order = rule_flags.chosen({name: options.pop(name) for name in rule_flags.NAMES})
        to_win = options.get("goal") == "win" or options.get("players") or options.get("scores") is not None
        if to_win and order != "turns":
            raise click.UsageError(
                "this --box is played in rotation, and playing to win is worked out only for whole turns: "
                f"for those, give {flags_for(rules)} in its place"
            )
        command(rules=rules, **options)

    return _all(rule_flags.box_option, *rule_flags.field_options)(with_rules)


def form_options(command: Command) -> Command:
    """Adds `--json` and `--csv`, and hands the command one `form`: "text", "json" or "csv"."""

    @wraps(command)
    def with_form(as_json: bool, as_csv: bool, **options: Any) -> None:
        if as_json and as_csv:
            raise click.UsageError("--json and --csv do not go together")
        command(form="json" if as_json else "csv" if as_csv else "text", **options)

    json_option = click.option("--json", "as_json", is_flag=True, help="Print JSON.")
    csv_option = click.option("--csv", "as_csv", is_flag=True, help="Print the table as CSV.")
    return _all(json_option, csv_option)(with_form)


def open_tiles(text: str | None, rules: Rules) -> Tiles:
    if text is None:
        return rules.all_tiles
    tiles = parse_tiles(text, rules.all_tiles)
    try:
        return check_open(rules, tiles)
    except IllegalMoveError as error:
        if covered(rules, rules.all_tiles):
            raise IllegalMoveError(f"{error}: --open must list the covered tiles too") from None
        raise


def goal_from(goal: str | None, players: int | None, scores: str | None) -> str | WinRound:
    """The goal that the flags of `goal_options` name. Giving players or scores means playing to win."""
    in_a_round = players is not None or scores is not None
    if goal not in (None, "win") and in_a_round:
        raise click.UsageError(f"--players and --scores go with --goal win, not --goal {goal}")
    if goal != "win" and not in_a_round:
        return goal or "score"
    made = parse_numbers(scores or "", "the scores")
    return WinRound(max(2, len(made) + 1) if players is None else players, made)


def players_option(about: str) -> Decorator:
    return click.option("--players", type=Whole(2, _core.MAX_PLAYERS), metavar="N", help=about)


goal_options = _all(
    click.option(
        "--goal",
        type=one_of("score", "shut", "win"),
        help="Play for the lowest mean score (the default), to shut the box, or to win the round.",
    ),
    players_option("Seats in the round; by default, the fewest that fit the scores."),
    click.option("--scores", metavar="LIST", help="The scores already made in the round."),
)
open_option = click.option("--open", "open_text", metavar="LIST", help="The open tiles; by default, all.")
threads_option = click.option(
    "--threads", type=Whole(), metavar="N", help="The most threads; by default, all cores."
)
seed_option = click.option("--seed", type=Whole(), metavar="N", help="The same seed gives the same result.")
processes_option = click.option(
    "--processes", type=Whole(1, 256), metavar="N", help="Spread slow bots over this many processes."
)
