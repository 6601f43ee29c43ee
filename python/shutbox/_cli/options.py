"""Options that several commands share."""

import re
from collections.abc import Callable
from functools import wraps
from typing import Any, Literal

import click

from shutbox import Rules, WinRound, _core
from shutbox._rules.parse import parse_box, parse_numbers, parse_tiles
from shutbox._rules.rules import DEFAULT_RULES, RULE_NAMES, Tiles

from .kinds import Whole, one_of

Form = Literal["text", "json", "csv"]
Command = Callable[..., None]
Decorator = Callable[[Command], Command]

_LIST_OPTIONS = ("--open", "--roll", "--tiles", "--scores")
_LIST_PART = re.compile(r"[0-9,+][0-9,+\-]*")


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
    def decorate(command: Command) -> Command:
        for decorator in reversed(decorators):
            command = decorator(command)
        return command

    return decorate


def _rule(name: str, metavar: str, about: str) -> Decorator:
    default = getattr(DEFAULT_RULES, name)
    kind = Whole() if metavar == "N" else str
    flag = "--" + name.replace("_", "-")
    return click.option(flag, type=kind, metavar=metavar, default=default, show_default=True, help=about)


_rule_flags = _all(
    click.option(
        "--tiles",
        default=str(len(DEFAULT_RULES.tiles)),
        metavar="N|LIST",
        show_default=True,
        help="Tiles 1 to N, or a list such as 4-9.",
    ),
    _rule("dice", "N", "How many dice."),
    _rule("sides", "N", "The sides of a die."),
    _rule("one_die", "WORD", "Rolling one die near the end: optional, forced or never."),
    _rule("one_die_when", "WORD", "When that starts: high-shut or low-total."),
    _rule("matching", "WORD", "What a roll shuts: total, one-tile or each-die."),
    _rule("max_tiles", "N", "The most tiles that one move may shut."),
    _rule("scoring", "WORD", "What the open tiles score: sum, count or digits."),
    click.option("--shut-wins", is_flag=True, help="Shutting the box ends the round at once."),
)


def rules_options(command: Command) -> Command:
    """Adds a flag for each field of `Rules`, and hands the command one `rules`."""

    @wraps(command)
    def with_rules(**options: Any) -> None:
        chosen = {name: options.pop(name) for name in RULE_NAMES}
        command(rules=Rules(parse_box(chosen.pop("tiles")), **chosen), **options)

    return _rule_flags(with_rules)


def form_options(command: Command) -> Command:
    """Adds `--json` and `--csv`, and hands the command one `form`: "text", "json" or "csv"."""

    @wraps(command)
    def with_form(as_json: bool, as_csv: bool, **options: Any) -> None:
        if as_json and as_csv:
            raise click.UsageError("--json and --csv do not go together")
        command(form="json" if as_json else "csv" if as_csv else "text", **options)

    csv_option = click.option("--csv", "as_csv", is_flag=True, help="Print the table as CSV.")
    return _all(json_option, csv_option)(with_form)


def open_tiles(text: str | None, rules: Rules) -> Tiles:
    return rules.tiles if text is None else parse_tiles(text, rules.tiles)


def goal_from(goal: str | None, players: int | None, scores: str | None) -> str | WinRound:
    """The goal that the flags of `goal_options` name. Giving players or scores means playing to win."""
    at_a_table = players is not None or scores is not None
    if goal not in (None, "win") and at_a_table:
        raise click.UsageError(f"--players and --scores go with --goal win, not --goal {goal}")
    if goal != "win" and not at_a_table:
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
json_option = click.option("--json", "as_json", is_flag=True, help="Print JSON.")
threads_option = click.option(
    "--threads", type=Whole(), metavar="N", help="The most threads; by default, all cores."
)
seed_option = click.option("--seed", type=Whole(), metavar="N", help="The same seed gives the same result.")
processes_option = click.option(
    "--processes", type=Whole(1, 256), metavar="N", help="Spread slow bots over this many processes."
)
