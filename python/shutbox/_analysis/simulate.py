"""Playing many turns."""

from collections import Counter
from concurrent.futures import Executor
from dataclasses import dataclass, field
from functools import partial
from math import inf, sqrt
from typing import TYPE_CHECKING, Any, NoReturn

from shutbox import _core
from shutbox._analysis.spread import check_executor, spread
from shutbox._base import notebook
from shutbox._base.checks import seed_or_new, thread_count, whole
from shutbox._base.distribution import Distribution, mean_score
from shutbox._base.words import counted, percent
from shutbox._games.chances import Choice, drawn
from shutbox._games.game import Game
from shutbox._games.players import Player, PlayerIn, function_of, get_player, in_engine, rules_for
from shutbox._games.prefer import Prefer
from shutbox._games.referee import FAILURES, Referee
from shutbox._games.remote.bot import RemoteBot, running
from shutbox._rules.rules import Faces, Rules, Tiles
from shutbox._rules.state import State

if TYPE_CHECKING:
    from pandas import DataFrame

# The engine takes the first three words of the seed for the dice and for the built-in "random".
_DRAWS_STREAM, _BOTS_STREAM = 3, 4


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

    @property
    def distribution(self) -> Distribution:
        """The share of the games that ended on each score."""
        return Distribution.of_counts(self.counts)

    def to_frame(self) -> "DataFrame":
        """A row for each `score` that was made, with its `count` and its `share` of the games."""
        shares = list(self.distribution.values())
        return notebook.frame(
            {"score": list(self.counts), "count": list(self.counts.values()), "share": shares}
        )

    def _repr_html_(self) -> str:
        rows = [
            ("Mean score", f"{self.mean_score:.3f} ± {notebook.figure(self.std_error, 2)}"),
            ("Boxes shut", percent(self.shut_chance)),
            ("Seed", self.seed),
        ]
        chart = notebook.chart(self.distribution)
        return notebook.card(f"A simulation of {counted(self.games, 'game')}", notebook.table(rows), chart)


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
        executor: Spreads the games of any other player over its workers. For processes, it must pickle.
    """
    player = get_player(player)
    rules = rules_for([player], rules)
    games, seed = whole(games, "games", 1, _core.MAX_GAMES), seed_or_new(seed)
    threads = thread_count(threads)
    check_executor(executor)
    # The engine plays its own players faster than their games could be sent anywhere.
    if (native := in_engine(player, rules, threads)) is not None:
        counts = Counter(dict(_core.simulate(rules._engine, native, seed, 0, games, threads)))
    else:
        counts = sum(spread(partial(_play, player, rules, seed), games, executor, [player]), Counter())
    return Simulation(
        mean_score=mean_score(counts, games),
        std_error=Distribution.of_counts(counts).std / sqrt(games - 1) if games > 1 else inf,
        shut_chance=counts[0] / games,
        games=games,
        seed=seed,
        counts=dict(sorted(counts.items())),
    )


def simulated_scores(player: Prefer, rules: Rules, seed: int, turns: range) -> Counter[int]:
    """How many of these turns of `simulate`, numbered from 0, end on each score."""
    return Counter(dict(_core.simulate(rules._engine, player._engine, seed, turns.start, turns.stop, 1)))


def simulated_game(player: Prefer, rules: Rules, seed: int, turn: int) -> Game:
    """One of the turns of `simulate`, with all its rolls and moves."""
    game = Game(rules, seed=seed)
    while not game.is_over:
        dice = player.choose_dice(game.state)
        game.enter_roll(rules._engine.simulated_roll(seed, turn, len(game.history), dice))
        if game.state.moves:
            game.shut(player.choose_tiles(game.state))
    return game


def _play(player: Player, rules: Rules, seed: int, turns: range) -> Counter[int]:
    with running(player, seed) as player:
        if isinstance(player, RemoteBot):  # or each job would draw the same random numbers
            player.reseed(_core.random_word(seed, _BOTS_STREAM + turns.start))
        function = function_of(player)
        functions = (None, function) if function else (player.choose_dice, player.choose_tiles)
        referee = _EngineReferee(player, rules, seed)
        counts = _core.simulate_bot(rules._engine, referee, functions, seed, turns.start, turns.stop)
    return Counter(dict(counts))


class _EngineReferee:
    """The engine asks a player directly. It calls this to make a state, or to check an unusual answer."""

    def __init__(self, player: Player, rules: Rules, seed: int) -> None:
        self._referee, self._rules = Referee(player, seed=seed), rules
        self._draws_seed = _core.random_word(seed, _DRAWS_STREAM)

    def state(
        self, open_tiles: Tiles, roll: Faces | None, moves: tuple[Tiles, ...], dice: tuple[int, ...]
    ) -> State:
        return State(self._rules, open_tiles, roll, moves, dice, 0, 1, (), (open_tiles,), "turns", ())

    def checked(self, turn: int, state: State, answer: Any) -> Choice:
        chances = self._in_game(turn + 1).checked(state, answer)
        return drawn(chances, _core.random_word(self._draws_seed, turn), state)

    def failed(self, turn: int, state: State, error: BaseException) -> NoReturn:
        if not isinstance(error, FAILURES):
            raise error
        raise self._in_game(turn + 1).crash(state, error) from error

    def _in_game(self, number: int) -> Referee:
        self._referee.where = f"in the last game of games={number}, seed={self._referee.seed}"
        return self._referee
