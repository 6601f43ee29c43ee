"""Players against each other, on the same dice."""

from collections import Counter
from collections.abc import Iterable, Mapping
from concurrent.futures import Executor
from dataclasses import dataclass, field
from functools import partial
from math import lcm, sqrt
from statistics import NormalDist

from shutbox import _core
from shutbox._analysis.spread import spread
from shutbox._base.checks import few, instance, seed_or_new, whole
from shutbox._games.game import Game
from shutbox._games.players import Player, PlayerIn, built_in_name, distinct, get_player, name_of, rules_for
from shutbox._games.referee import Referee
from shutbox._rules.rules import Rules

_Z = NormalDist().inv_cdf(0.975)
# A round in this many parts can be shared among any number of winners without rounding.
_PARTS = lcm(*range(1, _core.MAX_PLAYERS + 1))


@dataclass(frozen=True)
class Standing:
    """One player's share of the rounds, with a k-way tie counted as 1/k, and its 95% confidence interval."""

    name: str
    share: float
    low: float
    high: float
    mean_score: float
    """Over the turns that it played."""


@dataclass(frozen=True)
class Tournament:
    standings: tuple[Standing, ...]
    """The largest share first."""
    deals: int
    seed: int


@dataclass
class _Tally:
    parts: Counter[int] = field(default_factory=Counter)  # how many deals gave it each number of parts
    points: int = 0
    turns: int = 0


def tournament(
    players: Iterable[PlayerIn] | Mapping[str, PlayerIn],
    rules: Rules | None = None,
    *,
    deals: int = 1000,
    seed: int | None = None,
    executor: Executor | None = None,
) -> Tournament:
    """Seat 2 to 8 players at one table, for `deals` sets of dice.

    Each deal is played once for every rotation of the seats, so everyone has each seat and each seat's
    dice once. Give a mapping to name the players. The result depends on the seed, never on `executor`.
    """
    given = few(
        players.values() if isinstance(players, Mapping) else players, "players", 2, _core.MAX_PLAYERS
    )
    table = [get_player(player) for player in given]
    labels = players if isinstance(players, Mapping) else map(name_of, table)
    names = distinct([instance(label, str, "a player's name") for label in labels])
    rules = rules_for(table, rules, seats=len(table))
    deals, seed = whole(deals, "deals", 1, _core.MAX_GAMES), seed_or_new(seed)
    jobs = spread(partial(_play, table, names, rules, seed), deals, executor)
    standings = [
        _standing(name, tallies, len(table) * _PARTS) for name, *tallies in zip(names, *jobs, strict=True)
    ]
    return Tournament(tuple(sorted(standings, key=lambda standing: -standing.share)), deals, seed)


def _play(table: list[Player], names: list[str], rules: Rules, seed: int, deals: range) -> list[_Tally]:
    size, tallies = len(table), [_Tally() for _ in table]
    for deal in deals:
        dice_seed = _core.random_word(seed, deal)
        where = f"in the last deal of deals={deal + 1}, seed={seed}"
        referees = [
            Referee(
                _fresh(player, _core.random_word(dice_seed, _core.MAX_PLAYERS + index)), name, seed, where
            )
            for index, (player, name) in enumerate(zip(table, names, strict=True))
        ]
        parts = [0] * size
        for first in range(size):
            game = Game(rules, players=size, seed=dice_seed)
            while not game.is_over:
                referees[(first + game.state.seat) % size].act(game)
            winners = game.winners
            for seat, score in enumerate(game.scores):
                index = (first + seat) % size
                tallies[index].points += score
                tallies[index].turns += 1
                parts[index] += _PARTS // len(winners) if seat in winners else 0
        for tally, won in zip(tallies, parts, strict=True):
            tally.parts[won] += 1
    return tallies


def _fresh(player: Player, seed: int) -> Player:
    """A built-in is made anew for each deal, so its luck does not depend on how deals are shared out."""
    return get_player(built_in_name(player) or player, seed=seed)


def _standing(name: str, tallies: list[_Tally], whole_deal: int) -> Standing:
    parts = sum((tally.parts for tally in tallies), Counter[int]())
    deals = parts.total()
    share = sum(won * count for won, count in parts.items()) / (whole_deal * deals)
    # The deals are the independent samples. As in Agresti and Coull's interval, z²/2 imagined deals are
    # added at each extreme, so that a short or one-sided tournament does not claim certainty.
    samples = [(won / whole_deal, float(count)) for won, count in sorted(parts.items())]
    samples += [(0.0, _Z**2 / 2), (1.0, _Z**2 / 2)]
    size = deals + _Z**2
    centre = sum(value * weight for value, weight in samples) / size
    margin = _Z * sqrt(sum((value - centre) ** 2 * weight for value, weight in samples)) / size
    turns = sum(tally.turns for tally in tallies)
    return Standing(
        name=name,
        share=share,
        low=max(0.0, min(share, centre - margin)),
        high=min(1.0, max(share, centre + margin)),
        mean_score=sum(tally.points for tally in tallies) / turns,
    )
