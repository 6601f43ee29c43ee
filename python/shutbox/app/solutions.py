"""What the server will solve for a browser, and the solutions it keeps for all of them."""

from functools import lru_cache
from itertools import combinations_with_replacement
from math import comb
from typing import Literal

from shutbox import InvalidRulesError, Rules, Solution
from shutbox._round import can_play_to_win, winning_solution
from shutbox._solution import kept_solution

MAX_TILES = 12

# Playing to win may cost as much as it does on this box, for as many players or for this many.
_DEAREST_BOX = Rules(MAX_TILES)
_AFFORDABLE_PLAYERS = 4


def check_rules(rules: Rules) -> None:
    """Refuse, with `InvalidRulesError`, rules too costly to solve on a server that others share."""
    if len(rules.tiles) > MAX_TILES:
        raise InvalidRulesError(f"the app takes boxes of up to {MAX_TILES} tiles, not {len(rules.tiles)}")


def solution(rules: Rules, goal: Literal["score", "shut"] = "score") -> Solution:
    """Best play for a goal, from the bounded cache that the computer players and `review` use too."""
    check_rules(rules)
    return kept_solution(rules, goal)


def offers_to_win(rules: Rules, players: int) -> bool:
    """Whether playing to win applies to a round of that many players, and is affordable."""
    if players < 2 or len(rules.tiles) > MAX_TILES or not can_play_to_win(rules):
        return False
    return _work_to_win(rules, players) <= _work_to_win(_DEAREST_BOX, max(players, _AFFORDABLE_PLAYERS))


def to_win(rules: Rules, players: int, scores: tuple[int, ...] = ()) -> Solution:
    """Best play for the round, from the seat after `scores`. Ask `offers_to_win` first."""
    if not offers_to_win(rules, players):
        raise InvalidRulesError(f"the app does not play to win with {players} players under these rules")
    return winning_solution(rules, players, scores)


@lru_cache(maxsize=256)
def _work_to_win(rules: Rules, players: int) -> int:
    """An estimate made without solving: one solve per score, later seat and number of holders."""
    rolls = combinations_with_replacement(range(1, rules.sides + 1), rules.dice)
    moves = sum(len(moves) + 1 for moves in {rules.moves(rules.tiles, faces) for faces in rolls})
    solves = len(rules._engine.possible_scores()) * comb(players, 2)
    return solves * moves << len(rules.tiles)
