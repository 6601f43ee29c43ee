"""A player's settings: what they may be, and the match that they set up."""

import unicodedata
from dataclasses import dataclass, field, fields, replace
from functools import cached_property
from typing import Any, NamedTuple

from shutbox import Contestant, Match, Rules, ShutboxError
from shutbox._base.errors import shown
from shutbox._base.words import listed
from shutbox._rules.rules import RULE_NAMES
from shutbox._rules.saved import rules_from_dict, rules_to_dict
from shutbox.app.play.words import YOU
from shutbox.app.solutions import offers_to_win

BOX_SIZES = (9, 10, 12)
FEWEST_PEOPLE, MOST_PEOPLE = 2, 4
MOST_COMPUTERS = 3
LONGEST_NAME = 40

#: The settings that take one of a few values, each with the words that the form shows for it.
CHOICES: dict[str, dict[Any, str]] = {
    "mode": {"solo": "Solo", "computer": "Against the computer", "people": "Pass and play"},
    "computers": {count: str(count) for count in range(1, MOST_COMPUTERS + 1)},
    "computers_with_people": {count: str(count or "None") for count in range(MOST_COMPUTERS + 1)},
    "level": {
        "most-tiles": "Beginner",
        "random": "Easy",
        "simple": "Good",
        "best": "Expert, like Hint",
        "to-win": "Plays to win",
    },
    "hint_goal": {"score": "Lowest score", "shut": "Shutting the box", "win": "Winning the round"},
    "speed": {"slow": "Slow", "normal": "Normal", "fast": "Fast", "instant": "Instant"},
}
_HIGHEST = {"rounds": 999, "points_limit": 10**15}
_SWITCHES = ("rotate", "sound")


class RefusedError(ShutboxError):
    """Something that the browser asked for and the app will not do."""


class Setup(NamedTuple):
    """All of a match that is fixed when it starts."""

    contestants: tuple[Contestant, ...]
    rules: Rules
    rounds: int | None
    points_limit: int | None
    rotate: bool

    @classmethod
    def of(cls, match: Match) -> "Setup":
        return cls(match.contestants, match.rules, match.rounds, match.points_limit, match.rotate)

    def start(self) -> Match:
        return Match(
            self.contestants,
            self.rules,
            rounds=self.rounds,
            points_limit=self.points_limit,
            rotate=self.rotate,
        )


@dataclass(frozen=True)
class Settings:
    """Checked on creation, since every value comes from a browser."""

    mode: str = "solo"
    people: tuple[str, ...] = ("Player 1", "Player 2")
    computers: int = 1
    computers_with_people: int = 0
    level: str = "best"
    rounds: int | None = None
    points_limit: int | None = None
    rotate: bool = False
    rules: Rules = field(default_factory=Rules)
    hint_goal: str = "score"
    speed: str = "normal"
    sound: bool = True

    def __post_init__(self) -> None:
        for name in CHOICES:
            _check_choice(name, getattr(self, name))
        for name, highest in _HIGHEST.items():
            value = getattr(self, name)
            if value is not None and not (type(value) is int and 1 <= value <= highest):
                raise _wrong(name, value, f"empty or a whole number from 1 to {highest:,}")
        for name in _SWITCHES:
            _check_switch(name, getattr(self, name))
        if self.rounds and self.points_limit:
            raise RefusedError("a match ends after a number of rounds or at a points limit, not both")
        check_box(self.rules)
        _check_people(self.people)

    @cached_property
    def setup(self) -> Setup:
        """The match that the next game will be."""
        if self.mode == "solo":
            return Setup((Contestant(YOU),), self.rules, 1, None, False)
        people: tuple[str, ...] = (YOU,)
        computers = self.computers
        if self.mode == "people":
            people, computers = self.people, self.computers_with_people
        level = self.level
        if level == "to-win" and not offers_to_win(self.rules, len(people) + computers):
            level = "best"
        contestants = (
            *(Contestant(name) for name in people),
            *(Contestant(name, level) for name in _computer_names(computers)),
        )
        return Setup(contestants, self.rules, self.rounds, self.points_limit, self.rotate)

    def changed(self, name: str, value: object) -> "Settings":
        """These settings with one control of the form changed."""
        if name == "one_die_rule":
            _check_switch(name, value)
            name = "one_die"
        change: dict[str, Any] = {name: value}
        if name in RULE_NAMES:
            try:
                return replace(self, rules=replace(self.rules, **change))
            except TypeError as error:
                raise RefusedError(str(error)) from error
        if name not in _NAMES or name == "rules":
            raise RefusedError(f"there is no setting called {shown(name)}")
        if name == "people" and isinstance(value, list):
            change[name] = tuple(person.strip() if isinstance(person, str) else person for person in value)
        if name in _HIGHEST and value is not None:
            change = {**dict.fromkeys(_HIGHEST), **change}  # One way to end a match replaces the other.
        return replace(self, **change)

    @cached_property
    def as_dict(self) -> dict[str, Any]:
        values = {name: getattr(self, name) for name in _NAMES}
        return {**values, "people": list(self.people), "rules": rules_to_dict(self.rules)}

    @classmethod
    def from_dict(cls, data: dict[str, Any]) -> "Settings":
        if missing := [name for name in _NAMES if name not in data]:
            raise RefusedError(f"the settings lack {listed(missing)}")
        values = {name: data[name] for name in _NAMES}
        if isinstance(values["people"], list):
            values["people"] = tuple(values["people"])
        return cls(**{**values, "rules": rules_from_dict(values["rules"])})


