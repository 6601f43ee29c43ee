"""A tournament's rounds, and the record from which they are played again."""

from array import array
from collections.abc import Iterator
from dataclasses import dataclass, field

from shutbox._analysis.contest.plan import Plan, Seating
from shutbox._games.game import Game
from shutbox._games.referee import make
from shutbox._rules.rules import Tiles
from shutbox._rules.state import State


class TournamentGame(Game):
    """A round of a tournament. A stand-in finishes the turn of a seat that forfeits, but cannot win."""

    names: tuple[str, ...] = ()
    """Who had each seat."""
    forfeits: dict[int, str]
    """Why each seat that forfeited did so."""

    @property
    def winners(self) -> tuple[int, ...]:
        if not (self.is_over and getattr(self, "forfeits", None)):
            return super().winners
        scores = self.scores
        left = [seat for seat in range(self.state.players) if seat not in self.forfeits]
        if len(scores) < self.state.players and len(scores) - 1 in self.forfeits:
            return tuple(left)  # the stand-in shut the box and cut others off, so it is a draw
        scored = {seat: scores[seat] for seat in left if seat < len(scores)}
        return tuple(seat for seat, score in scored.items() if score == min(scored.values()))


def new_round(plan: Plan, deal: int, seating: Seating) -> TournamentGame:
    game = TournamentGame(plan.rules, players=plan.seats, seed=plan.dice_seed(deal), order=plan.order)
    game.names, game.forfeits = tuple(plan.names[entrant] for entrant in seating), {}
    return game


@dataclass
class Record:
    """Every real choice in a run of deals, at two bytes each. The dice follow from the plan."""

    deals: range
    choices: "array[int]" = field(default_factory=lambda: array("H"))
    starts: "array[int]" = field(default_factory=lambda: array("Q"))
    forfeits: dict[tuple[int, Seating], dict[int, str]] = field(default_factory=dict)

    def start_deal(self) -> None:
        self.starts.append(len(self.choices))

    def note(self, state: State, choice: int | Tiles) -> None:
        if len(options := _options(state)) > 1:
            self.choices.append(options.index(choice))

    def replay(self, plan: Plan, deal: int) -> Iterator[TournamentGame]:
        place = self.starts[deal - self.deals.start]
        for seating in plan.seatings(deal):
            game = new_round(plan, deal, seating)
            game.forfeits.update(self.forfeits.get((deal, seating), {}))
            while options := _options(game.state):
                make(game, options[self.choices[place] if len(options) > 1 else 0])
                place += len(options) > 1
            yield game


def _options(state: State) -> tuple[int | Tiles, ...]:
    return state.moves or state.dice_options
