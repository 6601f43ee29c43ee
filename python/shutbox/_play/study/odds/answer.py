"""What each question is given, and the parts of its answer."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple, TypeAlias

from msgspec import Struct

from shutbox import Record, Rules
from shutbox._play.forms import Control
from shutbox._play.study.headline import HeadlineFigure
from shutbox._play.study.odds.dataset import Dataset
from shutbox._play.study.odds.plot import Plot


class Asked(NamedTuple):
    rules: Rules
    other_link: str = ""
    choices: Mapping[str, str] = {}
    """As in `Address`."""
    record: Record | None = None
    """The reader's own games under these rules."""


class Charted(NamedTuple):
    """Figures, and any charts of them."""

    dataset: Dataset
    plots: Sequence[Plot] = ()
    subtitle: str = ""
    """The rules, so that a chart explains itself when it is saved as a picture."""


class Headline(Struct):
    figures: tuple[HeadlineFigure, ...]


class Choices(Struct):
    """A form whose controls are named for parts of the link."""

    controls: list[Control]


class OtherRules(NamedTuple):
    """The form of the rules to compare with."""

    first_link: str


class LabLink(NamedTuple):
    text: str
    link: str


Part: TypeAlias = str | Charted | Headline | Choices | OtherRules | LabLink


class Answer(NamedTuple):
    finding: str
    parts: Sequence[Part] = ()
