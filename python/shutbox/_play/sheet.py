"""The score sheet: each round's scores, and what luck and choices came to. A match keeps only totals."""

from typing import Annotated

from msgspec import Meta, Struct

from shutbox._analysis.review import review
from shutbox._base.words import listed
from shutbox._games.game import seat_scores
from shutbox._games.match import Match, ending_of, round_scores, terms_of
from shutbox._play import words
from shutbox._play.errors import RefusedError
from shutbox._play.viewer import Viewer

#: Rounds before these are summed in one line, so that a sheet does not grow for ever.
MOST_ROUNDS = 50

_Count = Annotated[int, Meta(ge=0, le=10**18)]
_Points = Annotated[float, Meta(ge=-1e30, le=1e30)]


class RoundScores(Struct, array_like=True, frozen=True):
    round: _Count
    scores: tuple[_Count | None, ...]
    """For each contestant; nothing for one who had no turn."""
    winners: tuple[_Count, ...]
    penalties: tuple[_Count, ...] = ()
    """For each contestant, if anyone got one."""

    def points(self, index: int) -> int:
        return (self.scores[index] or 0) + (self.penalties[index] if self.penalties else 0)

    def cell(self, index: int) -> str:
        """A contestant's score and any penalty, such as "12 + 20"."""
        score, penalty = self.scores[index], self.penalties and self.penalties[index]
        return (words.NOTHING_YET if score is None else str(score)) + (f" + {penalty}" if penalty else "")


class Tally(Struct, array_like=True, frozen=True):
    """One contestant's turns, the points that the dice saved them, and those that their choices cost."""

    turns: _Count = 0
    luck: _Points = 0.0
    cost: _Points = 0.0


class Sheet(Struct):
    lines: Annotated[tuple[RoundScores, ...], Meta(max_length=MOST_ROUNDS)] = ()
    tallies: tuple[Tally, ...] = ()

    def record(self, match: Match) -> None:
        """Add the present round, if it is over and not yet here."""
        game = match.game
        if not game.is_over or (self.lines and self.lines[-1].round >= match.round_number):
            return
        scores: list[int | None] = [None] * len(match.contestants)
        tallies = list(self.tallies or (Tally(),) * len(scores))
        for seat, (index, score) in enumerate(zip(match.seats, seat_scores(game), strict=True)):
            if score is not None:
                turn, before = review(game, seat), tallies[index]
                scores[index] = score
                tallies[index] = Tally(before.turns + 1, before.luck + turn.luck, before.cost + turn.cost)
        added = terms_of(match).penalties(round_scores(match))
        penalties = tuple(added.get(index, 0) for index in range(len(scores))) if any(added.values()) else ()
        winners = tuple(match.seats[seat] for seat in game.winners)
        line = RoundScores(match.round_number, tuple(scores), winners, penalties)
        self.lines, self.tallies = (*self.lines, line)[-MOST_ROUNDS:], tuple(tallies)

    def up_to_date(self, match: Match) -> "Sheet":
        """A copy, with the present round if that is over."""
        sheet = Sheet(self.lines, self.tallies)
        sheet.record(match)
        return sheet

    def check(self, match: Match) -> None:
        """Refuse a sheet that was read from a save and is not this match's."""
        players, rounds = len(match.contestants), [line.round for line in self.lines]
        if (
            len(self.tallies) != (players if rounds else 0)
            or any(
                len(line.scores) != players or len(line.penalties) not in (0, players) for line in self.lines
            )
            or rounds != sorted(set(rounds))
            or any(number > match.round_number for number in rounds)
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


def score_sheet(match: Match, sheet: Sheet, viewer: Viewer) -> ScoreSheet:
    sheet = sheet.up_to_date(match)
    everyone = range(len(match.contestants))
    rows = [SheetRow(str(line.round), list(map(line.cell, everyone)), line.winners) for line in sheet.lines]
    if sheet.lines and sheet.lines[0].round > 1:
        here = [sum(line.points(index) for line in sheet.lines) for index in everyone]
        rows.insert(0, SheetRow("Earlier", [str(match.points[index] - here[index]) for index in everyone]))
    ending = ending_of(match)
    stars = {ending.by: ending.winners} if ending else {}
    rows.append(SheetRow("Total", list(map(str, match.points)), stars.get("points", ())))
    rows.append(SheetRow("Rounds won", list(map(str, match.wins)), stars.get("wins", ())))

    played = {index: tally for index, tally in enumerate(sheet.tallies) if tally.turns}
    luck = {index: tally.luck / tally.turns for index, tally in played.items()}
    cost = {index: tally.cost / tally.turns for index, tally in played.items()}
    for title, means, form in [("Luck a turn", luck, "+z,.1f"), ("Lost to choices a turn", cost, "z,.2f")]:
        rows.append(
            SheetRow(title, [format(means[i], form) if i in means else words.NOTHING_YET for i in everyone])
        )
    names = [viewer.name_of(match, index) for index in everyone]
    return ScoreSheet(names, rows, _remarks(names, luck, cost) if len(played) > 1 else [])


def _remarks(names: list[str], luck: dict[int, float], cost: dict[int, float]) -> list[str]:
    most, least = max(luck.values()), min(cost.values())
    luckiest = listed(names[index] for index in luck if luck[index] == most)
    wisest = listed(names[index] for index in cost if cost[index] == least)
    dice = f"saved {most:,.1f}" if most > 0 else f"cost only {abs(most):,.1f}"
    lost = f"losing {least:,.2f} points a turn" if least else "without a mistake"
    return [f"{luckiest} had the best luck: the dice {dice} points a turn.", f"{wisest} chose best, {lost}."]
