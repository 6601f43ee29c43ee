"""One round, played action by action: the engine's state machine, with seeded dice and a history."""

from collections.abc import Iterable
from copy import copy
from typing import Any, Literal, Self, TypeAlias

from msgspec import Struct

from shutbox import _core
from shutbox._base.checks import instance, seed_or_new, whole
from shutbox._base.errors import IllegalMoveError, SaveError
from shutbox._base.saving import Document, Format, converted, read_json, read_seed, refusing, write_json
from shutbox._base.words import listed
from shutbox._games import notation
from shutbox._games.round import Event, Round
from shutbox._rules.rules import DEFAULT_RULES, Faces, Roll, RollIn, Rules, Tiles, TilesIn
from shutbox._rules.saved import rules_from_dict, rules_to_dict
from shutbox._rules.state import State, Step

_FORMAT = Format("shutbox-game", 2)
_MAX_SAVE_LENGTH = 1_000_000

#: Where a roll came from: the seeded dice, the faces of real dice, or only their total.
_Source: TypeAlias = Literal["rolled", "entered", "total"]


class _SavedRoll(Struct):
    """It has the one field that its `_Source` names."""

    rolled: tuple[int, ...] = ()
    entered: list[int] | None = None
    total: int | None = None
    shut: list[int] | None = None


class _SavedGame(Struct):
    rules: Document
    players: int
    seed: str
    rolls: list[_SavedRoll]
    order: str = "turns"


class Game:
    """One round for 1 to 8 seats. Each seat has a fresh box, and the lowest score wins.

    In the `order` "turns" each seat plays a whole turn. In "rolls" the seats take one roll and its move each,
    in rotation, and a seat with no move is out.

    The dice come from SplitMix64. A seat's dice depend only on the seed and the seat, in both orders, on
    every platform and in every release. A refused action changes nothing.
    """

    def __init__(
        self, rules: Rules = DEFAULT_RULES, *, players: int = 1, seed: int | None = None, order: str = "turns"
    ) -> None:
        instance(rules, Rules, "rules")
        players = whole(players, "players", 1, _core.MAX_PLAYERS)
        # Every attribute is frozen and is replaced whole, so a shallow copy plays on by itself.
        self._seed = seed_or_new(seed)
        self._round = Round.new(rules, players, order)
        self._generators = tuple([_core.random_word(self._seed, seat) for seat in range(players)])
        self._history: tuple[Step, ...] = ()
        self._sources: tuple[_Source, ...] = ()

    @property
    def state(self) -> State:
        """What the player can see now. After the end, the last seat's final box."""
        return self._round.state

    @property
    def rules(self) -> Rules:
        return self._round.state.rules

    @property
    def order(self) -> str:
        return self._round.state.order

    @property
    def seed(self) -> int:
        """The seed that was given, or else the one that was drawn."""
        return self._seed

    @property
    def scores(self) -> tuple[int, ...]:
        """The scores of the finished turns; in the order "rolls", none until the round ends.

        Seats that had not begun when a shut box won the round at once have none.
        """
        return self._round.state.scores

    @property
    def is_over(self) -> bool:
        return self._round.is_over

    @property
    def winners(self) -> tuple[int, ...]:
        """The seats, from 0, that share the lowest score. Empty until the end."""
        return self._round.winners

    @property
    def history(self) -> tuple[Step, ...]:
        """One step for each settled roll."""
        return self._history

    def roll(self, dice: int | None = None) -> Faces:
        """Roll `dice`, or else the most allowed, and return the faces. A roll with no move ends the turn."""
        seat, generators = self._round.state.seat, list(self._generators)
        after, faces, generators[seat] = self._round.throw(dice, generators[seat])
        self._generators = tuple(generators)
        return self._take(after, faces, "rolled")

    def enter_roll(self, faces: RollIn) -> Faces:
        """Play a roll of real dice, and return its faces. The seeded dice do not move on.

        A bare total will do where it decides the moves and the number of dice. Some faces that make it then
        stand for the roll.
        """
        return self._take(*self._round.roll(faces), "entered" if isinstance(faces, Iterable) else "total")

    def shut(self, tiles: TilesIn) -> None:
        """Shut tiles that match the roll."""
        before = self._round.state
        self._round, shut = self._round.shut(tiles)
        self._history += (Step(before.seat, before.open_tiles, before.roll or (), shut),)

    def to_json(self) -> str:
        """The game as a document that `from_json` resumes, with the same dice to come."""
        return write_json(game_to_dict(self))

    @classmethod
    def from_json(cls, text: str | bytes) -> Self:
        """Resume a game, replaying and checking every roll. Raises `SaveError` if it cannot be read."""
        return cls._from_dict(read_json(text, _MAX_SAVE_LENGTH))

    def to_text(self) -> str:
        """The rolls and moves as they are written on paper, a line for each seat: `5+3:8 12:3+9 2:2 3`."""
        return notation.write_game(self, as_given(self))

    @classmethod
    def from_text(cls, text: str, rules: Rules = DEFAULT_RULES, *, order: str = "turns") -> Self:
        """Replay a game that is written down, finished or not. Raises `SaveError` if it cannot be right.

        Text that says "(in rotation)", as `to_text` writes it in the order "rolls", needs no `order`.
        """
        seats = notation.read_seats(text)
        game = cls(rules, players=len(seats), order=notation.order_of(text, order))
        notation.replay(seats, game)
        return game

    def _repr_html_(self) -> str:
        return self.state._repr_html_()

    def __repr__(self) -> str:
        state = self.state
        now = "over" if self.is_over else f"seat {state.seat}, open {state.open_tiles}, roll {state.roll}"
        return f"<Game of {self.rules!r}: {now}, scores {state.scores}>"

    def _take(self, after: Round, faces: Faces, source: _Source) -> Faces:
        before, self._round = self._round.state, after
        self._sources += (source,)
        if after.state.roll is None:  # It had no move.
            self._history += (Step(before.seat, before.open_tiles, faces, ()),)
        return faces

    def _played(self) -> list[tuple[_Source, Roll, Tiles]]:
        """Each roll as it was given, and the tiles that it has shut."""
        played = [(step.roll, step.shut) for step in self._history]
        if self.state.roll is not None:
            played.append((self.state.roll, ()))
        return [
            (source, sum(faces) if source == "total" else faces, shut)
            for source, (faces, shut) in zip(self._sources, played, strict=True)
        ]

    @classmethod
    def _from_dict(cls, data: Any) -> Self:
        saved = converted(_FORMAT.upgraded(data), _SavedGame)
        rules = rules_from_dict(saved.rules)
        with refusing("the players"):
            game = cls(rules, players=saved.players, seed=read_seed(saved.seed), order=saved.order)
        for number, roll in enumerate(saved.rolls, 1):
            with refusing(f"roll {number}"):
                game._replay(roll, number)
        return game

    def _replay(self, saved: _SavedRoll, number: int) -> None:
        if saved.entered is not None:
            self.enter_roll(saved.entered)
        elif saved.total is not None:
            self.enter_roll(saved.total)
        else:
            faces = self.rules._engine.check_faces(saved.rolled)
            if self.roll(len(faces)) != faces:
                raise SaveError(f"roll {number} in the save, {listed(faces)}, is not what its seed gives")
        if saved.shut:
            self.shut(saved.shut)


