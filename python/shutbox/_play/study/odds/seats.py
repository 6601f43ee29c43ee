"""Is it better to go first or last? Each seat's share of one round."""

from functools import partial

from shutbox import seat_odds
from shutbox._base.language import N_, _, ngettext
from shutbox._base.words import listed
from shutbox._play.solutions import offers_to_win
from shutbox._play.study.figures import percent
from shutbox._play.study.odds.answer import Answer, Asked, Charted, Part
from shutbox._play.study.odds.dataset import Column, Dataset
from shutbox._play.study.odds.plot import Axis, Layer, Plot, Point, Tone, names_axis
from shutbox._rules.fields import summary

_TONE_FOR_PLAYERS: dict[int, Tone] = {2: "first", 3: "second", 4: "third"}
_EVEN = 0.00005

_share = partial(percent, decimals=2)


def answer(asked: Asked) -> Answer:
    rules = asked.rules
    shares = {count: seat_odds(rules, count) for count in _TONE_FOR_PLAYERS if offers_to_win(rules, count)}
    said = [_fairness(seats) for seats in shares.values()]
    if left_out := [count for count in _TONE_FOR_PLAYERS if count not in shares]:
        said.append(
            _(
                "Under these rules a round of {players} players would take too long to work out. "
                "Try fewer tiles or dice, or a simpler score.",
                players=listed(left_out, "or"),
            )
        )
    if not shares:
        return Answer(said[0])
    parts: list[Part] = [
        *said[1:],
        Charted(_dataset(shares), [_plot(shares)], summary(rules)),
        _(
            "Seat 1 plays first. This is each seat's share of the wins when everyone plays to win, "
            "knowing the scores made so far. A tie is split evenly."
        ),
        _("A seat's advantage is how much more it wins than an equal share."),
    ]
    return Answer(said[0], parts)


def _fairness(odds: tuple[float, ...]) -> str:
    players, most, least = len(odds), max(odds), min(odds)
    if most - least < _EVEN:
        return _(
            "With {players} players the round is fair: every seat gets {share}.",
            players=players,
            share=_share(1 / players),
        )
    return _(
        "With {players} players seat {best} does best, with {most}, and seat {worst} worst, with {least}.",
        players=players,
        best=odds.index(most) + 1,
        most=_share(most),
        worst=odds.index(least) + 1,
        least=_share(least),
    )


def _dataset(shares: dict[int, tuple[float, ...]]) -> Dataset:
    seats = range(1, max(shares) + 1)
    columns = (Column(N_("Players")), *(Column(N_("Seat {seat}"), _share, {"seat": seat}) for seat in seats))
    rows = [(players, *odds, *[None] * (len(seats) - players)) for players, odds in shares.items()]
    return Dataset("each-seats-share", _("Each seat's share"), columns, rows)


def _plot(shares: dict[int, tuple[float, ...]]) -> Plot:
    def layer(players: int) -> Layer:
        points = [
            Point(
                str(seat),
                round(100 * (share - 1 / players), 9),
                {_("Players"): str(players), _("Seat"): str(seat), _("Share of the round"): _share(share)},
            )
            for seat, share in enumerate(shares[players], 1)
        ]
        name = ngettext("{count} player", "{count} players", players)
        return Layer("bars", points, _TONE_FOR_PLAYERS[players], name)

    return Plot(
        _("Each seat's advantage"),
        names_axis(_("Seat, in order of play"), range(1, max(shares) + 1)),
        Axis(_("Advantage (percentage points)")),
        list(map(layer, shares)),
        side_by_side=True,
    )
