"""The sentence of Why?.

It gives the plain fact that accounts for most of the difference between the two choices: fewer rolls end the
turn, the score is lower if it does end, or more rolls shut the box. If that accounts for too little, it
points to the rolls where the gain lies.
"""

from collections.abc import Callable
from itertools import count, pairwise

from shutbox._base.language import _, ngettext, number, percentage
from shutbox._play import words
from shutbox._play.solutions import tied
from shutbox._play.study import figures
from shutbox._play.why.comparison import Comparison, Outcome, Outlook, chance_of, mean_of

_MOST_ROLLS_NAMED = 3
# The share of the difference that a fact must account for. Safety needs less: it is counted for the next roll
# alone, though a safer box tends to stay safer, and it is the easiest reason to follow.
_ENOUGH, _ENOUGH_FOR_SAFETY = 0.5, 0.1


def reason(pair: Comparison) -> str:
    """Why the better choice is better, for a child to follow."""
    if pair.is_tie:
        # Translators: "After" goes with a move, such as "5 + 7", and "With" with dice, such as "1 die".
        return _("{worse} is just as good as {better}.", **_names(pair))
    if not pair.better.open_tiles:
        return _("After {better}, the box is shut. After {worse}, it is not.", **_names(pair))
    if not pair.worse.open_tiles:  # Only in a match on points, where a shut box ends the round at once.
        return _(
            "After {worse} the box is shut, so the others miss their turn and add no points.", **_names(pair)
        )
    gains = _gains(pair)
    fact = max(gains, key=gains.__getitem__)
    enough = _ENOUGH_FOR_SAFETY if fact is _safer else _ENOUGH
    if gains[fact] >= enough * pair.merit(pair.better.value - pair.worse.value):
        return fact(pair)
    return _best_rolls(pair) if pair.better.dice == pair.worse.dice else _more_good_rolls(pair)


def _gains(pair: Comparison) -> dict[Callable[[Comparison], str], float]:
    """How much of the difference each plain fact accounts for, with all else held midway between the two."""
    better, worse = pair.better, pair.worse
    risks = chance_of(better.ending), chance_of(worse.ending)
    ending = (better.value_of_ending + worse.value_of_ending) / 2
    going_on = (_value_of_going_on(better) + _value_of_going_on(worse)) / 2
    more_shutting = chance_of(better.shutting) - chance_of(worse.shutting)
    return {
        _safer: max(0.0, float(risks[1] - risks[0])) * pair.merit(going_on - ending),
        _lower_score: sum(risks) / 2 * pair.merit(better.value_of_ending - worse.value_of_ending),
        _shuts_more: max(0.0, float(more_shutting)) * pair.merit(pair.value_of_shutting - going_on),
    }


def _value_of_going_on(outlook: Outlook) -> float:
    return mean_of(outlook.going_on) if outlook.going_on else outlook.value_of_ending


def _safer(pair: Comparison) -> str:
    ending = pair.better.ending
    times = pair.count(ending)
    places = {**_names(pair), "ways": pair.ways, "rolls": _rolls(ending)}
    if not ending:
        move = _("After {better}, no roll ends your turn.", **places)
        dice = _("With {better}, no roll ends your turn.", **places)
    elif len(ending) <= _MOST_ROLLS_NAMED:
        move = ngettext(
            "After {better}, only a roll of {rolls} ends your turn: {count} roll in {ways}.",
            "After {better}, only a roll of {rolls} ends your turn: {count} rolls in {ways}.",
            times,
            **places,
        )
        dice = ngettext(
            "With {better}, only a roll of {rolls} ends your turn: {count} roll in {ways}.",
            "With {better}, only a roll of {rolls} ends your turn: {count} rolls in {ways}.",
            times,
            **places,
        )
    else:
        move = ngettext(
            "After {better}, {count} roll in {ways} ends your turn.",
            "After {better}, {count} rolls in {ways} end your turn.",
            times,
            **places,
        )
        dice = ngettext(
            "With {better}, {count} roll in {ways} ends your turn.",
            "With {better}, {count} rolls in {ways} end your turn.",
            times,
            **places,
        )
    return _against(pair, move, dice, pair.worse.ending)


def _lower_score(pair: Comparison) -> str:
    return _(
        "If the next roll ends your turn, shutting {better} gives a score of {low}, "
        "but shutting {worse} gives {high}.",
        low=str(pair.rules.score(pair.better.open_tiles)),
        high=str(pair.rules.score(pair.worse.open_tiles)),
        **_names(pair),
    )


def _shuts_more(pair: Comparison) -> str:
    times, places = pair.count(pair.better.shutting), {**_names(pair), "ways": pair.ways}
    move = ngettext(
        "After {better}, {count} roll in {ways} shuts the box.",
        "After {better}, {count} rolls in {ways} shut the box.",
        times,
        **places,
    )
    dice = ngettext(
        "With {better}, {count} roll in {ways} shuts the box.",
        "With {better}, {count} rolls in {ways} shut the box.",
        times,
        **places,
    )
    return _against(pair, move, dice, pair.worse.shutting)


