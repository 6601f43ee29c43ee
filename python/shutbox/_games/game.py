"""One round, played action by action."""

from collections.abc import Iterable
from typing import Any, Self, SupportsIndex

from shutbox import _core
from shutbox._base.checks import instance, seed_or_new, whole
from shutbox._base.errors import IllegalMoveError, SaveError
from shutbox._base.saving import (
    check_header,
    field,
    optional_field,
    read_json,
    refusing,
    seed_field,
    write_json,
)
from shutbox._base.words import listed
from shutbox._rules.rules import DEFAULT_RULES, Faces, Rules, Tiles, TilesIn, without
from shutbox._rules.saved import rules_from_dict, rules_to_dict
from shutbox._rules.state import State, Step, state_at

_FORMAT = "shutbox-game"
_VERSION = 1
_MAX_SAVE_LENGTH = 1_000_000


class Game:
    """One round for 1 to 8 seats. Each seat takes a whole turn on a fresh box, and the lowest score wins.

    The dice come from SplitMix64. A seat's dice depend only on the seed and the seat, on every platform
    and in every release. A refused action changes nothing.
    """

    def __init__(self, rules: Rules = DEFAULT_RULES, *, players: int = 1, seed: int | None = None) -> None:
        instance(rules, Rules, "rules")
        players = whole(players, "players", 1, _core.MAX_PLAYERS)
        self._seed = seed_or_new(seed)
        self._generator: int  # the state of the present seat's dice
        self._history: tuple[Step, ...] = ()
        self._entered: tuple[bool, ...] = ()  # for each roll, whether it came from real dice
        self._start_turn(rules, players, ())

    @property
    def state(self) -> State:
        """What the player can see now. After the end, the last seat's final box."""
        return self._state

    @property
    def rules(self) -> Rules:
        return self._state.rules

    @property
    def seed(self) -> int:
        """The seed that was given, or else the one that was drawn."""
        return self._seed

    @property
    def scores(self) -> tuple[int, ...]:
        """The scores of the finished turns. Seats that `shut_wins` cut off have none."""
        return self._state.scores

    @property
    def is_over(self) -> bool:
        return not (self._state.moves or self._state.dice_options)

    @property
    def winners(self) -> tuple[int, ...]:
        """The seats, from 0, that share the lowest score. Empty until the end."""
        return tuple(_core.winners(self.scores)) if self.is_over else ()

    @property
    def history(self) -> tuple[Step, ...]:
        """One step for each settled roll."""
        return self._history

    def roll(self, dice: int | None = None) -> Faces:
        """Roll `dice`, or else the most allowed, and return the faces. A roll with no move ends the turn."""
        state = self._ready_to_roll()
        count = state.dice_options[-1] if dice is None else dice
        faces, self._generator = self.rules._engine.roll(state.open_tiles, count, self._generator)
        self._take(faces, entered=False)
        return faces

    def enter_roll(self, faces: Iterable[SupportsIndex]) -> Faces:
        """Play a roll of real dice, and return its faces. The seeded dice do not move on."""
        state = self._ready_to_roll()
        checked = self.rules._engine.check_faces(faces)
        self.rules._engine.check_dice(state.open_tiles, len(checked))
        self._take(checked, entered=True)
        return checked

    def shut(self, tiles: TilesIn) -> None:
        """Shut tiles that match the roll."""
        state = self._running()
        if state.roll is None:
            raise IllegalMoveError("roll before shutting tiles")
        self._settle(state.roll, self.rules._engine.check_move(state.open_tiles, state.roll, tiles))

    def to_json(self) -> str:
        """The game as a document that `from_json` resumes, with the same dice to come."""
        return write_json(self._to_dict())

    @classmethod
    def from_json(cls, text: str | bytes) -> Self:
        """Resume a game, replaying and checking every roll. Raises `SaveError` if it cannot be read."""
        return cls._from_dict(read_json(text, _MAX_SAVE_LENGTH))

    def __repr__(self) -> str:
        state = self._state
        now = "over" if self.is_over else f"seat {state.seat}, open {state.open_tiles}, roll {state.roll}"
        return f"<Game of {self.rules!r}: {now}, scores {state.scores}>"

    def _running(self) -> State:
        if self.is_over:
            raise IllegalMoveError("the game is over")
        return self._state

    def _ready_to_roll(self) -> State:
        state = self._running()
        if state.roll is not None:
            raise IllegalMoveError(f"shut tiles for the roll of {listed(state.roll)} before rolling again")
        return state

    def _start_turn(self, rules: Rules, players: int, scores: tuple[int, ...]) -> None:
        self._generator = _core.random_word(self._seed, len(scores))
        self._state = state_at(rules, rules.tiles, None, len(scores), players, scores)

    def _move_to(self, open_tiles: Tiles, roll: Faces | None) -> None:
        state = self._state
        self._state = state_at(state.rules, open_tiles, roll, state.seat, state.players, state.scores)

    def _take(self, faces: Faces, *, entered: bool) -> None:
        self._entered += (entered,)
        self._move_to(self._state.open_tiles, faces)
        if not self._state.moves:
            self._settle(faces, ())

    def _settle(self, roll: Faces, shut: Tiles) -> None:
        state, rules = self._state, self.rules
        self._history += (Step(state.seat, state.open_tiles, roll, shut),)
        left = without(state.open_tiles, shut)
        if shut and left:
            self._move_to(left, None)
            return
        scores = (*state.scores, rules.score(left))
        if rules._engine.round_is_over(state.players, scores):
            self._state = State(rules, left, None, (), (), state.seat, state.players, scores)
        else:
            self._start_turn(rules, state.players, scores)

    def _to_dict(self) -> dict[str, Any]:
        played = [(step.roll, step.shut) for step in self._history]
        if self._state.roll is not None:
            played.append((self._state.roll, ()))
        rolls = [
            {"entered" if entered else "rolled": list(faces)} | ({"shut": list(shut)} if shut else {})
            for (faces, shut), entered in zip(played, self._entered, strict=True)
        ]
        return {
            "format": _FORMAT,
            "version": _VERSION,
            "rules": rules_to_dict(self.rules),
            "players": self._state.players,
            "seed": str(self._seed),
            "rolls": rolls,
        }

    @classmethod
    def _from_dict(cls, data: Any) -> Self:
        check_header(data, _FORMAT, _VERSION)
        rules = rules_from_dict(field(data, "rules", dict))
        with refusing("the players"):
            game = cls(rules, players=field(data, "players", int), seed=seed_field(data))
        for number, saved in enumerate(field(data, "rolls", list), 1):
            with refusing(f"roll {number}"):
                game._replay(saved, number)
        return game

    def _replay(self, saved: Any, number: int) -> None:
        entered = optional_field(saved, "entered", list)
        if entered is not None:
            self.enter_roll(entered)
        else:
            faces = self.rules._engine.check_faces(field(saved, "rolled", list))
            if self.roll(len(faces)) != faces:
                raise SaveError(f"roll {number} in the save, {listed(faces)}, is not what its seed gives")
        if shut := optional_field(saved, "shut", list):
            self.shut(shut)
