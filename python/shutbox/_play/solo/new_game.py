"""New game: all that is chosen before a match starts, and the form for it."""

from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import Annotated, Any, Literal, Self
from urllib.parse import parse_qsl

from msgspec import Meta, Struct, structs

from shutbox._base.language import _, pgettext
from shutbox._games.match import Contestant, Match
from shutbox._games.prefer import prefer_named
from shutbox._play.checks import check_choice, check_switch, with_field
from shutbox._play.computers import Bot, contestant, is_strategy, levels, player_of
from shutbox._play.forms import Control, match_controls, options, rules_controls
from shutbox._play.goals import goal_note
from shutbox._play.lab.preferences import in_sentences
from shutbox._play.solo.names import MOST_COMPUTERS, MOST_PEOPLE, names_control, read_names, seat_name
from shutbox._play.solutions import check_rules
from shutbox._play.study.link import parts_about_rules, read_strategy, rules_given, single_values
from shutbox._play.terms import EditableTerms
from shutbox._rules.fields import single_die

_FEWEST_PEOPLE = 2
_AGAINST = "against"


class Players(Struct, frozen=True):
    """Who plays, and with which dice. A field that the mode does not use keeps its value for next time."""

    mode: Literal["solo", "computer", "people"] = "solo"
    people: Annotated[tuple[str, ...], Meta(min_length=_FEWEST_PEOPLE, max_length=MOST_PEOPLE)] = ("", "")
    computers: Annotated[int, Meta(ge=1, le=MOST_COMPUTERS)] = 1
    computers_with_people: Annotated[int, Meta(ge=0, le=MOST_COMPUTERS)] = 0
    level: str = "best"
    own_dice: bool = False

    @property
    def names(self) -> tuple[str, ...]:
        """For each person who plays, the name that they typed, or ""."""
        return self.people if self.mode == "people" else ("",)

    @property
    def computer_count(self) -> int:
        return {"solo": 0, "computer": self.computers, "people": self.computers_with_people}[self.mode]

    @property
    def count(self) -> int:
        return len(self.names) + self.computer_count


@dataclass(frozen=True)
class Setup:
    players: Players = field(default_factory=Players)
    terms: EditableTerms = field(default_factory=EditableTerms)

    def start(self, seed: int | None = None) -> Match:
        players = self.players
        terms = EditableTerms(self.terms.rules, rounds=1) if players.mode == "solo" else self.terms
        seats, people = [seat_name(index) for index in range(players.count)], len(players.names)
        computers = [contestant(name, players.level, terms) for name in seats[people:]]
        return terms.start([*map(Contestant, seats[:people]), *computers], seed)

    def changed(self, name: str, value: Any) -> Self:
        if name == "single_die":
            check_switch(name, value)
            return replace(self, terms=replace(self.terms, rules=single_die(self.terms.rules, value)))
        if name not in Players.__struct_fields__:
            return replace(self, terms=self.terms.changed(name, value))
        if name == "level" and value != self.players.level:
            check_choice(name, value, levels())
        if name == "people":
            value = read_names(value, _FEWEST_PEOPLE, MOST_PEOPLE)
        return replace(self, players=with_field(self.players, name, value))

    def with_link(self, link: str) -> Self | None:
        """With the rules and the opponent in the query of an address. `None` if it gives neither."""
        against = single_values((part for part in parse_qsl(link) if part[0] == _AGAINST), [_AGAINST])
        if not (given := parts_about_rules(link)) and not against:
            return None
        check_rules(rules := rules_given(given))
        terms = self.terms.changed("box", given.get("box", "classic"))  # A box may bring an order of play.
        players = self.players
        if against:
            players = structs.replace(players, mode="computer", level=str(read_strategy(against[_AGAINST])))
        return replace(self, players=players, terms=replace(terms, rules=rules))

    def controls(self) -> list[Control]:
        """Only those that apply to the chosen mode."""
        players, rules = self.players, self.terms.rules
        boxes, house_rules, sentences = rules_controls(rules, self.terms.order)
        modes = {"solo": _("Solo"), "computer": _("Against the computer"), "people": _("Pass and play")}
        notes = self._notes()
        return [
            Control("mode", _("Mode"), "segments", players.mode, options(modes)),
            *self._player_controls(),
            boxes,
            house_rules,
            Control("single_die", _("One-die rule"), "switch", single_die(rules, False) != rules),
            *(match_controls(self.terms) if players.mode != "solo" else []),
            Control("own_dice", _("Our own dice"), "switch", players.own_dice),
            *([Control("notes", "", "lines", notes)] if notes else []),
            sentences,
        ]

    @cached_property
    def saved(self) -> dict[str, Any]:
        return {"players": self.players, "terms": self.terms.to_dict()}

    def _player_controls(self) -> list[Control]:
        players = self.players
        if players.mode == "solo":
            return []
        counts = {count: str(count) for count in range(1, MOST_COMPUTERS + 1)}
        name, controls = "computers", []
        if players.mode == "people":
            name, counts = "computers_with_people", {0: pgettext("computer players", "None"), **counts}
            controls.append(names_control(players.people, _FEWEST_PEOPLE, MOST_PEOPLE))
        controls.append(
            Control(name, _("Computer players"), "segments", players.computer_count, options(counts))
        )
        if players.computer_count:
            labels = levels()
            if isinstance(bot := player_of(players.level), Bot) and bot.is_missing:
                labels[players.level] = _("{bot} is missing: Expert plays", bot=bot.name)
            if is_strategy(players.level):
                labels[players.level] = _("Strategy from the Lab")
            controls.append(Control("level", _("Computer level"), "menu", players.level, options(labels)))
            if is_strategy(players.level):
                controls.append(Control("strategy", "", "lines", in_sentences(prefer_named(players.level))))
            if players.level == "to-win" and (note := goal_note("match", self.terms, players.count)):
                controls.append(Control("aim", "", "lines", [note]))
        return controls

    def _notes(self) -> list[str]:
        players, terms, notes = self.players, self.terms, []
        if players.mode != "solo":
            notes += terms.describe()
        if players.own_dice:
            notes.append(
                _("Roll real dice and tap in what they show. These games stay out of the statistics.")
            )
        return notes
