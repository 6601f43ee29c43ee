"""All that a browser keeps: settings, the last setup, the match, statistics and the game of the day."""

from collections.abc import Iterable
from dataclasses import dataclass, field, replace
from typing import Literal, Self

import msgspec

from shutbox._analysis.statistics import Statistics, forget, statistics_to_dict
from shutbox._games.game import seat_scores
from shutbox._games.match import Match
from shutbox._play.checks import with_field
from shutbox._play.judging import judged_choices, points_lost
from shutbox._play.practice.progress import PracticeRecord
from shutbox._play.sheet import Sheet
from shutbox._play.solo.daily import Daily
from shutbox._play.solo.history import History
from shutbox._play.solo.names import read_names
from shutbox._play.solo.new_game import Setup
from shutbox._play.solo.settings import Settings
from shutbox._rules.rules import Faces, Rules, Tiles
from shutbox._rules.saved import rules_to_dict
from shutbox._rules.state import Decision

MOST_RULE_SETS = 200
#: The longest that the statistics may be as JSON. Past this or `MOST_RULE_SETS`, games are not counted.
STATISTICS_LIMIT = 1 << 17


class Hinted(msgspec.Struct, frozen=True, order=True):
    """A choice in the present round that Hint was asked about."""

    open_tiles: Tiles
    choice: Literal["dice", "tiles"]

    @classmethod
    def at(cls, open_tiles: Tiles, roll: Faces | None) -> Self:
        return cls(open_tiles, "dice" if roll is None else "tiles")


@dataclass
class Save:
    settings: Settings
    setup: Setup
    """What was last chosen in New game, which opens with it. The match never looks at it again."""
    match: Match
    names: tuple[str, ...]
    """For each person in this match, the name that they typed, or ""."""
    own_dice: bool = False
    """Whether the people of this match roll real dice."""
    sheet: Sheet = field(default_factory=Sheet)
    """The earlier rounds. The present one is left out, since Undo may still change it."""
    hinted: frozenset[Hinted] = frozenset()
    statistics: Statistics = field(default_factory=Statistics)
    """Change them only through the methods here, which clear the cached JSON of `written_statistics`."""
    histories: dict[Rules, History] = field(default_factory=dict)
    """They are cached, and limited, with the statistics."""
    daily: Daily = field(default_factory=Daily)
    advised: bool = False
    """Whether the player has been told how to keep their statistics."""
    practice: PracticeRecord = field(default_factory=PracticeRecord)
    _written_statistics: dict[str, msgspec.Raw] | None = None

    @classmethod
    def new(
        cls, settings: Settings | None = None, setup: Setup | None = None, seed: int | None = None
    ) -> Self:
        setup = setup or Setup()
        return cls(
            settings or Settings(), setup, setup.start(seed), setup.players.names, setup.players.own_dice
        )

    def start_match(self, setup: Setup) -> None:
        self.setup, self.match, self.sheet, self.hinted = setup, setup.start(), Sheet(), frozenset()
        self.names, self.own_dice = setup.players.names, setup.players.own_dice
        self.daily.showing = False

    def change(self, name: str, value: object) -> None:
        """Change a control of Settings. Edited names are also the next match's, if it has the same people."""
        if name != "people":
            self.settings = with_field(self.settings, name, value)
            return
        names = read_names(value, len(self.names), len(self.names))
        if self.setup.players.people == self.names:
            self.setup = replace(self.setup, players=with_field(self.setup.players, "people", names))
        self.names = names

    @property
    def games(self) -> int:
        """How many games the statistics hold."""
        return sum(record.games for record in self.statistics.values())

    @property
    def rules_played(self) -> list[Rules]:
        """The game of the day gives its rules a history, but no statistics."""
        return list(dict.fromkeys([*self.statistics, *self.histories]))

    @property
    def counts(self) -> bool:
        """Whether the match is added to the statistics."""
        return self._is_countable and not self.statistics_full

    @property
    def statistics_full(self) -> bool:
        """Whether the match would count, but the statistics have reached one of their limits."""
        too_many = len(self.statistics) >= MOST_RULE_SETS and self.match.rules not in self.statistics
        length = sum(map(len, self.written_statistics().values()))
        return self._is_countable and (too_many or length >= STATISTICS_LIMIT)

    @property
    def _is_countable(self) -> bool:
        return sum(one.player is None for one in self.match.contestants) == 1 and not self.own_dice

    def count_turn(self, seat: int) -> None:
        """Add a turn to the statistics. The action that ends the turn calls this, so it is counted once."""
        match = self.match
        score = seat_scores(match.game)[seat]
        if score is None or match.contestants[match.seats[seat]].player is not None:
            return
        if self.counts:
            choices = judged_choices(match, seat, self.settings.hint_goal)
            unaided = self.unaided(choices)
            self.statistics.record_turn(match.rules, score, unaided)
            self.practice.note_mistakes(match.rules, unaided)
            if len(unaided) == len(choices):
                self.add_to_history(match.rules, choices)
            self._written_statistics = None

    def unaided(self, choices: Iterable[Decision]) -> list[Decision]:
        """Those of the present round that Hint was not asked about."""
        return [one for one in choices if Hinted.at(one.open_tiles, one.roll) not in self.hinted]

    def add_to_history(self, rules: Rules, choices: Iterable[Decision]) -> None:
        """Count a turn that was played without Hint."""
        self.histories[rules] = self.histories.get(rules, History()).with_turn(points_lost(choices))
        self._written_statistics = None

    def count_round(self) -> None:
        """Add a win, tie or loss against the computer to the statistics, unless the person was out."""
        match, winners = self.match, self.match.game.winners
        seats = [seat for seat, index in enumerate(match.seats) if match.contestants[index].player is None]
        if seats and len(match.seats) > 1 and self.counts:
            result = "loss" if seats[0] not in winners else "win" if len(winners) == 1 else "tie"
            self.statistics.record_round(match.rules, result)
            self._written_statistics = None

    def forget(self, rules: Rules) -> None:
        forget(self.statistics, rules)
        self.histories.pop(rules, None)
        self._written_statistics = None

    def written_statistics(self) -> dict[str, msgspec.Raw]:
        """The save's fields `statistics` and `histories`, as JSON."""
        if self._written_statistics is None:
            parts = {
                "statistics": statistics_to_dict(self.statistics),
                "histories": [(rules_to_dict(rules), history) for rules, history in self.histories.items()],
            }
            self._written_statistics = {
                name: msgspec.Raw(msgspec.json.encode(part)) for name, part in parts.items()
            }
        return self._written_statistics
