"""The tables on disk: one SQLite file, which is made when the first table is.

A table is a few named parts, each a JSON document, so that one pupil's move does not rewrite a whole class.
"""

import asyncio
import errno
import sqlite3
from collections.abc import Callable, Mapping, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, closing, suppress
from pathlib import Path
from typing import NamedTuple, TypeVar

from shutbox._base.errors import ShutboxError

T = TypeVar("T")

FILE_NAME = "tables.sqlite3"
VERSION = 1

_SCHEMA = f"""
BEGIN IMMEDIATE;
CREATE TABLE IF NOT EXISTS tables (
    code TEXT PRIMARY KEY,
    founder TEXT NOT NULL UNIQUE,  -- the key of whoever made it, so that asking twice makes one table
    version INTEGER NOT NULL,      -- the number of changes so far
    touched REAL NOT NULL          -- the time of the last one, in seconds since 1970
);
CREATE TABLE IF NOT EXISTS parts (
    code TEXT NOT NULL REFERENCES tables ON DELETE CASCADE,
    name TEXT NOT NULL,
    body TEXT NOT NULL,
    PRIMARY KEY (code, name)
);
PRAGMA user_version = {VERSION};
COMMIT;
"""
_CAUSES = {
    "SQLITE_FULL": "its disk is full",
    "SQLITE_IOERR": "its disk is full or failing",
    "SQLITE_BUSY": "another program is using its file of tables",
    "SQLITE_CORRUPT": "its file of tables is damaged",
    "SQLITE_NOTADB": "its file of tables is damaged",
}
_UNWRITABLE = "its data folder cannot be written to"


class StoreError(ShutboxError):
    """Nothing was changed. The message is fit for a player, and `__cause__` is for the server's log."""

    def __init__(self, cause: str) -> None:
        super().__init__(f"This server cannot keep tables just now: {cause}. Playing alone still works.")


class OvertakenError(StoreError):
    """The stored table is not the one that the change was made to."""


class Stored(NamedTuple):
    version: int
    parts: dict[str, str]


class Change(NamedTuple):
    """The step of a table to `version`. A part that is `None` is deleted."""

    code: str
    version: int
    time: float
    parts: Mapping[str, str | None]


class Store:
    """Works in a thread of its own. Changes that arrive during one write share the next."""

    def __init__(self, folder: Path) -> None:
        self.path = folder / FILE_NAME
        self._connection: sqlite3.Connection | None = None
        self._thread = ThreadPoolExecutor(1, "shutbox-store")
        self._waiting: list[tuple[Change, asyncio.Future[None]]] = []
        self._writer: asyncio.Task[None] | None = None

    async def load(self, code: str) -> Stored | None:
        def read(database: sqlite3.Connection) -> Stored | None:
            query = "SELECT version, name, body FROM tables JOIN parts USING (code) WHERE code = ?"
            rows = database.execute(query, [code]).fetchall()
            return Stored(rows[0][0], {name: body for _, name, body in rows}) if rows else None

        return await self._run(read) if self._exists() else None

    async def create(
        self, founder: str, parts: Mapping[str, str], time: float, new_code: Callable[[], str], most: int
    ) -> str | None:
        """The code of the founder's table, made now or before; `None` if there are `most` already."""

        def write(database: sqlite3.Connection) -> str | None:
            with database:
                if known := database.execute(
                    "SELECT code FROM tables WHERE founder = ?", [founder]
                ).fetchone():
                    return str(known[0])
                if database.execute("SELECT count(*) FROM tables").fetchone()[0] >= most:
                    return None
                insert = "INSERT INTO tables VALUES (?, ?, 1, ?) ON CONFLICT (code) DO NOTHING"
                while not database.execute(insert, [code := new_code(), founder, time]).rowcount:
                    pass
                _write_parts(database, code, parts)
                return code

        return await self._run(write)

    async def save(self, change: Change) -> None:
        """Returns once the change is on disk."""
        saved = asyncio.get_running_loop().create_future()
        self._waiting.append((change, saved))
        if self._writer is None:
            self._writer = asyncio.create_task(self._write_waiting())
        await saved

    async def delete(self, code: str) -> None:
        await self._run(lambda database: _delete(database, "code = ?", code))

    async def delete_idle(self, since: float) -> list[str]:
        """Delete the tables that were last changed before a time, and return their codes."""
        if not self._exists():
            return []
        return await self._run(lambda database: _delete(database, "touched < ?", since))

    def close(self) -> None:
        """Finish writing, and leave everything in the one file."""
        self._thread.submit(self._disconnect)
        self._thread.shutdown()

    def _exists(self) -> bool:
        with suppress(OSError):
            return self._connection is not None or self.path.exists()
        return True  # Opening it will say what is wrong.

    async def _write_waiting(self) -> None:
        while self._waiting:
            batch, self._waiting = self._waiting, []
            changes = [change for change, _ in batch]
            errors: Sequence[Exception | None]
            try:
                errors = await self._run(lambda database: _write(database, changes))  # noqa: B023
            except Exception as error:
                errors = [error] * len(batch)
            for (_, saved), failure in zip(batch, errors, strict=True):
                if not saved.cancelled():
                    saved.set_exception(failure) if failure else saved.set_result(None)
        self._writer = None

    async def _run(self, work: Callable[[sqlite3.Connection], T]) -> T:
        return await asyncio.get_running_loop().run_in_executor(self._thread, self._connected, work)

    def _connected(self, work: Callable[[sqlite3.Connection], T]) -> T:
        try:
            self._connection = self._connection or _open(self.path)
            return work(self._connection)
        except (OSError, sqlite3.Error) as error:
            self._disconnect()  # Whatever was wrong may have been mended by the next time.
            kind = "_".join(getattr(error, "sqlite_errorname", "").split("_")[:2])
            is_full = isinstance(error, OSError) and error.errno == errno.ENOSPC
            raise StoreError(_CAUSES.get("SQLITE_FULL" if is_full else kind, _UNWRITABLE)) from error

    def _disconnect(self) -> None:
        if self._connection is not None:
            with suppress(sqlite3.Error):
                self._connection.close()
        self._connection = None


