"""The layout of the file of tables, and the steps that bring an older file up to it."""

import json
import sqlite3

from shutbox._play.tables import limits

VERSION = 2

_TABLES = """
CREATE TABLE tables (
    code TEXT PRIMARY KEY,
    founder TEXT NOT NULL UNIQUE,  -- the key of whoever made it, so that asking twice makes one table
    version INTEGER NOT NULL,      -- the number of changes so far
    touched REAL NOT NULL          -- the time of the last one, in seconds since 1970
)"""
_PARTS = """
CREATE TABLE parts (
    code TEXT NOT NULL REFERENCES tables ON DELETE CASCADE,
    name TEXT NOT NULL,
    body TEXT NOT NULL,
    PRIMARY KEY (code, name)
)"""


def upgrade(database: sqlite3.Connection, version: int) -> None:
    """Bring a file to `VERSION`, wholly or not at all. A new file has version 0."""
    with database:
        database.execute("BEGIN IMMEDIATE")
        if version < 1:
            database.execute(_TABLES)
            database.execute(_PARTS)
        if version < 2:
            _keep_classes_and_date_lessons(database)
        database.execute(f"PRAGMA user_version = {VERSION}")


def _keep_classes_and_date_lessons(database: sqlite3.Connection) -> None:
    """Version 1 kept every table equally long. A class's one lesson is dated by its last change."""
    database.execute(f"ALTER TABLE tables ADD idle_days INTEGER NOT NULL DEFAULT {limits.TABLE_IDLE_DAYS}")
    query = "SELECT code, touched, body FROM tables JOIN parts USING (code) WHERE name = ?"
    for code, _, head in database.execute(query, ["table"]).fetchall():
        if json.loads(head)["kind"] == "class":
            database.execute("UPDATE tables SET idle_days = ? WHERE code = ?", [limits.CLASS_IDLE_DAYS, code])
    for code, touched, plan in database.execute(query, ["lesson"]).fetchall():
        dated = json.dumps(json.loads(plan) | {"number": 1, "started": touched})
        database.execute("UPDATE parts SET body = ? WHERE code = ? AND name = 'lesson'", [dated, code])
