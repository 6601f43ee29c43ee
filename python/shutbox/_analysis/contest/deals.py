"""Playing a run of deals."""

from collections import Counter
from collections.abc import Sequence
from contextlib import ExitStack
from typing import TypeAlias

from shutbox import _core
from shutbox._analysis.contest.plan import Plan, Table
from shutbox._analysis.contest.rounds import Record, TournamentGame, new_round
from shutbox._analysis.contest.standings import Tally
from shutbox._base.errors import IllegalAnswerError, PlayerError
from shutbox._base.progress import report
from shutbox._games.players import Player, built_in_name, get_player, is_ours, tallied_in_engine
from shutbox._games.referee import Referee, make
from shutbox._games.remote.bot import running
from shutbox._games.remote.failure import BotFailureError
from shutbox._rules.rules import Tiles
from shutbox._rules.state import State

# The weakest built-in, so that its score matters least to the seats that follow.
_STAND_IN = Referee(get_player("most-tiles"))
# Each hang costs a timeout and each crash a start, so a bot that has never got through a turn is given up.
_MOST_RESTARTS_IN_VAIN = 20


Run: TypeAlias = tuple[list[Tally], Record | None]
"""Each entrant's tally, and a record unless the players can be trusted to play the same again."""


def in_engine(plan: Plan, players: Sequence[Player]) -> list[Run] | None:
    """The whole tournament, if the engine can play it: whole turns, at one table of our own players."""
    if plan.order != "turns" or plan.seats < len(players) or not all(map(is_ours, players)):
        return None
    found = tallied_in_engine(players, plan.rules, plan.seed, plan.deals)
    return [([Tally(Counter(parts), points, turns) for parts, points, turns in found], None)]


def play_deals(plan: Plan, players: Sequence[Player], may_forfeit: bool, deals: range) -> Run:
    record = None if all(map(is_ours, players)) else Record(deals)
    with ExitStack() as stack:
        dealer = Dealer(plan, [stack.enter_context(running(one)) for one in players], may_forfeit, record)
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
        self._plan, self._players, self._may_forfeit, self._record = plan, players, may_forfeit, record
        self._worst_score = plan.rules.score(plan.rules.all_tiles)
        self._given_up: dict[int, str] = {}  # each with the reason for which it forfeits from now on

    def play(self, deal: int) -> list[TournamentGame]:
        if self._record is not None:
            self._record.start_deal()
        plan, games, won = self._plan, [], Counter[int]()
        where = f"in deal {deal + 1} of {plan.deals}, the last of deals={deal + 1}, seed={plan.seed}"
        referees = [
            Referee(self._fresh(deal, entrant), name, plan.seed, where)
            for entrant, name in enumerate(plan.names)
        ]
        for table in plan.tables(deal):
            games.append(game := self._play_round(deal, table, referees))
            for seat, score in enumerate(game.scores):
                tally = self.tallies[table[seat]]
                tally.points += self._worst_score if seat in game.forfeits else score
                tally.turns += 1
            winners = game.winners
            for seat in winners:
                won[table[seat]] += _core.ROUND_PARTS // len(winners)
        for entrant, tally in enumerate(self.tallies):
            tally.parts[won[entrant]] += 1
        return games

    def _fresh(self, deal: int, entrant: int) -> Player:
        """A built-in is made anew for each deal, so its luck does not depend on how deals are shared out."""
        name = built_in_name(player := self._players[entrant])
        return player if name is None else get_player(name, seed=self._plan.luck(deal, entrant))

    def _play_round(self, deal: int, table: Table, referees: list[Referee]) -> TournamentGame:
        game, seated = new_round(self._plan, deal, table), [referees[entrant] for entrant in table]
        while not game.is_over:
            state = game.state
            choice = self._ask(seated[state.seat], table[state.seat], state)
            if isinstance(choice, str):
                game.forfeits[state.seat], seated[state.seat] = choice, _STAND_IN
                self.tallies[table[state.seat]].forfeits[choice] += 1
                continue
            if self._record is not None:
                self._record.note(state, choice)
            make(game, choice)
        if game.forfeits and self._record is not None:
            self._record.forfeits[deal, table] = game.forfeits
        return game

    def _ask(self, referee: Referee, entrant: int, state: State) -> int | Tiles | str:
        """A legal choice, or the reason for a forfeit."""
        if entrant in self._given_up and referee is not _STAND_IN:
            return self._given_up[entrant]
        try:
            return referee.ask(state)
        except PlayerError as error:
            if not self._may_forfeit or is_ours(referee.player):
                raise
            return self._note_failure(entrant, error)

    def _note_failure(self, entrant: int, error: PlayerError) -> str:
        tally, failure = self.tallies[entrant], error.__cause__
        tally.first_forfeit = tally.first_forfeit or str(error)
        if not isinstance(failure, BotFailureError):
            return "illegal" if isinstance(error, IllegalAnswerError) else "error"
        restarts = tally.forfeits["timeout"] + tally.forfeits["crash"] + 1
        in_vain = failure.reason in ("timeout", "crash") and restarts >= _MOST_RESTARTS_IN_VAIN
        if tally.forfeits.total() == tally.turns and (in_vain or failure.at_start):
            self._given_up[entrant] = failure.reason
        return failure.reason
