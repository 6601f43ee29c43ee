"""The score sheet: each round's scores, and each player's luck and mistakes.

A `Match` keeps only totals. `Sheet` is the record that is saved beside it, and `ScoreSheet` what is shown.
"""

from typing import Annotated

from msgspec import Meta, Struct, field

from shutbox._analysis.review import review
from shutbox._base.language import N_, _, number
from shutbox._games.game import seat_scores
from shutbox._games.match import Match, ending_of, round_scores, terms_of
from shutbox._play import words
from shutbox._play.errors import RefusedError
from shutbox._play.judging import judged_choices, points_lost
from shutbox._play.viewer import Viewer, Wordings
from shutbox._play.winning_chances import WinningChances, winning_chances

#: Only the latest rounds are kept, so that a save stays small. Earlier ones are shown as one total.
MOST_ROUNDS = 50

_LUCKIEST = Wordings(
    N_("You had the best luck."),
    N_("{names} had the best luck."),
    N_("You and {names} had the best luck."),
    N_("{names} had the best luck."),
)
_CHOSE_BEST = Wordings(
    N_("You chose best."),
    N_("{names} chose best."),
    N_("You and {names} chose best."),
    N_("{names} chose best."),
)

_Count = Annotated[int, Meta(ge=0, le=10**18)]
_Points = Annotated[float, Meta(ge=-1e30, le=1e30)]


class RoundScores(Struct, array_like=True, frozen=True):
    round: _Count
    scores: tuple[_Count | None, ...]
    """By contestant. `None` for one who had no turn."""
    winners: tuple[_Count, ...]
    penalties: tuple[_Count, ...] = ()
    """By contestant. Empty if nobody got a penalty."""

    def points(self, index: int) -> int:
        return (self.scores[index] or 0) + (self.penalties[index] if self.penalties else 0)

    def cell(self, index: int) -> str:
        """A contestant's score and any penalty, such as "12 + 20"."""
        score, penalty = self.scores[index], self.penalties and self.penalties[index]
        return words.figure(score) + (f" + {penalty}" if penalty else "")


class LuckAndCost(Struct, array_like=True, frozen=True):
    """One contestant's turns, the points that the dice saved them, and those that their mistakes cost."""

    turns: _Count = 0
    luck: _Points = 0.0
    cost: _Points = 0.0


class Sheet(Struct):
    rounds: Annotated[tuple[RoundScores, ...], Meta(max_length=MOST_ROUNDS)] = field(default=(), name="lines")
    tallies: tuple[LuckAndCost, ...] = ()

    def record(self, match: Match) -> None:
        """Add the present round, if it is over and not yet recorded."""
        game = match.game
        if not game.is_over or (self.rounds and self.rounds[-1].round >= match.round_number):
            return
        scores: list[int | None] = [None] * len(match.contestants)
        tallies = list(self.tallies or (LuckAndCost(),) * len(scores))
        for seat, (index, score) in enumerate(zip(match.seats, seat_scores(game), strict=True)):
            if score is not None:
                turn, before = review(game, seat), tallies[index]
                lost = turn.cost and points_lost(judged_choices(match, seat, "match"))
                scores[index] = score
                tallies[index] = LuckAndCost(before.turns + 1, before.luck + turn.luck, before.cost + lost)
        added = terms_of(match).penalties(round_scores(match))
        penalties = tuple(added.get(index, 0) for index in range(len(scores))) if any(added.values()) else ()
        winners = tuple(match.seats[seat] for seat in game.winners)
        row = RoundScores(match.round_number, tuple(scores), winners, penalties)
        self.rounds, self.tallies = (*self.rounds, row)[-MOST_ROUNDS:], tuple(tallies)

    def up_to_date(self, match: Match) -> "Sheet":
        """A copy, with the present round if that is over."""
        sheet = Sheet(self.rounds, self.tallies)
        sheet.record(match)
        return sheet

    def check(self, match: Match) -> None:
        """Refuse a sheet that was read from a save and is not this match's."""
        players, rounds = len(match.contestants), [row.round for row in self.rounds]
        if (
            len(self.tallies) != (players if rounds else 0)
            or any(
                len(row.scores) != players or len(row.penalties) not in (0, players) for row in self.rounds
            )
            or rounds != sorted(set(rounds))
            or any(one > match.round_number for one in rounds)
        ):
            raise RefusedError("it has other players or rounds than the match")


class SheetRow(Struct):
    title: str
    cells: list[str]
    winners: tuple[int, ...] = ()


class ScoreSheet(Struct):
    names: list[str]
    rows: list[SheetRow]
    remarks: list[str]
    chances: WinningChances | None


def score_sheet(match: Match, sheet: Sheet, viewer: Viewer) -> ScoreSheet:
    sheet = sheet.up_to_date(match)
    everyone = range(len(match.contestants))
    rows = [SheetRow(str(row.round), list(map(row.cell, everyone)), row.winners) for row in sheet.rounds]
    if sheet.rounds and sheet.rounds[0].round > 1:
        here = [sum(row.points(index) for row in sheet.rounds) for index in everyone]
        # Translators: a row of the score sheet, for the sum of the rounds that are no longer listed.
        rows.insert(0, SheetRow(_("Earlier"), [str(match.points[index] - here[index]) for index in everyone]))
    ending = ending_of(match)
    stars = {ending.by: ending.winners} if ending else {}
    rows.append(SheetRow(_("Total"), list(map(str, match.points)), stars.get("points", ())))
    rows.append(SheetRow(_("Rounds won"), list(map(str, match.wins)), stars.get("wins", ())))

    played = {index: tally for index, tally in enumerate(sheet.tallies) if tally.turns}
    luck = {index: tally.luck / tally.turns for index, tally in played.items()}
    cost = {index: tally.cost / tally.turns for index, tally in played.items()}
    rows.append(SheetRow(_("Luck per turn"), [words.figure(luck.get(i), 1, signed=True) for i in everyone]))
    rows.append(SheetRow(_("Lost to choices per turn"), [words.figure(cost.get(i), 2) for i in everyone]))
    names = [viewer.label_of(match, index) for index in everyone]
    remarks = _remarks(match, viewer, luck, cost) if len(played) > 1 else []
    chances = winning_chances(match, {row.round: row.scores for row in sheet.rounds}, viewer)
    return ScoreSheet(names, rows, remarks, chances)


def _remarks(match: Match, viewer: Viewer, luck: dict[int, float], cost: dict[int, float]) -> list[str]:
    most, least = max(luck.values()), min(cost.values())
    luckiest = viewer.sentence(match, [index for index in luck if luck[index] == most], _LUCKIEST)
    chose_best = viewer.sentence(match, [index for index in cost if cost[index] == least], _CHOSE_BEST)
    if most > 0:
        dice = _("The dice saved {points} points a turn.", points=number(most, 1))
    else:
        dice = _("The dice cost only {points} points a turn.", points=number(abs(most), 1))
    if least:
        lost = _("Those choices lost {points} points a turn.", points=number(least, 2))
    else:
        lost = _("No choice was a mistake.")
    return [f"{luckiest} {dice}", f"{chose_best} {lost}"]