def _open(path: Path) -> sqlite3.Connection:
    path.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
    if not path.exists():
        path.touch(mode=0o600)  # It holds the seeds of dice that are yet to be rolled.
    with ExitStack() as unless_opened:
        database = unless_opened.enter_context(closing(sqlite3.connect(path, timeout=2)))
        version = database.execute("PRAGMA user_version").fetchone()[0]
        if version > VERSION:
            raise StoreError("its tables were saved by a newer release of Shut the Box")
        for setting in (
            "journal_mode = WAL",
            "synchronous = FULL",
            "foreign_keys = ON",
            "secure_delete = ON",
        ):
            database.execute(f"PRAGMA {setting}")
        if version < VERSION:
            database.executescript(_SCHEMA)
        unless_opened.pop_all()
    return database


def _write(database: sqlite3.Connection, changes: Sequence[Change]) -> list[StoreError | None]:
    errors: list[StoreError | None] = []
    with database:
        for code, version, time, parts in changes:
            update = "UPDATE tables SET version = ?, touched = ? WHERE code = ? AND version = ?"
            if database.execute(update, [version, time, code, version - 1]).rowcount:
                _write_parts(database, code, parts)
                errors.append(None)
            else:
                errors.append(OvertakenError("another server has changed this table"))
    return errors


def _write_parts(database: sqlite3.Connection, code: str, parts: Mapping[str, str | None]) -> None:
    for name, body in parts.items():
        if body is None:
            database.execute("DELETE FROM parts WHERE code = ? AND name = ?", [code, name])
        else:
            upsert = "INSERT INTO parts VALUES (?, ?, ?) ON CONFLICT (code, name) DO UPDATE SET body = ?"
            database.execute(upsert, [code, name, body, body])


def _delete(database: sqlite3.Connection, condition: str, value: str | float) -> list[str]:
    with database:
        codes = [code for (code,) in database.execute(f"SELECT code FROM tables WHERE {condition}", [value])]
        database.executemany("DELETE FROM tables WHERE code = ?", [[code] for code in codes])
    if codes:
        with suppress(sqlite3.Error):  # The log still holds what was deleted.
            database.execute("PRAGMA wal_checkpoint(TRUNCATE)")
    return codes
