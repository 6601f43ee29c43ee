"""All that a browser keeps: settings, the match under way, statistics and the game of the day."""

from dataclasses import dataclass, field
from typing import Literal, Self

import msgspec

from shutbox._analysis.statistics import Statistics, forget, statistics_to_dict
from shutbox._games.game import seat_scores
from shutbox._games.match import Match, has_begun, terms_of
from shutbox._play.coach import judged_choices
from shutbox._play.sheet import Sheet
from shutbox._play.solo.amending import Length, renamed, with_length
from shutbox._play.solo.daily import Daily
from shutbox._play.solo.settings import Settings, Setup
from shutbox._play.terms import Terms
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
    match: Match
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
    length_as_played: Length | None = None
    """The match's length at its last roll or move, if the settings have changed it since."""
    _written_statistics: msgspec.Raw | None = None

    @classmethod
    def new(cls, settings: Settings | None = None, seed: int | None = None) -> Self:
        settings = settings or Settings()
        contestants, terms, own_dice = settings.setup
        return cls(settings, terms.start(contestants, seed), own_dice)

    @property
    def setup(self) -> Setup:
        return Setup(self.match.contestants, Terms.of(self.match), self.own_dice)

    @property
    def settings_wait(self) -> bool:
        """Whether the settings call for another match than the one that is being played."""
        return self.settings.setup != self.setup

    @property
    def has_begun(self) -> bool:
        return has_begun(self.match)

    def start_match(self, seed: int | None = None) -> None:
        fresh = self.new(self.settings, seed)
        self.match, self.own_dice, self.sheet, self.hinted = fresh.match, fresh.own_dice, Sheet(), frozenset()
        self.length_as_played = None

    def change(self, name: str, value: object) -> None:
        """Change a setting. The match restarts if nothing would be lost; otherwise see `amending.py`."""
        before, after = self.settings, self.settings.changed(name, value)
        self.settings, match = after, self.match
        is_finished_solo = len(match.contestants) == 1 and match.is_over
        if not self.has_begun or (is_finished_solo and self.counts):
            if after.setup != before.setup:
                self.start_match(None if self.has_begun else match.seed)
        elif (after.people, after.terms) != (before.people, before.terms):
            as_played = self.length_as_played or Length.of(terms_of(match))
            self.match = with_length(renamed(match, before.people, after.people), as_played, after.terms)
            self.length_as_played = None if Length.of(terms_of(self.match)) == as_played else as_played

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
