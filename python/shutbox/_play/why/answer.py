"""The handler of Why?, and what it gives the page to show."""

from typing import Literal

from msgspec import Struct

from shutbox._base.language import N_, _, ngettext, number
from shutbox._base.words import listed, tiles_listed
from shutbox._play import words
from shutbox._play.box import TileRows, tile_rows
from shutbox._play.channel import handler
from shutbox._play.errors import RefusedError
from shutbox._play.goals import GoalName
from shutbox._play.solutions import check_rules, solution
from shutbox._play.study import figures
from shutbox._play.why.comparison import Comparison, Outcome, Outlook, chance_of, compare
from shutbox._play.why.question import WhyQuestion
from shutbox._play.why.reason import reason
from shutbox._rules.fields import read_rules
from shutbox._rules.questions import check_open
from shutbox._rules.rolls import by_total
from shutbox._rules.rules import Rules, Tiles
from shutbox._solution.solution import Solution

_MOST_ROLLS_LISTED = 12
_MEASURES = {
    "score": N_("Average score"),
    "shut": N_("Chance to shut the box"),
    "win": N_("Chance to win the round"),
    "match": N_("Chance to win the match"),
}
_SCORE_DECIDES = {
    "shut": N_("Both give the same chance to shut the box, so the score decides."),
    "win": N_("Both give the same chance to win the round, so the score decides."),
    "match": N_("Both give the same chance to win the match, so the score decides."),
}


class WhyRow(Struct):
    """One roll or, where the faces matter, all the rolls that are played alike."""

    rolls: str
    chance: float
    result: Literal["ends", "goes-on", "shuts"]
    merit: float
    """From 0 for the worst row of either choice, to 1 for the best."""
    value: str
    spoken: str
    """The chance and the result, for those who cannot see the bar."""


class WhySide(Struct):
    title: str
    is_better: bool
    open: Tiles
    open_text: str
    value: str
    next_roll: str
    rows: list[WhyRow]
    """Weighted by their chances, their values add up to `value`."""


class WhyView(Struct):
    reason: str
    measure: str
    """What every value is."""
    about_values: str
    notes: list[str]
    box: TileRows
    grouped: bool
    """Whether a row may hold several rolls."""
    sides: tuple[WhySide, WhySide]
    """The better choice first."""


@handler(WhyQuestion)
def answer(question: WhyQuestion) -> WhyView:
    rules = read_rules(question.rules)
    check_rules(rules)
    open_tiles = check_open(rules, question.open)
    pair = compare(_play(rules, question), question.goal, open_tiles, question.roll, *question.choices)
    return why_view(pair, question.goal)


def why_view(pair: Comparison, asked: GoalName) -> WhyView:
    """`asked` is the goal that the choices were compared for."""
    rules, better, worse = pair.rules, pair.better.value, pair.worse.value
    values = (words.means if pair.goal == "score" else words.chances)(
        better, better if pair.is_tie else worse
    )
    return WhyView(
        reason=reason(pair),
        measure=_(_MEASURES[pair.goal]),
        about_values=_("Beside each roll is your average score if it comes.")
        if pair.goal == "score"
        else _("Beside each roll is your chance if it comes."),
        notes=_notes(pair, asked),
        box=tile_rows(rules),
        grouped=not by_total(rules),
        sides=(_side(pair, pair.better, values[0]), _side(pair, pair.worse, values[1])),
    )


def _play(rules: Rules, question: WhyQuestion) -> Solution:
    if question.goal == "score" or question.goal == "shut":
        return solution(rules, question.goal)
    if len(question.payoffs) != len(rules.possible_scores()):
        raise RefusedError(_("There must be a chance to win for each score."))
    return Solution(rules, question.payoffs)


def _notes(pair: Comparison, asked: GoalName) -> list[str]:
    notes = [] if pair.goal == asked else [_(_SCORE_DECIDES[asked])]
    if pair.better.dice and pair.worse.dice and pair.better.dice != pair.worse.dice:
        each = pair.ways // pair.rules.sides
        note = _("Each face of one die counts as {each} rolls in {ways}.", each=each, ways=pair.ways)
        notes.append(note)
    return notes


def _side(pair: Comparison, outlook: Outlook, value: str) -> WhySide:
    tiles = outlook.open_tiles
    next_roll = ngettext("Next roll, with {count} die", "Next roll, with {count} dice", outlook.dice)
    return WhySide(
        title=words.order(pair.rules, outlook.choice),
        is_better=outlook is pair.better and not pair.is_tie,
        open=tiles,
        open_text=_("Open tiles: {tiles}", tiles=tiles_listed(tiles)),
        value=value,
        next_roll=next_roll if tiles else _("The box is shut!"),
        rows=[_row(pair, outlook, group) for group in _groups(pair, outlook)],
    )


def _groups(pair: Comparison, outlook: Outlook) -> list[list[Outcome]]:
    """Totals in rising order. Faces by the move that they lead to, the best first."""
    if by_total(pair.rules):
        return [[outcome] for outcome in outlook.outcomes]
    by_move: dict[Tiles, list[Outcome]] = {}
    for outcome in outlook.outcomes:
        by_move.setdefault(outcome.move, []).append(outcome)
    return sorted(by_move.values(), key=lambda group: (not group[0].move, -pair.merit(group[0].value)))


def _row(pair: Comparison, outlook: Outlook, group: list[Outcome]) -> WhyRow:
    move, value, times = group[0].move, group[0].value, pair.count(group)
    result: Literal["ends", "goes-on", "shuts"]
    if not move:
        result, then = "ends", _("It ends your turn.")
    elif move == outlook.open_tiles:
        result, then = "shuts", _("It shuts the box.")
    else:
        result, then = "goes-on", _("You shut {tiles}.", tiles=words.move(pair.rules, move))
    decimals = 1 if result == "goes-on" and value < 1000 else 0
    often = ngettext("{count} roll in {ways}.", "{count} rolls in {ways}.", times, ways=pair.ways)
    return WhyRow(
        rolls=_rolls(group),
        chance=float(chance_of(group)),
        result=result,
        merit=_merit(pair, value),
        value=number(value, decimals) if pair.goal == "score" else figures.percent(value),
        spoken=f"{often} {then}",
    )


def _rolls(group: list[Outcome]) -> str:
    rolls = [figures.roll(outcome.roll) for outcome in group]
    if len(rolls) > _MOST_ROLLS_LISTED:
        rest = len(rolls) - _MOST_ROLLS_LISTED + 1
        rolls[-rest:] = [ngettext("{count} other roll", "{count} other rolls", rest)]
    return listed(rolls, "or")


def _merit(pair: Comparison, value: float) -> float:
    merits = [pair.merit(outcome.value) for outcome in (*pair.better.outcomes, *pair.worse.outcomes)]
    worst, best = min(merits), max(merits)
    return round((pair.merit(value) - worst) / (best - worst), 3) if best > worst else 0.5
