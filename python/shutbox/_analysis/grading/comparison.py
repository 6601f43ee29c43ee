"""What follows from comparing the entries: their order, shares and flags."""

from collections import defaultdict
from collections.abc import Collection, Iterable, Mapping
from math import fsum, inf
from typing import NamedTuple

from shutbox._analysis.grading.results import EntryGrade, InRounds
from shutbox._analysis.head_to_head import TurnResults, shares

_MOST_NAMED_AS_THE_SAME = 5


class Placed(NamedTuple):
    """An entry's grade, and how it stands among the others."""

    grade: EntryGrade
    opponents: int = 0
    share: float | None = None
    share_error: float | None = None
    """A bound on the standard error of `share`, which is 0 unless some entry was simulated."""
    flags: tuple[str, ...] = ()
    """For the instructor alone."""


def compared(grades: Collection[EntryGrade]) -> list[Placed]:
    """The lowest mean score first. Of equal ones, an exact grade comes before an estimate."""
    ranked = sorted(
        grades, key=lambda g: (g.figures.mean_score if g.figures else inf, g.method, g.name, g.id)
    )
    field = _Field([grade.in_rounds for grade in ranked if grade.in_rounds])
    alike = defaultdict(list)
    for grade in ranked:
        alike[grade.fingerprint].append(grade)
    return [field.placed(grade)._replace(flags=_flags(grade, alike[grade.fingerprint])) for grade in ranked]


def _flags(grade: EntryGrade, alike: list[EntryGrade]) -> tuple[str, ...]:
    others = [one for one in alike[: _MOST_NAMED_AS_THE_SAME + 1] if one is not grade and one.fingerprint]
    same = [f"same as {one.name}" for one in others[:_MOST_NAMED_AS_THE_SAME]]
    return *["solver"] * grade.used_solver, *same


class _Field:
    """All the opponents. A share is linear in the other side's results, so each entry plays their mean."""

    def __init__(self, opponents: list[InRounds]) -> None:
        self._count = len(opponents)
        self._as_first = _summed(one.as_first for one in opponents)
        self._as_second = _summed(one.as_second for one in opponents)
        self._errors = fsum(one.error for one in opponents)

    def placed(self, grade: EntryGrade) -> Placed:
        own, others = grade.in_rounds, self._count - (grade.in_rounds is not None)
        if others and grade.figures and not grade.has_moved:  # it wins nothing, whatever the others do
            return Placed(grade, others, 0.0, 0.0)
        if not others or own is None:
            return Placed(grade)

        def mean_of_others(total: Mapping[int, float], own: Mapping[int, float]) -> dict[int, float]:
            return {score: (chance - own.get(score, 0.0)) / others for score, chance in total.items()}

        as_first, _ = shares(TurnResults(own.as_first), mean_of_others(self._as_second, own.as_second))
        their_scores = mean_of_others(self._as_first, own.as_first)
        theirs = TurnResults(their_scores, 1 - fsum(their_scores.values()))
        _, as_second = shares(theirs, own.as_second, own.after_a_forfeit)
        error = own.error + max(self._errors - own.error, 0.0) / others  # at worst, errors add up
        return Placed(grade, others, min(max((as_first + as_second) / 2, 0.0), 1.0), error)


def _summed(parts: Iterable[Mapping[int, float]]) -> dict[int, float]:
    terms = defaultdict(list)
    for part in parts:
        for score, chance in part.items():
            terms[score].append(chance)
    return {score: fsum(chances) for score, chances in terms.items()}
