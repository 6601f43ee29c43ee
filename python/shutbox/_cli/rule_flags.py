"""A flag for each field of `Rules`, as the engine declares them, and `--box` and `--order`."""

from collections.abc import Mapping
from typing import Any

import click

from shutbox import Rules
from shutbox._base.words import listed
from shutbox._rules.boxes import BOXES, box_named
from shutbox._rules.fields import FIELDS, Field, read_rules, value_of
from shutbox._rules.flags import flag_of, negated
from shutbox._rules.rules import DEFAULT_RULES

from .kinds import Whole, one_of

NAMES = ("box", *FIELDS)
_YES, _NO = ("yes", "true", "on"), ("no", "false", "off")


def _option(field: Field) -> Any:
    flag, about = flag_of(field.name), field.help
    if field.is_switch:
        default = "yes" if field.default else "no"
        return click.option(f"{flag}/{negated(flag)}", default=None, help=f"{about}  [default: {default}]")
    if field.default is not None:
        about += f"  [default: {field.write(value_of(DEFAULT_RULES, field.name))}]"
    kind = Whole() if field.kinds == ("number",) else str
    return click.option(flag, type=kind, metavar=field.metavar, help=about)


box_option = click.option(
    "--box",
    metavar="NAME",
    help=f"Start from a named box: {listed((box.name for box in BOXES), 'or')}. The flags below change it.",
)
order_option = click.option(
    "--order",
    type=one_of("turns", "rolls"),
    help="Whole turns (the default, unless the box says otherwise), or one roll each in rotation.",
)
field_options = [_option(field) for field in FIELDS.values()]


def chosen(given: Mapping[str, Any]) -> tuple[Rules, str]:
    """The rules that the flags ask for, and the order of play that goes with the box."""
    box = None if given["box"] is None else box_named(given["box"])
    texts = {name: str(given[name]) for name in FIELDS if given[name] is not None}
    return read_rules(texts, box.rules if box else DEFAULT_RULES), box.order if box else "turns"


def with_switches_answered(args: list[str]) -> list[str]:
    """Rewrites `--shut-wins no` as `--no-shut-wins`, and so on: Click's switches take no value."""
    switches = {flag_of(name) for name, field in FIELDS.items() if field.is_switch}
    result: list[str] = []
    for arg in args:
        flag, _, answer = arg.partition("=")
        if flag in switches and answer.lower() in _YES + _NO:
            result.append(flag)
            arg = answer
        if result and result[-1] in switches and arg.lower() in _YES + _NO:
            result[-1] = result[-1] if arg.lower() in _YES else negated(result[-1])
        else:
            result.append(arg)
    return result
