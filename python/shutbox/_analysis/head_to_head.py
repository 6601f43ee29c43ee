"""Two players' exact shares of a round."""

from bisect import bisect_left
from collections.abc import Mapping
from contextlib import ExitStack
from dataclasses import dataclass
from functools import cached_property
from itertools import accumulate
from math import fsum

from shutbox import _core
from shutbox._analysis.questioner import Questioner
from shutbox._analysis.seats import MAX_TILES, Seat, first_seat, second_seats
from shutbox._base.checks import instance
from shutbox._base.progress import report
from shutbox._games.players import Player, PlayerIn, built_in_name, get_player, in_engine, rules_for
from shutbox._games.referee import Referee
from shutbox._games.remote.bot import running
from shutbox._rules.questions import check_size
from shutbox._rules.rules import DEFAULT_RULES, Rules
from shutbox._solution.solution import kept_solution
from shutbox._solution.winning import winning_solution


def head_to_head(first: PlayerIn, second: PlayerIn, rules: Rules = DEFAULT_RULES) -> tuple[float, float]:
    """The two seats' exact shares of one round in whole turns. A tie counts a half.

    The second player sees the first one's score. Neither may have memory or randomness, as for `evaluate`.
    """
    players = [get_player(first), get_player(second)]
    rules = rules_for(players, instance(rules, Rules, "rules"), seats=2)
    check_size(rules, MAX_TILES, "head_to_head covers")
    with ExitStack() as stack:
        one, other = (_ExactTurns(stack.enter_context(running(player))) for player in players)
        turn, seats = one.in_seat(first_seat(rules)), second_seats(rules)
        replies = {}
        for done, score in enumerate(turn.chances):
            report(done / len(turn.chances))
            if score in seats:
                replies[score] = other.in_seat(seats[score]).share_against(score)
    return shares(turn, replies)


@dataclass(frozen=True)
class TurnResults:
    """How a player's turn can end: the chance of each score, the scores rising, and that of a forfeit."""

    chances: Mapping[int, float]
    forfeit_chance: float = 0.0

    def share_against(self, other_score: int | None) -> float:
        """Its share of a round in which the other seat has made this score or, for `None`, has forfeited."""
        if other_score is None:
            return fsum(self.chances.values())
        scores, chances_below = self._cumulative
        return chances_below[bisect_left(scores, other_score)] + self.chances.get(other_score, 0.0) / 2

    @cached_property
    def _cumulative(self) -> tuple[list[int], list[float]]:
        return list(self.chances), list(accumulate(self.chances.values(), initial=0.0))


def shares(
    first: TurnResults, replies: Mapping[int, float], after_a_forfeit: float = 0.0
) -> tuple[float, float]:
    """Both seats' shares. `replies` has the second seat's share after each score that leaves it a turn.

    As in a tournament, a forfeited turn cannot win, and nobody wins a round that both forfeit.
    """
    first_share = fsum(chance * (1 - replies.get(score, 0.0)) for score, chance in first.chances.items())
    second_share = fsum(chance * replies.get(score, 0.0) for score, chance in first.chances.items())
    return first_share, second_share + first.forfeit_chance * after_a_forfeit


class _ExactTurns:
    """A player's exact results in any seat. Those of a player that ignores the round are worked out once."""

    def __init__(self, player: Player) -> None:
        self._player, self._questioner = player, Questioner(Referee(player))
        self._in_any_seat: TurnResults | None = None

    def in_seat(self, seat: Seat) -> TurnResults:
        if self._in_any_seat is not None:
            return self._in_any_seat
        rules = seat.rules
        if built_in_name(self._player) == "to-win":
            return TurnResults(winning_solution(rules, seat.players, seat.scores).distribution())
        if (native := in_engine(self._player, rules, kept=True)) is not None:
            results = TurnResults(dict(_core.distribution(rules._engine, native)))
        else:
            results = TurnResults(dict(self._questioner.grade(kept_solution(rules), seat, 0).chances))
        if not self._questioner.reads_round:
            self._in_any_seat = results
        return results
