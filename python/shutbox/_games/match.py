"""A series of rounds between people and computer players."""

from collections.abc import Iterable, Mapping, Sequence
from copy import copy
from dataclasses import dataclass
from typing import Any, Self

from shutbox import _core
from shutbox._base.checks import few, flag, instance, seed_or_new, whole
from shutbox._base.errors import ArgumentError, IllegalMoveError, SaveError, shown
from shutbox._base.saving import (
    check_header,
    field,
    optional_field,
    read_json,
    refusing,
    seed_field,
    write_json,
)
from shutbox._games.game import Game, game_from_dict, game_to_dict
from shutbox._games.players import BUILT_IN, PlayerIn, built_in_name, get_player, rules_for
from shutbox._games.referee import Referee
from shutbox._games.round import check_order
from shutbox._rules.rules import DEFAULT_RULES, Rules

_FORMAT = "shutbox-match"
_VERSION = 2
_MAX_SAVE_LENGTH = 1_000_000
_MAX_NAME_LENGTH = 200
_MAX_ROUNDS = 10**15
_MAX_POINTS_LIMIT = 10**18
_PERSON, _OWN_PLAYER = "person", "custom"


@dataclass(frozen=True)
class Contestant:
    """Someone in a match: a person if `player` is `None`, else a built-in's name or any other player."""

    name: str
    player: PlayerIn | None = None

    def __post_init__(self) -> None:
        if not 1 <= len(instance(self.name, str, "a name")) <= _MAX_NAME_LENGTH:
            raise ArgumentError(
                f"a name must have 1 to {_MAX_NAME_LENGTH} characters, not {shown(self.name)}"
            )
        if self.player is not None:
            get_player(self.player)


