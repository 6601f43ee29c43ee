"""Writes a `Save` as JSON, for the browser or an export, and reads one back with every value checked."""

import json
import re
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Annotated

import msgspec
from msgspec import Meta, Struct

from shutbox._analysis.statistics import Statistics, statistics_from_dict
from shutbox._base.errors import SaveError, short_repr
from shutbox._base.language import N_, _
from shutbox._base.saving import Document, Format, converted, read_json, refusing, write_json
from shutbox._games.match import Match, match_from_dict, match_to_dict
from shutbox._games.players import BUILT_IN
from shutbox._play.checks import check_choice, check_name
from shutbox._play.computers import Bot, is_strategy, player_of
from shutbox._play.errors import RefusedError
from shutbox._play.practice.progress import PracticeRecord
from shutbox._play.sheet import Sheet
from shutbox._play.solo.daily import Daily
from shutbox._play.solo.history import History
from shutbox._play.solo.names import MOST_COMPUTERS, MOST_PEOPLE
from shutbox._play.solo.new_game import Players, Setup
from shutbox._play.solo.save import MOST_RULE_SETS, Hinted, Save
from shutbox._play.solo.settings import Settings
from shutbox._play.solo.upgrades import from_version_1, from_version_3
from shutbox._play.solutions import check_rules
from shutbox._play.terms import EditableTerms
from shutbox._rules.saved import rules_from_dict

FORMAT = "shutbox-app"
SAVE_LIMIT = 1 << 18  # characters
FILE_LIMIT = 2 << 20  # bytes; larger, to allow for an editor's indentation and encoding

_VERSIONS = Format(FORMAT, 4, {1: from_version_1, 3: from_version_3})
#: How every release starts a save.
_START = re.compile(rf'{{"format":"{FORMAT}","version":([0-9]{{1,9}}),')
_DAMAGE = {
    "a part of it": N_("It is damaged or was edited."),
    "the settings": N_("It is damaged or was edited, and the settings cannot be right."),
    "the match": N_("It is damaged or was edited, and the match cannot be right."),
    "the score sheet": N_("It is damaged or was edited, and the score sheet cannot be right."),
    "the hints": N_("It is damaged or was edited, and the hints cannot be right."),
    "the statistics": N_("It is damaged or was edited, and the statistics cannot be right."),
    "the game of the day": N_("It is damaged or was edited, and the game of the day cannot be right."),
    "the progress in Practice": N_(
        "It is damaged or was edited, and the progress in Practice cannot be right."
    ),
}


class _Contestant(Struct):
    name: str
    player: str


class _Setup(Struct):
    players: Players
    terms: Document


class _Document(Struct):
    settings: Settings
    setup: _Setup
    match: Document
    names: tuple[str, ...]
    bot: str | None
    own_dice: bool
    sheet: Sheet
    hinted: list[Hinted]
    statistics: Document
    histories: Annotated[list[tuple[Document, History]], Meta(max_length=MOST_RULE_SETS + 1)]
    daily: Document
    advised: bool
    practice: list[Document] = []


def write_save(save: Save) -> str:
    bots = [one.player.name for one in save.match.contestants if isinstance(one.player, Bot)]
    document = {
        **_VERSIONS.header,
        "settings": save.settings,
        "setup": save.setup.saved,
        "match": match_to_dict(save.match),
        "names": save.names,
        "bot": bots[0] if bots else None,
        "own_dice": save.own_dice,
        "sheet": save.sheet,
        "hinted": sorted(save.hinted),
        **save.written_statistics(),
        "daily": save.daily.to_dict(),
        "advised": save.advised,
        "practice": save.practice.to_list(),
    }
    return msgspec.json.encode(document).decode()


def export(save: Save) -> str:
    return json.dumps(json.loads(write_save(save)), indent=1) + "\n"


class _ExplainedError(SaveError):
    """`for_player` says what is wrong as a sentence for `_`. The error's own message is for programmers."""

    def __init__(self, message: str, for_player: str = "", *, newer: bool = False) -> None:
        super().__init__(message)
        self.for_player, self.newer = for_player or message, newer


def read_save(text: str) -> Save:
    """Raises `SaveError` for anything but a save that the app could have written."""
    if start := _START.match(text):  # A newer save must be known as one, even if it is past our limits.
        _VERSIONS.check_version(int(start[1]))
    return _from_dict(_VERSIONS.upgraded(_parsed(text, SAVE_LIMIT)))


def open_save(text: str | None) -> Save:
    """The save that a page has sent, or a new one. A refusal's cause tells the page what to do with it."""
    try:
        return Save.new() if text is None else read_save(text)
    except SaveError as error:
        if error.newer:
            newer = _("Your save is from a newer Shut the Box, and is safe. Games played here are not saved.")
            raise RefusedError(newer, "newer_save") from error
        damaged = _("Your save is damaged and could not be read. It is kept for you under Settings.")
        raise RefusedError(damaged, "save") from error


