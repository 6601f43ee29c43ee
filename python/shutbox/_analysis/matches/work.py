"""How much work it is to solve a match, reckoned beforehand. The engine solves one *situation* for each turn
that can come: a standing, and whose turn it is.
"""

from collections.abc import Iterator
from functools import lru_cache
from math import inf

from shutbox._analysis.matches.standing import MatchStanding
from shutbox._games.terms import MatchTerms
from shutbox._rules.questions import position_count
from shutbox._solution.winning import steps_in_a_position

#: About a minute on one core.
MOST_WORK = 5e11
#: About 200 MB.
MOST_SITUATIONS = 1_000_000
# The engine holds a lead in 64 bits.
_MOST_LEAD = 2**63 - 2
# The engine solves so many situations at once, and fewer take as long.
_BATCH = 32
# Where shut boxes can bring a standing back, each situation is solved about so many times.
_REPEATS = 4
# Looking up where one score leads takes about as long as so many steps of a solve.
_STEPS_IN_A_LOOK_UP = 500


@lru_cache(maxsize=256)
def work_to_solve(terms: MatchTerms, standing: MatchStanding) -> float:
    """An upper estimate of the steps, with nothing kept: infinite if the engine could not hold the match.

    It takes no solving, and depends on nothing but its arguments.
    """
    rules, situations = terms.rules, situations_to_solve(terms, standing)
    solves = _REPEATS if standing.rounds_left is None and not terms.shut_penalty else 1
    look_ups = len(rules.possible_scores()) * _STEPS_IN_A_LOOK_UP
    return situations * (solves * position_count(rules) * steps_in_a_position(rules) + look_ups)


def situations_to_solve(terms: MatchTerms, standing: MatchStanding) -> float:
    """At least as many as can follow the standing; infinite if that is over `MOST_SITUATIONS`."""
    scores = terms.rules.possible_scores()
    most_in_a_round = scores[-1] + terms.shut_penalty if terms.is_on_points else 1
    if abs(standing.lead) + (standing.rounds_left or 1) * most_in_a_round > _MOST_LEAD:
        return inf
    total = 0
    for count in _situations(terms, standing, len(scores), most_in_a_round):
        total += max(count, _BATCH)
        if total > MOST_SITUATIONS:
            return inf
    return total


def _situations(
    terms: MatchTerms, standing: MatchStanding, scores: int, most_in_a_round: int
) -> Iterator[int]:
    """Bounds on their number, part by part. A turn can end with any of so many `scores`."""
    rounds_left, lead, to_limit, first_score = standing
    to_limits = () if to_limit is None else (to_limit, to_limit - lead)
    # Once the first seat has reached the limit, or shut a box that wins the match, only the lead matters.
    yield 1 + min(scores * 2 * sum(to_limits), 2 * most_in_a_round + 3)
    if rounds_left is None:
        # Each pair of totals has a turn for each seat and, with rotation, for each player in each seat.
        yield (4 if terms.rotate else 2) * to_limits[0] * to_limits[1] if to_limits else scores
        yield _BATCH * sum(to_limits)
        return

    def standings(rounds_scored: int, rounds_to_come: int) -> int:
        """After points or wins in so many rounds. All leads that are too large to lose count as one."""
        gained, safe_lead = rounds_scored * most_in_a_round, rounds_to_come * most_in_a_round + 1
        if to_limits and rounds_to_come > 1 and min(to_limits) <= rounds_left * most_in_a_round:
            return min(to_limits[0], gained + 1) * min(to_limits[1], gained + 1)
        return max(most_in_a_round, min(lead + gained, safe_lead) - max(lead - gained, -safe_lead)) + 1

    firsts = 1
    for played in range(rounds_left):
        seconds = firsts * (scores if played or first_score is None else 1)
        if terms.is_on_points:
            seconds = min(seconds, standings(played + 1, rounds_left - played))
        yield from (firsts, seconds)
        firsts = min(seconds * scores, standings(played + 1, rounds_left - played - 1))
