"""Which changes of the settings reach a match that has begun. All others wait for a new game.

There are two: an edited name, and the rounds or points limit. A new length is taken only if the rounds so far
would have been played just as they were, and the computer players keep the same goal.
"""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace
from typing import NamedTuple, Self

from shutbox._base.errors import ShutboxError
from shutbox._games.match import Match, amended, terms_of
from shutbox._games.terms import MatchTerms
from shutbox._play.computers import PLAYER_FOR_GOAL, contestant


class Length(NamedTuple):
    """The two terms that say how long a match goes on."""

    rounds: int | None
    points_limit: int | None

    @classmethod
    def of(cls, terms: MatchTerms) -> Self:
        return cls(terms.rounds, terms.points_limit)


def renamed(match: Match, before: Sequence[str], after: Sequence[str]) -> Match:
    """The match once the form's list of names has gone from `before` to `after`.

    Adding or removing a name renames nobody, so a seat never passes to someone else.
    """
    people = [one.name for one in match.contestants if one.player is None]
    if len(before) != len(after) or len(people) < 2:
        return match
    edits = {
        old: new for old, new in zip(before, after, strict=True) if old not in after and new not in people
    }
    contestants = [replace(one, name=edits.get(one.name, one.name)) for one in match.contestants]
    return amended(match, contestants=contestants)


def with_length(match: Match, as_played: Length, wanted: MatchTerms) -> Match:
    """The match with the `wanted` length if that is allowed, or else with its length at the last action.

    The result does not depend on the edits in between, so one that is taken back leaves no trace.
    """
    match = amended(match, **as_played._asdict())
    # Swapping rounds for a points limit, or the reverse, would change who is winning.
    had, has = ([end is not None for end in length] for length in (as_played, Length.of(wanted)))
    is_swapped = had != has and had == has[::-1]
    if len(match.contestants) > 1 and wanted.lowest_total == match.lowest_total and not is_swapped:
        with suppress(ShutboxError):  # The match has already passed that end.
            changed = amended(match, **Length.of(wanted)._asdict())
            if _computers_keep_their_aim(changed):
                return changed
    return match


def _computers_keep_their_aim(match: Match) -> bool:
    """Whether "Plays to win" still means the same goal under the new terms. See `playing_to_win`."""
    to_win = set(PLAYER_FOR_GOAL.values()) - {PLAYER_FOR_GOAL["score"]}
    return all(
        one == contestant(one.name, "to-win", terms_of(match), len(match.contestants))
        for one in match.contestants
        if one.player in to_win
    )
