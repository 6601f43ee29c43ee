"""The scoreboard above the box: a title, a target, and a card for each player or solo figure."""

from msgspec import Struct

from shutbox._analysis.statistics import Record, Statistics
from shutbox._base.words import counted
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
        return Scoreboard("Solo game", "", [score_now(match)])
    ending = ending_of(match)
    if ending and ending.by != "shut" and match.round_number > 1 and len(match.contestants) > 1:
        return _final_totals(match, viewer, ending)
    return Scoreboard(_title(match), _target(match), _cards(match, viewer))


def figure(name: str, value: float | None, form: str = "") -> Card:
    return Card(name, words.figure(value, form))


def score_now(match: Match) -> Card:
    return figure("Score now", match.rules.score(match.game.state.open_tiles))


def _solo(match: Match, record: Record) -> Scoreboard:
    game, best = match.game, record.best_score
    cards = [
        score_now(match),
        figure("Best", best),
        figure("Average", record.mean_score, ",.1f"),
    ]
    target = f"Score to beat: {best}" if best and not game.is_over else ""
    return Scoreboard(f"Solo game {record.games + (not game.is_over):,}", target, cards)


def _final_totals(match: Match, viewer: Viewer, ending: Ending) -> Scoreboard:
    """At a match's end, show the totals that decided it. The last round's scores would mislead."""
    on_points, out = ending.by == "points", match.out
    cards = _cards(match, viewer)
    for index, (card, total) in enumerate(zip(cards, match.points if on_points else match.wins, strict=True)):
        card.value = str(total)
        card.detail = "won" if not on_points else "out" if index in out and not card.winner else "pts"
    return Scoreboard(
        f"{'Points' if on_points else 'Rounds won'} after {match.round_number} rounds", "", cards
    )


def _title(match: Match) -> str:
    noun = "Round" if len(match.contestants) > 1 else "Turn"
    title = f"{noun} {match.round_number}" + (f" of {match.rounds}" if match.rounds else "")
    if match.points_limit:
        title += f", {'ends' if match.lowest_total else 'out'} at {counted(match.points_limit, 'point')}"
    return title


def _target(match: Match) -> str:
    made = [score for score in seat_scores(match.game) if score is not None]
    if match.game.is_over:
        return ""
    if match.shut_wins_match and 0 in made:
        return "Shut the box to share the win"
    if terms_of(match).ends_only_when_shut:
        return "Shut the box to win"
    if not made or match.lowest_total:
        return ""
    return f"Score to beat: {min(made)}" if min(made) else "Shut the box to tie"


def _cards(match: Match, viewer: Viewer) -> list[Card]:
    game, seats = match.game, match.seats
    scores = round_scores(match)
    boxes = dict(zip(seats, game.state.boxes, strict=True)) if match.order == "rolls" else {}
    winners = match.winners if match.is_over else [seats[seat] for seat in game.winners]
    wins, points, out, current = match.wins, match.points, match.out, match.current
    cards = []
    for index in range(len(match.contestants)):
        card = figure(viewer.name_of(match, index), scores.get(index))
        card.detail = f"{points[index]} pts" if match.lowest_total else f"{wins[index]} won"
        if terms_of(match).out_at:
            is_out = index in out and index not in match.winners
            card.detail = f"{'out' if is_out else card.detail}, {points[index]} pts"
        card.active, card.winner = index == current, index in winners and len(wins) > 1
        card.row = box_view(match.rules, boxes[index]) if index in boxes else None
        cards.append(card)
    return cards
