"""Playing many turns."""

from collections import Counter
from concurrent.futures import Executor
from dataclasses import dataclass, field
from functools import partial
from math import inf, sqrt

from shutbox import _core
from shutbox._analysis.spread import spread
from shutbox._base.checks import seed_or_new, thread_count, whole
from shutbox._games.players import Player, PlayerIn, built_in_name, get_player, in_engine, rules_for
from shutbox._games.referee import Referee, SoloBot
from shutbox._rules.rules import Rules
from shutbox._solution.solution import Solution


@dataclass(frozen=True)
class Simulation:
    """The scores of many turns."""

    mean_score: float
    std_error: float
    """The standard error of `mean_score`; infinite after a single game."""
    shut_chance: float
    games: int
    seed: int
    counts: dict[int, int] = field(repr=False)
    """How many games ended on each score, the scores rising."""


def simulate(
    player: PlayerIn,
    rules: Rules | None = None,
    *,
    games: int,
    seed: int | None = None,
    threads: int | None = None,
    executor: Executor | None = None,
) -> Simulation:
    """Play `games` turns, roll by roll. The result depends on the seed, never on `threads` or `executor`.

    Args:
        rules: `None` means a solution's own rules, or else the default.
        threads: The most threads for a built-in player or a solution; one for each core by default.
        executor: Spreads the games over its workers. For processes, the player must pickle.
    """
    player = get_player(player)
    rules = rules_for([player], rules)
    games, seed = whole(games, "games", 1, _core.MAX_GAMES), seed_or_new(seed)
    threads = thread_count(threads)
    if executor is None and (built_in_name(player) or type(player) is Solution):
        counts = _play(player, rules, seed, threads, range(games))
    else:
        counts = sum(spread(partial(_play, player, rules, seed, threads or 1), games, executor), Counter())
    total = sum(score * count for score, count in counts.items())
    squares = sum(score * score * count for score, count in counts.items())
    return Simulation(
        mean_score=total / games,
        std_error=sqrt((games * squares - total**2) / (games**2 * (games - 1))) if games > 1 else inf,
        shut_chance=counts[0] / games,
        games=games,
        seed=seed,
        counts=dict(sorted(counts.items())),
    )


def _play(player: Player, rules: Rules, seed: int, threads: int | None, turns: range) -> Counter[int]:
    native = in_engine(player, rules, threads)
    if native is not None:
        return Counter(dict(_core.simulate(rules._engine, native, seed, turns.start, turns.stop, threads)))
    bot, counts = SoloBot(Referee(player, seed=seed), rules), Counter[int]()
    for turn in turns:
        bot.referee.where = f"in the last game of games={turn + 1}, seed={seed}"
        counts[_core.play_turn(rules._engine, bot, seed, turn)] += 1
    return counts
