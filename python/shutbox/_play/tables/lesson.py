"""One lesson of a class: each pupil plays a box of their own, for the same number of turns."""

from collections.abc import Callable, Collection, Mapping
from typing import Self

import msgspec

from shutbox._base.checks import seed_or_new
from shutbox._base.language import Language, _, current_language
from shutbox._games.match import Match, skip_rounds
from shutbox._play.errors import RefusedError
from shutbox._play.solutions import solution
from shutbox._play.tables.report import ClassReport, LessonPlan, LessonResults
from shutbox._play.tables.setup import Setup
from shutbox._play.tables.shared_match import Seat, SharedMatch
from shutbox._play.tables.turn_result import TurnResult, Turns, turn_result
from shutbox._rules.rules import Rules

_MOST_BANDS = 46
# The names of its parts in the store. The last two are followed by a member's id.
_PLAN, _GAME, _RESULTS = "lesson", "pupil ", "marks "


class Lesson:
    """`turns` holds each pupil's results. Their game, in `games`, goes on from those.

    The pupils in `left_out` have been removed from the class, so they are in no report.
    """

    def __init__(self, rules: Rules, plan: LessonPlan, turns: Turns, left_out: Collection[int]) -> None:
        self.rules = rules
        self.plan = plan
        self.turns = turns
        self.games: dict[int, SharedMatch] = {}
        # A move changes one pupil of sixty, so the others' parts and the reports are cached.
        self._parts = {f"{_RESULTS}{member}": _encoded(own) for member, own in turns.items()}
        self._moved: set[int] = set()
        self._reports: dict[tuple[Language, bool], ClassReport] = {}
        self.leave_out(left_out)

    @classmethod
    def begin(cls, setup: Setup, number: int, time: float) -> Self:
        rules, seed = setup.terms.rules, seed_or_new(None) if setup.same_dice else None
        scores = solution(rules).distribution().bands(_MOST_BANDS, rules.score(rules.all_tiles))
        return cls(rules, LessonPlan(number, time, setup.turns, seed, scores), {}, ())

    @property
    def is_over(self) -> bool:
        return self.plan.ended

    def set_ended(self, ended: bool) -> None:
        self.plan.ended = ended
        self._reports.clear()

    def leave_out(self, pupils: Collection[int]) -> None:
        self._left_out = pupils
        counted = {member: own for member, own in self.turns.items() if member not in pupils}
        self._results = LessonResults(self.rules, self.plan, counted)
        self._reports.clear()

    def admit(self, member: int, first_step: int) -> None:
        """Give a pupil a game, unless they have one."""
        if member not in self.turns:
            self.turns[member] = []
            self._results.admit(member)
            self._results_changed(member)
        if member not in self.games:
            self._deal(member, first_step)

    def edit(self, change: Callable[[Turns], None], first_step: int) -> None:
        """Change who has which results. Those whose results change begin their next turn afresh."""
        before = {member: list(own) for member, own in self.turns.items()}
        change(self.turns)
        for member in before | self.turns:
            if before.get(member) != self.turns.get(member):
                game = self.games.pop(member, None)
                self._moved.discard(member)
                for name in (_GAME, _RESULTS):
                    self._parts.pop(f"{name}{member}", None)
                if member in self.turns:
                    self._results_changed(member)
                    self._deal(member, game.step + 1 if game else first_step)
        self.leave_out(self._left_out)

    def game_to_change(self, member: int) -> SharedMatch:
        if self.is_over:
            raise RefusedError(_("The lesson has ended."))
        self._moved.add(member)
        return self.games[member]

    def is_settled(self, hide_names: bool) -> bool:
        is_reported = (current_language(), hide_names) in self._reports
        return is_reported and not any(map(self._has_new_result, self._moved))

    def settle(self, hide_names: bool) -> None:
        """Review the turns that have just ended, and bring the report up to date. This may solve."""
        for member in filter(self._has_new_result, self._moved):
            game = self.games[member]
            self.turns[member].append(turn := turn_result(game.match.game, game.hinted))
            self._results.add(member, turn)
            self._results_changed(member)
        self.report(hide_names)

    def report(self, hide_names: bool, reader: int | None = None) -> ClassReport:
        """With names hidden, a pupil who is the `reader` gets their own places and no others."""
        if (key := (current_language(), hide_names)) not in self._reports:
            self._reports[key] = self._results.report(hide_names)
        if hide_names and reader is not None:
            return self.report(hide_names=False).for_pupil(reader)
        return self._reports[key]

    def parts(self) -> dict[str, str]:
        while self._moved:
            member = self._moved.pop()
            self._parts[f"{_GAME}{member}"] = self.games[member].to_json()
        return {_PLAN: _encoded(self.plan), **self._parts}

    @classmethod
    def from_parts(cls, rules: Rules, parts: Mapping[str, str], left_out: Collection[int]) -> Self | None:
        if _PLAN not in parts:
            return None
        members = sorted(int(name.removeprefix(_RESULTS)) for name in parts if name.startswith(_RESULTS))
        turns = {id: msgspec.json.decode(parts[f"{_RESULTS}{id}"], type=list[TurnResult]) for id in members}
        lesson = cls(rules, msgspec.json.decode(parts[_PLAN], type=LessonPlan), turns, left_out)
        lesson._parts |= {name: part for name, part in parts.items() if name.startswith((_GAME, _RESULTS))}
        lesson.games = {
            id: SharedMatch.from_json(parts[f"{_GAME}{id}"]) for id in members if f"{_GAME}{id}" in parts
        }
        return lesson

    def _deal(self, member: int, step: int) -> None:
        """A game that begins with the pupil's next turn, if they have one left."""
        scores = [turn.score for turn in self.turns[member]]
        if len(scores) < self.plan.turns:
            match = Match(["1"], self.rules, rounds=self.plan.turns, lowest_total=True, seed=self.plan.seed)
            skip_rounds(match, scores)
            self.games[member] = SharedMatch(match, [Seat(member)], step)
            self._moved.add(member)

    def _has_new_result(self, member: int) -> bool:
        match = self.games[member].match
        return match.game.is_over and len(self.turns[member]) < match.round_number

    def _results_changed(self, member: int) -> None:
        self._parts[f"{_RESULTS}{member}"] = _encoded(self.turns[member])
        self._reports.clear()


def _encoded(part: object) -> str:
    return msgspec.json.encode(part).decode()