_NAMES = tuple(setting.name for setting in fields(Settings))


def check_box(rules: Rules) -> None:
    size = len(rules.tiles)
    if size not in BOX_SIZES or rules.tiles[-1] != size:
        sizes = ", ".join(f"1 to {size}" for size in BOX_SIZES)
        raise RefusedError(f"the board's boxes have tiles {sizes}, not {listed(rules.tiles)}")


def check_setup(setup: Setup) -> None:
    """Refuse a saved match that no settings would have set up."""
    check_box(setup.rules)
    levels = [contestant.player for contestant in setup.contestants if contestant.player is not None]
    players = len(setup.contestants)
    if not 1 <= players - len(levels) <= MOST_PEOPLE or len(levels) > MOST_COMPUTERS:
        raise RefusedError(f"the board seats 1 to {MOST_PEOPLE} people and up to {MOST_COMPUTERS} computers")
    if players == 1 and setup.rounds != 1:
        raise RefusedError("a solo game has one round")
    for contestant in setup.contestants:
        _check_name(contestant.name)
    for level in levels:
        _check_choice("level", level)
    if "to-win" in levels and not offers_to_win(setup.rules, players):
        raise RefusedError(f"playing to win is too costly for {players} players under these rules")


def _check_choice(name: str, value: object) -> None:
    if type(value) not in (str, int) or value not in CHOICES[name]:
        raise _wrong(name, value, listed(map(repr, CHOICES[name]), "or"))


def _check_name(name: object) -> None:
    if not isinstance(name, str) or not name.strip() or len(name) > LONGEST_NAME:
        raise RefusedError(f"a name must have 1 to {LONGEST_NAME} characters, not {shown(name)}")
    if any(unicodedata.category(character) in ("Cc", "Cs") for character in name):
        raise RefusedError(f"the name {name!r} has a character that cannot be shown")


def _check_people(people: object) -> None:
    if not isinstance(people, tuple) or not FEWEST_PEOPLE <= len(people) <= MOST_PEOPLE:
        raise _wrong("people", people, f"a list of {FEWEST_PEOPLE} to {MOST_PEOPLE} names")
    taken = {*_computer_names(1), *_computer_names(MOST_COMPUTERS)}
    for name in people:
        _check_name(name)
        if name in taken:
            raise RefusedError(f"the name {name!r} is taken: every player needs a different one")
        taken.add(name)


def _computer_names(count: int) -> list[str]:
    return ["Computer"] if count == 1 else [f"Computer {number}" for number in range(1, count + 1)]


def _check_switch(name: str, value: object) -> None:
    if not isinstance(value, bool):
        raise _wrong(name, value, "true or false")


def _wrong(name: str, value: object, accepted: str) -> RefusedError:
    return RefusedError(f"{name.replace('_', ' ')} must be {accepted}, not {shown(value)}")
