"""A series of rounds between people and computer players."""

from collections.abc import Iterable, Mapping, Sequence
from copy import copy
from dataclasses import dataclass, replace
from typing import Any, Self

from msgspec import Struct

from shutbox import _core
from shutbox._base.checks import bounded_tuple, instance, seed_or_new, whole
from shutbox._base.errors import ArgumentError, IllegalMoveError, SaveError, short_repr
from shutbox._base.saving import Document, Format, converted, read_json, read_seed, refusing, write_json
from shutbox._games.game import Game, game_to_dict, seat_scores
from shutbox._games.players import PlayerIn, built_in_name, get_player, rules_for
from shutbox._games.referee import Referee
from shutbox._games.terms import MAX_ROUNDS, TERM_FIELDS, Ending, MatchTerms
from shutbox._rules.rules import DEFAULT_RULES, Rules

_FORMAT = Format("shutbox-match", 4)
_MAX_SAVE_LENGTH = 1_000_000
_MAX_NAME_LENGTH = 200
_PERSON, _OWN_PLAYER = "person", "custom"


class _SavedContestant(Struct):
    name: str
    player: str
    wins: int
    points: int


class _SavedMatch(Struct):
    """The terms stand beside these fields, and `MatchTerms` checks them."""

    contestants: list[_SavedContestant]
    seed: str
    round: int
    first: int
    game: Document


@dataclass(frozen=True)
class Contestant:
    """Someone in a match: a person if `player` is `None`, else a built-in's name or any other player."""

    name: str
    player: PlayerIn | None = None

    def __post_init__(self) -> None:
        if not 1 <= len(instance(self.name, str, "a name")) <= _MAX_NAME_LENGTH:
            raise ArgumentError(
                f"a name must have 1 to {_MAX_NAME_LENGTH} characters, not {short_repr(self.name)}"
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
        shut_wins_match: End with the round in which a box is shut. Those who shut it win.
        shut_penalty: The points that each shut box adds to everyone else still in, when the round ends.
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
        shut_wins_match: bool = False,
        shut_penalty: int = 0,
    ) -> None:
        self._contestants = tuple(
            Contestant(one) if isinstance(one, str) else instance(one, Contestant, "a contestant")
            for one in bounded_tuple(contestants, "contestants", 1, _core.MAX_PLAYERS)
        )
        names = [one.name for one in self._contestants]
        if twice := [name for name in names if names.count(name) > 1]:
            raise ArgumentError(
                f"two contestants are named {short_repr(twice[0])}: each needs a name of its own"
            )
        # Made once, so that a command is not started anew for each step.
        self._computers = {
            one.name: get_player(one.player) for one in self._contestants if one.player is not None
        }
        self._terms = MatchTerms(
            rules,
            order=order,
            rounds=rounds,
            points_limit=points_limit,
            lowest_total=lowest_total,
            rotate=rotate,
            shut_wins_match=shut_wins_match,
            shut_penalty=shut_penalty,
        )
        # In rotation nobody plays to win the round, so the limits on that do not apply.
        rules_for([*self._computers.values()], rules, seats=len(names) if order == "turns" else 1)
        self._seed = seed_or_new(seed)
        nothing = (0,) * len(self._contestants)
        self._start_round(1, 0, nothing, nothing)

    @property
    def contestants(self) -> tuple[Contestant, ...]:
        return self._contestants

    @property
    def rules(self) -> Rules:
        return self._terms.rules

    @property
    def rounds(self) -> int | None:
        return self._terms.rounds

    @property
    def points_limit(self) -> int | None:
        return self._terms.points_limit

    @property
    def rotate(self) -> bool:
        return self._terms.rotate

    @property
    def order(self) -> str:
        return self._terms.order

    @property
    def lowest_total(self) -> bool:
        return self._terms.lowest_total

    @property
    def shut_wins_match(self) -> bool:
        return self._terms.shut_wins_match

    @property
    def shut_penalty(self) -> int:
        return self._terms.shut_penalty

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
        """The total of each contestant's scores and penalties in the rounds that are over."""
        scores = round_scores(self) if self._game.is_over else {}
        points = list(self._earlier_points)
        for index, penalty in self._terms.penalties(scores).items():
            points[index] += (scores[index] or 0) + penalty
        return tuple(points)

    @property
    def out(self) -> tuple[int, ...]:
        """The indices of the contestants whom the points limit has put out."""
        still_in = self._terms.still_in(self.points)
        return tuple(index for index in range(len(self._contestants)) if index not in still_in)

    @property
    def is_over(self) -> bool:
        return self._ending() is not None

    @property
    def winners(self) -> tuple[int, ...]:
        """The indices of the contestants who share the match. Empty until it is over."""
        ending = self._ending()
        return ending.winners if ending else ()

    def step(self) -> None:
        """Make the next roll, or the next move, of the computer player whose turn it is."""
        if self.current is None:
            raise IllegalMoveError("the round is over")
        contestant = self._contestants[self.current]
        if contestant.player is None:
            raise IllegalMoveError(
                f"it is the turn of {short_repr(contestant.name)}, who is not a computer player"
            )
        # A random player is seeded from the game so far, so that it chooses the same after a save and a load.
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
        self._start_next_round()

    def to_json(self) -> str:
        """The match as it stands. It keeps totals for earlier rounds, so it does not grow."""
        return write_json(match_to_dict(self))

    @classmethod
    def from_json(cls, text: str | bytes, *, players: Mapping[str, PlayerIn] | None = None) -> Self:
        """Resume a match. Code is not saved: `players` gives, by name, any that are not built in."""
        if players is not None and not isinstance(players, Mapping):
            raise TypeError(f"players must map names to players, not {short_repr(players)}")
        return cls._from_dict(read_json(text, _MAX_SAVE_LENGTH), players)

    def __copy__(self) -> Self:
        twin = object.__new__(type(self))
        vars(twin).update(vars(self), _game=copy(self._game))
        return twin

    def __repr__(self) -> str:
        names = [one.name for one in self._contestants]
        return f"<Match of {names}: round {self._round_number}, wins {self.wins}, points {self.points}>"

    def _ending(self) -> Ending | None:
        if not self._game.is_over:
            return None
        return self._terms.ending(self._round_number, round_scores(self), self.wins, self.points)

    def _start_next_round(self) -> None:
        first = self._seats[0] + 1 if self._terms.rotate else 0
        self._start_round(self._round_number + 1, first, self.wins, self.points)

    def _start_round(self, number: int, first: int, wins: tuple[int, ...], points: tuple[int, ...]) -> None:
        """The first seat goes to the contestant `first` or, if they are out, to the next who is in."""
        still_in = self._terms.still_in(points)
        self._round_number, self._earlier_wins, self._earlier_points = number, wins, points
        self._seats = tuple(sorted(still_in, key=lambda index: (index - first) % len(points)))
        self._game = Game(
            self._terms.rules,
            players=len(still_in),
            seed=_core.random_word(self._seed, number - 1),
            order=self._terms.order,
        )

    @classmethod
    def _from_dict(cls, data: Any, players: Mapping[str, PlayerIn] | None = None) -> Self:
        document = _FORMAT.upgraded(data)
        saved = converted(document, _SavedMatch)
        game = Game._from_dict(saved.game)
        with refusing("the match"):
            contestants = [_read_contestant(one, players or {}) for one in saved.contestants]
            terms = {name: document[name] for name in TERM_FIELDS if name in document}
            terms["order"] = game.order
            match = cls(contestants, game.rules, seed=read_seed(saved.seed), **terms)
            played = whole(saved.round, "round", 1, MAX_ROUNDS) - 1
            first = whole(saved.first, "first", 0, len(contestants) - 1)
            most_points = played * (
                game.rules.score(game.rules.all_tiles) + match.shut_penalty * (len(contestants) - 1)
            )
            wins = tuple(whole(one.wins, "wins", 0, played) for one in saved.contestants)
            points = tuple(whole(one.points, "points", 0, most_points) for one in saved.contestants)
        if sum(wins) < played:
            raise SaveError(f"the save has {played} earlier rounds, but only {sum(wins)} wins")
        if match._terms.is_played_out(played, points):
            raise SaveError(f"the save is in round {played + 1} of a match that was already over")
        match._start_round(played + 1, first if match.rotate else 0, wins, points)
        if (game.seed, game.state.players, first) != (match._game.seed, len(match._seats), match._seats[0]):
            raise SaveError(f"the game in the save is not round {played + 1} of its match")
        match._game = game
        return match


