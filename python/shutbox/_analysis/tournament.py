"""Players against each other, on the same dice."""

from collections.abc import Iterable, Mapping, Sequence
from concurrent.futures import Executor
from dataclasses import dataclass, field
from functools import partial
from typing import TYPE_CHECKING

from shutbox import _core
from shutbox._analysis.contest.deals import Dealer, play_deals, played_in_engine
from shutbox._analysis.contest.plan import MAX_ENTRANTS, Plan
from shutbox._analysis.contest.rounds import Record, TournamentGame
from shutbox._analysis.contest.standings import COLUMNS, Standing, forfeits_in_words, row, standing
from shutbox._analysis.spread import check_executor, spread
from shutbox._base import notebook
from shutbox._base.checks import bounded_tuple, instance, seed_or_new, whole
from shutbox._base.words import counted, percent
from shutbox._games.players import Player, PlayerIn, distinct, get_player, name_of, rules_for
from shutbox._games.remote.python_bot import allows_forfeits, checked_timeout, isolated
from shutbox._games.round import check_order
from shutbox._rules.rules import Rules

if TYPE_CHECKING:
    from pandas import DataFrame

__all__ = ["Standing", "Tournament", "tournament"]


@dataclass(frozen=True)
class Tournament:
    standings: tuple[Standing, ...]
    """The largest share first."""
    deals: int
    seed: int
    # What it takes to play a deal again: the records or, if all were built in, the players themselves.
    _plan: Plan = field(repr=False, compare=False)
    _records: Sequence[Record] = field(repr=False, compare=False)
    _players: Sequence[Player] = field(repr=False, compare=False)

    def replay(self, deal: int) -> tuple[TournamentGame, ...]:
        """The games of a deal, numbered from 1, as they were played. No bot is asked again.

        Each is a `Game` that also has `names`, of who had each seat, and `forfeits`, from seats to reasons.
        """
        index = whole(deal, "deal", 1, self.deals) - 1
        if not self._records:
            return tuple(Dealer(self._plan, self._players).play(index))
        return tuple(next(one for one in self._records if index in one.deals).replay(self._plan, index))

    def to_frame(self) -> "DataFrame":
        """A row for each standing, with its forfeits in all and by reason."""
        return notebook.frame(dict(zip(COLUMNS, zip(*map(row, self.standings), strict=True), strict=True)))

    def _repr_html_(self) -> str:
        failed = any(one.forfeits for one in self.standings)
        header = ["Player", "Share of rounds", "95% interval", "Mean score", *["Forfeits"] * failed]
        rows = [
            [
                one.name,
                percent(one.share),
                f"{percent(one.low)} to {percent(one.high)}",
                f"{one.mean_score:.2f}",
                *[forfeits_in_words(one)] * failed,
            ]
            for one in self.standings
        ]
        title = f"A tournament of {counted(self.deals, 'deal')} with seed {self.seed}"
        return notebook.card(title, notebook.table(rows, header))


def tournament(
    players: Iterable[PlayerIn] | Mapping[str, PlayerIn],
    rules: Rules | None = None,
    *,
    deals: int = 1000,
    seed: int | None = None,
    executor: Executor | None = None,
    seats: int | None = None,
    order: str = "turns",
    timeout: float | None = None,
    on_error: str = "raise",
) -> Tournament:
    """Let 2 to 64 players meet, for `deals` sets of dice.

    In each deal everyone has each seat, and that seat's dice, once. Give a mapping to name the players.
    The result depends on the seed, never on `executor`.

    Args:
        seats: The size of a table, from 2 to 8. By default up to 8 players share one, and more meet in pairs.
        order: As for `Game`.
        timeout: The most seconds that a bot may take over one decision.
        on_error: "raise" ends the tournament with a `PlayerError` when a bot fails. With "forfeit" it only
            loses that round. With this or a timeout, each bot has a process of its own, which is no sandbox.
    """
    names, entrants = _entrants(players)
    size, most = len(entrants), min(len(entrants), _core.MAX_PLAYERS)
    seats = (size if size == most else 2) if seats is None else whole(seats, "seats", 2, most)
    order = check_order(order)
    rules = rules_for(entrants, rules, seats=seats if order == "turns" else 1)
    plan = Plan(names, rules, order, seats, whole(deals, "deals", 1, _core.MAX_GAMES), seed_or_new(seed))
    timeout, may_forfeit = checked_timeout(timeout), allows_forfeits(on_error)
    if timeout is not None or may_forfeit:
        entrants = [isolated(player, name, timeout) for player, name in zip(entrants, names, strict=True)]

    check_executor(executor)
    # The engine plays its own players faster than their deals could be sent anywhere.
    runs = played_in_engine(plan, entrants) or spread(
        partial(play_deals, plan, entrants, may_forfeit), plan.deals, executor, entrants
    )
    standings = [
        standing(name, [run[entrant] for run, _ in runs], seats) for entrant, name in enumerate(names)
    ]
    records = [record for _, record in runs if record is not None]
    ranked = tuple(sorted(standings, key=lambda one: -one.share))
    return Tournament(ranked, plan.deals, plan.seed, plan, records, () if records else entrants)


def _entrants(players: Iterable[PlayerIn] | Mapping[str, PlayerIn]) -> tuple[tuple[str, ...], list[Player]]:
    given = bounded_tuple(
        players.values() if isinstance(players, Mapping) else players, "players", 2, MAX_ENTRANTS
    )
    entrants = [get_player(player) for player in given]
    labels = players if isinstance(players, Mapping) else map(name_of, entrants)
    return tuple(distinct([instance(label, str, "a player's name") for label in labels])), entrants