class Match:
    """Rounds between 1 to 8 contestants; a plain string is a person's name. Names must differ.

    People act on `game`, computers through `step` or `play_computers`, and `next_round` goes on.

    Args:
        rounds: End after this many rounds. Whoever has won the most wins the match.
        points_limit: Put out anyone whose points reach this. The last one in wins; if the last ones go
            out together, the fewest points win. With neither this nor `rounds`, the match is open-ended.
        rotate: Pass the first seat on after each round.
        order: The turn order of each round, as in `Game`.
        lowest_total: Put nobody out. The match ends after `rounds`, or with the round in which someone
            reaches `points_limit`, and the fewest points win.
    """

    def __init__(
        self,
        contestants: Iterable[Contestant | str],
        rules: Rules = DEFAULT_RULES,
        *,
        rounds: int | None = None,
        points_limit: int | None = None,
        rotate: bool = False,
        seed: int | None = None,
        order: str = "turns",
        lowest_total: bool = False,
    ) -> None:
        self._contestants = tuple(
            Contestant(one) if isinstance(one, str) else instance(one, Contestant, "a contestant")
            for one in few(contestants, "contestants", 1, _core.MAX_PLAYERS)
        )
        names = [one.name for one in self._contestants]
        if twice := [name for name in names if names.count(name) > 1]:
            raise ArgumentError(f"two contestants are named {shown(twice[0])}: each needs a name of its own")
        # Made once, so that a command is not started anew for each step.
        self._computers = {
            one.name: get_player(one.player) for one in self._contestants if one.player is not None
        }
        self._order, self._lowest_total = check_order(order), flag(lowest_total, "lowest_total")
        # In rotation nobody plays to win the round, so the limits on that do not apply.
        seats = len(self._contestants) if order == "turns" else 1
        self._rules = rules_for([*self._computers.values()], instance(rules, Rules, "rules"), seats=seats)
        if rounds is not None and points_limit is not None and not lowest_total:
            raise ArgumentError("a match ends after a number of rounds or at a points limit, not both")
        self._rounds = None if rounds is None else whole(rounds, "rounds", 1, _MAX_ROUNDS)
        self._points_limit = (
            None if points_limit is None else whole(points_limit, "points_limit", 1, _MAX_POINTS_LIMIT)
        )
        self._rotate = flag(rotate, "rotate")
        self._seed = seed_or_new(seed)
        nothing = (0,) * len(self._contestants)
        self._start_round(1, 0, nothing, nothing)

    @property
    def contestants(self) -> tuple[Contestant, ...]:
        return self._contestants

    @property
    def rules(self) -> Rules:
        return self._rules

    @property
    def rounds(self) -> int | None:
        return self._rounds

    @property
    def points_limit(self) -> int | None:
        return self._points_limit

    @property
    def rotate(self) -> bool:
        return self._rotate

    @property
    def order(self) -> str:
        return self._order

    @property
    def lowest_total(self) -> bool:
        return self._lowest_total

    @property
    def seed(self) -> int:
        return self._seed

    @property
    def round_number(self) -> int:
        """From 1."""
        return self._round_number

    @property
    def game(self) -> Game:
        """The present round."""
        return self._game

    @property
    def seats(self) -> tuple[int, ...]:
        """For each seat of the present round, the index of the contestant in it."""
        return self._seats

    @property
    def current(self) -> int | None:
        """The index of the contestant whose turn it is; `None` once the round is over."""
        return None if self._game.is_over else self._seats[self._game.state.seat]

    @property
    def wins(self) -> tuple[int, ...]:
        """The rounds won by each contestant. A shared round counts for each who shares it."""
        winners = [self._seats[seat] for seat in self._game.winners]
        return tuple(wins + (index in winners) for index, wins in enumerate(self._earlier_wins))

    @property
    def points(self) -> tuple[int, ...]:
        """The total score of each contestant in the rounds that are over."""
        scores = dict(zip(self._seats, self._game.scores, strict=False)) if self._game.is_over else {}
        return tuple(points + scores.get(index, 0) for index, points in enumerate(self._earlier_points))

    @property
    def out(self) -> tuple[int, ...]:
        """The indices of the contestants whom the points limit has put out."""
        still_in = self._still_in(self.points)
        return tuple(index for index in range(len(self._contestants)) if index not in still_in)

    @property
    def is_over(self) -> bool:
        return self._game.is_over and self._ends(self._round_number, self.points)

    @property
    def winners(self) -> tuple[int, ...]:
        """The indices of the contestants who share the match. Empty until it is over."""
        if not self.is_over:
            return ()
        by_points = self._lowest_total or self._rounds is None
        ranks = self.points if by_points else tuple(-wins for wins in self.wins)
        best = min(ranks[index] for index in self._seats)
        return tuple(sorted(index for index in self._seats if ranks[index] == best))

    def step(self) -> None:
        """Make the next roll, or the next move, of the computer player whose turn it is."""
        if self.current is None:
            raise IllegalMoveError("the round is over")
        contestant = self._contestants[self.current]
        if contestant.player is None:
            raise IllegalMoveError(
                f"it is the turn of {shown(contestant.name)}, who is not a computer player"
            )
        # Seeded by the moment in the game, apart from the dice, so that a saved match plays on alike.
        luck = _core.random_word(self._game.seed, _core.MAX_PLAYERS + len(self._game.history))
        where = f"in round {self._round_number} of the match with seed={self._seed}"
        named = isinstance(contestant.player, str) and built_in_name(contestant.player)
        player = get_player(named or self._computers[contestant.name], seed=luck)
        Referee(player, contestant.name, self._seed, where).act(self._game)

    def play_computers(self) -> None:
        """Let the computer players play until it is a person's turn or the round is over."""
        while self.current is not None and self._contestants[self.current].player is not None:
            self.step()

    def next_round(self) -> None:
        if not self._game.is_over:
            raise IllegalMoveError(f"round {self._round_number} is not over yet")
        if self.is_over:
            raise IllegalMoveError("the match is over")
        first = self._seats[0] + 1 if self._rotate else 0
        self._start_round(self._round_number + 1, first, self.wins, self.points)

    def to_json(self) -> str:
        """The match as it stands. It keeps totals for earlier rounds, so it does not grow."""
        return write_json(match_to_dict(self))

    @classmethod
    def from_json(cls, text: str | bytes, *, players: Mapping[str, PlayerIn] | None = None) -> Self:
        """Resume a match. Code is not saved: `players` gives, by name, any that are not built in."""
        if players is not None and not isinstance(players, Mapping):
            raise TypeError(f"players must map names to players, not {shown(players)}")
        return cls._from_dict(read_json(text, _MAX_SAVE_LENGTH), players)

    def __copy__(self) -> Self:
        twin = object.__new__(type(self))
        vars(twin).update(vars(self), _game=copy(self._game))
        return twin

    def __repr__(self) -> str:
        names = [one.name for one in self._contestants]
        return f"<Match of {names}: round {self._round_number}, wins {self.wins}, points {self.points}>"

    def _still_in(self, points: Sequence[int]) -> list[int]:
        limit = None if self._lowest_total else self._points_limit
        return [index for index, total in enumerate(points) if limit is None or total < limit]

    def _ends(self, rounds_played: int, points: Sequence[int]) -> bool:
        if self._rounds is not None and rounds_played >= self._rounds:
            return True
        if self._lowest_total:
            return self._points_limit is not None and max(points) >= self._points_limit
        return len(self._still_in(points)) < min(2, len(points))

    def _start_round(self, number: int, first: int, wins: tuple[int, ...], points: tuple[int, ...]) -> None:
        """The first seat goes to the contestant `first` or, if they are out, to the next who is in."""
        still_in = self._still_in(points)
        self._round_number, self._earlier_wins, self._earlier_points = number, wins, points
        self._seats = tuple(sorted(still_in, key=lambda index: (index - first) % len(points)))
        self._game = Game(
            self._rules,
            players=len(still_in),
            seed=_core.random_word(self._seed, number - 1),
            order=self._order,
        )

    def _to_dict(self) -> dict[str, Any]:
        contestants = [
            {
                "name": one.name,
                "player": _PERSON if one.player is None else built_in_name(one.player) or _OWN_PLAYER,
                "wins": wins,
                "points": points,
            }
            for one, wins, points in zip(
                self._contestants, self._earlier_wins, self._earlier_points, strict=True
            )
        ]
        game = game_to_dict(self._game)
        return {
            "format": _FORMAT,
            "version": 2 if self._lowest_total else game["version"],
            "contestants": contestants,
            "rounds": self._rounds,
            "points_limit": self._points_limit,
            "rotate": self._rotate,
            **({"lowest_total": True} if self._lowest_total else {}),
            "seed": str(self._seed),
            "round": self._round_number,
            "first": self._seats[0],
            "game": game,
        }

    @classmethod
    def _from_dict(cls, data: Any, players: Mapping[str, PlayerIn] | None = None) -> Self:
        check_header(data, _FORMAT, _VERSION)
        game = game_from_dict(field(data, "game", dict))
        with refusing("the match"):
            saved = few(field(data, "contestants", list), "contestants", 1, _core.MAX_PLAYERS)
            match = cls(
                [_read_contestant(one, players or {}) for one in saved],
                game.rules,
                rounds=optional_field(data, "rounds", int),
                points_limit=optional_field(data, "points_limit", int),
                rotate=field(data, "rotate", bool),
                seed=seed_field(data),
                order=game.order,
                lowest_total=optional_field(data, "lowest_total", bool) or False,
            )
            played = whole(field(data, "round", int), "round", 1, _MAX_ROUNDS) - 1
            first = whole(field(data, "first", int), "first", 0, len(saved) - 1)
            most_points = played * game.rules.score(game.rules.all_tiles)
            wins = tuple(whole(field(one, "wins", int), "wins", 0, played) for one in saved)
            points = tuple(whole(field(one, "points", int), "points", 0, most_points) for one in saved)
        if sum(wins) < played:
            raise SaveError(f"the save has {played} earlier rounds, but only {sum(wins)} wins")
        if match._ends(played, points):
            raise SaveError(f"the save is in round {played + 1} of a match that was already over")
        match._start_round(played + 1, first if match.rotate else 0, wins, points)
        if (game.seed, game.state.players, first) != (match._game.seed, len(match._seats), match._seats[0]):
            raise SaveError(f"the game in the save is not round {played + 1} of its match")
        match._game = game
        return match


