"""Finding out which entries are new or changed, and having workers grade those."""

from collections.abc import Generator, Iterable, Sequence
from concurrent.futures import FIRST_COMPLETED, Future, wait
from hashlib import sha256

from msgspec.structs import replace

from shutbox._analysis.grading.download import Entry
from shutbox._analysis.grading.files import read_all
from shutbox._analysis.grading.marks import Marks
from shutbox._analysis.grading.one_entry import GradingSettings, grade_entry
from shutbox._analysis.grading.results import EntryGrade, student_key
from shutbox._analysis.grading.unpacking import Contents
from shutbox._base.errors import ShutboxError
from shutbox._base.progress import report
from shutbox._games.remote.workers import WorkerPool

_SECONDS_BETWEEN_REPORTS = 0.2


def not_yet_graded(entries: Iterable[Entry], marks: Marks, settings: GradingSettings) -> list[Entry]:
    """Those whose files have changed, and those that other settings might give another grade."""

    def is_graded(entry: Entry) -> bool:
        if (old := marks.grade_of(student_key(entry.name, entry.id))) is None:
            return False
        now, _ = _read(entry, settings)
        is_settled = old.method == "exact" and not old.note and not old.first_error
        return old.files_digest == now.files_digest and (
            is_settled or old.settings_digest == now.settings_digest
        )

    return [entry for entry in entries if not is_graded(entry)]


def grade_all(
    entries: Sequence[Entry], settings: GradingSettings, processes: int
) -> Generator[list[EntryGrade], None, None]:
    """Yields the new grades, if any, several times a second. Closing it stops the workers.

    An entry is read only when a worker is free for it, so that a large class need not fit in memory.
    """
    waiting, jobs = list(reversed(entries)), dict[Future[EntryGrade], EntryGrade]()
    with WorkerPool(processes, settings.seed) as pool:
        while waiting or jobs:
            while waiting and len(jobs) < processes:
                blank, files = _read(waiting.pop(), settings)
                if files is None:
                    yield [blank]
                else:
                    jobs[pool.submit(grade_entry, blank, files, settings)] = blank
            done = wait(jobs, _SECONDS_BETWEEN_REPORTS, FIRST_COMPLETED).done
            yield [_grade_from(job, jobs.pop(job)) for job in done]
            report(1 - (len(waiting) + len(jobs)) / len(entries))


def _read(entry: Entry, settings: GradingSettings) -> tuple[EntryGrade, Contents | None]:
    """A grade with no results yet, and the entry's files. If they cannot be read, its note says why."""
    is_confined = settings.confinement is not None
    limits = settings.timeout, settings.time_limit, settings.games, settings.seed
    settings_digest = _digest((limits, sorted(settings.runners.items()), is_confined))
    blank = EntryGrade(entry.name, entry.id, settings_digest=settings_digest, was_confined=is_confined)
    try:
        files = read_all(entry.files)
    except (ShutboxError, OSError) as error:
        why = getattr(error, "strerror", None) or str(error)
        return replace(blank, files_digest=_digest(why), note=why), None
    digests = [(parts, sha256(data).digest()) for parts, data in files.items()]
    return replace(blank, files_digest=_digest(digests)), files


def _digest(value: object) -> str:
    return sha256(ascii(value).encode()).hexdigest()


def _grade_from(job: Future[EntryGrade], blank: EntryGrade) -> EntryGrade:
    try:
        return job.result()
    except (ShutboxError, OSError, MemoryError, RecursionError) as error:  # the worker was killed, say
        return replace(blank, files_digest="", note=f"its grading was cut short: {str(error) or repr(error)}")
