"""Grading by simulation, for a player that is random, or too slow to be asked everything."""

import time
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from itertools import cycle, islice
from math import fsum, sqrt
from statistics import stdev

from shutbox import _core
from shutbox._analysis.head_to_head import TurnResults
from shutbox._analysis.questioner import EngineGrade, Questioner
from shutbox._analysis.seats import Seat
from shutbox._base.errors import PlayerError
from shutbox._games.chances import Choice, drawn
from shutbox._games.round import Round
from shutbox._rules.state import Decision, State
from shutbox._solution.solution import Solution, ranked_dice, ranked_moves


@dataclass
class Sample:
    """Turns that were played in one seat."""

    perfect: Solution
    scores: list[int | None] = field(default_factory=list)
    """`None` for a forfeit."""
    _choices: Counter[tuple[State, Choice]] = field(default_factory=Counter)

    def results(self) -> TurnResults:
        counts, turns = Counter(self.scores), len(self.scores)
        chances = {score: count / turns for score, count in counts.items() if score is not None}
        return TurnResults(dict(sorted(chances.items())), counts[None] / turns)

    def std_error(self) -> float | None:
        """Of the mean score; `None` after a single turn."""
        scores = self._full_scores()
        return stdev(scores) / sqrt(len(scores)) if len(scores) > 1 else None

    def grade(self, keep: int) -> EngineGrade:
        """An estimate of what an exact grade would give."""
        mistakes: dict[tuple[object, ...], Decision] = {}
        for (state, choice), times in self._choices.items():
            best, loss = self._judged(state, choice)
            if loss > 0:
                key = state.open_tiles, state.moves, choice
                known = mistakes.get(key) or Decision(state.open_tiles, state.roll, choice, best, 0.0)
                mistakes[key] = replace(known, cost=known.cost + loss * times / len(self.scores))
        ranked, results = sorted(mistakes.values(), key=lambda one: -one.cost), self.results()
        return EngineGrade(
            list(results.chances.items()),
            results.forfeit_chance,
            ranked[:keep],
            len(ranked),
            fsum(self._full_scores()) / len(self.scores) - self.perfect.value(),
            fsum(one.cost for one in ranked if one.roll is None and one.chosen),
        )

    def play_turn(self, questioner: Questioner, seat: Seat, seed: int) -> None:
        round_, dice_state = Round.at(seat.rules), seed
        while not round_.is_over:
            state = round_.state
            answer = questioner.ask(seat, state.open_tiles, state.roll)
            if isinstance(answer, PlayerError):
                self._choices[state, 0 if state.roll is None else ()] += 1
                self.scores.append(None)
                return
            self._choices[state, choice := drawn(answer, seed, state)] += 1
            if isinstance(choice, int):
                round_, _, dice_state = round_.throw(choice, dice_state)
            else:
                round_, _ = round_.shut(choice)
        self.scores.append(round_.state.scores[0])

    def _full_scores(self) -> list[int]:
        full_box = self.perfect.rules.score(self.perfect.rules.all_tiles)
        return [full_box if score is None else score for score in self.scores]

    def _judged(self, state: State, choice: Choice) -> tuple[Choice, float]:
        """The best choice, and the points that this one loses to it."""
        ranked: Sequence[tuple[Choice, float, float]] = (
            ranked_dice(self.perfect, state.open_tiles)
            if state.roll is None
            else ranked_moves(self.perfect, state.open_tiles, state.roll)
        )
        best, value, _ = ranked[0]
        loss_of_forfeit = state.rules.score(state.rules.all_tiles) - value
        return best, next((loss for option, _, loss in ranked if option == choice), loss_of_forfeit)


def sampled(
    questioner: Questioner, perfect: Solution, seats: Sequence[Seat], turns: int, seconds: float, seed: int
) -> dict[Seat, Sample]:
    """Plays so many turns in the seats, one seat after another, or as many as there is time for.

    A seat that is listed twice gets twice the turns, and one that got none is left out.
    """
    samples: dict[Seat, Sample] = {}
    deadline = time.monotonic() + seconds
    for turn, seat in enumerate(islice(cycle(seats), turns)):
        samples.setdefault(seat, Sample(perfect)).play_turn(questioner, seat, _core.random_word(seed, turn))
        if time.monotonic() > deadline:
            break
    return samples
