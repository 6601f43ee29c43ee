"""The statistics as the board shows them: progress under one set of rules, then a record for each set."""

from msgspec import Struct

from shutbox._analysis.statistics import Record
from shutbox._base.language import _, ngettext, number, percentage
from shutbox._play.solo.history import History
from shutbox._play.solo.progress import Progress, progress
from shutbox._play.solo.save import Save
from shutbox._play.study.link import rules_link
from shutbox._rules.fields import summary
from shutbox._rules.rules import Rules


class ShownRecord(Struct):
    key: str
    """Its `rules_link`. An index would not do, since another tab may change the list."""
    rules: str
    figures: list[tuple[str, str]]
    """The name and the value of each figure that applies."""
    progress: Progress | None
    """Only one record has it, since it takes a solve."""


class Section(Struct):
    title: str
    records: list[ShownRecord]


class StatisticsReport(Struct):
    sections: list[Section]
    notes: list[str]


def statistics_report(save: Save, on_board: Rules, key: str | None) -> StatisticsReport:
    """With the progress of the record `key`, else of the rules on the board, else the most played."""
    records = {rules: save.statistics.get(rules, Record()) for rules in save.rules_played}
    keys = {rules: rules_link(rules) for rules in records}
    charted = max(
        records, key=lambda rules: (keys[rules] == key, rules == on_board, records[rules].games), default=None
    )
    by_size: dict[int, list[ShownRecord]] = {}
    for rules, record in records.items():
        shown = progress(rules, record, save.histories.get(rules, History())) if rules == charted else None
        by_size.setdefault(len(rules.all_tiles), []).append(
            ShownRecord(keys[rules], summary(rules), _figures(record), shown)
        )
    sections = [
        Section(ngettext("{count} tile", "{count} tiles", size), by_size[size]) for size in sorted(by_size)
    ]
    notes = [
        _("Your finished turns count, solo or against the computer, unless you roll your own dice."),
        _("Choices made after a hint are left out. The game of the day counts only for your level."),
    ]
    return StatisticsReport(sections, notes if sections else [_("No games yet."), *notes])


def _figures(record: Record) -> list[tuple[str, str]]:
    figures = []
    if record.mean_score is not None:
        figures += [
            (_("Games played"), number(record.games)),
            (_("Boxes shut"), number(record.boxes_shut)),
            (_("Best score"), str(record.best_score)),
            (_("Average score"), number(record.mean_score, 1)),
        ]
    if record.wins or record.ties or record.losses:
        figures += [
            # Translators: the number of rounds won. "Ties" and "Losses" follow.
            (_("Wins"), number(record.wins)),
            (_("Ties"), number(record.ties)),
            (_("Losses"), number(record.losses)),
        ]
    if record.best_share is not None and record.loss_per_choice is not None:
        figures += [
            (_("Best choices"), percentage(record.best_share)),
            (_("Points lost per choice"), number(record.loss_per_choice, 2)),
        ]
    return figures
