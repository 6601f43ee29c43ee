"""What will I score? How final scores are spread, and how the reader's own compare."""

import re

from shutbox import Record, Rules
from shutbox._base.distribution import Band, Distribution
from shutbox._base.language import N_, _, current_language, ngettext, number
from shutbox._play.forms import Control
from shutbox._play.lab.grade import exact_scores
from shutbox._play.study.figures import mean, percent
from shutbox._play.study.headline import headline
from shutbox._play.study.link import rules_link
from shutbox._play.study.odds.answer import Answer, Asked, Charted, Choices, Headline, LabLink, Part
from shutbox._play.study.odds.dataset import Column, Dataset
from shutbox._play.study.odds.plot import Axis, Layer, Plot, Point, names_axis
from shutbox._rules.fields import summary

_ABOUT = {
    0.5: N_("About half of all games ({share}) end on {score} or less."),
    0.25: N_("About a quarter of all games ({share}) end on {score} or less."),
}
_NEAR = 0.04
_MOST_BARS = 200
#: How far above the tallest bar the chart reaches for a player's own results.
_HEADROOM = 1.5


def answer(asked: Asked) -> Answer:
    rules, chances = asked.rules, exact_scores(asked.rules, "best")
    typed = asked.choices.get("my_score", "")
    score = _read_score(typed)
    problem = _("A score is a whole number, such as 12.") if score is None and typed.strip() else ""
    said = "" if score is None else _verdict(rules, chances, score)
    controls = [Control("my_score", _("How good is my score?"), "number", typed, problem=problem)]
    notes: list[Part] = [said] if said else []
    record = asked.record if asked.record and asked.record.games else None
    if record is None:
        notes.append(_("Finish a turn in Play under these rules, and the chart can show your own games."))
    else:
        record = None if asked.choices.get("my_games") == "no" else record
        controls.append(Control("my_games", _("Show my own games on the chart"), "switch", bool(record)))
        notes += [_own_results(chances, record)] if record else []
    own = Distribution.of_counts(record.counts) if record else None
    return Answer(
        _typical_scores(chances),
        [
            Headline(headline(rules)),
            Choices(controls),
            *notes,
            Charted(score_chances(chances, record), [_plot(chances, own, score)], summary(rules)),
            LabLink(
                _("Played many games? Ask the Lab whether your result is unusual."),
                f"{rules_link(rules)}&games=10",
            ),
        ],
    )


def _typical_scores(chances: Distribution) -> str:
    """The scores that about half, and about a quarter, of all games reach."""
    running = chances.at_most()
    sentences: dict[int, str] = {}
    for least, about in _ABOUT.items():
        score = next(score for score, chance in running.items() if chance >= least)
        text = (
            about if running[score] - least <= _NEAR else N_("{share} of all games end on {score} or less.")
        )
        text = text if score else N_("{share} of all games end on {score}.")
        sentences.setdefault(score, _(text, share=percent(running[score]), score=score))
    return " ".join([*sentences.values(), _("That is with perfect play.")])


def _read_score(text: str) -> int | None:
    """A typed whole number, whose thousands may be marked; `None` if it is anything else."""
    mark = current_language().thousands_mark
    mark = r"\s" if mark.isspace() else re.escape(mark)
    found = re.fullmatch(rf"\s*(-?(?:\d{{1,30}}|\d{{1,3}}(?:{mark}\d{{3}}){{1,9}}))\s*", text)
    return int(re.sub(mark, "", found[1])) if found else None


def _verdict(rules: Rules, chances: Distribution, score: int) -> str:
    """How a score compares with the games of a perfect player."""
    if score not in rules.possible_scores():
        highest = rules.score(rules.all_tiles)
        said = _("No turn can score {score} under these rules.", score=score)
        limits = _("Scores run from 0 to {highest}.", highest=highest)
        return said if 0 <= score <= highest else f"{said} {limits}"
    return _(
        "A score of {score} beats {worse} of a perfect player's games, "
        "ties with {same} and loses to {better}.",
        score=score,
        worse=percent(chances.above(score)),
        same=percent(chances.get(score, 0)),
        better=percent(chances.below(score)),
    )


def _own_results(chances: Distribution, record: Record) -> str:
    return ngettext(
        "Your mean over {count} game is {own}, against {perfect} for perfect play.",
        "Your mean over {count} games is {own}, against {perfect} for perfect play.",
        record.games,
        own=mean(Distribution.of_counts(record.counts).mean),
        perfect=mean(chances.mean),
    )


def score_chances(chances: Distribution, record: Record | None = None) -> Dataset:
    own = record.counts if record else {}
    chances = Distribution((score, chances.get(score, 0.0)) for score in sorted({*chances, *own}))
    columns = [
        Column(N_("Score"), number),
        Column(N_("Chance"), percent),
        Column(N_("This or less"), percent),
    ]
    if own:
        columns.append(Column(N_("Your games"), number))
    rows = [
        (score, chances[score], running, own.get(score, 0))[: len(columns)]
        for score, running in chances.at_most().items()
    ]
    return Dataset("chance-of-each-score", _("The chance of each score"), columns, rows)


def _plot(chances: Distribution, own: Distribution | None, score: int | None) -> Plot:
    """A few games have far larger shares than any bar. Those are arrows at the top of the chart."""
    highest = max([*chances, *(own or ())])
    bands = chances.bands(_MOST_BARS, highest)
    mine = own.bands(_MOST_BARS, highest) if own else []
    top, beaten = _HEADROOM * max(band.chance for band in bands), highest if score is None else score

    def points(some: list[Band], heading: str) -> list[Point]:
        return [
            Point(band.label, min(band.chance, top), {_("Score"): band.label, heading: percent(band.chance)})
            for band in some
            if band.chance
        ]

    chance, my_games = _("Chance"), _("My games")
    layers = [
        Layer("bars", points([it for it in bands if it.low <= beaten], chance), "first", _("Perfect play")),
        Layer(
            "bars", points([it for it in bands if it.low > beaten], chance), "quiet", _("Worse than my score")
        ),
        Layer("dots", points([it for it in mine if it.chance <= top], my_games), "second", my_games),
        Layer("arrows", points([it for it in mine if it.chance > top], my_games), "second", my_games),
    ]
    across = names_axis(_("Final score"), [band.label for band in bands])
    return Plot(_("The chance of each score"), across, Axis(_("Share of games"), "chance"), layers)
