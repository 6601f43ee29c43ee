"""What a player is, and the built-in ones."""

from collections.abc import Callable, Mapping, Sequence
from typing import Any, Protocol, SupportsFloat, SupportsIndex, TypeAlias, runtime_checkable

from shutbox import _core
from shutbox._base.checks import instance, seed_or_new
from shutbox._base.errors import ArgumentError, short_repr
from shutbox._base.words import listed
from shutbox._games.prefer import PREFER, PlainDice, Prefer, prefer_named
from shutbox._rules.rules import DEFAULT_RULES, Rules, Tiles, TilesIn
from shutbox._rules.state import State
from shutbox._solution.solution import Solution, kept_solution, required, solve
from shutbox._solution.winning import winning_solution

# The goal of each perfect player alone at a box, and which of the moves each simple one makes.
_GOALS = {"best": "score", "all-out": "shut", "to-win": "score"}
_PICKS = {"simple": "first", "most-tiles": "last", "random": "any"}
BUILT_IN = (*_GOALS, *_PICKS)
#: For help and errors.
NAMED_PLAYERS = (*BUILT_IN, f"{PREFER}PREFERENCE,...")
COMMAND = "cmd:"


DiceAnswer: TypeAlias = SupportsIndex | Mapping[Any, SupportsFloat]
TilesAnswer: TypeAlias = TilesIn | Mapping[Any, SupportsFloat]


@runtime_checkable
class Player(Protocol):
    """Anything with these two methods can play. In place of a choice, either may map choices to chances."""

    def choose_dice(self, state: State, /) -> DiceAnswer:
        """One of `state.dice_options`. Asked before every roll."""

    def choose_tiles(self, state: State, /) -> TilesAnswer:
        """One of `state.moves`. Asked after every roll that has a move."""


PlayerIn: TypeAlias = Player | Callable[[State], TilesAnswer] | str


class FunctionPlayer(PlainDice):
    def __init__(self, function: Callable[[State], TilesAnswer], name: str | None = None) -> None:
        self.function, self.__name__ = function, name or name_of(function)

    def choose_tiles(self, state: State) -> TilesAnswer:
        return self.function(state)


class _BuiltIn:
    def __init__(self, name: str) -> None:
        self.name = name

    def __repr__(self) -> str:
        return f"get_player({self.name!r})"


class _Perfect(_BuiltIn):
    def choose_dice(self, state: State) -> int:
        return self._solution(state).choose_dice(state)

    def choose_tiles(self, state: State) -> Tiles:
        return self._solution(state).choose_tiles(state)

    def _solution(self, state: State) -> Solution:
        if instance(state, State, "state").players > 1 and self.name == "to-win" and state.order == "turns":
            return winning_solution(state.rules, state.players, state.scores)
        return kept_solution(state.rules, _GOALS[self.name])


class _Simple(_BuiltIn, PlainDice):
    def __init__(self, name: str, seed: int) -> None:
        super().__init__(name)
        self._seed, self._draws = seed, 0

    def choose_tiles(self, state: State) -> Tiles:
        moves = required(instance(state, State, "state").moves, "move")
        if _PICKS[self.name] != "any":
            return moves[0 if _PICKS[self.name] == "first" else -1]
        self._draws += 1
        return moves[_core.random_word(self._seed, self._draws) * len(moves) >> 64]


