"""The save that a browser keeps, which is also the exported file. Reading it trusts nothing."""

import json
from dataclasses import dataclass
from typing import Any, NamedTuple

from shutbox import Decision, Match, Statistics
from shutbox._base.errors import shown
from shutbox._base.saving import check_header, field, read_json, refusing, write_json
from shutbox._rules.rules import Tiles
from shutbox._rules.saved import rules_from_dict
from shutbox.app.play.settings import RefusedError, Settings, Setup, check_box, check_setup

FORMAT = "shutbox-app"
VERSION = 1
SAVE_LIMIT = 1 << 17  # characters
FILE_LIMIT = 1 << 20  # bytes; the difference is room for an editor's indentation and encoding
MOST_RULE_SETS = 200


class Hinted(NamedTuple):
    """A choice in the turn under way that Hint was asked about."""

    open_tiles: Tiles
    choice: str

    @classmethod
    def at(cls, open_tiles: Tiles, roll: Tiles | None) -> "Hinted":
        return cls(open_tiles, "dice" if roll is None else "tiles")


@dataclass
class Save:
    settings: Settings
    match: Match
    hinted: frozenset[Hinted]
    statistics: Statistics
    """Changed only by `record_turn` and `record_round`, since most actions write them as they were."""
    _written_statistics: dict[str, Any] | None = None

    @classmethod
    def new(cls) -> "Save":
        settings = Settings()
        return cls(settings, settings.setup.start(), frozenset(), Statistics())

    @property
    def settings_wait(self) -> bool:
        """Whether the settings call for another match than the one on the board."""
        return self.settings.setup != Setup.of(self.match)

    @property
    def in_progress(self) -> bool:
        """Whether starting another match would throw anything away."""
        match, game = self.match, self.match.game
        begun = match.round_number > 1 or bool(game.history) or game.state.roll is not None
        return begun and not match.is_over

    def start_match(self) -> None:
        self.match = self.settings.setup.start()
        self.hinted = frozenset()

    def record_turn(self, score: int, choices: list[Decision]) -> None:
        self.statistics.record_turn(self.match.rules, score, choices)
        self._written_statistics = None

    def record_round(self, result: str) -> None:
        self.statistics.record_round(self.match.rules, result)
        self._written_statistics = None

    def written_statistics(self) -> dict[str, Any]:
        if self._written_statistics is None:
            self._written_statistics = self.statistics._to_dict()
        return self._written_statistics


def write_save(save: Save) -> str:
    return write_json(_to_dict(save))


def export(save: Save) -> str:
    return json.dumps(_to_dict(save), indent=1) + "\n"


def read_save(text: str) -> Save:
    """Raises `SaveError` for anything but a save that the app could have written."""
    return _from_dict(read_json(text, SAVE_LIMIT))


def read_export(content: bytes) -> Save:
    """As `read_save`, for a file that an editor may have laid out and encoded in its own way."""
    document = read_json(content, FILE_LIMIT)
    check_header(document, FORMAT, VERSION)
    return read_save(write_json(document))


def _to_dict(save: Save) -> dict[str, Any]:
    return {
        "format": FORMAT,
        "version": VERSION,
        "settings": save.settings.as_dict,
        "match": save.match._to_dict(),
        "hinted": [hinted._asdict() for hinted in sorted(save.hinted)],
        "statistics": save.written_statistics(),
    }


def _from_dict(document: Any) -> Save:
    """Nothing is solved here, so a save that would be too costly to play is refused before any work."""
    check_header(document, FORMAT, VERSION)
    with refusing("the settings"):
        settings = Settings.from_dict(field(document, "settings", dict))
    with refusing("the match"):
        match = Match._from_dict(field(document, "match", dict))
        check_setup(Setup.of(match))
    with refusing("the hints"):
        hinted = _read_hinted(field(document, "hinted", list), match)
    with refusing("the statistics"):
        statistics = _read_statistics(field(document, "statistics", dict))
    return Save(settings, match, hinted, statistics)


def _read_hinted(saved: list[Any], match: Match) -> frozenset[Hinted]:
    if not saved:
        return frozenset()
    state = match.game.state
    positions = [step.open_tiles for step in match.game.history if step.seat == state.seat]
    met = [Hinted(tiles, choice) for tiles in (*positions, state.open_tiles) for choice in ("dice", "tiles")]
    hinted = set()
    for entry in saved:
        choice = (tuple(field(entry, "open_tiles", list)), field(entry, "choice", str))
        if choice not in met:
            raise RefusedError(f"the turn under way has not met {shown(entry)}")
        hinted.add(met[met.index(choice)])
    return frozenset(hinted)


def _read_statistics(saved: dict[str, Any]) -> Statistics:
    records = saved.get("records")
    if isinstance(records, list):
        if len(records) > MOST_RULE_SETS:
            raise RefusedError(f"there are {len(records)} sets of rules, and the limit is {MOST_RULE_SETS}")
        for record in records:  # before the engine lists the scores of a huge box to check the counts
            check_box(rules_from_dict(field(record, "rules", dict)))
    return Statistics._from_dict(saved)