def _best_rolls(pair: Comparison) -> str:
    """The few rolls that gain the most. Both moves are followed by the same dice."""
    gains = {
        (ours, theirs): ours.chance * pair.merit(ours.value - theirs.value)
        for ours, theirs in zip(pair.better.outcomes, pair.worse.outcomes, strict=True)
    }
    most = max(gains.values())
    best = sorted((both for both in gains if gains[both] >= most / 2), key=lambda both: -gains[both])
    ours, theirs = map(list, zip(*sorted(best[:_MOST_ROLLS_NAMED]), strict=True))
    good, bad = (words.means if pair.goal == "score" else words.chances)(mean_of(ours), mean_of(theirs))
    places = {**_names(pair), "rolls": _rolls(ours), "good": good, "bad": bad}
    if pair.goal == "score":
        return _(
            "If you roll {rolls} next, shutting {better} gives an average score of {good}, "
            "but shutting {worse} gives {bad}.",
            **places,
        )
    return _(
        "If you roll {rolls} next, shutting {better} gives you a chance of {good}, "
        "but shutting {worse} gives only {bad}.",
        **places,
    )


def _more_good_rolls(pair: Comparison) -> str:
    """Rolls of different dice do not pair up, so this counts those that turn out better than some mark."""
    mark, decimals = _mark(pair)
    times = pair.count(_better_than(pair, pair.better, mark))
    places = {**_names(pair), "ways": pair.ways}
    if pair.goal == "score":
        places["score"] = number(mark, decimals)
        move = ngettext(
            "After {better}, {count} roll in {ways} leads to an average score under {score}.",
            "After {better}, {count} rolls in {ways} lead to an average score under {score}.",
            times,
            **places,
        )
        dice = ngettext(
            "With {better}, {count} roll in {ways} leads to an average score under {score}.",
            "With {better}, {count} rolls in {ways} lead to an average score under {score}.",
            times,
            **places,
        )
    else:
        places["chance"] = percentage(mark, max(0, decimals - 2))
        move = ngettext(
            "After {better}, {count} roll in {ways} leaves you a chance above {chance}.",
            "After {better}, {count} rolls in {ways} leave you a chance above {chance}.",
            times,
            **places,
        )
        dice = ngettext(
            "With {better}, {count} roll in {ways} leaves you a chance above {chance}.",
            "With {better}, {count} rolls in {ways} leave you a chance above {chance}.",
            times,
            **places,
        )
    return _against(pair, move, dice, _better_than(pair, pair.worse, mark))


def _mark(pair: Comparison) -> tuple[float, int]:
    """A round number in the gap between two rolls' values where the most is gained, and its decimals."""

    def gain(gap: tuple[float, float]) -> float:
        low, high = gap
        ours, theirs = (_better_than(pair, one, (low + high) / 2) for one in (pair.better, pair.worse))
        return (chance_of(ours) - chance_of(theirs)) * (high - low)

    values = sorted({outcome.value for outcome in (*pair.better.outcomes, *pair.worse.outcomes)})
    low, high = max((gap for gap in pairwise(values) if not tied(*gap)), key=gain)
    marks = ((round((low + high) / 2, decimals), decimals) for decimals in count())
    margin = (high - low) / 100
    return next((mark, decimals) for mark, decimals in marks if low + margin < mark < high - margin)


def _better_than(pair: Comparison, outlook: Outlook, mark: float) -> list[Outcome]:
    return [outcome for outcome in outlook.outcomes if pair.merit(outcome.value - mark) > 0]


def _against(pair: Comparison, about_move: str, about_dice: str, theirs: list[Outcome]) -> str:
    """The sentence on the better choice that fits, and then the worse choice's count of the same rolls."""
    times, places = pair.count(theirs), {**_names(pair), "ways": pair.ways}
    if times:
        # Translators: this follows a sentence such as "After 5 + 7, 3 rolls in 36 end your turn."
        move = ngettext(
            "After {worse}, {count} roll in {ways} does.",
            "After {worse}, {count} rolls in {ways} do.",
            times,
            **places,
        )
        dice = ngettext(
            "With {worse}, {count} roll in {ways} does.",
            "With {worse}, {count} rolls in {ways} do.",
            times,
            **places,
        )
    else:
        move, dice = _("After {worse}, no roll does.", **places), _("With {worse}, no roll does.", **places)
    return f"{about_dice} {dice}" if pair.is_about_dice else f"{about_move} {move}"


def _names(pair: Comparison) -> dict[str, object]:
    return {
        "better": words.named(pair.rules, pair.better.choice),
        "worse": words.named(pair.rules, pair.worse.choice),
    }


def _rolls(outcomes: list[Outcome]) -> str:
    return figures.rolls([outcome.roll for outcome in outcomes])
