"""Perfect play."""

# Pickles name this path.
from shutbox._solution.goals import WinRound
from shutbox._solution.solution import Solution

__all__ = ["Solution", "WinRound"]
