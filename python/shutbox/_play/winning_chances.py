"""The chance to win a match of two, turn by turn. It is worked out from the score sheet, and never stored."""

from collections.abc import Iterator, Mapping, Sequence
from itertools import takewhile
from typing import NamedTuple

from msgspec import Struct

from shutbox._analysis.matches.odds import match_payoffs
from shutbox._analysis.matches.standing import MatchStanding, Totals
from shutbox._base.language import N_, _, number
from shutbox._games.match import Match, terms_of
from shutbox._play import words
from shutbox._play.solutions import is_quick_match
from shutbox._play.viewer import Viewer
from shutbox._solution.solution import Solution


class Moment(Struct):
    chance: float
    label: str
    """The round's number, on its last turn."""
    text: str


class WinningChances(Struct):
    """One contestant's chance before the first turn that can be worked out, and after each turn since."""

    title: str
    moments: list[Moment]
    note: str


class _Turn(NamedTuple):
    round: int
    contestant: int
    standing: MatchStanding
    score: int
    ends_round: bool


def winning_chances(
    match: Match, rounds: Mapping[int, Sequence[int | None]], viewer: Viewer
) -> WinningChances | None:
    """`rounds` has the contestants' scores in each finished round, by its number."""
    terms = terms_of(match)
    if len(match.contestants) != 2:
        return None
    # Solving the earliest turn solves all the later ones, so that one comes first.
    quick = takewhile(lambda turn: is_quick_match(terms, turn.standing), _turns_backwards(match, rounds))
    turns = list(quick)[::-1]
    if not turns:
        return None
    shown, first = viewer.you or 0, turns[0]

    def moment(turn: _Turn, share: float, label: str, event: str) -> Moment:
        chance = share if turn.contestant == shown else 1 - share
        if shown == viewer.you:
            said = N_("Your chance to win was {chance}.")
        else:
            said = N_("The chance that {name} would win was {chance}.")
        percentage, _same = words.chances(chance, chance)
        return Moment(
            chance, label, f"{event} {_(said, name=viewer.name_of(match, shown), chance=percentage)}"
        )

    is_whole = first.round == 1 and first.standing.first_score is None
    start = _("At the start.") if is_whole else _("Round {round}.", round=first.round)
    moments = [moment(first, Solution(terms.rules, match_payoffs(terms, first.standing)).value(), "", start)]
    for turn in turns:
        share = match_payoffs(terms, turn.standing)[terms.rules.possible_scores().index(turn.score)]
        is_you = turn.contestant == viewer.you
        said = (
            N_("Round {round}: you scored {score}.")
            if is_you
            else N_("Round {round}: {name} scored {score}.")
        )
        event = _(said, round=turn.round, name=viewer.name_of(match, turn.contestant), score=str(turn.score))
        moments.append(moment(turn, share, number(turn.round) if turn.ends_round else "", event))
    if shown == viewer.you:
        title = _("Your chance to win the match")
    else:
        title = _("The chance that {name} wins the match", name=viewer.name_of(match, shown))
    notes = [_("This is with perfect play from then on. A shared win counts as half.")]
    if not is_whole:
        notes.append(_("The match is too long to show all of it."))
    return WinningChances(title, moments, " ".join(notes))


def _turns_backwards(match: Match, rounds: Mapping[int, Sequence[int | None]]) -> Iterator[_Turn]:
    """From the last finished round back, as far as the sheet goes and agrees with the match."""
    terms, totals = terms_of(match), Totals(match.wins, match.points)
    possible, round_number = terms.rules.possible_scores(), match.round_number - (not match.game.is_over)
    while scores := rounds.get(round_number):
        has_swapped = terms.rotate and (match.round_number - round_number) % 2
        first, second = seats = match.seats[::-1] if has_swapped else match.seats
        opening, reply = scores[first], scores[second]
        is_won_at_once = opening == 0 and terms.rules.shut_wins
        if opening not in possible or reply not in ([None] if is_won_at_once else possible):
            return
        totals = totals.without(terms, dict(enumerate(scores)))
        standing = totals.standing(terms, round_number, seats)
        if reply is not None:
            yield _Turn(round_number, second, standing._replace(first_score=opening), reply, True)
        yield _Turn(round_number, first, standing, opening, reply is None)
        round_number -= 1
