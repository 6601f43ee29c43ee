"""A strategy's exact figures, beside those of the simple rule and of perfect play."""

from functools import lru_cache

from msgspec import Struct

from shutbox._analysis.evaluate import Evaluation, distribution_of, evaluate
from shutbox._base.distribution import Distribution
from shutbox._base.language import _, number
from shutbox._base.words import percent, tiles_listed
from shutbox._games.prefer import Prefer
from shutbox._play import words
from shutbox._play.box import TileRows, tile_rows
from shutbox._play.solutions import solution, tied
from shutbox._play.why.question import WhyQuestion, why_question
from shutbox._rules.rolls import by_total
from shutbox._rules.rules import Rules, Tiles
from shutbox._rules.state import Decision

_MISTAKES = 10


class CostlyMistake(Struct):
    open: Tiles
    open_text: str
    roll: str
    """Empty if the mistake is in the number of dice."""
    choices: str
    cost: str
    why: WhyQuestion


class GradeView(Struct):
    rows: list[tuple[str, str, str]]
    """Each player's name, mean score and chance to shut. The strategy is first."""
    cost: str
    challenge: str
    """How it compares with the simple rule."""
    beats_simple_rule: bool
    box: TileRows
    mistakes: list[CostlyMistake]


@lru_cache(maxsize=32)
def graded(rules: Rules, strategy: Prefer) -> Evaluation:
    return evaluate(strategy, rules, mistakes=_MISTAKES)


@lru_cache(maxsize=64)
def exact_scores(rules: Rules, player: Prefer | str) -> Distribution:
    """Of a strategy, or of a built-in player."""
    if isinstance(player, str):
        return Distribution(distribution_of(player, rules))
    return graded(rules, player).distribution


def points(value: float) -> str:
    """Strategies differ by hundredths of a point. A smaller difference still never reads as nothing."""
    return words.points(value) if 0 < value < 0.0005 else number(value, 3 if value < 1000 else 0)


def grade_view(rules: Rules, strategy: Prefer) -> GradeView:
    own, simple, best = (exact_scores(rules, player) for player in (strategy, "simple", "best"))
    named = ((_("Your strategy"), own), (_("Simple rule"), simple), (_("Perfect play"), best))
    is_perfect = tied(own.mean, best.mean)
    return GradeView(
        rows=[(name, points(it.mean), percent(it.shut_chance, aligned=False)) for name, it in named],
        cost=_("Your strategy plays perfectly under these rules.")
        if is_perfect
        else _(
            "Your strategy loses {points} points a game to perfect play.", points=points(own.mean - best.mean)
        ),
        challenge=_challenge(own.mean, simple.mean, best.mean),
        beats_simple_rule=own.mean < simple.mean and not tied(own.mean, simple.mean),
        box=tile_rows(rules),
        mistakes=[] if is_perfect else [_mistake(rules, one) for one in graded(rules, strategy).mistakes],
    )


def _challenge(own: float, simple: float, best: float) -> str:
    gap = points(abs(own - simple))
    if tied(simple, best):
        return _("Here nothing can beat the simple rule.")
    if tied(own, simple):
        return _("It does just as well as the simple rule. Can you beat that?")
    if own < simple:
        return _("It beats the simple rule by {points} points!", points=gap)
    return _("It is {points} points worse than the simple rule. Can you beat that?", points=gap)


def _mistake(rules: Rules, mistake: Decision) -> CostlyMistake:
    roll, rolled = mistake.roll, ""
    chosen, best = words.named(rules, mistake.chosen), words.named(rules, mistake.best)
    if roll is None:
        choices = _("It rolls {chosen}, but it is better to roll {best}.", chosen=chosen, best=best)
    else:
        rolled = _("Roll: {roll}", roll=words.roll(rules, sum(roll) if by_total(rules) else roll))
        choices = _("It shuts {chosen}, but it is better to shut {best}.", chosen=chosen, best=best)
    return CostlyMistake(
        mistake.open_tiles,
        _("Open tiles: {tiles}", tiles=tiles_listed(mistake.open_tiles)),
        rolled,
        choices,
        _("That costs {points} points a game.", points=points(mistake.cost)),
        why_question(solution(rules), "score", mistake.open_tiles, roll, mistake.best, mistake.chosen),
    )
