"""Grading a player exactly."""

from dataclasses import dataclass, field
from math import fsum

from shutbox import _core
from shutbox._games.players import PlayerIn, get_player, in_engine, rules_for
from shutbox._games.referee import Referee, SoloBot
from shutbox._rules.rules import Faces, Rules, Tiles
from shutbox._rules.state import Decision, state_at

_ASKED_AGAIN_AT_THE_END = 1000


@dataclass(frozen=True)
class Evaluation:
    """A player's exact results over every turn that it can have."""

    mean_score: float
    shut_chance: float
    regret: float
    """The mean points lost to best play."""
    distribution: dict[int, float] = field(repr=False)
    """The chance of each final score, the scores rising."""
    mistakes: tuple[Decision, ...] = field(repr=False)
    """Costliest first. Each cost is weighted by how often it arises, so the costs add up to `regret`.

    Rolls that have the same moves and get the same answer make one mistake, shown with one of those rolls.
    """


def evaluate(player: PlayerIn, rules: Rules | None = None) -> Evaluation:
    """Grade a player exactly, by asking it about every position and roll that it can meet.

    The player must have no memory and no randomness ("random" is handled exactly); `PlayerError` is raised
    if it is seen to answer one question in two ways. `rules=None` means a solution's own, or the default.
    """
    player = get_player(player)
    rules = rules_for([player], rules)
    native = in_engine(player, rules)
    if native is not None:
        chances, found = _core.evaluate(rules._engine, native)
    else:
        bot = _SteadyBot(Referee(player), rules)
        chances, found = _core.evaluate_bot(rules._engine, bot)
        bot.ask_again()
    distribution = dict(chances)
    mistakes = tuple(Decision(*mistake) for mistake in found)
    return Evaluation(
        mean_score=fsum(score * chance for score, chance in chances),
        shut_chance=distribution.get(0, 0.0),
        regret=fsum(mistake.cost for mistake in mistakes),
        distribution=distribution,
        mistakes=mistakes,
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