def last_events(game: Game) -> tuple[Event, ...]:
    """What the latest roll or move brought about."""
    return game._round.events


def seat_scores(game: Game) -> tuple[int | None, ...]:
    """Each seat's score, as soon as it has one, in either order."""
    return game._round.seat_scores


def as_given(game: Game) -> tuple[Roll, ...]:
    """Each roll, settled or not: its faces, or its total where only that was entered."""
    return tuple(roll for _, roll, _ in game._played())


def can_undo(game: Game) -> bool:
    """Whether there is a roll of real dice, and no seat that has entered one has used the seeded dice since.

    Such a seat would be shown its rolls to come. Other seats, such as computers, just roll the same again.
    """
    seats = [step.seat for step in game.history] + [game.state.seat]
    entered = [at for at, source in enumerate(game._sources) if source != "rolled"]
    later = seats[entered[-1] + 1 : len(game._sources)] if entered else []
    return bool(entered) and {seats[at] for at in entered}.isdisjoint(later)


def undo(game: Game) -> None:
    """Take back the move made on the last roll of real dice or, if none was, that roll; and all after it."""
    if not can_undo(game):
        raise IllegalMoveError("only a roll of real dice, or the move made on it, can be taken back")
    document = game_to_dict(game)
    rolls = document["rolls"]
    while "rolled" in rolls[-1]:
        rolls.pop()
    if not rolls[-1].pop("shut", None):
        rolls.pop()
    earlier = Game._from_dict(document)
    vars(game).update(vars(earlier), _round=copy(earlier._round))  # The copy has no events to show again.


def game_to_dict(game: Game) -> Document:
    rolls = [
        {source: roll if isinstance(roll, int) else list(roll)} | ({"shut": list(shut)} if shut else {})
        for source, roll, shut in game._played()
    ]
    return {
        **_FORMAT.header,
        "rules": rules_to_dict(game.rules),
        "players": game.state.players,
        "order": game.order,
        "seed": str(game.seed),
        "rolls": rolls,
    }
