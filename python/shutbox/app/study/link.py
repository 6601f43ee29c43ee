"""Rules and positions as the query of a URL. People keep links, so names may be added but never changed."""

import re
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import asdict
from typing import Any

from shutbox import Rules
from shutbox._base.errors import ArgumentError, shown
from shutbox._rules.parse import parse_box, parse_numbers, parse_tiles
from shutbox._rules.rolls import Roll, by_total, numbers_of
from shutbox._rules.rules import DEFAULT_RULES, RULE_NAMES, Tiles
from shutbox.app.study.figures import runs
from shutbox.app.study.position import Position

_NAMES = (*RULE_NAMES, "open", "roll", "goal", "players", "scores")
_COUNTS = ("dice", "sides", "max_tiles")
_YES_OR_NO = {"yes": True, "no": False}
_NONE_OPEN = "none"
_LONGEST_VALUE = 200
# What mail and chat programs add to the links that pass through them.
_TRACKING = re.compile(r"utm_\w+|\w+clid|igshid|mc_[ce]id")


def write_rules(rules: Rules) -> dict[str, str]:
    """The tiles, and each other rule that is not the usual one."""
    usual = asdict(DEFAULT_RULES)
    changed = {name: value for name, value in asdict(rules).items() if value != usual[name]}
    query = {name: "yes" if value is True else str(value) for name, value in changed.items()}
    query.pop("tiles", None)
    return {"tiles": write_box(rules.tiles), **query}


def write_link(position: Position) -> dict[str, str]:
    query = write_rules(position.rules)
    if position.open_tiles != position.rules.tiles:
        query["open"] = spaced(position.open_tiles) or _NONE_OPEN
    if position.roll is not None:
        query["roll"] = spaced(numbers_of(position.roll))
    if position.goal != "score":
        query["goal"] = position.goal
    if position.goal == "win":
        query["players"] = str(position.players)
        if position.scores:
            query["scores"] = spaced(position.scores)
    return query


def read_link(query: Mapping[str, Sequence[str]]) -> Position:
    """The position in a query, given as each name's values. Raises a `ShutboxError` if there is none."""
    given = _single_values(query)
    rules = Rules(**{name: _read_rule(name, given[name]) for name in RULE_NAMES if name in given})
    about_round = "players" in given or "scores" in given
    goal = given.get("goal", "win" if about_round else "score")
    if about_round and goal != "win":
        raise ArgumentError(f"players and scores go with the goal 'win', not {shown(goal)}")
    if goal == "win" and "players" not in given:
        raise ArgumentError("playing to win needs the number of players")
    return Position(
        rules,
        _read_open(given["open"], rules) if "open" in given else rules.tiles,
        _read_roll(given["roll"], rules) if "roll" in given else None,
        goal,
        _read_count("players", given.get("players", "2")),
        parse_numbers(given.get("scores", ""), "the scores"),
    )


def write_box(tiles: Tiles) -> str:
    """Such as "1-9" or "1 3 5-8". A box of one tile is "5-5", since "5" means the tiles 1 to 5."""
    return " ".join(
        f"{run[0]}-{run[-1]}" if len(run) > 2 or len(tiles) == 1 else spaced(run) for run in runs(tiles)
    )


def spaced(numbers: Iterable[int]) -> str:
    """Spaces become plus signs in a URL, where commas would become escapes."""
    return " ".join(map(str, numbers))


def _single_values(query: Mapping[str, Sequence[str]]) -> dict[str, str]:
    given = {}
    for name, values in query.items():
        if _TRACKING.fullmatch(name):
            continue
        if name not in _NAMES:
            raise ArgumentError(f"a link has no part called {shown(name)}")
        if len(values) != 1:
            raise ArgumentError(f"the link must give {name} once, not {len(values)} times")
        if not 1 <= len(values[0]) <= _LONGEST_VALUE:
            raise ArgumentError(
                f"{name} must be 1 to {_LONGEST_VALUE} characters long, not {len(values[0]):,}"
            )
        given[name] = values[0]
    return given


def _read_rule(name: str, text: str) -> Any:
    if name == "tiles":
        return parse_box(text)
    if name in _COUNTS:
        return _read_count(name, text)
    if name != "shut_wins":
        return text
    if text not in _YES_OR_NO:
        raise ArgumentError(f"{name} must be yes or no, not {shown(text)}")
    return _YES_OR_NO[text]


def _read_count(name: str, text: str) -> int:
    if not re.fullmatch(r"[0-9]{1,9}", text):
        raise ArgumentError(f"{name} must be a small whole number, not {shown(text)}")
    return int(text)


def _read_open(text: str, rules: Rules) -> Tiles:
    if text == _NONE_OPEN:
        return ()
    # The comma makes "12" the tile 12, never the tiles 1 and 2.
    if tiles := parse_tiles(f"{text.strip()},", rules.tiles):
        return tiles
    raise ArgumentError(f"open must list tiles or be {_NONE_OPEN}, not {shown(text)}")


def _read_roll(text: str, rules: Rules) -> Roll:
    numbers = parse_numbers(text, "the dice")
    if not by_total(rules):
        return numbers
    return numbers[0] if len(numbers) == 1 else sum(rules._engine.check_faces(numbers))
