"""The statistics as the board shows them: by size of box, then by set of rules."""

from urllib.parse import urlencode

from msgspec import Struct

from shutbox._analysis.statistics import Record, Statistics
from shutbox._base.language import percentage
from shutbox._base.words import counted
from shutbox._play.words import figure
from shutbox._rules.fields import summary, write_rules
from shutbox._rules.rules import Rules

_NOTE = (
    "Your finished turns count, solo or against the computer, unless you roll your own dice. "
    "Choices made after a hint are left out."
)


class ShownRecord(Struct):
    key: str
    rules: str
    figures: dict[str, str]


class Section(Struct):
    title: str
    records: list[ShownRecord]


class StatisticsReport(Struct):
    sections: list[Section]
    note: str


def statistics_report(statistics: Statistics) -> StatisticsReport:
    by_size: dict[int, list[ShownRecord]] = {}
    for rules, record in statistics.items():
        by_size.setdefault(len(rules.all_tiles), []).append(
            ShownRecord(record_key(rules), summary(rules), _figures(record))
        )
    sections = [Section(counted(size, "tile"), by_size[size]) for size in sorted(by_size)]
    return StatisticsReport(sections, _NOTE if sections else f"No games yet. {_NOTE}")


def record_key(rules: Rules) -> str:
    """A record's ID for the page. An index would not do, since another tab may change the list."""
    return urlencode(write_rules(rules))


def _figures(record: Record) -> dict[str, str]:
    return {
        "Games played": figure(record.games),
        "Boxes shut": figure(record.boxes_shut),
        "Best score": figure(record.best_score),
        "Average score": figure(record.mean_score, 1),
        "Wins": figure(record.wins),
        "Ties": figure(record.ties),
        "Losses": figure(record.losses),
        "Best choices": figure(None) if record.best_share is None else percentage(record.best_share),
        "Points lost per choice": figure(record.loss_per_choice, 2),
    }
