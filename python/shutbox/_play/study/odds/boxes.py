"""What if there are more or fewer tiles? Perfect play at each size of box, and on the named boxes."""

from collections.abc import Iterable
from contextlib import suppress

from shutbox import InvalidRulesError, Rules
from shutbox._base.language import N_, _, ngettext, number
from shutbox._base.words import listed
from shutbox._play.solutions import MAX_TILES, check_rules, solution, tied
from shutbox._play.study.figures import mean, one_in, percent
from shutbox._play.study.headline import exact_figures
from shutbox._play.study.odds.answer import Answer, Asked, Charted, Part
from shutbox._play.study.odds.dataset import Column, Dataset, Row
from shutbox._play.study.odds.plot import Axis, column_plot, score_axis
from shutbox._rules.boxes import BOXES
from shutbox._rules.fields import changed, single_die, summary

BEST_PLAY_COLUMNS = (
    Column(N_("Mean score"), mean),
    Column(N_("Best chance to shut"), percent),
    Column(N_("Shuts 1 in"), one_in),
    Column("Exact mean score", None),
    Column("Exact chance to shut", None),
)
_USUAL_SIZES = (9, 10, 12)


def answer(asked: Asked) -> Answer:
    rules = asked.rules
    sizes = _resized(rules, range(1, MAX_TILES + 1))
    named = [(box.label, *best_play(box.rules)) for box in BOXES]
    others: list[Part] = [
        _("The named boxes, each under its own rules."),
        Charted(
            Dataset("the-named-boxes", _("The named boxes"), (Column(N_("Box")), *BEST_PLAY_COLUMNS), named)
        ),
    ]
    if (usual := usual_boxes(rules)).rows:
        others[:0] = [_("The usual boxes, with and without the one-die rule."), Charted(usual)]
    if not sizes:
        return Answer(_("These rules do not fit any box whose tiles count up from 1."), others)
    dataset = Dataset(
        "each-number-of-tiles",
        _("Each number of tiles"),
        (Column(N_("Tiles"), number), *BEST_PLAY_COLUMNS[:3]),
        [(size, *_best_figures(sized)) for size, sized in sizes.items()],
    )
    chance_axis, mean_axis = Axis(_("Chance to shut"), "chance"), score_axis(_("Mean score"), *sizes.values())
    plots = [
        column_plot(dataset, 2, "line", _("Best chance to shut, by number of tiles"), chance_axis, "second"),
        column_plot(dataset, 1, "line", _("Mean score, by number of tiles"), mean_axis),
    ]
    note = _("In each box the tiles count up from 1. All the other rules are the ones that you chose.")
    return Answer(_finding(sizes), [Charted(dataset, plots, summary(rules)), note, *others])


def best_play(rules: Rules) -> Row:
    """The cells of `BEST_PLAY_COLUMNS`."""
    return *_best_figures(rules), *exact_figures(rules)


def _best_figures(rules: Rules) -> Row:
    chance = solution(rules, "shut").value()
    return solution(rules).value(), chance, 1 / chance if chance else None


def _resized(rules: Rules, sizes: Iterable[int]) -> dict[int, Rules]:
    """The rules with tiles from 1 to each size, if the other rules and the app take it."""
    taken = {}
    for size in sizes:
        with suppress(InvalidRulesError):
            check_rules(sized := changed(rules, "tiles", tuple(range(1, size + 1))))
            taken[size] = sized
    return taken


def usual_boxes(rules: Rules) -> Dataset:
    rows = [
        (size, _("on") if is_on else _("off"), *best_play(single_die(sized, is_on)))
        for size, sized in _resized(rules, _USUAL_SIZES).items()
        for is_on in (True, False)
    ]
    columns = (Column(N_("Tiles")), Column(N_("One-die rule")), *BEST_PLAY_COLUMNS)
    return Dataset("the-usual-boxes", _("The usual boxes"), columns, rows)


def _finding(sizes: dict[int, Rules]) -> str:
    chances = {size: solution(rules, "shut").value() for size, rules in sizes.items()}
    most, largest = max(chances.values()), max(sizes)
    peaks = [size for size, chance in chances.items() if tied(chance, most)]
    peak = ngettext(
        "The chance to shut the box is highest with {tiles} tile, at {chance}.",
        "The chance to shut the box is highest with {tiles} tiles, at {chance}.",
        peaks[-1],
        tiles=listed(peaks, "or"),
        chance=percent(most),
    )
    at_largest = ngettext(
        "With {count} tile it is {chance}, and the mean score is {mean}.",
        "With {count} tiles it is {chance}, and the mean score is {mean}.",
        largest,
        chance=percent(chances[largest]),
        mean=mean(solution(sizes[largest]).value()),
    )
    if not most:
        return _("Under these rules, no box of any size can be shut.")
    return peak if largest in peaks else f"{peak} {at_largest}"
