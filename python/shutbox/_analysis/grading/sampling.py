"""Grading by simulation, for a player that is random, or too slow to be asked everything.

The scores of a few turns are mostly luck, so they are not used. A turn's estimate starts from the exact
results of perfect play. For each other choice, it adds how that changes them if play is perfect from then on.
On average those changes add up to the whole difference between the player and perfect play.
"""

import time
from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import replace
from functools import lru_cache
from itertools import accumulate, cycle, islice
from math import fsum, inf, sqrt
from statistics import fmean, stdev
from typing import TypeAlias

from shutbox import _core
from shutbox._analysis.grading.results import Figures
from shutbox._analysis.head_to_head import TurnResults
from shutbox._analysis.seats import Seat
from shutbox._games.chances import Choice
from shutbox._games.game import Game
from shutbox._games.referee import Forfeit, Referee
from shutbox._rules.rules import Tiles, without
from shutbox._rules.state import Decision, State
from shutbox._solution.solution import Solution, ranked_choices

_FORFEIT = inf  # as an ending, it is worse than any score

Endings: TypeAlias = dict[float, float]
"""A chance, or a change of chance, for each final score and for `_FORFEIT`."""


class Sample:
    """Turns that were played in one seat."""

    def __init__(self, perfect: Solution) -> None:
        self._perfect, self._rules = perfect, perfect.rules
        self._full_box = self._rules.score(self._rules.all_tiles)
        self.losses: list[float] = []
        """The points that each turn's choices cost."""
        self.share_changes: list[float] = []
        """For each turn, the most that its choices can change a share, against any opponent."""
        self._changes: Endings = defaultdict(float)  # summed over the turns, as the mistakes' costs are
        self._mistakes: dict[tuple[object, ...], Decision] = {}
        self._forfeits = 0

    def play_turn(self, referee: Referee, seat: Seat, seed: int) -> None:
        game, loss, changes = Game(self._rules, seed=seed), 0.0, defaultdict[float, float](float)
        referee.where = seat.in_words
        while not game.is_over:
            state = seat.state(game.state.open_tiles, game.state.roll)
            choice = referee.act(game, state)
            loss += self._judge(state, choice, changes)
            if isinstance(choice, Forfeit):
                self._forfeits += 1
                break
        self.losses.append(loss)
        self.share_changes.append(
            max(map(abs, accumulate(map(changes.__getitem__, sorted(changes)))), default=0)
        )
        _add(self._changes, changes, 1)

    def results(self) -> TurnResults:
        """Unbiased, so a rare score's chance can be a little below 0."""
        turns = len(self.losses)
        if self._forfeits == turns:
            return TurnResults({}, 1.0)
        endings = defaultdict(float, _perfect_endings(self._perfect, self._rules.all_tiles))
        _add(endings, self._changes, 1 / turns)
        chances = {int(score): endings[score] for score in sorted(endings) if score != _FORFEIT}
        return TurnResults(chances, self._forfeits / turns)

    def std_error(self) -> float | None:
        """Of the mean score. It is unknown while every turn has lost the same."""
        return stdev(self.losses) / sqrt(len(self.losses)) if len(set(self.losses)) > 1 else None

    def figures(self, mistakes: int, *, has_default_dice: bool) -> Figures:
        results, best, turns = self.results(), self._perfect.value(), len(self.losses)
        mean = min(best + fmean(self.losses), self._full_box) if results.chances else self._full_box
        distribution = {score: min(chance, 1.0) for score, chance in results.chances.items() if chance > 0}
        if results.forfeit_chance:
            distribution[self._full_box] = distribution.get(self._full_box, 0.0) + results.forfeit_chance
        ranked = [replace(one, cost=one.cost / turns) for one in self._mistakes.values()]
        ranked.sort(key=lambda one: -one.cost)
        return Figures(
            mean_score=float(mean),
            regret=mean - best,
            shut_chance=distribution.get(0, 0.0),
            forfeit_chance=results.forfeit_chance,
            distribution=distribution,
            mistakes=tuple(ranked[:mistakes]),
            mistake_count=len(ranked),
            lost_to_default_dice=has_default_dice
            * fsum(o.cost for o in ranked if o.roll is None and o.chosen),
        )

    def _judge(self, state: State, choice: Choice | Forfeit, changes: Endings) -> float:
        """The points that the choice loses. What it changes in the endings is added to `changes`."""
        tiles, roll = state.open_tiles, state.roll
        ranked = ranked_choices(self._perfect, tiles, roll)
        best, value, _ = ranked[0]
        if isinstance(choice, Forfeit):
            choice, loss = 0 if roll is None else (), self._full_box - value
        elif choice == best:
            return 0.0
        else:
            loss = next(loss for option, _, loss in ranked if option == choice)
        _add(changes, self._endings_after(tiles, choice), 1)
        _add(changes, self._endings_after(tiles, best), -1)
        if loss > 0:
            key = tiles, state.moves, choice
            known = self._mistakes.get(key, Decision(tiles, roll, choice, best, 0))
            self._mistakes[key] = replace(known, cost=known.cost + loss)
        return loss

    def _endings_after(self, tiles: Tiles, choice: Choice) -> Endings:
        """If play is perfect from then on. A choice of nothing is a forfeit."""
        if not choice:
            return {_FORFEIT: 1.0}
        if not isinstance(choice, int):
            return _perfect_endings(self._perfect, without(tiles, choice))
        endings: Endings = defaultdict(float)
        for roll, chance in self._rules.rolls(choice).items():
            move = self._perfect.best_move(tiles, roll)
            after: Endings = self._endings_after(tiles, move) if move else {self._rules.score(tiles): 1}
            _add(endings, after, float(chance))
        return endings


def sampled(
    referee: Referee, perfect: Solution, seats: Sequence[Seat], turns: int, seconds: float, seed: int
) -> dict[Seat, Sample]:
    """Plays so many turns in the seats, one seat after another, or as many as there is time for.

    A seat that is listed twice gets twice the turns, and one that got none is left out.
    """
    samples: dict[Seat, Sample] = defaultdict(lambda: Sample(perfect))
    deadline = time.monotonic() + seconds
    for turn, seat in enumerate(islice(cycle(seats), turns)):
        samples[seat].play_turn(referee, seat, _core.random_word(seed, turn))
        if time.monotonic() > deadline:
            break
    return dict(samples)


def share_error(samples: Iterable[Sample]) -> float:
    """A bound on the standard error of a share that is worked out from these samples.

    One turn of the worst kind is imagined too, so that a few faultless turns do not claim certainty.
    """
    changes = [sample.share_changes for sample in samples]
    squares = 1 + fsum(change**2 for in_seat in changes for change in in_seat)
    return sqrt(squares / sum(map(len, changes)) / min(map(len, changes)))


@lru_cache(maxsize=512)
def _perfect_endings(perfect: Solution, tiles: Tiles) -> Endings:
    return {score: chance for score, chance in perfect.distribution(tiles).items()}  # noqa: C416


def _add(total: Endings, endings: Endings, weight: float) -> None:
    for ending, chance in endings.items():
        total[ending] += weight * chance
