"""How a turn, a round and a match came out, in sentences."""

from shutbox._analysis.statistics import Statistics
from shutbox._base.language import N_, _, cached_by_language, ngettext
from shutbox._games.match import Match, ending_of, round_scores, terms_of
from shutbox._games.terms import MatchTerms
from shutbox._play.viewer import Viewer, Wordings
from shutbox._rules.questions import score_working, why_no_move
from shutbox._rules.state import Step

# With more players than this, the final standings and the last turn do not both fit on a phone.
_FEW_PLAYERS = 3

_ROUND_WON = Wordings(
    N_("You win the round with {score}."),
    N_("{names} wins the round with {score}."),
    N_("You and {names} share the round with {score}."),
    N_("{names} share the round with {score}."),
)
_ROUND_WON_BY_SHUTTING = Wordings(
    N_("You win the round with a shut box."),
    N_("{names} wins the round with a shut box."),
    N_("You and {names} share the round with a shut box."),
    N_("{names} share the round with a shut box."),
)
_MATCH_WON = Wordings(
    N_("You win the match."),
    N_("{names} wins the match."),
    N_("You and {names} share the match."),
    N_("{names} share the match."),
)
_MATCH_WON_IN_ONE_ROUND = Wordings(
    N_("You win the match with {score}."),
    N_("{names} wins the match with {score}."),
    N_("You and {names} share the match with {score}."),
    N_("{names} share the match with {score}."),
)
_MATCH_WON_BY_SHUTTING = Wordings(
    N_("You win the match with a shut box."),
    N_("{names} wins the match with a shut box."),
    N_("You and {names} share the match with a shut box."),
    N_("{names} share the match with a shut box."),
)


def turn_ending(match: Match, viewer: Viewer, last: Step) -> list[str]:
    """What the turn that ended with the step `last` scored, and then why it ended."""
    rules, name = match.rules, viewer.other_at(match, last.seat)
    if last.shut:
        return [_("{name} shuts the box!", name=name) if name else _("You shut the box!")]
    score = str(rules.score(last.open_tiles))
    if [str(rules.number(tile)) for tile in last.open_tiles] != [score]:
        score = f"{score} ({score_working(rules, last.open_tiles)})"
    # Translators: the score may come with its working, as in "10 (2 + 8)".
    scored = (
        _("{name} scores {score}.", name=name, score=score) if name else _("You score {score}.", score=score)
    )
    return [scored, why_no_move(rules, last.open_tiles, last.roll)]


def round_ending(match: Match, viewer: Viewer, statistics: Statistics | None = None) -> list[str]:
    """The result as a headline, and then how it came about."""
    game = match.game
    ending = turn_ending(match, viewer, game.history[-1])
    if len(match.contestants) == 1:
        return [*ending, *_against_best(match, statistics)]
    lowest = game.scores[game.winners[0]]
    gone_out = [_goes_out(match, viewer, index) for index in match.out if index in match.seats]
    if not (result := ending_of(match)):
        winners = [match.seats[seat] for seat in game.winners]
        won = viewer.sentence(
            match, winners, _ROUND_WON if lowest else _ROUND_WON_BY_SHUTTING, score=str(lowest)
        )
        return [won, *_penalty(match), *gone_out, *ending, *_own_score(match, viewer)]
    if len(gone_out) == len(match.seats):
        gone_out = [_("The last players went out together, so the fewest points win.")]
    if result.by == "shut":
        wordings, details = _MATCH_WON_BY_SHUTTING, [] if game.history[-1].shut else ending
    elif result.by == "wins" and match.round_number == 1:
        wordings = _MATCH_WON_IN_ONE_ROUND if lowest else _MATCH_WON_BY_SHUTTING
        details = [*ending, *_own_score(match, viewer)]
    else:
        last_turn = ending if len(match.contestants) <= _FEW_PLAYERS else []
        wordings, details = _MATCH_WON, [_standings(match, viewer), *_penalty(match), *gone_out, *last_turn]
    return [viewer.sentence(match, result.winners, wordings, score=str(lowest)), *details]


def how_it_is_won(match: Match) -> list[str]:
    """The match's terms in sentences, to follow those of the rules. A solo game has none."""
    return list(_described(terms_of(match))) if len(match.contestants) > 1 else []


_described = cached_by_language(256)(MatchTerms.describe)  # At a table they go out with every move.


def _goes_out(match: Match, viewer: Viewer, index: int) -> str:
    name, points = viewer.name_of(match, index), match.points[index]
    if index == viewer.you:
        return ngettext("You are out with {count} point.", "You are out with {count} points.", points)
    return ngettext(
        "{name} is out with {count} point.", "{name} is out with {count} points.", points, name=name
    )


def _penalty(match: Match) -> list[str]:
    return terms_of(match).describe_penalty() if 0 in match.game.scores else []


def _own_score(match: Match, viewer: Viewer) -> list[str]:
    """The viewer's score, unless the message already gives it."""
    scores = round_scores(match)
    last = match.seats[match.game.history[-1].seat]
    winners = [match.seats[seat] for seat in match.game.winners]
    score = None if viewer.you is None or viewer.you in (last, *winners) else scores.get(viewer.you)
    return [] if score is None else [_("You scored {score}.", score=str(score))]


def _standings(match: Match, viewer: Viewer) -> str:
    on_points = terms_of(match).is_on_points
    figures = match.points if on_points else match.wins
    ranked = sorted(range(len(figures)), key=lambda index: figures[index] if on_points else -figures[index])
    places = {index: f"{viewer.label_of(match, index)} ({figures[index]})" for index in ranked}
    last_in = ", ".join(place for index, place in places.items() if index in match.seats)
    # Those who went out sooner may have fewer points than the winner, so they are no part of the ranking.
    earlier = ", ".join(place for index, place in places.items() if index not in match.seats)
    # Translators: {players} is a list such as "Ann (3), Bob (1)".
    said = (
        _("Points: {players}.", players=last_in)
        if on_points
        else _("Rounds won: {players}.", players=last_in)
    )
    return " ".join([said, _("Out earlier: {players}.", players=earlier)]) if earlier else said


def _against_best(match: Match, statistics: Statistics | None) -> list[str]:
    record = statistics and statistics.get(match.rules)
    score = match.game.scores[0]
    if not record or record.games < 2 or score != record.best_score:
        return []
    return [_("A new best score!") if record.counts[score] == 1 else _("That equals your best.")]
