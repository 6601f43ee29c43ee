"""Shut the Box: the rules, exact odds, games, computer players and their grades.

>>> from shutbox import Rules, solve
>>> solve(Rules(9)).best_move([1, 4, 5, 6, 7, 8], 12)
(5, 7)
"""

from . import _core
from ._errors import IllegalMoveError, InvalidRulesError, PlayerError, SaveError, ShutboxError
from ._evaluate import Evaluation, evaluate
from ._game import Game
from ._match import Contestant, Match
from ._players import Player, get_player
from ._review import Review, review
from ._round import seat_odds
from ._rules import Rules
from ._simulate import Simulation, simulate
from ._solution import Solution, WinRound, solve
from ._state import Decision, State, Step
from ._statistics import Record, Statistics
from ._tournament import Standing, Tournament, tournament

__version__: str = _core.VERSION

__all__ = [
    "Contestant",
    "Decision",
    "Evaluation",
    "Game",
    "IllegalMoveError",
    "InvalidRulesError",
    "Match",
    "Player",
    "PlayerError",
    "Record",
    "Review",
    "Rules",
    "SaveError",
    "ShutboxError",
    "Simulation",
    "Solution",
    "Standing",
    "State",
    "Statistics",
    "Step",
    "Tournament",
    "WinRound",
    "evaluate",
    "get_player",
    "review",
    "seat_odds",
    "simulate",
    "solve",
    "tournament",
]
