"""What `shutbox review` says of some turns: each on its own, and all of them beside perfect play."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import asdict, dataclass, replace
from math import fsum, sqrt
from statistics import fmean

import click

from shutbox import Decision, Review, Rules, review
from shutbox._base.csv import Cell
from shutbox._base.distribution import Distribution
from shutbox._base.progress import report
from shutbox._base.words import counted, percent
from shutbox._cli.options import Form
from shutbox._cli.output import print_csv, print_json, print_table
from shutbox._games.game import as_given
from shutbox._rules.fields import summary
from shutbox._rules.parse import tiles_text
from shutbox._rules.rolls import by_total, numbers_of
from shutbox._rules.state import choice_in_words
from shutbox._solution.solution import kept_solution

from .turns import Found, Turn

_ENOUGH_TO_COMPARE = 10  # turns; the mean of fewer is far from normally distributed
_NORMAL_95 = 1.96
_BANDS = 5


@dataclass(frozen=True)
class Judged:
    """A turn with its review."""

    turn: Turn
    review: Review

    @property
    def mistakes(self) -> list[Decision]:
        return [decision for decision in self.review.decisions if decision.cost > 0]

    def roll_of(self, mistake: Decision) -> int:
        """Which roll of the turn a mistake was made on, from 1."""
        steps = [step.open_tiles for step in self.turn.game.history if step.seat == self.turn.seat]
        return steps.index(mistake.open_tiles) + 1


@dataclass(frozen=True)
class _Band:
    """How many turns scored from `low` to `high`, and how many perfect play would on average."""

    low: int
    high: int
    turns: int
    perfect_turns: float


@dataclass(frozen=True)
class _Comparison:
    turns: int
    mean_score: float
    perfect_mean_score: float
    perfect_std_error: float
    """The standard deviation of the mean score of that many perfect turns."""
    mean_luck: float
    mean_cost: float
    boxes_shut: int
    perfect_boxes_shut: float
    bands: list[_Band]


def judge(turns: Sequence[Turn], goal: str) -> list[Judged]:
    judged = []
    for done, turn in enumerate(turns):
        report(done / len(turns))
        judged.append(Judged(turn, _without_unknown_dice(turn, review(turn.game, turn.seat, goal=goal))))
    return judged


def _without_unknown_dice(turn: Turn, found: Review) -> Review:
    """Takes out the choices of dice that a line does not show, as `5` may be one die or the total of two.

    A lone number is surely one die only where the rest of the line gives every die. Otherwise the player is
    taken to have rolled the better number, so what the choice would have cost is put down to the dice.
    """
    rolls = zip(turn.game.history, as_given(turn.game), strict=False)
    steps = [(step, given) for step, given in rolls if step.seat == turn.seat]
    has_faces = [len(numbers_of(given)) > 1 for step, given in steps if len(step.roll) > 1]
    rules = turn.game.rules
    if turn.line is None or not by_total(rules) or (has_faces and all(has_faces)):
        return found
    unknown = {step.open_tiles for step, _ in steps if len(step.roll) == 1 and step.roll[0] >= rules.dice}
    known = tuple(one for one in found.decisions if one.roll is not None or one.open_tiles not in unknown)
    cost = fsum(decision.cost for decision in known)
    return replace(found, decisions=known, cost=cost, luck=found.luck - (found.cost - cost))


def print_report(found: Found, judged: Sequence[Judged], goal: str, most: int | None, form: Form) -> None:
    chances = kept_solution(found.rules, goal).distribution()
    if form == "csv":
        rows: list[dict[str, Cell]] = [
            _figures(one, chances) | {"mistakes": len(one.mistakes), "what_was_better": _better(one)}
            for one in judged
        ]
        print_csv(list(rows[0]), [list(row.values()) for row in rows])
    elif form == "json":
        turns = [
            _figures(one, chances) | {"mistakes": [asdict(mistake) for mistake in one.mistakes]}
            for one in judged
        ]
        problems = [problem._asdict() for problem in found.problems]
        comparison = asdict(_compare(judged, chances))
        remarks = {"problems": problems, "notes": found.columns + found.notes}
        print_json(found.rules, {"goal": goal, "turns": turns, "summary": comparison, **remarks})
    else:
        _print_turns(found.rules, judged, goal, chances)
        _print_means(judged, goal)
        _print_mistakes(judged, goal, most)
        _print_comparison(_compare(judged, chances), goal)


def _figures(one: Judged, chances: Distribution) -> dict[str, Cell]:
    return {
        "name": one.turn.name,
        "place": one.turn.place,
        "score": one.review.score,
        "expected": one.review.expected,
        "luck": one.review.luck,
        "cost": one.review.cost,
        "perfect_scores_lower": chances.below(one.review.score),
    }


def _compare(judged: Sequence[Judged], chances: Distribution) -> _Comparison:
    scores = [one.review.score for one in judged]
    return _Comparison(
        turns=len(scores),
        mean_score=fmean(scores),
        perfect_mean_score=chances.mean,
        perfect_std_error=chances.std / sqrt(len(scores)),
        mean_luck=fmean(one.review.luck for one in judged),
        mean_cost=fmean(one.review.cost for one in judged),
        boxes_shut=scores.count(0),
        perfect_boxes_shut=len(scores) * chances.shut_chance,
        bands=list(_bands(scores, chances)),
    )


def _bands(scores: Sequence[int], chances: Distribution) -> Iterator[_Band]:
    """Ranges of scores that perfect play reaches about equally often."""
    starts, so_far = {0}, 0.0
    for score, chance in chances.items():
        if int((so_far + chance) * _BANDS) > int(so_far * _BANDS) and so_far + chance < 1 - 1 / (2 * _BANDS):
            starts.add(score + 1)
        so_far += chance
    for band in chances.between([*sorted(starts), max(*chances, *scores) + 1]):
        turns = sum(band.low <= score <= band.high for score in scores)
        yield _Band(band.low, band.high, turns, band.chance * len(scores))


def _amount(value: float, goal: str, sign: str = "") -> str:
    """Points, or for a goal that is a chance, percentage points."""
    return f"{value:{sign}z,.2f}" if goal == "score" else f"{value:{sign}z.2%}"


def _better(one: Judged) -> str:
    return "; ".join(
        f"roll {one.roll_of(mistake)}: {choice_in_words(mistake.best)}, not {choice_in_words(mistake.chosen)}"
        for mistake in one.mistakes
    )


def _print_turns(rules: Rules, judged: Sequence[Judged], goal: str, chances: Distribution) -> None:
    rows = [
        (
            one.turn.name,
            str(one.review.score),
            _amount(one.review.luck, goal, "+"),
            _amount(one.review.cost, goal),
            f"{len(one.mistakes)} of {len(one.review.decisions)}",
            percent(chances.below(one.review.score)),
        )
        for one in judged
    ]
    header = ("Turn", "Score", "Luck", "Cost", "Mistakes", "Perfect play scores lower")
    print_table(f"{counted(len(rows), 'turn')} ({summary(rules)})", header, rows)


def _print_means(judged: Sequence[Judged], goal: str) -> None:
    by_name = defaultdict(list)
    for one in judged:
        by_name[one.turn.name].append(one.review)
    rows = [
        (
            name,
            str(len(reviews)),
            f"{fmean(one.score for one in reviews):,.2f}",
            _amount(fmean(one.luck for one in reviews), goal, "+"),
            _amount(fmean(one.cost for one in reviews), goal),
        )
        for name, reviews in by_name.items()
    ]
    if 1 < len(rows) < len(judged):
        print_table("Means by name", ("Name", "Turns", "Score", "Luck", "Cost"), rows)


def _print_mistakes(judged: Sequence[Judged], goal: str, most: int | None) -> None:
    mistakes = [(one, mistake) for one in judged for mistake in one.mistakes]
    if most is not None:
        mistakes = sorted(mistakes, key=lambda pair: -pair[1].cost)[:most]
    turns = Counter(one.turn.name for one in judged)
    rows = [
        (
            one.turn.name + (f" ({one.turn.place})" if turns[one.turn.name] > 1 else ""),
            str(one.roll_of(mistake)),
            tiles_text(mistake.open_tiles),
            choice_in_words(mistake.chosen),
            choice_in_words(mistake.best),
            _amount(mistake.cost, goal),
        )
        for one, mistake in mistakes
    ]
    if rows:
        print_table("Mistakes", ("Turn", "Roll no.", "Open tiles", "Chose", "Best", "Cost"), rows, 5)


def _print_comparison(found: _Comparison, goal: str) -> None:
    rows = [
        ("Mean score", f"{found.mean_score:,.2f}", f"{found.perfect_mean_score:,.2f}"),
        ("Mean luck", _amount(found.mean_luck, goal, "+"), _amount(0, goal)),
        ("Mean cost", _amount(found.mean_cost, goal), _amount(0, goal)),
        ("Boxes shut", f"{found.boxes_shut:,}", f"{found.perfect_boxes_shut:,.2f}"),
    ]
    if enough := found.turns >= _ENOUGH_TO_COMPARE:
        for band in found.bands:
            scores = f"{band.low} to {band.high}" if band.low < band.high else band.low
            rows.append((f"Scores of {scores}", f"{band.turns:,}", f"{band.perfect_turns:,.2f}"))
    print_table("Beside perfect play", ("", "Played", "Perfect play, on average"), rows)
    if enough:
        mean, margin = found.perfect_mean_score, _NORMAL_95 * found.perfect_std_error
        click.echo(
            f"About 19 times in 20, {found.turns:,} perfect turns average "
            f"between {max(mean - margin, 0):,.1f} and {mean + margin:,.1f}."
        )
