"""What turns each older version of the browser's save into the next. Nothing here checks a value."""

from collections.abc import Sequence

from msgspec import Struct

from shutbox._base.saving import Document, converted
from shutbox._play.solo.names import seat_name


class _Match(Struct):
    contestants: list[Document]


class _Settings(Struct):
    people: list[str]


class _Daily(Struct):
    match: Document | None
    result: Document | None
    streak: int


class _Save(Struct):
    settings: Document
    match: Document


def from_version_1(document: Document) -> Document:
    """Version 2 added fields."""
    daily = dict.fromkeys(["day", "match", "result"]) | {
        "costs": [],
        "showing": False,
        "streak": 0,
        "longest_streak": 0,
    }
    added = {"bot": None, "own_dice": False, "sheet": {}, "daily": daily, "advised": False}
    return document | added


def from_version_3(document: Document) -> Document:
    """Version 4 keeps the next game's setup apart from the settings, and only the names that people typed.

    Hint's default goal was "score", and becomes "match".
    """
    old, daily = converted(document, _Save), converted(document.get("daily"), _Daily)
    results = [daily.result | {"streak": daily.streak}] if daily.result else []
    people = _typed(converted(old.settings, _Settings).people)
    seated = [one for one in converted(old.match, _Match).contestants if one.get("player") == "person"]
    goal = old.settings.get("hint_goal", "score")
    return document | {
        "settings": old.settings | {"hint_goal": "match" if goal == "score" else goal},
        "setup": {"players": old.settings | {"people": people}, "terms": old.settings},
        "match": _without_names(old.match),
        "names": _typed([one.get("name") for one in seated]) if len(seated) > 1 else [""],
        "daily": document["daily"]
        | {"match": daily.match and _without_names(daily.match), "results": results},
        "histories": [],
    }


def _typed(names: Sequence[object]) -> list[object]:
    return ["" if name == f"Player {place}" else name for place, name in enumerate(names, start=1)]


def _without_names(match: Document) -> Document:
    contestants = converted(match, _Match).contestants
    return match | {"contestants": [one | {"name": seat_name(at)} for at, one in enumerate(contestants)]}
