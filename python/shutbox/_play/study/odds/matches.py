"""Who will win the match? The chance of the first of two players, from each standing between rounds."""

import re
from collections.abc import Callable, Sequence
from contextlib import suppress
from functools import lru_cache
from math import ceil, isqrt
from typing import NamedTuple

from shutbox import ArgumentError, Rules, ShutboxError, Solution
from shutbox._analysis.matches.odds import check_can_play_for_match, match_payoffs
from shutbox._analysis.matches.standing import MatchStanding
from shutbox._analysis.matches.work import work_to_solve
from shutbox._base.language import N_, _, ngettext, number
from shutbox._games.terms import MatchTerms
from shutbox._play.forms import Control, options
from shutbox._play.lab.grade import exact_scores
from shutbox._play.study.figures import percent
from shutbox._play.study.odds.answer import Answer, Asked, Charted, Choices
from shutbox._play.study.odds.dataset import Column, Dataset
from shutbox._play.study.odds.plot import Layer, Plot, Point, names_axis
from shutbox._rules.fields import summary
from shutbox._rules.questions import position_count
from shutbox._solution.winning import steps_in_a_position

#: As `work_to_solve` counts it: about two seconds on one core, and enough for 45 points on every named box.
_MOST_WORK = 2e10
#: Each cell of a heat map takes one more solve. With too many, it has only every second lead, or third.
_MOST_PLACES, _MOST_STEPS_FOR_CELLS = 50, 6e7
_MOST_LABELLED = 11


class _Length(NamedTuple):
    """The number that says how long a match is."""

    name: str
    label: str
    usual: int
    most: int


_ROUNDS = _Length("match_rounds", N_("Rounds"), 5, 12)
_LIMIT = _Length("match_limit", N_("Points limit"), 45, 999)


def answer(asked: Asked) -> Answer:
    kind = asked.choices.get("match", "")
    kind = kind if kind in _KINDS else "wins"
    _label, length, answer_for = _KINDS[kind]
    typed = asked.choices.get(length.name, str(length.usual))
    is_valid = re.fullmatch(r"[0-9]{1,9}", typed) and 2 <= int(typed) <= length.most
    kinds = options({name: _(label) for name, (label, *_rest) in _KINDS.items()})
    form = Choices(
        [
            Control("match", _("Kind of match"), "segments", kind, kinds),
            Control(length.name, _(length.label), "number", typed),
        ]
    )
    if not is_valid:
        return Answer(_("Type a whole number from {least} to {most}.", least=2, most=length.most), [form])
    if kind == "limit" and exact_scores(asked.rules, "best").keys() == {0}:
        return Answer(_("This match never ends: the box can be shut every time."), [form])
    with suppress(ShutboxError):
        finding, heat_map = answer_for(asked.rules, int(typed))
        note = _(
            "Two players both play perfectly for the match, and you go first in every round. "
            "A shared win counts a half."
        )
        return Answer(finding, [form, heat_map, note])
    said = _("This match is too long to work out. Try a shorter one, fewer tiles, or a simpler score.")
    return Answer(said, [form])


