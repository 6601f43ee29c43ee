"""Grading one entry: alone at a box, and in both seats of a round. A worker process runs this."""

import os
import sys
import time
from collections.abc import Mapping
from contextlib import closing
from dataclasses import dataclass, field
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Literal

from shutbox._analysis.evaluate import Evaluation, evaluation_of
from shutbox._analysis.grading.entries import Entry, copied_program
from shutbox._analysis.grading.sampling import Sample, sampled
from shutbox._analysis.head_to_head import TurnResults
from shutbox._analysis.questioner import EngineGrade, InconsistentPlayerError, OutOfTimeError, Questioner
from shutbox._analysis.seats import Seat, first_seat, second_seats
from shutbox._base.errors import ShutboxError
from shutbox._games.referee import Referee
from shutbox._games.remote.bot import RemoteBot
from shutbox._games.remote.failure import BotFailureError
from shutbox._rules.rules import Rules
from shutbox._solution.solution import kept_solution

MISTAKES_KEPT = 5
MOST_BYTES_PRINTED = 4000
_PART_OF_TIME_FOR_A_SIMULATION = 0.25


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


@dataclass
class EntryGrade:
    name: str
    method: Literal["exact", "simulated", "given up", "not run"] = "not run"
    note: str = ""
    """Why it, or its share, is not exact."""
    evaluation: Evaluation | None = None
    """Its results alone at a box; `None` if it was not run."""
    std_error: float | None = None
    games: int | None = None
    """How many turns `evaluation` comes of, if it was simulated."""
    as_first: TurnResults = field(default_factory=lambda: TurnResults({}, 1.0))
    as_second: dict[int | None, float] = field(default_factory=dict)
    """Its share of the round after each score of the first seat, and for `None` after a forfeit."""
    fewest_round_turns: int | None = None
    """If its results in a round were simulated, the turns behind the least certain of them."""
    share: float | None = None
    share_error: float | None = None
    """An upper bound on the standard error of `share`, which is 0 unless some entry was simulated."""
    first_error: str = ""
    source_line: str = ""
    printed: str = ""
    is_printed_cut: bool = False


def grade_entry(entry: Entry, settings: GradingSettings, scratch: Path) -> EntryGrade:
    """All of an `EntryGrade` but its share. The entry is copied to a folder inside `scratch`."""
    # `python -m shutbox` puts the working directory on the path, where an entry could import the others.
    sys.path[:] = [folder for folder in sys.path if Path(folder).resolve() != entry.path.parent.resolve()]
    grade, printed = EntryGrade(entry.name), bytearray()

    def keep_start(text: bytes) -> None:
        printed.extend(text[: MOST_BYTES_PRINTED + 1 - len(printed)])

    with TemporaryDirectory(dir=scratch, ignore_cleanup_errors=True) as copy:
        try:
            program = copied_program(entry, Path(copy).resolve(), settings.runners)
        except (ShutboxError, OSError) as error:
            grade.note = getattr(error, "strerror", None) or str(error)
            return grade
        with closing(RemoteBot(program, settings.timeout, settings.seed, keep_start)) as bot:
            questioner = Questioner(Referee(bot), may_forfeit=True)
            _Grader(grade, bot, questioner, settings).run()

    our_folder = f"{program.folder}{os.sep}"  # the entry's author knows its files by their own names
    if failure := questioner.first_failure:
        grade.first_error = str(failure).replace(our_folder, "")
        if isinstance(failure.__cause__, BotFailureError):
            grade.source_line = failure.__cause__.source_line
    grade.printed = printed[:MOST_BYTES_PRINTED].decode(errors="replace").replace(our_folder, "")
    grade.is_printed_cut = len(printed) > MOST_BYTES_PRINTED
    return grade


class _Grader:
    """Fills in a grade's figures: exactly where that can be done, and otherwise by simulation."""

    def __init__(
        self, grade: EntryGrade, bot: RemoteBot, questioner: Questioner, settings: GradingSettings
    ) -> None:
        self._grade, self._bot, self._questioner, self._settings = grade, bot, questioner, settings
        self._rules, self._perfect = settings.rules, kept_solution(settings.rules)
        self._why_not_exact = ""

    def run(self) -> None:
        self._questioner.deadline = time.monotonic() + self._settings.time_limit
        alone, first, seconds = self._grade_alone(), first_seat(self._rules), second_seats(self._rules)
        seats = [first, *seconds.values()]
        if self._questioner.reads_round and self._grade.method != "given up":
            results = self._exactly_in(seats) or self._simulated_in(seats, alone)
        else:
            results = dict.fromkeys(seats, alone)
            self._grade.fewest_round_turns = self._grade.games
        self._grade.as_first = results[first]
        self._grade.as_second = {score: results[seat].share_against(score) for score, seat in seconds.items()}
        self._grade.as_second[None] = results[seconds[max(seconds)]].share_against(None)

    def _grade_alone(self) -> TurnResults:
        grade, questioner, seat = self._grade, self._questioner, Seat(self._rules)
        found = self._exact_grade(seat, MISTAKES_KEPT)
        if found is None:
            sample = self._sampled([seat])[seat]
            found, grade.std_error, grade.games = (
                sample.grade(MISTAKES_KEPT),
                sample.std_error(),
                len(sample.scores),
            )
            grade.method, grade.note = "simulated", self._why_not_exact
        elif questioner.why_given_up:
            grade.method, grade.note = "given up", questioner.why_given_up
        else:
            grade.method, grade.std_error = "exact", 0.0
        grade.evaluation = evaluation_of(found, self._rules, has_default_dice=not self._bot.chooses_dice)
        return TurnResults(dict(found.chances), found.forfeit_chance)

    def _exactly_in(self, seats: list[Seat]) -> dict[Seat, TurnResults] | None:
        results = {}
        for seat in seats:
            if (found := self._exact_grade(seat, 0)) is None:
                return None
            results[seat] = TurnResults(dict(found.chances), found.forfeit_chance)
        return results

    def _simulated_in(self, seats: list[Seat], alone: TurnResults) -> dict[Seat, TurnResults]:
        """Half of the turns go to the first seat. A seat that gets none is given the results when alone."""
        first, *seconds = seats
        samples = self._sampled([seat for second in seconds for seat in (first, second)])
        self._grade.note = self._grade.note or f"its share is simulated, as {self._why_not_exact}"
        self._grade.fewest_round_turns = min(len(samples[s].scores) if s in samples else 1 for s in seats)
        return {seat: samples[seat].results() if seat in samples else alone for seat in seats}

    def _exact_grade(self, seat: Seat, mistakes: int) -> EngineGrade | None:
        """`None` if it cannot be had, here or in an earlier seat."""
        questioner = self._questioner
        if self._why_not_exact:
            return None
        try:
            found = questioner.grade(self._perfect, seat, mistakes)
            if not (questioner.why_given_up and questioner.has_moved):
                return found
            self._why_not_exact = questioner.why_given_up
        except InconsistentPlayerError:
            self._why_not_exact = "it answered one question in two ways"
        except OutOfTimeError:
            self._why_not_exact = f"it could not be asked everything within {self._settings.time_limit:g} s"
        return None

    def _sampled(self, seats: list[Seat]) -> dict[Seat, Sample]:
        settings = self._settings
        seconds = settings.time_limit * _PART_OF_TIME_FOR_A_SIMULATION
        return sampled(self._questioner, self._perfect, seats, settings.games, seconds, settings.seed)
