"""What the Lab's link holds. People keep links, so names may be added but never changed."""

import re
import secrets
from urllib.parse import parse_qsl, urlencode

from msgspec import Struct

from shutbox._base.checks import MAX_SEED
from shutbox._base.errors import short_repr
from shutbox._base.language import _
from shutbox._games.prefer import PREFER, Prefer
from shutbox._play.errors import RefusedError
from shutbox._play.study.link import read_link, read_strategy, rules_link, single_values
from shutbox._rules.rules import Rules

MOST_GAMES_ASKED = 10_000
"""In "Is that unusual?", whose work grows in step with the games."""
_NEW_SEEDS = 1_000_000  # short enough to read out to a class


class Result(Struct, frozen=True):
    """What "Is that unusual?" is asked about. A link gives each field that is not at its default."""

    games: int = 10
    shut: int | None = None
    mean: float | None = None
    against: str = "best"
    """Whose runs it is compared with: "best" for perfect play's, or "strategy"."""


class Experiment(Struct, frozen=True):
    rules: Rules
    strategy: Prefer
    seed: int
    result: Result


def new_seed() -> int:
    return secrets.randbelow(_NEW_SEEDS)


def read_experiment(link: str) -> Experiment:
    """From a query such as "tiles=1-9&strategy=prefer:safest&seed=7". With no seed, it draws one."""
    parts, names = parse_qsl(link, keep_blank_values=True), ("strategy", "seed", *Result.__struct_fields__)
    rules = read_link(urlencode([part for part in parts if part[0] not in names])).rules
    given = single_values([part for part in parts if part[0] in names], names)
    strategy = read_strategy(given.pop("strategy", PREFER))
    seed = _whole(given.pop("seed"), 0, MAX_SEED) if "seed" in given else new_seed()
    result = Result(**{name: read_result_field(name, text) for name, text in given.items()})  # type: ignore[arg-type]
    return Experiment(rules, strategy, seed, result)


def write_experiment(experiment: Experiment) -> str:
    strategy = f"strategy={experiment.strategy}" if experiment.strategy.preferences else ""
    parts = [
        rules_link(experiment.rules),
        strategy,
        f"seed={experiment.seed}",
        result_link(experiment.result),
    ]
    return "&".join(filter(None, parts))


def result_link(result: Result) -> str:
    fields = {name: getattr(result, name) for name in Result.__struct_fields__}
    return "&".join(
        f"{name}={mean_text(value) if name == 'mean' else value}"
        for name, value in fields.items()
        if value != getattr(Result(), name)
    )


def mean_text(mean: float) -> str:
    """With enough decimals to give back the total of the most games."""
    return f"{mean:.5f}".rstrip("0").rstrip(".")


def read_result_field(name: str, text: str) -> int | float | str | None:
    """A field of `Result`, as a link or a form gives it."""
    match name:
        case "games":
            return _whole(text, 1, MOST_GAMES_ASKED)
        case "shut":
            return _whole(text, 0, MOST_GAMES_ASKED) if text else None
        case "mean" if not text:
            return None
        # No mean that can be asked about reaches 1,000, so a comma is always a decimal mark.
        case "mean" if re.fullmatch(r"[0-9]{1,3}([.,][0-9]{0,20})?|[.,][0-9]{1,20}", text):
            return round(float(text.replace(",", ".")), 5)
        case "mean":
            raise RefusedError(_("{text} is not a mean score.", text=short_repr(text)))
        case "against" if text in ("best", "strategy"):
            return text
    raise RefusedError(_("{name} cannot be {text}.", name=short_repr(name), text=short_repr(text)))


def _whole(text: str, least: int, most: int) -> int:
    if not (re.fullmatch(r"[0-9]{1,20}", text) and least <= int(text) <= most):
        raise RefusedError(
            _(
                "{text} is not a whole number from {least} to {most}.",
                text=short_repr(text),
                least=least,
                most=most,
            )
        )
    return int(text)
