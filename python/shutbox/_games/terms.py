"""The terms of a match, each declared once, and how they decide it.

Checks, saves, forms and command-line flags are all made from `TERM_FIELDS`.
"""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field, fields
from typing import Any, Literal, NamedTuple

from shutbox._base.checks import flag, instance, one_of, whole
from shutbox._base.errors import ArgumentError
from shutbox._base.language import N_, _, ngettext
from shutbox._rules.rules import DEFAULT_RULES, Rules

MAX_ROUNDS = 10**15
WHEN_SHUT = N_("When a box is shut")


@dataclass(frozen=True)
class TermField:
    """A switch if its default is a `bool`, one of `choices` if it has those, and otherwise a whole number."""

    default: Any
    label: str
    """In English, as are all its texts: pass them to `_`."""
    help: str
    choices: Mapping[str, str] = field(default_factory=dict)
    """Each value with its label."""
    highest: int = 10**18
    highest_in_app: int = 10**15
    """At most what JavaScript holds exactly."""
    fold: str = ""
    """The heading under which a form folds it away, if it does."""

    @property
    def is_switch(self) -> bool:
        return isinstance(self.default, bool)

    def checked(self, name: str, value: Any) -> Any:
        """The value as a plain Python one. Raises `TypeError` or `ArgumentError`."""
        if self.is_switch:
            return flag(value, name)
        if self.choices:
            return one_of(value, name, self.choices)
        if self.default is None:
            return None if value is None else whole(value, name, 1, self.highest)
        return whole(value, name, 0, self.highest)


def _term(default: Any, label: str, help: str, **more: Any) -> Any:
    return field(default=default, metadata={"term": TermField(default, label, help, **more)})


class Ending(NamedTuple):
    """Who won a match, as indices of contestants, and what decided it."""

    winners: tuple[int, ...]
    by: Literal["points", "wins", "shut"]


@dataclass(frozen=True)
class MatchTerms:
    """All that is agreed before a match starts, except who plays."""

    rules: Rules = DEFAULT_RULES
    order: str = _term(
        "turns",
        # Translators: over the choices "A whole turn each" and "One roll each".
        N_("Players take"),
        "Whole turns, or one roll each in rotation.",
        choices={"turns": N_("A whole turn each"), "rolls": N_("One roll each")},
    )
    rounds: int | None = _term(
        None,
        N_("Rounds"),
        N_("End the match after this many rounds."),
        highest=MAX_ROUNDS,
        highest_in_app=999,
    )
    points_limit: int | None = _term(None, N_("Points limit"), N_("Whoever reaches this many points is out."))
    lowest_total: bool = _term(
        False, N_("Lowest total wins"), N_("The fewest points win the match, and nobody is out.")
    )
    rotate: bool = _term(False, N_("Take turns to go first"), N_("The next player starts each new round."))
    shut_wins_match: bool = _term(
        False,
        N_("A shut box wins the match"),
        N_("Whoever shuts the box wins the whole match."),
        fold=WHEN_SHUT,
    )
    shut_penalty: int = _term(
        0,
        N_("Penalty for the others"),
        N_("A shut box adds this many points to everyone else."),
        fold=WHEN_SHUT,
    )

    def __post_init__(self) -> None:
        instance(self.rules, Rules, "rules")
        for name, term in TERM_FIELDS.items():
            object.__setattr__(self, name, term.checked(name, getattr(self, name)))
        if self.rounds and self.points_limit and not self.lowest_total:
            raise ArgumentError("a match ends after a number of rounds or at a points limit, not both")

    @property
    def is_on_points(self) -> bool:
        """Whether the standings go by points, and not by rounds won."""
        return self.lowest_total or self.points_limit is not None

    @property
    def out_at(self) -> int | None:
        """The points that put a contestant out, if any do."""
        return None if self.lowest_total else self.points_limit

    @property
    def ends_only_when_shut(self) -> bool:
        return self.shut_wins_match and self.rounds is None and self.points_limit is None

    def still_in(self, points: Sequence[int]) -> list[int]:
        limit = self.out_at
        return [index for index, total in enumerate(points) if limit is None or total < limit]

    def penalties(self, scores: Mapping[int, int | None]) -> dict[int, int]:
        """The points that others' shut boxes add to each contestant who was in a finished round."""
        shut = _who_shut(scores)
        return {index: self.shut_penalty * (len(shut) - (index in shut)) for index in scores}

    def is_played_out(self, rounds_played: int, points: Sequence[int]) -> bool:
        """Whether the rounds or the points limit leave no further round to play."""
        if self.rounds is not None and rounds_played >= self.rounds:
            return True
        if self.lowest_total:
            return self.points_limit is not None and max(points) >= self.points_limit
        return len(self.still_in(points)) < min(2, len(points))

    def ending(
        self, rounds_played: int, scores: Mapping[int, int | None], wins: Sequence[int], points: Sequence[int]
    ) -> Ending | None:
        """How the match ends with the round just played, if it does. `scores` has those who were in it."""
        if self.shut_wins_match and (shut := _who_shut(scores)):
            return Ending(shut, "shut")
        if not self.is_played_out(rounds_played, points):
            return None
        ranks = {index: points[index] if self.is_on_points else -wins[index] for index in sorted(scores)}
        winners = tuple(index for index, rank in ranks.items() if rank == min(ranks.values()))
        return Ending(winners, "points" if self.is_on_points else "wins")

    def describe(self) -> list[str]:
        """The terms in sentences, for a match of two or more. The rules describe themselves."""
        said = []
        if self.order == "rolls":
            said.append(_("Each player has their own box. You take turns, with one roll each."))
        said += [*self.describe_penalty(), *self._how_it_ends()]
        if self.shut_wins_match and not self.ends_only_when_shut and self.rounds != 1:
            said.append(_("But whoever shuts the box wins the match, which ends with that round."))
        return said

    def describe_penalty(self) -> list[str]:
        said = ngettext(
            "A shut box adds {count} point to everyone else.",
            "A shut box adds {count} points to everyone else.",
            self.shut_penalty,
        )
        return [said] if self.shut_penalty else []

    def saved(self) -> dict[str, Any]:
        """The terms without the rules."""
        return {name: getattr(self, name) for name in TERM_FIELDS}

    def _how_it_ends(self) -> Iterator[str]:
        rounds, limit = self.rounds, self.points_limit
        if self.ends_only_when_shut:
            yield _("The match ends with the first round in which a box is shut, and whoever shut it wins.")
        elif not (rounds or limit):
            yield _("The match goes on for as long as you like.")
        if rounds:
            yield ngettext(
                "The match ends after {count} round.", "The match ends after {count} rounds.", rounds
            )
        if limit and self.lowest_total:
            yield ngettext(
                "The match ends after any round in which someone reaches {count} point.",
                "The match ends after any round in which someone reaches {count} points.",
                limit,
            )
        elif limit:
            yield ngettext(
                "Anyone whose scores add up to {count} point is out, and the last one in wins the match.",
                "Anyone whose scores add up to {count} points is out, and the last one in wins the match.",
                limit,
            )
        if self.lowest_total and not self.ends_only_when_shut:
            yield _("The lowest total wins.")
        elif rounds and rounds > 1:
            yield _("Whoever wins the most rounds wins the match.")


def _who_shut(scores: Mapping[int, int | None]) -> tuple[int, ...]:
    """Under every way of scoring, a shut box and nothing else scores 0."""
    return tuple(sorted(index for index, score in scores.items() if score == 0))


TERM_FIELDS: Mapping[str, TermField] = {
    one.name: one.metadata["term"] for one in fields(MatchTerms) if one.metadata
}