def get_player(player: PlayerIn, *, seed: int | None = None) -> Player:
    """A built-in's name, a function `state -> tiles` or a player, as an object with the two methods.

    The built-ins are "best", "all-out", "to-win", "simple", "most-tiles" and "random".
    `seed` is for the last of these. "prefer:" and a list such as "safest,keep-1" is a `Prefer`.
    "cmd:" and a command is a bot in any language, which will be run.
    """
    seed = seed_or_new(seed)
    if isinstance(player, str):
        if player.startswith(COMMAND):
            # These are slow to import, and the static site starts without them.
            from shutbox._games.remote.bot import RemoteBot
            from shutbox._games.remote.program import program_from

            return RemoteBot(program_from(player, player.removeprefix(COMMAND)))
        if player.startswith(PREFER):
            return prefer_named(player)
        if player not in BUILT_IN:
            raise ArgumentError(
                f"there is no player {short_repr(player)}: choose {listed(NAMED_PLAYERS, 'or')}"
            )
        return _Perfect(player) if player in _GOALS else _Simple(player, seed)
    if isinstance(player, type):
        raise TypeError(f"{player.__name__} is a class: pass one of its objects, {player.__name__}()")
    if hasattr(player, "choose_dice") and hasattr(player, "choose_tiles"):
        return player
    if callable(player):
        return FunctionPlayer(player)
    forms = "a built-in's name, a function of the state, or an object with choose_dice and choose_tiles"
    if type(player).__module__ == "builtins":
        raise TypeError(f"a player is {forms}, not {short_repr(player)}")
    missing = [method for method in ("choose_tiles", "choose_dice") if not hasattr(player, method)]
    raise TypeError(f"{type(player).__name__} has no {listed(missing, 'or')}: a player is {forms}")


def is_ours(player: Player) -> bool:
    """Whether it is a built-in, a `Prefer` or a solution, which keeps the rules and plays the same again."""
    return isinstance(player, _BuiltIn) or type(player) in (Prefer, Solution)


def name_of(player: Player | Callable[[State], TilesAnswer]) -> str:
    return built_in_name(player) or str(getattr(player, "__name__", type(player).__name__))


def distinct(names: Sequence[str]) -> list[str]:
    """The names, with its place in the list added to each that occurs twice: "best #2"."""
    return [f"{name} #{place}" if names.count(name) > 1 else name for place, name in enumerate(names, 1)]


def built_in_name(player: PlayerIn) -> str | None:
    """The name that makes this player again, if it is a built-in or a `Prefer`. It never names code."""
    if isinstance(player, str):
        return player if player in BUILT_IN or player.startswith(PREFER) else None
    if isinstance(player, _BuiltIn):
        return player.name
    return str(player) if type(player) is Prefer else None


def rules_for(players: list[Player], rules: Rules | None, seats: int = 1) -> Rules:
    """The rules to play by: those given, else a solution's own, else the default. All must cover them."""
    solutions = [player for player in players if isinstance(player, Solution)]
    if rules is None:
        rules = solutions[0].rules if solutions else DEFAULT_RULES
    instance(rules, Rules, "rules")
    for solution in solutions:
        solution._check_rules(rules)
    if seats > 1 and any(built_in_name(player) == "to-win" for player in players):
        rules._engine.check_can_play_to_win()
    return rules


def function_of(player: Player) -> Callable[[State], TilesAnswer] | None:
    """The function behind a player who only chooses tiles."""
    return player.function if isinstance(player, FunctionPlayer) else None


def leaves_dice_to_us(player: Player) -> bool:
    """Whether it is a user's player that only chooses tiles. A remote bot must have been asked something."""
    from shutbox._games.remote.bot import RemoteBot

    return isinstance(player, FunctionPlayer) or (isinstance(player, RemoteBot) and not player.chooses_dice)


def in_engine(
    player: Player, rules: Rules, threads: int | None = None, *, kept: bool = False
) -> _core.Solution | _core.Preferences | str | None:
    """The engine's own form of a player who is alone at a box, or `None` for a user's player.

    With `kept`, a perfect player's solution is shared with later calls.
    """
    if type(player) is Solution or type(player) is Prefer:
        return player._engine
    if isinstance(player, _Perfect):
        goal = _GOALS[player.name]
        return (kept_solution(rules, goal) if kept else solve(rules, goal, threads=threads))._engine
    return _PICKS[player.name] if isinstance(player, _Simple) else None