def match_to_dict(match: Match) -> dict[str, Any]:
    return match._to_dict()


def match_from_dict(data: Any, players: Mapping[str, PlayerIn] | None = None) -> Match:
    return Match._from_dict(data, players)


def amended(match: Match, **changes: Any) -> Match:
    """The same play so far, under other `contestants` (as many), `rounds` or `points_limit`.

    Raises `ArgumentError` if the match would not have come to its present round, with those who are in it.
    """
    given = {name: getattr(match, name) for name in ("contestants", "rounds", "points_limit")}
    kept = {name: getattr(match, name) for name in ("rules", "rotate", "seed", "order", "lowest_total")}
    new = Match(**(given | changes), **kept)
    if len(new.contestants) != len(match.contestants):
        raise ArgumentError(f"a match of {len(match.contestants)} cannot go on with {len(new.contestants)}")
    number, wins, points = match.round_number, match._earlier_wins, match._earlier_points
    if new._ends(number - 1, points) or new._still_in(points) != sorted(match.seats):
        raise ArgumentError(f"with that change, round {number} would not have been played as it was")
    new._start_round(number, match.seats[0], wins, points)
    new._game = copy(match.game)
    return new


def _read_contestant(saved: Any, players: Mapping[str, PlayerIn]) -> Contestant:
    name, player = field(saved, "name", str), field(saved, "player", str)
    if player not in (_PERSON, _OWN_PLAYER, *BUILT_IN):  # A save must never name a program to run.
        raise SaveError(f"there is no player {shown(player)}, whom the save names")
    if player != _OWN_PLAYER:
        return Contestant(name, None if player == _PERSON else player)
    if name not in players:
        raise SaveError(f"{shown(name)} in the save is not a built-in player: give it by name in players=")
    return Contestant(name, players[name])