def terms_of(match: Match) -> MatchTerms:
    return match._terms


def ending_of(match: Match) -> Ending | None:
    """Who won the match and what decided it; `None` until it is over."""
    return match._ending()


def has_begun(match: Match) -> bool:
    """Whether any dice have been rolled."""
    return match.round_number > 1 or bool(match.game.history) or match.game.state.roll is not None


def round_scores(match: Match) -> dict[int, int | None]:
    """For each contestant in the present round, in the order of the seats, their score if they have one."""
    return dict(zip(match.seats, seat_scores(match.game), strict=True))


def match_to_dict(match: Match) -> Document:
    contestants = [
        {
            "name": one.name,
            "player": _PERSON if one.player is None else built_in_name(one.player) or _OWN_PLAYER,
            "wins": wins,
            "points": points,
        }
        for one, wins, points in zip(
            match._contestants, match._earlier_wins, match._earlier_points, strict=True
        )
    ]
    terms = match._terms.saved()
    del terms["order"]  # The game holds it.
    return {
        **_FORMAT.header,
        "contestants": contestants,
        **terms,
        "seed": str(match._seed),
        "round": match._round_number,
        "first": match._seats[0],
        "game": game_to_dict(match._game),
    }


def skip_rounds(match: Match, scores: Sequence[int]) -> None:
    """Take a new match of one contestant to the round that follows rounds with these scores."""
    match._start_round(len(scores) + 1, 0, (len(scores),), (sum(scores),))


def match_from_dict(data: Any, players: Mapping[str, PlayerIn] | None = None) -> Match:
    return Match._from_dict(data, players)


def play_on(match: Match, rounds: int | None, points_limit: int | None) -> None:
    """Give a match that has ended a later end, and start its next round with all who are under the limit."""
    terms = replace(match._terms, rounds=rounds, points_limit=points_limit)
    if terms.is_played_out(match.round_number, match.points):
        raise ArgumentError("that leaves no round to play")
    match._terms = terms
    match._start_next_round()


def _read_contestant(saved: _SavedContestant, players: Mapping[str, PlayerIn]) -> Contestant:
    name, player = saved.name, saved.player
    # A save must never name a program to run.
    if player not in (_PERSON, _OWN_PLAYER) and not built_in_name(player):
        raise SaveError(f"there is no player {short_repr(player)}, whom the save names")
    if player != _OWN_PLAYER:
        return Contestant(name, None if player == _PERSON else player)
    if name not in players:
        raise SaveError(
            f"{short_repr(name)} in the save is not a built-in player: give it by name in players="
        )
    return Contestant(name, players[name])