def read_export(content: bytes) -> Save:
    """As `read_save`, for a file that an editor may have laid out and encoded in its own way."""
    return read_save(write_json(_parsed(content, FILE_LIMIT)))


def in_plain_words(error: SaveError) -> str:
    """Why a file could not be read, for a player."""
    if error.newer:
        return _("It is from a newer version of Shut the Box, so this one needs upgrading.")
    return _(error.for_player if isinstance(error, _ExplainedError) else _DAMAGE["a part of it"])


def _parsed(text: str | bytes, limit: int) -> Document:
    if len(text) > limit:
        raise _ExplainedError(N_("It is too large to be a Shut the Box save."))
    try:
        document = read_json(text, limit)
    except SaveError as error:
        if isinstance(error.__context__, ValueError):  # It is not JSON, or not even text.
            raise _ExplainedError(N_("It is not a Shut the Box save, or only part of one.")) from None
        raise
    if not isinstance(document, dict) or document.get("format") != FORMAT:
        raise _ExplainedError(N_("It is not a save that this app exported."))
    return document


@contextmanager
def _reading(part: str) -> Iterator[None]:
    """Report any fault in the block as damage to that part of the save."""
    try:
        with refusing(part):
            yield
    except SaveError as error:
        raise _ExplainedError(str(error), _DAMAGE[part], newer=error.newer) from None


def _from_dict(data: Document) -> Save:
    """Nothing is solved here, so a save that would be too costly to play is refused before any work."""
    with _reading("a part of it"):
        saved = converted(data, _Document)
    with _reading("the settings"):
        setup = Setup(saved.setup.players, EditableTerms.from_dict(saved.setup.terms))
        player_of(setup.players.level)
        for name in filter(None, (*setup.players.people, *saved.names)):
            check_name(name)
    with _reading("the match"):
        match = _read_match(saved.match, len(saved.names), saved.bot)
    with _reading("the score sheet"):
        saved.sheet.check(match)
    with _reading("the hints"):
        hinted = _read_hinted(saved.hinted, match)
    with _reading("the statistics"):
        statistics = _read_statistics(saved.statistics)
        histories = {rules_from_dict(rules): history for rules, history in saved.histories}
        for rules in histories:
            check_rules(rules)
    with _reading("the game of the day"):
        daily = Daily.from_dict(saved.daily)
    with _reading("the progress in Practice"):
        practice = PracticeRecord.from_list(saved.practice)
    return Save(
        saved.settings,
        setup,
        match,
        saved.names,
        saved.own_dice,
        saved.sheet,
        hinted,
        statistics,
        histories,
        daily,
        saved.advised,
        practice,
    )


def _read_match(saved: Document, people: int, bot: str | None) -> Match:
    """Refuse a match that New game could not have set up. Its players are checked before any is created."""
    seated = converted(saved.get("contestants"), list[_Contestant])
    for one in seated:
        if not is_strategy(one.player):
            check_choice("player", one.player, ["person", *BUILT_IN, *(["custom"] if bot else [])])
    if bot is not None:
        check_name(bot)
    match = match_from_dict(saved, {one.name: Bot(bot) for one in seated} if bot else None)
    check_rules(match.rules)
    terms, players = EditableTerms.of(match), [one.player for one in seated]
    if (
        not 1 <= players.count("person") <= MOST_PEOPLE
        or len(players) - players.count("person") > MOST_COMPUTERS
    ):
        raise RefusedError(f"the board seats 1 to {MOST_PEOPLE} people and up to {MOST_COMPUTERS} computers")
    if players.count("person") != people:
        raise RefusedError("there must be a name for each person")
    if len(players) == 1 and terms.rounds != 1:
        raise RefusedError("a solo game has one round")
    return match


def _read_hinted(saved: list[Hinted], match: Match) -> frozenset[Hinted]:
    game = match.game
    met = {*(step.open_tiles for step in game.history), *game.state.boxes}
    for hint in saved:
        if hint.open_tiles not in met:
            raise RefusedError(f"the round under way has not met {short_repr(hint.open_tiles)}")
    return frozenset(saved)


def _read_statistics(saved: Document) -> Statistics:
    records = saved.get("records")
    if isinstance(records, list):
        if len(records) > MOST_RULE_SETS:
            raise RefusedError(f"there are {len(records)} sets of rules, and the limit is {MOST_RULE_SETS}")
        for record in records:  # before the engine lists the scores of a huge box to check the counts
            check_rules(rules_from_dict(converted(record, Document).get("rules")))
    return statistics_from_dict(saved)