def _most_rounds(rules: Rules, rounds: int) -> tuple[str, Charted]:
    terms = _checked(MatchTerms(rules, rounds=rounds), MatchStanding(rounds, 0, None))
    finding = ngettext(
        "If you are one round ahead with {count} round left, it is {ahead}.",
        "If you are one round ahead with {count} rounds left, it is {ahead}.",
        rounds - 1,
        ahead=percent(_share(terms, rounds - 1, 1, None)),
    )
    furthest = min(ceil(rounds / 2), _MOST_LABELLED // 2)
    return _after_start(terms, finding), _by_lead(
        terms, rounds, N_("Your lead in rounds"), range(-furthest, furthest + 1)
    )


def _lowest_total(rules: Rules, rounds: int) -> tuple[str, Charted]:
    furthest, lead = rules.score(rules.all_tiles), _telling_lead(rules)
    # One more round than there is covers the leads on both sides.
    terms = _checked(MatchTerms(rules, rounds=rounds, lowest_total=True), MatchStanding(rounds + 1, 0, None))
    finding = ngettext(
        "If you are ahead by {lead} with {count} round left, it is {ahead}.",
        "If you are ahead by {lead} with {count} rounds left, it is {ahead}.",
        rounds - 1,
        lead=lead,
        ahead=percent(_share(terms, rounds - 1, lead, None)),
    )
    ahead = _places(furthest + 1, _affordable_cells(rules) // (2 * rounds))
    leads = [*(-lead for lead in reversed(ahead[1:])), *ahead]
    return _after_start(terms, finding), _by_lead(terms, rounds, N_("Your lead in points"), leads)


def _points_limit(rules: Rules, limit: int) -> tuple[str, Charted]:
    terms = _checked(MatchTerms(rules, points_limit=limit), MatchStanding(None, 0, limit))
    lead = min(_telling_lead(rules), limit - 1)
    finding = _(
        "If you have 0 and the other player has {points}, it is {ahead}.",
        points=lead,
        ahead=percent(_share(terms, None, lead, limit)),
    )
    points = _places(limit, isqrt(_affordable_cells(rules)))
    cells = [
        (own, other, _share(terms, None, other - own, limit - own))
        for other in points[::-1]
        for own in points
    ]
    return _after_start(terms, finding), _heat_map(
        terms, N_("Your points"), N_("The other player's points"), cells
    )


def _checked(terms: MatchTerms, start: MatchStanding) -> MatchTerms:
    """Raises a `ShutboxError` unless the match can be solved, and soon enough for a shared server."""
    check_can_play_for_match(terms)
    if work_to_solve(terms, start) > _MOST_WORK:
        raise ArgumentError("the match is too long for the app")
    return terms


@lru_cache(maxsize=8 * _MOST_PLACES**2)
def _share(terms: MatchTerms, rounds_left: int | None, lead: int, to_limit: int | None) -> float:
    """What `match_odds` gives for the first player, in a match that stands so."""
    share = Solution(terms.rules, match_payoffs(terms, MatchStanding(rounds_left, lead, to_limit))).value()
    return round(share, 12)  # so that a certain win is 1


def _after_start(terms: MatchTerms, sentence: str) -> str:
    chance = percent(_share(terms, terms.rounds, 0, terms.points_limit))
    return " ".join([_("At the start, your chance to win is {chance}.", chance=chance), sentence])


def _telling_lead(rules: Rules) -> int:
    """About one turn's points."""
    return max(round(exact_scores(rules, "best").mean), 1)


def _affordable_cells(rules: Rules) -> int:
    return int(_MOST_STEPS_FOR_CELLS / (position_count(rules) * steps_in_a_position(rules)))


def _places(count: int, affordable: int) -> range:
    return range(0, count, ceil(count / min(max(affordable, 3), _MOST_PLACES)))


def _by_lead(terms: MatchTerms, rounds: int, heading: str, leads: Sequence[int]) -> Charted:
    cells = [(lead, left, _share(terms, left, lead, None)) for left in range(rounds, 0, -1) for lead in leads]
    return _heat_map(terms, heading, N_("Rounds left"), cells)


def _heat_map(terms: MatchTerms, across: str, down: str, cells: list[tuple[int, int, float]]) -> Charted:
    title = _("Your chance to win the match (%)")
    columns = (Column(across, number), Column(down, number), Column(N_("Chance to win"), percent))
    dataset = Dataset("chance-to-win-a-match", title, columns, cells)
    x = names_axis(_(across), [number(cell[0]) for cell in cells])
    y = names_axis(_(down), [number(cell[1]) for cell in cells])
    is_labelled = len(x.names) <= _MOST_LABELLED
    points = [
        Point(
            number(place),
            number(row),
            dataset.reading((place, row, chance)),
            _whole_percent(chance) if is_labelled else "",
            chance,
        )
        for place, row, chance in cells
    ]
    subtitle = f"{summary(terms.rules)} · {terms.describe()[-1]}"
    return Charted(dataset, [Plot(title, x, y, [Layer("cells", points, name=_("Chance to win"))])], subtitle)


def _whole_percent(chance: float) -> str:
    """With no sign, for which a phone has no room. Only what is certain reads as 0 or 100."""
    if 0 < chance <= 0.005:
        return "<1"
    return ">99" if 0.995 <= chance < 1 else number(100 * chance)


_KINDS: dict[str, tuple[str, _Length, Callable[[Rules, int], tuple[str, Charted]]]] = {
    "wins": (N_("Most rounds won"), _ROUNDS, _most_rounds),
    "total": (N_("Lowest total"), _ROUNDS, _lowest_total),
    "limit": (N_("Points limit"), _LIMIT, _points_limit),
}
