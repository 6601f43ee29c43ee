"""Shut the Box: the rules, exact odds, games, computer players and their grades.

>>> from shutbox import Rules, solve
>>> solve(Rules(9)).best_move([1, 4, 5, 6, 7, 8], 12)
(5, 7)
"""

from shutbox import _core
from shutbox._analysis.evaluate import Evaluation, evaluate
from shutbox._analysis.head_to_head import head_to_head
from shutbox._analysis.matches.odds import match_odds
from shutbox._analysis.review import Review, review
from shutbox._analysis.simulate import Simulation, simulate
from shutbox._analysis.statistics import Record, Statistics
from shutbox._analysis.tournament import Standing, Tournament, tournament
from shutbox._base.distribution import Distribution
from shutbox._base.errors import (
    ArgumentError,
    IllegalMoveError,
    InvalidRulesError,
    PlayerError,
    SaveError,
    ShutboxError,
)
from shutbox._games.game import Game
from shutbox._games.match import Contestant, Match
from shutbox._games.players import Player, get_player
from shutbox._games.prefer import Prefer
from shutbox._rules.rules import Rules
from shutbox._rules.state import Decision, State, Step
from shutbox._solution.goals import WinRound
from shutbox._solution.solution import Solution, solve
from shutbox._solution.winning import seat_odds

__version__: str = _core.VERSION

__all__ = [
    "ArgumentError",
    "Contestant",
    "Decision",
    "Distribution",
    "Evaluation",
    "Game",
    "IllegalMoveError",
    "InvalidRulesError",
    "Match",
    "Player",
    "PlayerError",
    "Prefer",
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
    "head_to_head",
    "match_odds",
    "review",
    "seat_odds",
    "simulate",
    "solve",
    "tournament",
]
