"""Grading one entry: alone at a box, and in both seats of a round. A worker process runs this."""

import os
import shutil
import time
from collections.abc import Mapping
from contextlib import closing, suppress
from dataclasses import dataclass, replace
from pathlib import Path
from tempfile import mkdtemp

import msgspec

from shutbox._analysis.evaluate import evaluation_of
from shutbox._analysis.grading.confinement import Confinement
from shutbox._analysis.grading.results import EntryGrade, Figures, InRounds
from shutbox._analysis.grading.sampling import Sample, sampled, share_error
from shutbox._analysis.grading.unpacking import Contents, copied_program, fingerprint, unpacked
from shutbox._analysis.head_to_head import TurnResults
from shutbox._analysis.questioner import EngineGrade, InconsistentPlayerError, OutOfTimeError, Questioner
from shutbox._analysis.seats import Seat, first_seat, second_seats
from shutbox._base.errors import ShutboxError
from shutbox._base.words import printable
from shutbox._games.referee import Referee
from shutbox._games.remote.bot import RemoteBot
from shutbox._games.remote.failure import BotFailureError
from shutbox._games.remote.program import Program
from shutbox._rules.rules import Rules
from shutbox._solution.solution import kept_solution

MISTAKES_KEPT = 5
MOST_BYTES_PRINTED = 4000
_PART_OF_TIME_FOR_A_SIMULATION = 0.25
_STARTUP = Path(__file__).with_name("startup")


@dataclass(frozen=True)
class GradingSettings:
    rules: Rules
    timeout: float
    """Seconds for one decision."""
    time_limit: float
    """Seconds for all of an entry's exact results."""
    games: int
    """Turns in a simulation."""
    seed: int
    runners: Mapping[str, str]
    """The command that runs each kind of file, by its extension."""
    scratch: Path
    """Each entry is copied to a folder of its own in here."""
    confinement: Confinement | None


def grade_entry(grade: EntryGrade, files: Contents, settings: GradingSettings) -> EntryGrade:
    """Fills in a grade that so far only says whose it is."""
    home = Path(mkdtemp(dir=settings.scratch)).resolve()
    copy, solver_mark = home / "entry", home / "solver-used"
    try:
        try:
            files = unpacked(files)
            program = copied_program(grade.name, files, copy, settings.runners)
        except (ShutboxError, OSError, ValueError) as error:
            grade.note = printable(getattr(error, "strerror", None) or str(error))
            return grade
        grade.fingerprint = fingerprint(files)
        if settings.confinement:
            program = settings.confinement.applied_to(program, home)
        _Grader(grade, _watched(program, solver_mark), settings).run()
        grade.used_solver = os.path.lexists(solver_mark)
    finally:
        with suppress(RecursionError):
            shutil.rmtree(home, ignore_errors=True)
    # The entry's author knows its files by their own names.
    grade.first_error = grade.first_error.replace(f"{copy}{os.sep}", "")
    grade.printed = grade.printed.replace(f"{copy}{os.sep}", "")
    return grade


def _watched(program: Program, solver_mark: Path) -> Program:
    """The program, with any Python in it set to make this file if it uses our solver."""
    given = os.environ if program.environment is None else program.environment
    path = os.pathsep.join(filter(None, [str(_STARTUP), given.get("PYTHONPATH")]))
    # With a fixed hash, a bot that goes through a set gets the same marks each time.
    added = {"PYTHONPATH": path, "PYTHONHASHSEED": "0", "SHUTBOX_SOLVER_USED": str(solver_mark)}
    return replace(program, environment={**given, **added})


