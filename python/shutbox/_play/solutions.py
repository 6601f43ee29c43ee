"""What the server will solve for a browser, and the solutions it keeps for all of them."""

from functools import lru_cache
from math import comb, isclose
from typing import Any, Literal

from shutbox import _core
from shutbox._analysis.matches.odds import check_can_play_for_match
from shutbox._analysis.matches.standing import MatchStanding
from shutbox._analysis.matches.work import work_to_solve
from shutbox._base.errors import ArgumentError, InvalidRulesError
from shutbox._base.language import _
from shutbox._games.terms import MatchTerms
from shutbox._play.errors import RefusedError
from shutbox._rules.questions import layout, position_count
from shutbox._rules.rolls import Roll
from shutbox._rules.rules import Rules, Tiles
from shutbox._solution.solution import Solution, kept_solution
from shutbox._solution.winning import can_play_to_win, steps_in_a_position, winning_solution

MAX_TILES = 12
MAX_TILES_IN_TWO_ROWS = 10
# Two rows of over `_LONG_ROW` tiles, with dice that can make over `_HIGH_ROLL`, are too slow for Odds.
_LONG_ROW, _HIGH_ROLL = 8, 12

# The most work, as `work_to_win` counts it, that playing to win a round may take. It may be raised but never
# lowered, since links to the Adviser rely on what was offered.
_MOST_WORK = 1_000_000_000
# During a game a tap waits for about half a second at most, in the browser too: see `docs/performance.md`.
_QUICK_ROUND_WORK = 230_000_000
# The same for a match of two, as `work_to_solve` counts it, by the box's rows. A step is slower on two.
_QUICK_MATCH_WORK = {1: 1_000_000_000, 2: 600_000_000}
# The extra work of a one-row position that allows one die, since the solver cannot use vector code for it.
_ONE_DIE_EXTRA = 4


class RulesRefusedError(RefusedError, InvalidRulesError):
    """The app does not take these rules, and says why in the reader's language."""


def check_row(count: int, most: int = MAX_TILES) -> None:
    if count > most:
        raise RulesRefusedError(
            _("A row can have up to {most} tiles here, not {count}.", most=most, count=count)
        )


def check_rules(rules: Rules) -> None:
    """Refuse rules that are too costly to solve on a server that others share."""
    count, highest = len(rules.tiles), rules.dice * rules.sides
    check_row(count, _most_tiles(rules))
    if _has_two_rows(rules) and count > _LONG_ROW and highest > _HIGH_ROLL:
        raise RulesRefusedError(
            _(
                "With two rows of over {tiles} tiles, the dice may add up to at most {most}, not {highest}.",
                tiles=_LONG_ROW,
                most=_HIGH_ROLL,
                highest=highest,
            )
        )


def solution(rules: Rules, goal: Literal["score", "shut"] = "score") -> Solution:
    """Best play for a goal, from the bounded cache that the computer players and `review` use too."""
    return kept_solution(rules, goal)


def tied(first: float, second: float) -> bool:
    """Whether two values of one solution are too close to tell apart."""
    return isclose(first, second, rel_tol=_core.TIE)


def ranked(play: Solution, open_tiles: Tiles, roll: Roll | None) -> dict[Any, float]:
    """The value of each move for the roll or, before a roll, of each number of dice. Best first."""
    return play.dice_values(open_tiles) if roll is None else play.move_values(open_tiles, roll)


def is_best(play: Solution, open_tiles: Tiles, roll: Roll | None, choice: int | Tiles) -> bool:
    """Whether a choice is as good as the best: for the goal, and then for the score, which settles ties."""
    values, scores = ranked(play, open_tiles, roll), ranked(solution(play.rules), open_tiles, roll)
    best = next(iter(values))
    return tied(values[choice], values[best]) and tied(scores[choice], scores[best])


def offers_to_win(rules: Rules, players: int) -> bool:
    """Whether playing to win applies to a round of that many players, and is affordable."""
    if players < 2 or len(rules.tiles) > _most_tiles(rules) or not can_play_to_win(rules):
        return False
    return work_to_win(rules, players) <= _MOST_WORK


def is_quick_round(rules: Rules, players: int) -> bool:
    """As `offers_to_win`, for a round that is being played."""
    return offers_to_win(rules, players) and work_to_win(rules, players) <= _QUICK_ROUND_WORK


def is_quick_match(terms: MatchTerms, standing: MatchStanding) -> bool:
    """Whether a match of two can be solved from a standing, and soon enough for a tap.

    The answer depends on nothing else, so a game is advised and played alike on every machine.
    """
    try:
        check_can_play_for_match(terms)
    except ArgumentError:
        return False
    return work_to_solve(terms, standing) <= _QUICK_MATCH_WORK[len(layout(terms.rules))]


def for_goal(rules: Rules, goal: str, players: int, scores: tuple[int, ...]) -> Solution:
    """Best play for "score", "shut" or "win". Only the last uses the players and their scores."""
    if goal == "win":
        return to_win(rules, players, scores)
    return solution(rules, "shut" if goal == "shut" else "score")


def to_win(rules: Rules, players: int, scores: tuple[int, ...] = ()) -> Solution:
    """Best play for the round, from the seat after `scores`. Ask `offers_to_win` first."""
    if not offers_to_win(rules, players):
        raise InvalidRulesError(f"the app does not play to win with {players} players under these rules")
    return winning_solution(rules, players, scores)


def _has_two_rows(rules: Rules) -> bool:
    return len(layout(rules)) > 1


def _most_tiles(rules: Rules) -> int:
    return MAX_TILES_IN_TWO_ROWS if _has_two_rows(rules) else MAX_TILES


@lru_cache(maxsize=256)
def work_to_win(rules: Rules, players: int) -> float:
    """An estimate, made without solving, of the rolls and moves that will be looked at."""
    positions = position_count(rules)
    if not _has_two_rows(rules):
        low_tiles = sum(rules.dice_options([tile])[0] < rules.dice for tile in rules.tiles)
        positions += _ONE_DIE_EXTRA * (1 << low_tiles)
    solves = len(rules.possible_scores()) * comb(players, 2)
    return solves * positions * steps_in_a_position(rules)
