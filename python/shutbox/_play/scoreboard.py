"""The scoreboard above the box: a title, a target, and a card for each player or solo figure."""

from msgspec import Struct

from shutbox._analysis.statistics import Record, Statistics
from shutbox._base.language import _, cached_by_language, ngettext, pgettext
from shutbox._games.game import seat_scores
from shutbox._games.match import Match, ending_of, round_scores, terms_of
from shutbox._games.terms import Ending
from shutbox._play import words
from shutbox._play.box import BoxView, box_view
from shutbox._play.viewer import Viewer


class Card(Struct):
    name: str
    value: str
    detail: str = ""
    active: bool = False
    winner: bool = False
    row: BoxView | None = None
    """The player's own box, shown small when the players take one roll each."""


class Scoreboard(Struct):
    title: str
    target: str
    cards: list[Card]


def scoreboard(match: Match, viewer: Viewer, statistics: Statistics | None = None) -> Scoreboard:
    """A card for each contestant. A solo game shows the score and, given `statistics`, the records."""
    if len(match.contestants) == 1 and statistics is not None:
        return _solo(match, statistics.get(match.rules, Record()))
    if len(match.contestants) == 1 and not match.lowest_total:
        return Scoreboard(_("Solo game"), "", [score_now(match)])
    ending = ending_of(match)
    if ending and ending.by != "shut" and match.round_number > 1 and len(match.contestants) > 1:
        return _final_totals(match, viewer, ending)
    return Scoreboard(_title(match), _target(match), _cards(match, viewer))


def figure(name: str, value: float | None, decimals: int = 0) -> Card:
    return Card(name, words.figure(value, decimals))


def score_now(match: Match) -> Card:
    # Translators: what the open tiles would score if the turn ended now.
    return figure(_("Score now"), match.rules.score(match.game.state.open_tiles))


def _solo(match: Match, record: Record) -> Scoreboard:
    game, best = match.game, record.best_score
    cards = [
        score_now(match),
        figure(pgettext("best score", "Best"), best),
        figure(_("Average"), record.mean_score, 1),
    ]
    target = _("Score to beat: {score}", score=str(best)) if best and not game.is_over else ""
    return Scoreboard(_("Solo game {number}", number=record.games + (not game.is_over)), target, cards)


def _final_totals(match: Match, viewer: Viewer, ending: Ending) -> Scoreboard:
    """At a match's end, show the totals that decided it. The last round's scores would mislead."""
    on_points, out = ending.by == "points", match.out
    cards = _cards(match, viewer)
    for index, (card, total) in enumerate(zip(cards, match.points if on_points else match.wins, strict=True)):
        card.value = str(total)
        card.detail = pgettext("out of the match", "out") if index in out and not card.winner else ""
    rounds = match.round_number
    if on_points:
        title = ngettext("Points after {count} round", "Points after {count} rounds", rounds)
    else:
        title = ngettext("Wins after {count} round", "Wins after {count} rounds", rounds)
    return Scoreboard(title, "", cards)


def _title(match: Match) -> str:
    now, last, limit = match.round_number, match.rounds, match.points_limit
    if len(match.contestants) > 1:
        title = (
            _("Round {round} of {rounds}", round=now, rounds=last) if last else _("Round {round}", round=now)
        )
    else:
        title = _("Turn {turn} of {turns}", turn=now, turns=last) if last else _("Turn {turn}", turn=now)
    if not limit:
        return title
    if match.lowest_total:
        # Translators: {round} is such as "Round 2 of 3". It is the match that ends.
        return ngettext(
            "{round}, ends at {count} point", "{round}, ends at {count} points", limit, round=title
        )
    # Translators: {round} is such as "Round 2". A player who reaches these points is out of the match.
    return ngettext("{round}, out at {count} point", "{round}, out at {count} points", limit, round=title)


def _target(match: Match) -> str:
    made = [score for score in seat_scores(match.game) if score is not None]
    if match.game.is_over:
        return ""
    if match.shut_wins_match and 0 in made:
        return _("Shut the box to share the win")
    if terms_of(match).ends_only_when_shut:
        return _("Shut the box to win")
    if not made or match.lowest_total:
        return ""
    return _("Score to beat: {score}", score=str(min(made))) if min(made) else _("Shut the box to tie")


def _cards(match: Match, viewer: Viewer) -> list[Card]:
    game, seats = match.game, match.seats
    scores = round_scores(match)
    boxes = dict(zip(seats, game.state.boxes, strict=True)) if match.order == "rolls" else {}
    winners = match.winners if match.is_over else [seats[seat] for seat in game.winners]
    wins, points, out, current = match.wins, match.points, match.out, match.current
    terms, cards = terms_of(match), []
    for index in range(len(match.contestants)):
        card = figure(viewer.name_of(match, index), scores.get(index))
        is_out = index in out and index not in match.winners
        card.detail = _standing(wins[index], points[index], terms.lowest_total, bool(terms.out_at), is_out)
        card.active, card.winner = index == current, index in winners and len(wins) > 1
        card.row = box_view(match.rules, boxes[index]) if index in boxes else None
        cards.append(card)
    return cards


@cached_by_language(4096)  # At a table it goes out with every move, for each player.
def _standing(wins: int, points: int, on_points: bool, can_go_out: bool, is_out: bool) -> str:
    # Translators: these stand under a player's score, in about seven letters. "pts" is short for points.
    total = ngettext("{count} pt", "{count} pts", points)
    # Translators: a number of rounds, in about seven letters.
    standing = total if on_points else ngettext("{count} won", "{count} won", wins)
    if not can_go_out:
        return standing
    return ", ".join([pgettext("out of the match", "out") if is_out else standing, total])
