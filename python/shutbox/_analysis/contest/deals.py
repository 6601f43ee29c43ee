"""Playing a run of deals."""

from collections import Counter
from collections.abc import Sequence
from contextlib import ExitStack
from typing import Any, TypeAlias

from shutbox import _core
from shutbox._analysis.contest.plan import Plan, Seating
from shutbox._analysis.contest.rounds import Record, TournamentGame, new_round
from shutbox._analysis.contest.standings import Tally
from shutbox._base.progress import report
from shutbox._games.players import Player, built_in_name, get_player, in_engine, is_ours
from shutbox._games.referee import Forfeit, Referee
from shutbox._games.remote.bot import RemoteBot, running
from shutbox._solution.winning import win_rounds

# The weakest built-in, so that its score matters least to the seats that follow.
_STAND_IN = Referee(get_player("most-tiles"))

Run: TypeAlias = tuple[list[Tally], Record | None]
"""Each entrant's tally, and a record unless the players can be trusted to play the same again."""


def played_in_engine(plan: Plan, players: Sequence[Player]) -> list[Run] | None:
    """The whole tournament, if the engine can play it: whole turns, at one table of our own players."""
    if plan.order != "turns" or plan.seats < len(players) or not all(map(is_ours, players)):
        return None
    rules = plan.rules
    natives: list[Any] = [
        win_rounds(rules) if built_in_name(player) == "to-win" else in_engine(player, rules, kept=True)
        for player in players
    ]
    found = _core.play_deals(rules._engine, natives, range(len(natives)), plan.seed, 0, plan.deals)
    return [([Tally(Counter(parts), points, turns) for parts, points, turns in found], None)]


def play_deals(plan: Plan, players: Sequence[Player], may_forfeit: bool, deals: range) -> Run:
    record = None if all(map(is_ours, players)) else Record(deals)
    with ExitStack() as stack:
        started = [stack.enter_context(running(player, plan.seed)) for player in players]
        dealer = Dealer(plan, started, may_forfeit, record)
        for done, deal in enumerate(deals, 1):
            dealer.play(deal)
            report(done / len(deals))
    return dealer.tallies, record


class Dealer:
    """Plays deals, asking each player through a referee, and keeps the tallies."""

    def __init__(
        self, plan: Plan, players: Sequence[Player], may_forfeit: bool = False, record: Record | None = None
    ) -> None:
        self.tallies = [Tally() for _ in players]
        self._plan, self._record = plan, record
        self._referees = [
            Referee(player, name, plan.seed, may_forfeit=may_forfeit and not is_ours(player))
            for player, name in zip(players, plan.names, strict=True)
        ]
        self._worst_score = plan.rules.score(plan.rules.all_tiles)

    def play(self, deal: int) -> list[TournamentGame]:
        if self._record is not None:
            self._record.start_deal()
        plan, games, won = self._plan, [], Counter[int]()
        where = f"in deal {deal + 1} of {plan.deals}, the last of deals={deal + 1}, seed={plan.seed}"
        for entrant, referee in enumerate(self._referees):
            referee.player, referee.where = _seeded(referee.player, plan.luck(deal, entrant)), where
        for seating in plan.seatings(deal):
            games.append(game := self._play_round(deal, seating))
            for seat, score in enumerate(game.scores):
                tally = self.tallies[seating[seat]]
                tally.points += self._worst_score if seat in game.forfeits else score
                tally.turns += 1
            winners = game.winners
            for seat in winners:
                won[seating[seat]] += _core.ROUND_PARTS // len(winners)
        for entrant, tally in enumerate(self.tallies):
            tally.parts[won[entrant]] += 1
            tally.first_forfeit = self._referees[entrant].first_forfeit
        return games

    def _play_round(self, deal: int, seating: Seating) -> TournamentGame:
        game, seated = new_round(self._plan, deal, seating), [self._referees[entrant] for entrant in seating]
        while not game.is_over:
            state = game.state
            choice = seated[state.seat].act(game)
            if isinstance(choice, Forfeit):
                game.forfeits[state.seat], seated[state.seat] = choice.reason, _STAND_IN
                self.tallies[seating[state.seat]].forfeits[choice.reason] += 1
            elif self._record is not None:
                self._record.note(state, choice)
        if game.forfeits and self._record is not None:
            self._record.forfeits[deal, seating] = game.forfeits
        return game


def _seeded(player: Player, seed: int) -> Player:
    """A player's random numbers start anew in each deal, so they are the same in any worker."""
    if isinstance(player, RemoteBot):
        player.reseed(seed)
    return player if (name := built_in_name(player)) is None else get_player(name, seed=seed)
