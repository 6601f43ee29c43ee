"""Playing to win a round. What has been worked out for a set of rules is kept between turns."""

from functools import lru_cache

from shutbox import _core
from shutbox._base.checks import instance, whole
from shutbox._base.errors import ArgumentError
from shutbox._rules.rolls import possible_rolls
from shutbox._rules.rules import Rules
from shutbox._solution.goals import WinRound
from shutbox._solution.solution import Solution


def seat_odds(rules: Rules, players: int) -> tuple[float, ...]:
    """Each seat's expected share of a round in which all play to win. A k-way tie counts 1/k."""
    players = whole(players, "players", 2, _core.MAX_PLAYERS)
    return tuple(win_rounds(instance(rules, Rules, "rules")).seat_odds(players))


def can_play_to_win(rules: Rules) -> bool:
    try:
        rules._engine.check_can_play_to_win()
    except ArgumentError:
        return False
    return True


@lru_cache(maxsize=256)
def steps_in_a_position(rules: Rules) -> float:
    """An estimate, made without solving, of the rolls and moves that a solve looks at in one position."""
    rolls = possible_rolls(rules, [rules.dice])
    # A move of k tiles fits one position in 2**k.
    return len(rolls) + sum(0.5 ** len(move) for roll in rolls for move in rules.moves(rules.all_tiles, roll))


@lru_cache(maxsize=256)
def winning_solution(rules: Rules, players: int, scores: tuple[int, ...]) -> Solution:
    """The same as `solve(rules, WinRound(players, scores))`, from what is kept."""
    return Solution(rules, win_rounds(rules).payoffs(players, scores), None, WinRound(players, scores))


@lru_cache(maxsize=16)
def win_rounds(rules: Rules) -> _core.WinRounds:
    return _core.WinRounds(rules._engine)
