"""The cards above the box."""

from typing import Any

from shutbox import Match, Record, Statistics
from shutbox._base.words import counted

_NONE_YET = "\N{EN DASH}"


def scoreboard(match: Match, statistics: Statistics) -> dict[str, Any]:
    return _solo(match, statistics) if len(match.contestants) == 1 else _table(match)


def _card(
    name: str, value: object, detail: str = "", *, active: bool = False, winner: bool = False
) -> object:
    value = _NONE_YET if value is None else str(value)
    return {"name": name, "value": value, "detail": detail, "active": active, "winner": winner}


def _solo(match: Match, statistics: Statistics) -> dict[str, Any]:
    record = statistics.get(match.rules, Record())
    game = match.game
    best, mean = record.best_score, record.mean_score
    return {
        "title": f"Solo game {record.games + (not game.is_over):,}",
        "target": f"Score to beat: {best}" if best and not game.is_over else "",
        "cards": [
            _card("Score now", match.rules.score(game.state.open_tiles)),
            _card("Best", best),
            _card("Average", None if mean is None else f"{mean:,.1f}"),
        ],
    }


def _table(match: Match) -> dict[str, Any]:
    game, seats = match.game, match.seats
    scores = dict(zip(seats, game.scores, strict=False))
    winners = match.winners if match.is_over else [seats[seat] for seat in game.winners]
    wins, points, out, current = match.wins, match.points, match.out, match.current
    cards = []
    for index, contestant in enumerate(match.contestants):
        details = [f"{wins[index]} won"]
        if match.points_limit:
            details.append("out" if index in out else f"{points[index]} pts")
        detail = ", ".join(details)
        cards.append(
            _card(
                contestant.name, scores.get(index), detail, active=index == current, winner=index in winners
            )
        )
    title = f"Round {match.round_number}" + (f" of {match.rounds}" if match.rounds else "")
    if match.points_limit:
        title += f", out at {counted(match.points_limit, 'point')}"
    target = f"Score to beat: {min(scores.values())}" if scores and not game.is_over else ""
    return {"title": title, "target": target, "cards": cards}
