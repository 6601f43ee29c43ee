"""Rules and positions as the query of a URL. People keep links, so names may be added but never changed."""

import re
from collections.abc import Container, Iterable, Mapping
from typing import TypeAlias
from urllib.parse import parse_qsl, urlencode

from shutbox._base.errors import ArgumentError, ShutboxError, short_repr
from shutbox._base.language import _
from shutbox._base.words import tile_name
from shutbox._games.chances import Choice
from shutbox._games.prefer import Prefer, prefer_named
from shutbox._play.study.position import Position
from shutbox._rules.boxes import box_named
from shutbox._rules.fields import FIELDS, read_rules, write_rules
from shutbox._rules.parse import parse_numbers, parse_tiles
from shutbox._rules.questions import check_faces
from shutbox._rules.rolls import Roll, by_total, numbers_of
from shutbox._rules.rules import DEFAULT_RULES, Rules, Tiles

COMPARED = ("compare", "with")
Compared: TypeAlias = tuple[Choice, Choice]
"""The two choices that Why? is open on."""

_NAMES = ("box", *FIELDS, "open", "roll", "goal", "players", "scores", *COMPARED)
_NONE_OPEN = "none"
_LONGEST_VALUE = 200
# What mail and chat programs add to the links that pass through them.
_TRACKING = re.compile(r"utm_\w+|\w+clid|igshid|mc_[ce]id")


def rules_link(rules: Rules) -> str:
    """The tiles, and each other rule that is not the usual one."""
    return urlencode(write_rules(rules))


def write_link(position: Position, compared: Compared | None = None) -> str:
    query = write_rules(position.rules)
    if position.open_tiles != position.rules.all_tiles:
        query["open"] = spaced(position.open_tiles) or _NONE_OPEN
    if position.roll is not None:
        query["roll"] = spaced(numbers_of(position.roll))
    if position.goal != "score":
        query["goal"] = position.goal
    if position.goal == "win":
        query["players"] = str(position.players)
        if position.scores:
            query["scores"] = " ".join(map(str, position.scores))
    if compared:
        query.update(zip(COMPARED, map(write_choice, compared), strict=True))
    return urlencode(query)


def read_link(link: str) -> Position:
    """The position in a query such as "tiles=1-9&roll=8". Raises a `ShutboxError` if there is none."""
    given = single_values(parse_qsl(link, keep_blank_values=True), _NAMES)
    rules = rules_given(given)
    about_round = "players" in given or "scores" in given
    goal = given.get("goal", "win" if about_round else "score")
    if about_round and goal != "win":
        raise ArgumentError(
            _("Players and scores go with the goal 'win', not {goal}.", goal=short_repr(goal))
        )
    if goal == "win" and "players" not in given:
        raise ArgumentError(_("Playing to win needs the number of players."))
    return Position(
        rules,
        _read_open(given["open"], rules) if "open" in given else rules.all_tiles,
        _read_roll(given["roll"], rules) if "roll" in given else None,
        goal,
        read_players(given.get("players", "2")),
        read_scores(given.get("scores", "")),
    )


def parts_about_rules(link: str) -> dict[str, str]:
    """The box and the house rules that a query gives. Other parts, which a host may add, are left out."""
    parts = parse_qsl(link, keep_blank_values=True)
    return single_values((part for part in parts if part[0] in ("box", *FIELDS)), _NAMES)


def read_compared(link: str, position: Position) -> Compared | None:
    """The two choices in a link to that position, if it has them."""
    given = single_values(parse_qsl(link, keep_blank_values=True), _NAMES)
    texts = [given[name] for name in COMPARED if name in given]
    if len(texts) == 1:
        raise ArgumentError(_("It must give both 'compare=' and 'with=', or neither."))
    return (read_choice(texts[0], position), read_choice(texts[1], position)) if texts else None


def read_choice(text: str, position: Position) -> Choice:
    """A move for the position's roll or, if there is none, a number of dice."""
    written = text.strip() if position.roll is None else spaced(_read_tiles(text, position.rules))
    for choice in position.choices:
        if write_choice(choice) == written:
            return choice
    raise ArgumentError(_("{text} is not one of the choices here.", text=short_repr(text)))


def write_choice(choice: Choice) -> str:
    return str(choice) if isinstance(choice, int) else spaced(choice)


def read_strategy(text: str) -> Prefer:
    try:
        return prefer_named(text)
    except ArgumentError as error:
        raise ArgumentError(_("Its strategy cannot be played: {reason}.", reason=str(error))) from None


def read_players(text: str) -> int:
    if not re.fullmatch(r"[0-9]{1,9}", text):
        raise ArgumentError(_("{text} is not a number of players.", text=short_repr(text)))
    return int(text)


def read_scores(text: str) -> tuple[int, ...]:
    try:
        return parse_numbers(text, "the scores")
    except ArgumentError:
        raise ArgumentError(
            _("The scores must be whole numbers, such as 3,4, not {text}.", text=short_repr(text))
        ) from None


def spaced(tiles: Iterable[int]) -> str:
    """Such as "1 4 b9". In a URL the spaces become plus signs, where commas would become escapes."""
    return " ".join(map(tile_name, tiles))


def single_values(parts: Iterable[tuple[str, str]], names: Container[str]) -> dict[str, str]:
    given = {}
    for name, value in parts:
        if _TRACKING.fullmatch(name):
            continue
        if name not in names:
            raise ArgumentError(_("A link has no part called {name}.", name=short_repr(name)))
        if name in given:
            raise ArgumentError(_("The link must give {name} just once.", name=name))
        if not value:
            raise ArgumentError(
                _("It has nothing after '{name}=', so it may have been cut short.", name=name)
            )
        if len(value) > _LONGEST_VALUE:
            raise ArgumentError(
                _(
                    "What follows '{name}=' is too long: the most is {most} characters.",
                    name=name,
                    most=_LONGEST_VALUE,
                )
            )
        given[name] = value
    return given


def rules_given(given: Mapping[str, str]) -> Rules:
    base = box_named(given["box"]).rules if "box" in given else DEFAULT_RULES
    try:
        return read_rules({name: text for name, text in given.items() if name in FIELDS}, base)
    except ShutboxError as error:
        raise ArgumentError(_("Its rules cannot be played: {reason}.", reason=str(error))) from None


def _read_open(text: str, rules: Rules) -> Tiles:
    if text == _NONE_OPEN:
        return ()
    if tiles := _read_tiles(text, rules):
        return tiles
    raise ArgumentError(
        _(
            "It must list tiles after 'open=', or say {none}, not {text}.",
            none=_NONE_OPEN,
            text=short_repr(text),
        )
    )


def _read_tiles(text: str, rules: Rules) -> Tiles:
    # The comma makes "12" the tile 12, never the tiles 1 and 2.
    return parse_tiles(f"{text.strip()},", rules.all_tiles)


def _read_roll(text: str, rules: Rules) -> Roll:
    try:
        numbers = parse_numbers(text, "the dice")
    except ArgumentError:
        raise ArgumentError(
            _("The dice must be whole numbers, such as 3,4, not {text}.", text=short_repr(text))
        ) from None
    if not by_total(rules):
        return numbers
    return numbers[0] if len(numbers) == 1 else sum(check_faces(rules, numbers))
