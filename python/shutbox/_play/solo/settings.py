"""A player's settings: what they may be, and the match that they set up."""

from dataclasses import dataclass, field, fields, replace
from functools import cached_property
from typing import Any, NamedTuple, Self

from shutbox._base.words import listed
from shutbox._games.match import Contestant
from shutbox._play.checks import check_choice, check_name, check_switch, wrong
from shutbox._play.computers import computer_names, contestant, levels, player_of
from shutbox._play.errors import RefusedError
from shutbox._play.goals import GOALS
from shutbox._play.terms import Terms
from shutbox._play.words import YOU
from shutbox._rules.fields import FIELDS, single_die, write_rules

FEWEST_PEOPLE, MOST_PEOPLE = 2, 4
MOST_COMPUTERS = 3

#: The settings that take one of a few values, each with the words that the form shows for it.
CHOICES: dict[str, dict[Any, str]] = {
    "mode": {"solo": "Solo", "computer": "Against the computer", "people": "Pass and play"},
    "computers": {count: str(count) for count in range(1, MOST_COMPUTERS + 1)},
    "computers_with_people": {count: str(count or "None") for count in range(MOST_COMPUTERS + 1)},
    "hint_goal": GOALS,
    "speed": {"slow": "Slow", "normal": "Normal", "fast": "Fast", "instant": "Instant"},
}


class Setup(NamedTuple):
    """Everything about a match that is decided before it starts."""

    contestants: tuple[Contestant, ...]
    terms: Terms
    own_dice: bool


@dataclass(frozen=True)
class Settings:
    """Checked on creation, since every value comes from a browser."""

    mode: str = "solo"
    people: tuple[str, ...] = ("Player 1", "Player 2")
    computers: int = 1
    computers_with_people: int = 0
    level: str = "best"
    own_dice: bool = False
    hint_goal: str = "score"
    speed: str = "normal"
    sound: bool = True
    single_die_was: dict[str, str] = field(default_factory=dict)
    """The fields, as text, that switching off the one-die rule reset. Switching it on restores them."""
    terms: Terms = field(default_factory=Terms)

    def __post_init__(self) -> None:
        for name, choices in CHOICES.items():
            check_choice(name, getattr(self, name), choices)
        player_of(self.level)
        check_switch("own_dice", self.own_dice)
        check_switch("sound", self.sound)
        _check_people(self.people)
        was = self.single_die_was
        if not isinstance(was, dict) or not all(
            name in FIELDS and isinstance(was[name], str) for name in was
        ):
            raise wrong("single_die_was", was, "fields of the rules, as text")

    @cached_property
    def setup(self) -> Setup:
        """The match that the next game will be."""
        if self.mode == "solo":
            return Setup((Contestant(YOU),), Terms(self.terms.rules, rounds=1), self.own_dice)
        people: tuple[str, ...] = (YOU,)
        computers = self.computers
        if self.mode == "people":
            people, computers = self.people, self.computers_with_people
        players = len(people) + computers
        contestants = (
            *(Contestant(name) for name in people),
            *(contestant(name, self.level, self.terms, players) for name in computer_names(computers)),
        )
        return Setup(contestants, replace(self.terms, replaced={}), self.own_dice)

    def changed(self, name: str, value: Any) -> Self:
        """These settings with one control of the form changed."""
        if name == "single_die":
            check_switch(name, value)
            return self if value == self.has_single_die else self._with_single_die(value)
        if name not in _NAMES or name == "single_die_was":
            return replace(self, terms=self.terms.changed(name, value))
        if name == "level":
            check_choice(name, value, levels())
        if name == "people" and isinstance(value, list):
            value = tuple(person.strip() if isinstance(person, str) else person for person in value)
        return replace(self, **{name: value})

    @property
    def has_single_die(self) -> bool:
        return single_die(self.terms.rules, False) != self.terms.rules

    def _with_single_die(self, allowed: bool) -> Self:
        terms = replace(self.terms, rules=single_die(self.terms.rules, allowed))
        if not allowed:
            lost = write_rules(self.terms.rules).items() - write_rules(terms.rules).items()
            return replace(self, terms=terms, single_die_was=dict(lost))
        for name, text in self.single_die_was.items():
            terms = terms.changed(name, text)
        return replace(self, terms=terms, single_die_was={})

    @cached_property
    def as_dict(self) -> dict[str, Any]:
        return {name: getattr(self, name) for name in _NAMES} | self.terms.to_dict()

    @classmethod
    def from_dict(cls, data: dict[str, Any]) -> Self:
        if missing := [name for name in _NAMES if name not in data]:
            raise RefusedError(f"there is no {listed(missing, 'or')}")
        values = {name: data[name] for name in _NAMES}
        if isinstance(values["people"], list):
            values["people"] = tuple(values["people"])
        return cls(**values, terms=Terms.from_dict(data))


_NAMES = tuple(setting.name for setting in fields(Settings) if setting.name != "terms")


def _check_people(people: object) -> None:
    if not isinstance(people, tuple) or not FEWEST_PEOPLE <= len(people) <= MOST_PEOPLE:
        raise wrong("people", people, f"a list of {FEWEST_PEOPLE} to {MOST_PEOPLE} names")
    taken = {*computer_names(1), *computer_names(MOST_COMPUTERS)}
    for name in people:
        check_name(name)
        if name in taken:
            raise RefusedError(f"the name {name!r} is taken: every player needs a different one")
        taken.add(name)
