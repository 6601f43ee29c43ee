"""Grading a player exactly."""

from dataclasses import dataclass, field
from math import fsum
from typing import TYPE_CHECKING

from shutbox import _core
from shutbox._base import notebook
from shutbox._base.checks import whole
from shutbox._base.words import percent
from shutbox._games.players import PlayerIn, get_player, in_engine, rules_for
from shutbox._games.referee import Referee, SoloBot
from shutbox._games.remote.bot import running
from shutbox._rules.rules import Faces, Rules, Tiles
from shutbox._rules.state import Decision, decisions_table, state_at
from shutbox._solution.goals import Goal
from shutbox._solution.solution import solve

if TYPE_CHECKING:
    from pandas import DataFrame

_ASKED_AGAIN_AT_THE_END = 1000
_MISTAKES_SHOWN = 5


@dataclass(frozen=True)
class Evaluation:
    """A player's exact results over every turn that it can have."""

    mean_score: float
    shut_chance: float
    regret: float
    """What it loses to perfect play on average: points or, for another goal, that goal's units."""
    distribution: dict[int, float] = field(repr=False)
    """The chance of each final score, the scores rising."""
    mistakes: tuple[Decision, ...] = field(repr=False)
    """Costliest first. Each cost is weighted by how often it arises, so all of them add up to `regret`.

    Rolls that have the same moves and get the same answer make one mistake, shown with one of those rolls.
    """
    mistake_count: int = field(default=0, repr=False, compare=False)
    """How many mistakes there are, listed or not."""

    def to_frame(self) -> "DataFrame":
        """A row for each of `mistakes`."""
        return notebook.records_frame(Decision, self.mistakes)

    def _repr_html_(self) -> str:
        rows = [
            ("Mean score", f"{self.mean_score:.3f}"),
            ("Chance to shut", percent(self.shut_chance)),
            ("Lost to perfect play", notebook.figure(self.regret)),
            ("Different mistakes", f"{self.mistake_count:,}"),
        ]
        costliest = decisions_table(self.mistakes[:_MISTAKES_SHOWN])
        return notebook.card(
            "An exact grade", notebook.table(rows), notebook.chart(self.distribution), costliest
        )


def evaluate(
    player: PlayerIn, rules: Rules | None = None, *, goal: Goal = "score", mistakes: int | None = None
) -> Evaluation:
    """Grade a player exactly, by asking it about every position and roll that it can meet.

    The player must have no memory and no randomness ("random" is handled exactly); `PlayerError` is raised
    if it is seen to answer one question in two ways.

    Args:
        rules: `None` means a solution's own rules, or else the default.
        goal: What perfect play is for, as in `solve`.
        mistakes: List only so many, the costliest. A large box has millions.
    """
    player = get_player(player)
    rules = rules_for([player], rules)
    keep = None if mistakes is None else whole(mistakes, "mistakes", 0, _core.MAX_GAMES)
    perfect, native = solve(rules, goal)._engine, in_engine(player, rules)
    if native is not None:
        chances, found, count, regret = _core.evaluate(perfect, native, keep, Decision)
    else:
        with running(player) as player:
            bot = _SteadyBot(Referee(player), rules)
            chances, found, count, regret = _core.evaluate_bot(perfect, bot, keep, Decision)
            bot.ask_again()
    distribution = dict(chances)
    return Evaluation(
        mean_score=fsum(score * chance for score, chance in chances),
        shut_chance=distribution.get(0, 0.0),
        regret=fsum(mistake.cost for mistake in found) if len(found) == count else regret,
        distribution=distribution,
        mistakes=tuple(found),
        mistake_count=count,
    )


def distribution_of(name: str, rules: Rules) -> dict[int, float]:
    """A built-in player's `Evaluation.distribution` alone, which takes much less work than its grade."""
    native = in_engine(get_player(name), rules, kept=True)
    return (
        evaluate(name, rules).distribution
        if native is None
        else dict(_core.distribution(rules._engine, native))
    )


class _SteadyBot(SoloBot):
    """Asks everything twice, and the first questions once more at the end, to catch chance and memory."""

    def __init__(self, referee: Referee, rules: Rules) -> None:
        super().__init__(referee, rules)
        self._first_answers: list[tuple[Tiles, Faces | None, Tiles | int]] = []

    def dice(self, open_tiles: Tiles) -> int:
        answer = super().dice(open_tiles)
        self._note(open_tiles, None, answer)
        return answer

    def tiles(self, open_tiles: Tiles, roll: Faces) -> Tiles:
        answer = super().tiles(open_tiles, roll)
        self._note(open_tiles, roll, answer)
        return answer

    def ask_again(self) -> None:
        for question in reversed(self._first_answers):
            self._confirm(*question)

    def _note(self, open_tiles: Tiles, roll: Faces | None, answer: Tiles | int) -> None:
        self._confirm(open_tiles, roll, answer)
        if len(self._first_answers) < _ASKED_AGAIN_AT_THE_END:
            self._first_answers.append((open_tiles, roll, answer))

    def _confirm(self, open_tiles: Tiles, roll: Faces | None, answer: Tiles | int) -> None:
        again = super().dice(open_tiles) if roll is None else super().tiles(open_tiles, roll)
        if again != answer:
            raise self.referee.failure(
                state_at(self.rules, open_tiles, roll),
                "cannot be graded exactly, as it has memory or randomness (use simulate): "
                f"it answered in two ways, {answer} and then {again},",
            )
