"""A class at work: each pupil plays a box of their own, for the same number of turns."""

from collections.abc import Mapping
from typing import Self

import msgspec
from msgspec import Struct

from shutbox._base.checks import seed_or_new
from shutbox._games.match import Match
from shutbox._play.errors import RefusedError
from shutbox._play.solutions import solution
from shutbox._play.tables.marks import Mark, mark
from shutbox._play.tables.messages import Move
from shutbox._play.tables.report import Band, ClassReport, bands, class_csv, class_report
from shutbox._play.tables.shared_match import News, SharedMatch
from shutbox._rules.rules import Rules

_PLAN = "lesson"
_GAME = "pupil "
_MARKS = "marks "


class _Plan(Struct):
    turns: int
    seed: int | None
    """The seed that all share, if they play on the same dice."""
    bands: list[Band]
    ended: bool = False


class Pupil:
    def __init__(self, play: SharedMatch, marks: list[Mark]) -> None:
        self.play = play
        self.marks = marks

    @property
    def name(self) -> str:
        return self.play.match.contestants[0].name

    @property
    def is_marked(self) -> bool:
        """Whether every finished turn has its mark."""
        match = self.play.match
        return len(self.marks) == match.round_number - (not match.game.is_over)


class Lesson:
    def __init__(self, rules: Rules, plan: _Plan) -> None:
        self.rules = rules
        self.pupils: dict[int, Pupil] = {}
        self._plan = plan
        # A move touches one pupil of sixty, so the others' parts and the report are kept.
        self._parts: dict[int, dict[str, str]] = {}
        self._report: ClassReport | None = None

    @classmethod
    def begin(cls, rules: Rules, turns: int, *, same_dice: bool) -> Self:
        seed = seed_or_new(None) if same_dice else None
        return cls(
            rules, _Plan(turns, seed, bands(solution(rules).distribution(), rules.score(rules.all_tiles)))
        )

    @property
    def is_over(self) -> bool:
        return self._plan.ended

    def admit(self, member: int, name: str, step: int) -> None:
        match = Match([name], self.rules, rounds=self._plan.turns, lowest_total=True, seed=self._plan.seed)
        self.pupils[member] = Pupil(SharedMatch(match, [member], step), [])
        self._report = None

    def dismiss(self, member: int) -> None:
        self.pupils.pop(member, None)
        self._parts.pop(member, None)
        self._report = None

    def end(self) -> None:
        self._plan.ended = True
        self._report = None

    def move(self, member: int, move: Move, news: News) -> None:
        if self.is_over:
            raise RefusedError("The class has ended.")
        self._parts.pop(member, None)
        self.pupils[member].play.move(member, move, {member: news[member]} if member in news else {})

    def is_settled(self) -> bool:
        changed = (pupil for member, pupil in self.pupils.items() if member not in self._parts)
        return all(pupil.is_marked for pupil in changed) and not self._is_due_to_end()

    def settle(self) -> None:
        """Mark the turns that have just ended. This may solve."""
        for pupil in self.pupils.values():
            if not pupil.is_marked:
                pupil.marks.append(mark(pupil.play.match.game))
                self._report = None
        if self._is_due_to_end():
            self.end()

    def report(self) -> ClassReport:
        """The class so far. On the same dice a mistake would show a roll to come, so those wait."""
        if self._report is None:
            plan = self._plan
            marks = {pupil.name: pupil.marks for pupil in self.pupils.values()}
            hidden = plan.seed is not None and not plan.ended
            self._report = class_report(
                self.rules, marks, plan.turns, plan.bands, ended=plan.ended, hidden=hidden
            )
        return self._report

    def csv(self) -> str:
        if self._plan.seed is not None and not self.is_over:
            raise RefusedError(
                "The results show the dice, so they can be downloaded once the class has ended."
            )
        return class_csv({pupil.name: pupil.marks for pupil in self.pupils.values()})

    def parts(self) -> dict[str, str]:
        parts = {_PLAN: msgspec.json.encode(self._plan).decode()}
        for member, pupil in self.pupils.items():
            if member not in self._parts:
                marks = msgspec.json.encode(pupil.marks).decode()
                self._parts[member] = {f"{_GAME}{member}": pupil.play.to_json(), f"{_MARKS}{member}": marks}
            parts |= self._parts[member]
        return parts

    @classmethod
    def from_parts(cls, rules: Rules, parts: Mapping[str, str]) -> Self | None:
        if _PLAN not in parts:
            return None
        lesson = cls(rules, msgspec.json.decode(parts[_PLAN], type=_Plan))
        for member in sorted(int(name.removeprefix(_GAME)) for name in parts if name.startswith(_GAME)):
            marks = msgspec.json.decode(parts[f"{_MARKS}{member}"], type=list[Mark])
            lesson.pupils[member] = Pupil(SharedMatch.from_json(parts[f"{_GAME}{member}"]), marks)
        return lesson

    def _is_due_to_end(self) -> bool:
        return not self.is_over and all(
            len(pupil.marks) == self._plan.turns for pupil in self.pupils.values()
        )
