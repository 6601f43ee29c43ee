"""One player's results, kept apart for each set of rules."""

from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass, field, replace
from math import fsum
from typing import Any, Self

from msgspec import Struct

from shutbox import _core
from shutbox._base.checks import bounded_tuple, instance, one_of, whole
from shutbox._base.distribution import mean_score
from shutbox._base.errors import ArgumentError, SaveError, short_repr
from shutbox._base.saving import Document, Format, converted, read_json, refusing, write_json
from shutbox._rules.rules import Rules
from shutbox._rules.saved import rules_from_dict, rules_to_dict
from shutbox._rules.state import Decision

_FORMAT = Format("shutbox-statistics", 2)
_RESULTS = {"win": "wins", "tie": "ties", "loss": "losses"}
_TALLIES = (*_RESULTS.values(), "choices", "best_choices")
_MAX_DECISIONS = 2 * _core.HIGHEST_TILE


class _SavedRecord(Struct):
    rules: Document
    counts: list[tuple[int, int]]
    wins: int
    ties: int
    losses: int
    choices: int
    best_choices: int
    points_lost: float


class _SavedStatistics(Struct):
    records: list[_SavedRecord]


@dataclass(frozen=True)
class Record:
    """The results under one set of rules. Figures that need a game, or a choice, are `None` before it."""

    counts: Mapping[int, int] = field(default_factory=dict)
    """How many games ended on each score, the scores rising."""
    wins: int = 0
    ties: int = 0
    losses: int = 0
    choices: int = 0
    best_choices: int = 0
    points_lost: float = 0.0

    @property
    def games(self) -> int:
        return sum(self.counts.values())

    @property
    def boxes_shut(self) -> int:
        return self.counts.get(0, 0)

    @property
    def best_score(self) -> int | None:
        return min(self.counts, default=None)

    @property
    def mean_score(self) -> float | None:
        return mean_score(self.counts, self.games) if self.counts else None

    @property
    def best_share(self) -> float | None:
        """The share of real choices that were best."""
        return self.best_choices / self.choices if self.choices else None

    @property
    def loss_per_choice(self) -> float | None:
        """The mean points lost in a real choice."""
        return self.points_lost / self.choices if self.choices else None


class Statistics(Mapping[Rules, Record]):
    """A mapping from each set of rules that has been played to its `Record`. It keeps totals, not games."""

    def __init__(self) -> None:
        self._records: dict[Rules, Record] = {}

    def __getitem__(self, rules: Rules) -> Record:
        record = self._records[rules]
        return replace(record, counts=dict(record.counts))

    def __iter__(self) -> Iterator[Rules]:
        return iter(self._records)

    def __len__(self) -> int:
        return len(self._records)

    def __copy__(self) -> Self:
        twin = object.__new__(type(self))
        vars(twin).update(vars(self), _records=dict(self._records))
        return twin

    def __repr__(self) -> str:
        return f"<Statistics {self._records!r}>"

    def record_turn(self, rules: Rules, score: int, decisions: Iterable[Decision] = ()) -> None:
        """Count a finished turn, with those of its `review`'s decisions that the player made unaided."""
        record = self._record(rules)
        score = _possible(score, rules, rules.possible_scores())
        made = [
            instance(d, Decision, "a decision")
            for d in bounded_tuple(decisions, "decisions", 0, _MAX_DECISIONS)
        ]
        worst = rules.score(rules.all_tiles)
        for decision in made:
            if not 0 <= decision.cost <= worst:
                raise ArgumentError(
                    f"a decision's cost must be from 0 to {worst}, not {short_repr(decision.cost)}"
                )
        self._records[rules] = replace(
            record,
            counts=dict(sorted({**record.counts, score: record.counts.get(score, 0) + 1}.items())),
            choices=record.choices + len(made),
            best_choices=record.best_choices + sum(d.chosen == d.best or d.cost == 0 for d in made),
            points_lost=record.points_lost + fsum(decision.cost for decision in made),
        )

    def record_round(self, rules: Rules, result: str) -> None:
        """Count a round against the computer as a "win", a "tie" or a "loss"."""
        record = self._record(rules)
        tally = _RESULTS[one_of(result, "result", _RESULTS)]
        self._records[rules] = replace(record, **{tally: getattr(record, tally) + 1})

    def to_json(self) -> str:
        return write_json(statistics_to_dict(self))

    @classmethod
    def from_json(cls, text: str | bytes) -> Self:
        """Raises `SaveError` if the document cannot be read."""
        return cls._from_dict(read_json(text))

    def _record(self, rules: Rules) -> Record:
        return self.get(instance(rules, Rules, "rules"), Record())

    @classmethod
    def _from_dict(cls, data: Any) -> Self:
        statistics = cls()
        for saved in converted(_FORMAT.upgraded(data), _SavedStatistics).records:
            rules = rules_from_dict(saved.rules)
            if rules in statistics:
                raise SaveError(f"the save has two records for {rules!r}")
            with refusing(f"the record for {rules!r}"):
                statistics._records[rules] = _read_record(saved, rules)
        return statistics


def statistics_to_dict(statistics: Statistics) -> Document:
    records = [
        {
            "rules": rules_to_dict(rules),
            "counts": [list(pair) for pair in record.counts.items()],
            **{name: getattr(record, name) for name in (*_TALLIES, "points_lost")},
        }
        for rules, record in statistics._records.items()
    ]
    return {**_FORMAT.header, "records": records}


def statistics_from_dict(data: Any) -> Statistics:
    return Statistics._from_dict(data)


def forget(statistics: Statistics, rules: Rules) -> None:
    """Delete the record of these rules, if there is one."""
    statistics._records.pop(rules, None)


def _possible(score: int, rules: Rules, possible: Iterable[int]) -> int:
    score = whole(score, "a score", 0, rules.score(rules.all_tiles))
    if score not in possible:
        raise ArgumentError(f"no turn can score {score} under these rules")
    return score


def _read_record(saved: _SavedRecord, rules: Rules) -> Record:
    possible = set(rules.possible_scores())
    counts = {
        _possible(score, rules, possible): whole(n, "a count", 1, _core.MAX_GAMES)
        for score, n in saved.counts
    }
    if len(counts) < len(saved.counts):
        raise ArgumentError("a score is counted twice")
    tallies = {name: whole(getattr(saved, name), name, 0, _core.MAX_GAMES) for name in _TALLIES}
    whole(tallies["best_choices"], "best_choices", 0, tallies["choices"])
    lost, most = saved.points_lost, tallies["choices"] * rules.score(rules.all_tiles)
    if not 0 <= lost <= most:
        raise ArgumentError(f"points_lost must be from 0 to {most}, not {lost}")
    return Record(dict(sorted(counts.items())), points_lost=lost, **tallies)
