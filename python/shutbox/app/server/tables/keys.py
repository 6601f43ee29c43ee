"""Which classes each teacher's key opens. The server and `shutbox classes` both work on these rows.

They stand outside a class's parts, so that the command can change them while the class is being played.
"""

import json
import sqlite3
from collections.abc import Collection, Iterable

from shutbox._play.tables.kinds import class_entry
from shutbox._play.tables.messages import ClassEntry
from shutbox._play.tables.removed import REMOVED
from shutbox._play.tables.table import HEAD

_MOST_KEYS = 20
"""For one class."""
_AMONG = "IN (SELECT value FROM json_each(?))"


def keys_of(database: sqlite3.Connection, codes: Collection[str]) -> dict[str, frozenset[str]]:
    keys: dict[str, frozenset[str]] = dict.fromkeys(codes, frozenset())
    for code, key in database.execute(f"SELECT code, key FROM keys WHERE code {_AMONG}", [_listed(codes)]):
        keys[code] |= {key}
    return keys


def classes(database: sqlite3.Connection, keys: Iterable[str] | None = None) -> list[ClassEntry]:
    """Those that any of the keys opens, or else all. The one that was visited last comes first."""
    opened = "" if keys is None else f"WHERE key {_AMONG}"
    query = f"SELECT code, visited FROM tables WHERE code IN (SELECT code FROM keys {opened})"
    rows = database.execute(f"{query} ORDER BY visited DESC", [] if keys is None else [_listed(keys)])
    parts = "SELECT name, body FROM parts WHERE code = ? AND name IN (?, ?)"
    return [
        class_entry(code, dict(database.execute(parts, [code, HEAD, REMOVED])), visited)
        for code, visited in rows.fetchall()
    ]


def add_key(database: sqlite3.Connection, key: str, teacher: str, earlier: Iterable[str]) -> list[ClassEntry]:
    """Returns all the classes that the key then opens, as `replace_key` does."""
    with database:
        held = keys_of(database, [one.code for one in classes(database, earlier) if one.teacher == teacher])
        rows = [(code, key) for code, keys in held.items() if len(keys) < _MOST_KEYS]
        database.executemany("INSERT OR IGNORE INTO keys VALUES (?, ?)", rows)
    return classes(database, [key])


def replace_key(database: sqlite3.Connection, key: str, earlier: Iterable[str]) -> list[ClassEntry]:
    with database:
        codes = [one.code for one in classes(database, earlier)]
        database.execute(f"DELETE FROM keys WHERE code {_AMONG}", [_listed(codes)])
        database.executemany("INSERT INTO keys VALUES (?, ?)", [(code, key) for code in codes])
    return classes(database, [key])


def _listed(values: Iterable[str]) -> str:
    return json.dumps(list(values))
