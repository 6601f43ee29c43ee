"""One lesson of a class: each pupil plays a box of their own, for the same number of turns."""

from collections.abc import Mapping
from typing import Self

import msgspec

from shutbox._base.checks import seed_or_new
from shutbox._games.match import Match
from shutbox._play.errors import RefusedError
from shutbox._play.solutions import solution
from shutbox._play.tables.messages import Move
from shutbox._play.tables.report import ClassReport, LessonPlan, LessonResults, bands
from shutbox._play.tables.setup import Setup
from shutbox._play.tables.shared_match import News, SharedMatch
from shutbox._play.tables.turn_result import TurnResult, turn_result
from shutbox._play.words import YOU
from shutbox._rules.rules import Rules

# The names of its parts in the store. The last two are followed by a member's id.
_PLAN, _GAME, _RESULTS = "lesson", "pupil ", "marks "


class Lesson:
    """`games` holds each pupil's game, by member id."""

    def __init__(self, rules: Rules, plan: LessonPlan) -> None:
        self.rules = rules
        self.plan = plan
        self.games: dict[int, SharedMatch] = {}
        self.results = LessonResults(rules, plan, {})
        # A move changes one pupil of sixty, so the others' parts and the report are cached.
        self._parts: dict[str, str] = {}
        self._moved: set[int] = set()
        self._report: ClassReport | None = None

    @classmethod
    def begin(cls, setup: Setup, number: int, time: float) -> Self:
        rules, seed = setup.terms.rules, seed_or_new(None) if setup.same_dice else None
        scores = bands(solution(rules).distribution(), rules.score(rules.all_tiles))
        return cls(rules, LessonPlan(number, time, setup.turns, seed, scores))

    @property
    def is_over(self) -> bool:
        return self.plan.ended

    def admit(self, member: int, step: int) -> None:
        match = Match([YOU], self.rules, rounds=self.plan.turns, lowest_total=True, seed=self.plan.seed)
        self.games[member] = SharedMatch(match, [member], step)
        self.results.turns[member] = []
        self._results_changed(member)

    def dismiss(self, member: int) -> None:
        if self.games.pop(member, None):
            del (
                self.results.turns[member],
                self._parts[f"{_GAME}{member}"],
                self._parts[f"{_RESULTS}{member}"],
            )
            self.results = LessonResults(self.rules, self.plan, self.results.turns)
            self._report = None

    def end(self) -> None:
        self.plan.ended = True
        self._report = None

    def move(self, member: int, move: Move, news: News) -> None:
        if self.is_over:
            raise RefusedError("The lesson has ended.")
        self._moved.add(member)
        self.games[member].move(member, move, {member: news[member]} if member in news else {})

    def is_settled(self) -> bool:
        return self._report is not None and not any(map(self._has_new_result, self._moved))

    def settle(self) -> None:
        """Review the turns that have just ended, and bring the report up to date. This may solve."""
        for member in filter(self._has_new_result, list(self._moved)):
            self.results.add(member, turn_result(self.games[member].match.game))
            self._results_changed(member)
        if not self.is_over and all(len(own) == self.plan.turns for own in self.results.turns.values()):
            self.end()
        self.report()

    def report(self) -> ClassReport:
        if self._report is None:
            self._report = self.results.report()
        return self._report

    def parts(self) -> dict[str, str]:
        while self._moved:
            member = self._moved.pop()
            self._parts[f"{_GAME}{member}"] = self.games[member].to_json()
        return {_PLAN: msgspec.json.encode(self.plan).decode(), **self._parts}

    @classmethod
    def from_parts(cls, rules: Rules, parts: Mapping[str, str]) -> Self | None:
        if _PLAN not in parts:
            return None
        lesson = cls(rules, msgspec.json.decode(parts[_PLAN], type=LessonPlan))
        lesson._parts = {name: part for name, part in parts.items() if name.startswith((_GAME, _RESULTS))}
        members = sorted(int(name.removeprefix(_GAME)) for name in parts if name.startswith(_GAME))
        lesson.games = {id: SharedMatch.from_json(parts[f"{_GAME}{id}"]) for id in members}
        turns = {id: msgspec.json.decode(parts[f"{_RESULTS}{id}"], type=list[TurnResult]) for id in members}
        lesson.results = LessonResults(rules, lesson.plan, turns)
        return lesson

    def _has_new_result(self, member: int) -> bool:
        match = self.games[member].match
        return match.game.is_over and len(self.results.turns[member]) < match.round_number

    def _results_changed(self, member: int) -> None:
        self._parts[f"{_RESULTS}{member}"] = msgspec.json.encode(self.results.turns[member]).decode()
        self._moved.add(member)
        self._report = None
