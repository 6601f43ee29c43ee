"""What the Adviser is asked about: a box, a roll and a goal. No impossible one can be made."""

from dataclasses import dataclass, replace
from typing import Self

from shutbox import Rules, ShutboxError
from shutbox._base.errors import ArgumentError, shown
from shutbox._base.words import dice_in_words, listed
from shutbox._core import MAX_PLAYERS
from shutbox._rules.rolls import Roll, possible_rolls
from shutbox._rules.rules import Tiles, without
from shutbox.app.solutions import check_rules, offers_to_win

GOALS = ("score", "shut", "win")


def table_sizes(rules: Rules) -> list[int]:
    """The numbers of players for which the Adviser plays to win. There may be none."""
    return [players for players in range(2, MAX_PLAYERS + 1) if offers_to_win(rules, players)]


@dataclass(frozen=True)
class Position:
    """Checked on creation, without solving anything, since it may come from a link."""

    rules: Rules
    open_tiles: Tiles
    roll: Roll | None = None
    """Faces are given one by one, so some may be missing still."""
    goal: str = "score"
    players: int = 2
    scores: tuple[int, ...] = ()
    """Like `players`, these count only when the goal is to win."""

    def __post_init__(self) -> None:
        check_rules(self.rules)
        self._check_roll()
        if self.goal not in GOALS:
            raise ArgumentError(f"the goal must be {listed(GOALS, 'or')}, not {shown(self.goal)}")
        if self.goal == "win":
            self._check_round()

    @classmethod
    def start(cls, rules: Rules) -> Self:
        return cls(rules, rules.tiles)

    @property
    def dice_options(self) -> tuple[int, ...]:
        return self.rules.dice_options(self.open_tiles)

    @property
    def whole_roll(self) -> Roll | None:
        """The roll, unless faces are missing."""
        waiting = isinstance(self.roll, tuple) and len(self.roll) not in self.dice_options
        return None if waiting else self.roll

    def with_rules(self, rules: Rules) -> "Position":
        """A full box under those rules, with the same goal if they allow it."""
        start = Position.start(rules)
        if self.players not in table_sizes(rules):
            return start if self.goal == "win" else replace(start, goal=self.goal)
        return replace(start, goal=self.goal, players=self.players)

    def with_open(self, open_tiles: Tiles) -> Self:
        """The box set right by hand. The roll stays if it could still have been thrown."""
        try:
            return replace(self, open_tiles=open_tiles)
        except ShutboxError:
            return replace(self, open_tiles=open_tiles, roll=None)

    def with_face(self, face: int) -> Self:
        """One more die given or, if all were given already, the first of another roll."""
        given = self.roll if isinstance(self.roll, tuple) and len(self.roll) < max(self.dice_options) else ()
        return replace(self, roll=(*given, face))

    def after(self, move: Tiles) -> Self:
        return replace(self, open_tiles=without(self.open_tiles, move), roll=None)

    def next_turn(self) -> Self:
        """A full box. When playing to win, this turn's score is recorded, or a new round begins."""
        scores = (*self.scores, self.rules.score(self.open_tiles))
        if self.goal != "win" or self.rules._engine.round_is_over(self.players, scores):
            scores = ()
        return replace(self, open_tiles=self.rules.tiles, roll=None, scores=scores)

    def _check_roll(self) -> None:
        options = self.dice_options
        if self.roll is None:
            return
        if not options:
            raise ArgumentError("the box is shut, so there can be no roll")
        dice = listed(map(dice_in_words, options), "or")
        if isinstance(self.roll, int):
            if self.roll not in possible_rolls(self.rules, options):
                raise ArgumentError(f"these open tiles call for {dice}, which cannot make {self.roll}")
        elif not 1 <= len(self.roll) <= max(options):
            raise ArgumentError(f"these open tiles call for {dice}, not {len(self.roll)}")
        else:
            for face in self.roll:
                self.rules._engine.check_faces([face])

    def _check_round(self) -> None:
        sizes = table_sizes(self.rules)
        if not sizes:
            raise ArgumentError("playing to win is too costly to work out under these rules")
        if self.players not in sizes:
            raise ArgumentError(
                f"under these rules playing to win covers {listed(sizes, 'or')} players, not {self.players}"
            )
        possible = set(self.rules._engine.possible_scores())
        for score in self.scores:
            if score not in possible:
                raise ArgumentError(f"no turn can score {score} under these rules")
        if self.rules._engine.round_is_over(self.players, self.scores):
            raise ArgumentError(f"with those scores, a round of {self.players} players is already over")
