"""Grading all the entries, and working out each one's share against the others."""

from collections.abc import Callable, Sequence
from concurrent.futures import FIRST_COMPLETED, Future, wait
from itertools import permutations
from math import fsum, inf, sqrt
from pathlib import Path
from tempfile import TemporaryDirectory

from shutbox._analysis.grading.entries import Entry
from shutbox._analysis.grading.one_entry import EntryGrade, GradingSettings, grade_entry
from shutbox._analysis.head_to_head import shares
from shutbox._base.errors import ShutboxError
from shutbox._base.progress import report
from shutbox._games.remote.workers import WorkerPool

_SECONDS_BETWEEN_REPORTS = 0.5


def grade_all(
    entries: Sequence[Entry],
    settings: GradingSettings,
    processes: int,
    on_graded: Callable[[EntryGrade], None],
) -> list[EntryGrade]:
    """The grades, the lowest mean score first. `on_graded` hears of each before it has its share."""
    grades = []
    with (
        TemporaryDirectory(prefix="shutbox-", ignore_cleanup_errors=True) as scratch,
        WorkerPool(processes, settings.seed) as pool,
    ):
        jobs = {pool.submit(grade_entry, entry, settings, Path(scratch)): entry for entry in entries}
        while jobs:
            for job in wait(jobs, _SECONDS_BETWEEN_REPORTS, FIRST_COMPLETED).done:
                grades.append(_grade_from(job, jobs.pop(job)))
                on_graded(grades[-1])
            report(len(grades) / len(entries))
    _add_shares([grade for grade in grades if grade.evaluation is not None])
    return sorted(grades, key=lambda one: (one.evaluation.mean_score if one.evaluation else inf, one.name))


def _grade_from(job: Future[EntryGrade], entry: Entry) -> EntryGrade:
    try:
        return job.result()
    except (ShutboxError, OSError, MemoryError) as error:  # the worker was killed, say, or the disk is full
        return EntryGrade(entry.name, note=f"its grading was cut short: {str(error) or type(error).__name__}")


def _add_shares(grades: Sequence[EntryGrade]) -> None:
    """Each plays every other once from each seat."""
    if len(grades) < 2:
        return
    won: dict[str, list[float]] = {grade.name: [] for grade in grades}
    for first, second in permutations(grades, 2):
        for grade, share in zip((first, second), shares(first.as_first, second.as_second), strict=True):
            won[grade.name].append(share)
    # One turn's share is from 0 to 1, so its standard deviation is at most a half. Errors at worst add up.
    errors = [0.5 / sqrt(grade.fewest_round_turns or inf) for grade in grades]
    for grade, own_error in zip(grades, errors, strict=True):
        grade.share = fsum(won[grade.name]) / len(won[grade.name])
        if grade.as_first.chances or any(grade.as_second.values()) or own_error:
            grade.share_error = own_error + (fsum(errors) - own_error) / (len(grades) - 1)
        else:  # it wins nothing, whatever the others do
            grade.share_error = 0.0
