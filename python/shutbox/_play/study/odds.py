"""The figures of the Odds page: boxes, rule sets, strategies and seats side by side."""

from collections.abc import Mapping
from contextlib import suppress
from functools import lru_cache, partial

from msgspec import Struct

from shutbox import InvalidRulesError, Rules
from shutbox._analysis.evaluate import distribution_of
from shutbox._base.language import N_, _, ngettext
from shutbox._play.solutions import check_rules, solution
from shutbox._play.study.dataset import Column, Dataset, Row
from shutbox._play.study.figures import mean, one_in, percent
from shutbox._play.study.headline import exact_figures
from shutbox._play.study.scores import Distribution, mean_of
from shutbox._rules.boxes import BOXES, box_of
from shutbox._rules.fields import FIELDS, changed, single_die, value_of
from shutbox._rules.wording import rule_sentences

#: The built-in players, as the page names them.
STRATEGIES = {
    "best": N_("Lowest score"),
    "all-out": N_("All out to shut"),
    "simple": N_("Simple rule"),
    "random": N_("Any move"),
    "most-tiles": N_("Most tiles"),
}
PLAYER_COUNTS = (2, 3, 4)
_BOX_SIZES = (9, 10, 12)
_EVEN = 0.00005

_share = partial(percent, decimals=2)
_BEST_PLAY_COLUMNS = (
    Column(N_("Mean score"), mean),
    Column(N_("Best chance to shut"), percent),
    Column(N_("Shuts 1 in"), one_in),
    Column("Exact mean score", None),
    Column("Exact chance to shut", None),
)


class OddsTabs(Struct):
    """What `board/study/odds.js` is given."""

    labels: dict[str, str]
    """Of each tab, by its name in a link."""
    drawn: str
    """The query that Streamlit last drew the page for."""


def usual_boxes(rules: Rules) -> Dataset:
    """The usual boxes with the one-die rule on and off. All else is as in `rules`."""
    rows: list[Row] = []
    for size in _BOX_SIZES:
        with suppress(InvalidRulesError):  # a size that the other rules, or the app, do not take
            sized = changed(rules, "tiles", tuple(range(1, size + 1)))
            check_rules(sized)
            rows += [
                (size, _("on") if on else _("off"), *_best_play(single_die(sized, on)))
                for on in (True, False)
            ]
    return Dataset(
        "the-usual-boxes",
        _("The usual boxes"),
        (Column(N_("Tiles")), Column(N_("One-die rule")), *_BEST_PLAY_COLUMNS),
        rows,
    )


def named_boxes() -> Dataset:
    rows = [(box.label, *_best_play(box.rules)) for box in BOXES]
    return Dataset("the-named-boxes", _("The named boxes"), (Column(N_("Box")), *_BEST_PLAY_COLUMNS), rows)


def first_comparison(rules: Rules) -> Rules:
    """What to compare with until others are chosen: these rules with the one-die rule switched."""
    return single_die(rules, single_die(rules, False) == rules)


def by_difference(first: Rules, second: Rules) -> dict[str, Rules]:
    """Two different sets of rules, each under a name that tells it from the other."""
    differing = [field for name, field in FIELDS.items() if getattr(first, name) != getattr(second, name)]
    if len(differing) != 1 and (first_box := box_of(first)) and (second_box := box_of(second)):
        return {first_box.label: first, second_box.label: second}

    def name(rules: Rules) -> str:
        parts = [each.set_to(value_of(rules, each.name)) for each in differing]
        if len(parts) > 2:
            parts[1:] = [ngettext("{count} more difference", "{count} more differences", len(parts) - 1)]
        return " · ".join(parts)

    return {name(rules): rules for rules in (first, second)}


def comparison(rule_sets: Mapping[str, Rules]) -> Dataset:
    rows = [(name, *_best_play(rules), " ".join(rule_sentences(rules))) for name, rules in rule_sets.items()]
    return Dataset(
        "two-sets-of-rules",
        _("Two sets of rules"),
        (Column(N_("Rules")), *_BEST_PLAY_COLUMNS, Column("In full", None)),
        rows,
    )


def strategies(rules: Rules) -> Dataset:
    spreads = {_(name): distribution(rules, player) for player, name in STRATEGIES.items()}
    rows = [(name, mean_of(spread), spread.get(0, 0.0)) for name, spread in spreads.items()]
    columns = (Column(N_("Strategy")), Column(N_("Mean score"), mean), Column(N_("Chance to shut"), percent))
    return Dataset("strategies", _("Strategies"), columns, rows)


def seat_shares(shares: Mapping[int, tuple[float, ...]]) -> Dataset:
    seats = range(max(shares))
    columns = (
        Column(N_("Players")),
        *(Column(N_("Seat {seat}"), _share, {"seat": seat + 1}) for seat in seats),
    )
    rows = [(players, *odds, *[None] * (len(seats) - players)) for players, odds in shares.items()]
    return Dataset("each-seats-share", _("Each seat's share"), columns, rows)


def fairness(odds: tuple[float, ...]) -> str:
    """Whether one round is fair, in a sentence."""
    players, most, least = len(odds), max(odds), min(odds)
    if most - least < _EVEN:
        return _(
            "With {players} players the round is fair: every seat gets {share}.",
            players=players,
            share=_share(1 / players),
        )
    return _(
        "With {players} players seat {best} does best, with {most}, and seat {worst} worst, with {least}.",
        players=players,
        best=odds.index(most) + 1,
        most=_share(most),
        worst=odds.index(least) + 1,
        least=_share(least),
    )


def _best_play(rules: Rules) -> Row:
    score, shut = solution(rules), solution(rules, "shut")
    return score.value(), shut.value(), 1 / shut.value() if shut.value() else None, *exact_figures(rules)


@lru_cache(maxsize=16 * len(STRATEGIES))
def distribution(rules: Rules, player: str = "best") -> Distribution:
    return distribution_of(player, rules)