class _Grader:
    """Runs the bot: to grade it exactly where that can be done, and otherwise by simulation."""

    def __init__(self, grade: EntryGrade, program: Program, settings: GradingSettings) -> None:
        self._grade, self._settings, self._printed = grade, settings, bytearray()
        self._rules, self._perfect = settings.rules, kept_solution(settings.rules)
        self._bot = RemoteBot(program, settings.timeout, settings.seed, self._keep_start_of_prints)
        # A bot that was given up in the one starts anew in the other.
        self._referee, self._sampling_referee = (Referee(self._bot, may_forfeit=True) for _ in range(2))
        self._questioner, self._why_not_exact = Questioner(self._referee), ""

    def run(self) -> None:
        grade = self._grade
        self._questioner.deadline = time.monotonic() + self._settings.time_limit
        with closing(self._bot):
            in_rounds = self._in_rounds(*self._alone())
        grade.has_moved = self._referee.has_moved or self._sampling_referee.has_moved
        grade.in_rounds = in_rounds if grade.has_moved else None
        if failure := self._referee.first_failure or self._sampling_referee.first_failure:
            grade.first_error = str(failure)
            if isinstance(failure.__cause__, BotFailureError):
                grade.source_line = failure.__cause__.source_line
        grade.printed = self._printed[:MOST_BYTES_PRINTED].decode(errors="replace")
        grade.is_printed_cut = len(self._printed) > MOST_BYTES_PRINTED

    def _keep_start_of_prints(self, text: bytes) -> None:
        self._printed.extend(text[: MOST_BYTES_PRINTED + 1 - len(self._printed)])

    def _alone(self) -> tuple[TurnResults, float]:
        """Fills in the figures. Gives the results, and a bound on the error of a share that comes of them."""
        grade, seat = self._grade, Seat(self._rules)
        if (found := self._exact_grade(seat, MISTAKES_KEPT)) is None:
            sample = self._sampled([seat])[seat]
            grade.figures = sample.figures(MISTAKES_KEPT, has_default_dice=not self._bot.chooses_dice)
            grade.method, grade.note = "simulated", self._why_not_exact
            grade.std_error, grade.games = sample.std_error(), len(sample.losses)
            return sample.results(), share_error([sample])
        evaluation = evaluation_of(found, self._rules, has_default_dice=not self._bot.chooses_dice)
        grade.figures = msgspec.convert(evaluation, Figures, from_attributes=True)
        if self._referee.why_given_up:
            grade.method, grade.note = "given up", self._referee.why_given_up
        else:
            grade.method, grade.std_error = "exact", 0.0
        return _results_of(found), 0.0

    def _in_rounds(self, alone: TurnResults, error: float) -> InRounds | None:
        grade, first, seconds = self._grade, first_seat(self._rules), second_seats(self._rules)
        seats = [first, *seconds.values()]
        if not self._bot.reads_round or grade.method == "given up":
            results = dict.fromkeys(seats, alone)
        elif not (results := self._exactly_in(seats)):
            samples = self._sampled([seat for second in seats[1:] for seat in (first, second)])
            if len(samples) < len(seats):
                why = "it has no share, as it could not be tried in every seat"
                grade.note = f"{grade.note}; {why}" if grade.note else why
                return None
            grade.note = grade.note or f"its share is simulated, as {self._why_not_exact}"
            results = {seat: one.results() for seat, one in samples.items()}
            error = share_error(samples.values())
        as_second = {score: results[seat].share_against(score) for score, seat in seconds.items()}
        return InRounds(
            dict(results[first].chances), as_second, results[seats[-1]].share_against(None), error
        )

    def _exactly_in(self, seats: list[Seat]) -> dict[Seat, TurnResults]:
        """For all of the seats, or else for none."""
        results = {}
        for seat in seats:
            if (found := self._exact_grade(seat, 0)) is None:
                return {}
            results[seat] = _results_of(found)
        return results

    def _exact_grade(self, seat: Seat, mistakes: int) -> EngineGrade | None:
        """`None` if it cannot be had, here or in an earlier seat."""
        if self._why_not_exact:
            return None
        try:
            found = self._questioner.grade(self._perfect, seat, mistakes)
            if not (self._referee.why_given_up and self._referee.has_moved):
                return found
            self._why_not_exact = self._referee.why_given_up
        except InconsistentPlayerError:
            self._why_not_exact = "it answered one question in two ways"
        except OutOfTimeError:
            self._why_not_exact = f"it could not be asked everything within {self._settings.time_limit:g} s"
        return None

    def _sampled(self, seats: list[Seat]) -> dict[Seat, Sample]:
        settings = self._settings
        seconds = settings.time_limit * _PART_OF_TIME_FOR_A_SIMULATION
        return sampled(self._sampling_referee, self._perfect, seats, settings.games, seconds, settings.seed)


def _results_of(found: EngineGrade) -> TurnResults:
    return TurnResults(dict(found.chances), found.forfeit_chance)
