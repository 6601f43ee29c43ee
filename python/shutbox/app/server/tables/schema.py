"""The layout of the file of tables, and the steps that bring an older file up to it.

The steps work on plain JSON, so that they need not change when today's classes do.
"""

import sqlite3
import time
from typing import Any

import msgspec

VERSION = 3

_LAYOUT = (
    """
CREATE TABLE tables (
    code TEXT PRIMARY KEY,
    founder TEXT NOT NULL UNIQUE,  -- the key of whoever made it, so that asking twice makes one table
    version INTEGER NOT NULL,      -- the number of changes so far
    touched REAL NOT NULL,         -- the time of the last one, in seconds since 1970
    visited REAL,                  -- when a class's teacher was last there
    idle_days INTEGER,             -- this and the next are those of `Keeping`
    next_erasure REAL
)""",
    """
CREATE TABLE parts (
    code TEXT NOT NULL REFERENCES tables ON DELETE CASCADE,
    name TEXT NOT NULL,
    body TEXT NOT NULL,
    PRIMARY KEY (code, name)
)""",
)
_KEYS = (
    """
CREATE TABLE keys (
    code TEXT NOT NULL REFERENCES tables ON DELETE CASCADE,
    key TEXT NOT NULL,             -- the hash of a secret that opens this class for its teacher
    PRIMARY KEY (code, key)
)""",
    "CREATE INDEX classes_by_key ON keys (key)",
)


def upgrade(database: sqlite3.Connection, version: int) -> None:
    """Bring a file to `VERSION`, wholly or not at all. A new file has version 0."""
    with database:
        database.execute("BEGIN IMMEDIATE")
        if version == 2:
            database.execute("ALTER TABLE tables DROP idle_days")  # It could not be NULL.
        added = ("visited REAL", "idle_days INTEGER", "next_erasure REAL")
        for statement in [f"ALTER TABLE tables ADD {one}" for one in added] if version else _LAYOUT:
            database.execute(statement)
        for statement in _KEYS:
            database.execute(statement)
        for code, touched in database.execute("SELECT code, touched FROM tables").fetchall():
            _upgrade_table(database, code, version, touched)
        database.execute(f"PRAGMA user_version = {VERSION}")


def _upgrade_table(database: sqlite3.Connection, code: str, version: int, touched: float) -> None:
    rows = database.execute("SELECT name, body FROM parts WHERE code = ?", [code])
    parts = {name: msgspec.json.decode(body) for name, body in rows}
    if version < 2:
        _from_version_1(parts, touched)
    teachers_keys = _from_version_2(parts)
    database.executemany("INSERT INTO keys VALUES (?, ?)", [(code, key) for key in teachers_keys])
    database.executemany(
        "INSERT OR REPLACE INTO parts VALUES (?, ?, ?)",
        [(code, name, msgspec.json.encode(part).decode()) for name, part in parts.items()],
    )
    has_results = any(part for name, part in parts.items() if name.startswith(("marks ", "archive ")))
    # Visits were not recorded, so none is taken to be long ago.
    visited, idle_days = (time.time(), None if has_results else 365) if teachers_keys else (None, 30)
    database.execute(
        "UPDATE tables SET visited = ?, idle_days = ? WHERE code = ?", [visited, idle_days, code]
    )


def _from_version_1(parts: dict[str, Any], touched: float) -> None:
    """A class had one lesson, which is dated by its last change."""
    if "lesson" in parts:
        parts["lesson"] |= {"number": 1, "started": touched}


def _from_version_2(parts: dict[str, Any]) -> set[str]:
    """Returns the keys of a class's teacher, which were in the roster."""
    # Version 2 added these to a table of version 1 only when it next changed.
    parts["table"]["setup"] = {"hide_names": False, "title": ""} | parts["table"]["setup"]
    roster, teachers_keys = parts["table"]["roster"], set()
    members = {member["id"]: member for member in roster["members"]}
    for member in members.values():
        member.pop("acted", None)
        if "level" in member:
            member["computer"] = _computers_number(member.pop("name"))
        else:
            member["keys"] = [member.pop("key"), *member.pop("other_keys", [])]
    host_key = roster.pop("host_key", None)
    if parts["table"]["kind"] == "class":
        teachers_keys = {*members[roster["host"]].pop("keys"), host_key} - {None}
    for name, part in parts.items():
        if name.startswith(("match", "last match", "pupil ")):
            _upgrade_match(part, members)
        elif name.startswith("marks "):
            parts[name] = _unhinted(part)
        elif name.startswith("archive "):
            # A removed pupil's games were left behind.
            part["turns"] = {id: _unhinted(own) for id, own in part["turns"].items() if int(id) in members}
    for summary in parts.get("lessons", []):
        record = parts[f"archive {summary['number']}"]
        del summary["about"], summary["costs"]
        summary["tallies"] = {id: _tally(own) for id, own in record["turns"].items()}
        plan = record["plan"]
        summary |= {"rules": record["rules"], "turns": plan["turns"], "same_dice": plan["seed"] is not None}
    return teachers_keys


def _upgrade_match(part: dict[str, Any], members: dict[int, Any]) -> None:
    """Its contestants had the names that were shown, some of them English."""
    contestants, seats = part["match"]["contestants"], []
    for id, contestant in zip(part.pop("members"), contestants, strict=True):
        seats.append(seat := {"member": id})
        if contestant["player"] != "person":
            seat["computer"] = _computers_number(contestant["name"])
        elif len(contestants) > 1:
            seat["name"] = contestant["name"]
            seat["expert_played"] = members.get(id, {}).get("stand_in", False)
    for match in filter(None, (part["match"], part["previous"])):
        for number, contestant in enumerate(match["contestants"], 1):
            contestant["name"] = str(number)
    part |= {"seats": seats, "hinted": []}


def _computers_number(name: str) -> int:
    return int(name.removeprefix("Computer") or 1)


def _tally(turns: list[dict[str, Any]]) -> dict[str, float]:
    sums = {name: sum(turn[name] for turn in turns) for name in ("score", "choices", "hinted", "cost")}
    return {"turns": len(turns), **sums}


def _unhinted(turns: list[dict[str, Any]]) -> list[dict[str, Any]]:
    """Hints were not recorded."""
    return [turn | {"hinted": 0} for turn in turns]
