"""All that a browser keeps: settings, the last setup, the match, statistics and the game of the day."""

from dataclasses import dataclass, field, replace
from typing import Literal, Self

import msgspec

from shutbox._analysis.statistics import Statistics, forget, statistics_to_dict
from shutbox._games.game import seat_scores
from shutbox._games.match import Match
from shutbox._play.checks import with_field
from shutbox._play.coach import judged_choices
from shutbox._play.sheet import Sheet
from shutbox._play.solo.daily import Daily
from shutbox._play.solo.names import read_names
from shutbox._play.solo.new_game import Setup
from shutbox._play.solo.settings import Settings
from shutbox._rules.rules import Faces, Rules, Tiles

MOST_RULE_SETS = 200
#: The longest that the statistics may be as JSON. Past this or `MOST_RULE_SETS`, games are not counted.
STATISTICS_LIMIT = 1 << 17


class Hinted(msgspec.Struct, frozen=True, order=True):
    """A choice in the turn under way that Hint was asked about."""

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
    daily: Daily = field(default_factory=Daily)
    advised: bool = False
    """Whether the player has been told how to keep their statistics."""
    _written_statistics: msgspec.Raw | None = None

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
    def counts(self) -> bool:
        """Whether the match is added to the statistics."""
        return self._is_countable and not self.statistics_full

    @property
    def statistics_full(self) -> bool:
        """Whether the match would count, but the statistics have reached one of their limits."""
        too_many = len(self.statistics) >= MOST_RULE_SETS and self.match.rules not in self.statistics
        return self._is_countable and (too_many or len(self.written_statistics()) >= STATISTICS_LIMIT)

    @property
    def _is_countable(self) -> bool:
        return sum(one.player is None for one in self.match.contestants) == 1 and not self.own_dice

    def count_turn(self, seat: int) -> None:
        """Add a turn to the statistics. The action that ends the turn calls this, so it is counted once."""
        match = self.match
        score = seat_scores(match.game)[seat]
        if score is None or match.contestants[match.seats[seat]].player is not None:
            return
        hinted, self.hinted = self.hinted, frozenset()
        if self.counts:
            choices = judged_choices(match, seat, self.settings.hint_goal)
            unaided = [one for one in choices if Hinted.at(one.open_tiles, one.roll) not in hinted]
            self.statistics.record_turn(match.rules, score, unaided)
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
        self._written_statistics = None

    def written_statistics(self) -> msgspec.Raw:
        if self._written_statistics is None:
            self._written_statistics = msgspec.Raw(msgspec.json.encode(statistics_to_dict(self.statistics)))
        return self._written_statistics
