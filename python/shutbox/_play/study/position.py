"""What the Adviser is asked about: a box, a roll and a goal. Creating an impossible one raises."""

from collections.abc import Iterable
from contextlib import suppress
from dataclasses import dataclass, replace
from typing import Any, NamedTuple, Self

from shutbox._base.errors import ArgumentError, ShutboxError, short_repr
from shutbox._base.language import _
from shutbox._base.words import dice_in_words, listed
from shutbox._core import MAX_PLAYERS
from shutbox._games.chances import Choice
from shutbox._games.round import Round
from shutbox._play.goals import GOALS
from shutbox._play.solutions import check_rules, offers_to_win
from shutbox._rules.questions import check_faces, check_open, toggled
from shutbox._rules.rolls import Roll, by_total, possible_rolls, roll_chances
from shutbox._rules.rules import Faces, Rules, Tiles, without


class TurnEnd(NamedTuple):
    """How a turn ended."""

    score: int
    winners: tuple[int, ...]
    """The seats that won, if that was the end of a round played to win."""


def player_counts(rules: Rules) -> list[int]:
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
        check_open(self.rules, self.open_tiles)
        self._check_roll()
        if self.goal not in GOALS:
            raise ArgumentError(
                _(
                    "The goal must be {goals}, not {goal}.",
                    goals=listed(GOALS, "or"),
                    goal=short_repr(self.goal),
                )
            )
        if self.goal == "win":
            self._check_round()

    @classmethod
    def start(cls, rules: Rules) -> Self:
        return cls(rules, rules.all_tiles)

    @property
    def dice_options(self) -> tuple[int, ...]:
        return self.rules.dice_options(self.open_tiles)

    @property
    def whole_roll(self) -> Roll | None:
        """The roll, unless faces are missing."""
        waiting = isinstance(self.roll, tuple) and len(self.roll) not in self.dice_options
        return None if waiting else self.roll

    @property
    def takes_a_face(self) -> bool:
        """Whether the faces given so far could be the start of a roll of more dice."""
        return isinstance(self.roll, tuple) and len(self.roll) < max(self.dice_options)

    @property
    def moves(self) -> tuple[Tiles, ...]:
        roll = self.whole_roll
        return () if roll is None else self.rules.moves(self.open_tiles, roll)

    @property
    def choices(self) -> tuple[Choice, ...]:
        """The moves or, before a roll, the numbers of dice."""
        return self.dice_options if self.roll is None else self.moves

    @property
    def ending(self) -> TurnEnd | None:
        """`None` while the turn goes on."""
        played = self._round()
        score = played.seat_scores[len(self.scores) if self.goal == "win" else 0]
        if score is None:
            return None
        return TurnEnd(score, played.winners if self.goal == "win" and played.is_over else ())

    def with_rules(self, rules: Rules) -> "Position":
        """As much of this position as those rules allow."""
        shut = without(self.rules.all_tiles, self.open_tiles)
        position = replace(Position.start(rules), players=self.players, scores=self.scores)
        position = position._trying(open_tiles=without(rules.all_tiles, shut))
        return position._trying(roll=self._roll_under(rules))._trying(goal=self.goal)

    def with_goal(self, goal: str) -> Self:
        """The players and scores of an earlier round to win are kept, as far as the rules now allow."""
        for players, scores in ((self.players, self.scores), (self.players, ())):
            with suppress(ShutboxError):
                return replace(self, goal=goal, players=players, scores=scores)
        return replace(self, goal=goal, players=2, scores=())

    def flipped(self, tile: int) -> Self:
        """With a tile flipped by hand, not by a move. The roll stays if it could still have been thrown."""
        open_tiles = toggled(self.rules, self.open_tiles, tile)
        return replace(self, open_tiles=open_tiles, roll=None)._trying(roll=self.roll)

    def corrected(self, tiles: Iterable[int], *, is_open: bool) -> Self:
        """With each of those tiles `flipped`, unless it is open, or shut, already."""
        position = self
        for tile in tiles:
            if (tile in position.open_tiles) != is_open:
                position = position.flipped(tile)
        return position

    def rolled(self, number: int) -> Self:
        """With that total or, where the faces matter, with one more die or the first of another roll."""
        if by_total(self.rules):
            return replace(self, roll=number)
        given = self.roll if isinstance(self.roll, tuple) and self.takes_a_face else ()
        return replace(self, roll=(*given, number))

    def after(self, move: Tiles) -> Self:
        """With the move made on the roll."""
        if self.whole_roll is None:
            raise ArgumentError(_("Tap your roll first."))
        if not self.moves:
            raise ArgumentError(_("This roll has no move."))
        self._round().shut(move)
        return replace(self, open_tiles=without(self.open_tiles, move), roll=None)

    def opened(self) -> Self:
        return replace(self, open_tiles=self.rules.all_tiles, roll=None)

    def next_turn(self) -> Self:
        """A full box once the turn is over. In a round, its score is recorded, or a new round begins."""
        if (ending := self.ending) is None:
            return self
        if self.goal != "win":
            return self.opened()
        return replace(self.opened(), scores=() if ending.winners else (*self.scores, ending.score))

    def _round(self) -> Round:
        """The round as it stands, with the roll played if it is whole."""
        players, scores = (self.players, self.scores) if self.goal == "win" else (1, ())
        before, roll = Round.at(self.rules, players, scores, self.open_tiles), self.whole_roll
        return before if roll is None else before.roll(self._faces(roll))[0]

    def _faces(self, roll: Roll) -> Faces:
        """Any faces that make the roll. A `Round` needs faces, though the advice does not depend on them."""
        if isinstance(roll, tuple):
            return roll
        dice = next(dice for dice in self.dice_options if roll in roll_chances(self.rules, dice))
        return tuple((roll + die) // dice for die in range(dice))

    def _trying(self, **changes: Any) -> Self:
        """With those changes, unless they make it impossible."""
        try:
            return replace(self, **changes)
        except ShutboxError:
            return self

    def _roll_under(self, rules: Rules) -> Roll | None:
        """The roll as other rules take it. Faces give their total, but a total does not give its faces."""
        if by_total(rules) == by_total(self.rules):
            return self.roll
        return sum(self.whole_roll) if isinstance(self.whole_roll, tuple) else None

    def _check_roll(self) -> None:
        options = self.dice_options
        if self.roll is None:
            return
        if not options:
            raise ArgumentError(_("The box is shut, so there can be no roll."))
        dice = listed(map(dice_in_words, options), "or")
        if isinstance(self.roll, int):
            if self.roll not in possible_rolls(self.rules, options):
                raise ArgumentError(
                    _(
                        "These open tiles call for {dice}, which cannot make {roll}.",
                        dice=dice,
                        roll=self.roll,
                    )
                )
        elif not 1 <= len(self.roll) <= max(options):
            raise ArgumentError(
                _("These open tiles call for {dice}, not {given}.", dice=dice, given=len(self.roll))
            )
        else:
            for face in self.roll:
                check_faces(self.rules, [face])

    def _check_round(self) -> None:
        counts = player_counts(self.rules)
        if not counts:
            raise ArgumentError(_("Playing to win would take too long to work out under these rules."))
        if self.players not in counts:
            raise ArgumentError(
                _(
                    "Under these rules playing to win covers {counts} players, not {players}.",
                    counts=listed(counts, "or"),
                    players=self.players,
                )
            )
        if len(self.scores) >= self.players or Round.at(self.rules, self.players, self.scores).is_over:
            raise ArgumentError(
                _("With those scores, a round of {players} players is already over.", players=self.players)
            )
