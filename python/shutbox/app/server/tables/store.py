"""The tables on disk: one SQLite file, which is made when the first table is.

A table is a few named parts, each a JSON document, so that one pupil's move does not rewrite a whole class.
"""

import asyncio
import logging
import sqlite3
from collections.abc import Callable, Mapping, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from functools import partial
from pathlib import Path
from typing import NamedTuple, TypeVar

from shutbox._play.tables.history import ARCHIVE
from shutbox._play.tables.table import Table
from shutbox.app.server.tables import schema
from shutbox.app.server.tables.database import Database, StoreError

T = TypeVar("T")

FILE_NAME = "tables.sqlite3"
_BATCH_SECONDS = 0.01
"""How long a busy server gathers changes for a commit. Each commit costs as much as several changes."""

_log = logging.getLogger(__name__)


class OvertakenError(StoreError):
    """The stored table has changed since this server read it."""


class Stored(NamedTuple):
    version: int
    parts: dict[str, str]


class Change(NamedTuple):
    """What takes a table to `version`. A part that is `None` is deleted."""

    code: str
    version: int
    time: float
    parts: Mapping[str, str | None]


class Store:
    """Works in a thread of its own. Changes that arrive during one write share the next commit."""

    def __init__(self, folder: Path) -> None:
        self._folder = folder
        self._database = Database(folder / FILE_NAME, schema.VERSION, schema.upgrade)
        self._thread = ThreadPoolExecutor(1, "shutbox-store")
        self._waiting: list[tuple[Change, asyncio.Future[None]]] = []
        self._writer: asyncio.Task[None] | None = None

    async def lock_folder(self) -> None:
        """For the server's start: keep later servers out, or warn that an earlier one is there."""
        with suppress(OSError, sqlite3.Error):  # These are reported when a table needs the folder.
            if not await self._in_thread(self._database.lock_folder):
                _log.warning(
                    "Another Shut the Box server is using %s. Until it stops, this one has no tables. "
                    "To give it tables of its own, start it with another folder in --data.",
                    self._folder,
                )

    async def load(self, code: str) -> Stored | None:
        """A table, without its archive."""

        def read(database: sqlite3.Connection) -> Stored | None:
            query = "SELECT version, name, body FROM tables JOIN parts USING (code) WHERE code = ?"
            rows = database.execute(f"{query} AND name NOT GLOB ?", [code, f"{ARCHIVE}*"]).fetchall()
            return Stored(rows[0][0], {name: body for _, name, body in rows}) if rows else None

        return await self._run(read) if self._database.exists() else None

    async def load_parts(self, code: str, names: Sequence[str]) -> dict[str, str]:
        def read(name: str, database: sqlite3.Connection) -> str:
            query = "SELECT body FROM parts WHERE code = ? AND name = ?"
            return str(database.execute(query, [code, name]).fetchone()[0])

        # One at a time, so that other tables' changes are written in between.
        return {name: await self._run(partial(read, name)) for name in names}

    async def create(
        self, founder: str, table: Table, time: float, new_code: Callable[[], str], most: int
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
                insert = "INSERT INTO tables VALUES (?, ?, 1, ?, ?) ON CONFLICT (code) DO NOTHING"
                while not database.execute(
                    insert, [code := new_code(), founder, time, table.idle_days]
                ).rowcount:
                    pass
                _write_parts(database, code, table.parts())
                return code

        return await self._run(write)

    async def save(self, change: Change) -> None:
        """Returns once the change is on disk."""
        saved = asyncio.get_running_loop().create_future()
        self._waiting.append((change, saved))
        if self._writer is None:
            self._writer = asyncio.create_task(self._write_waiting())
        await saved
        if any(name.startswith(ARCHIVE) and part is None for name, part in change.parts.items()):
            self._database.log_holds_deleted_rows = True

    async def delete(self, code: str) -> None:
        await self._delete("code = ?", code)

    async def delete_idle(self, now: float) -> list[str]:
        """Delete the tables that have been idle for as long as they are kept, and return their codes."""
        if not self._database.exists():
            return []
        return await self._delete("touched + idle_days * 24 * 60 * 60 < ?", now)

    async def erase_deleted(self) -> None:
        """Call this often. A deleted table stays in the files for as long as a backup is reading them."""
        if self._database.log_holds_deleted_rows:
            await self._in_thread(self._database.erase_deleted_rows)

    def close(self) -> None:
        """Finish writing, and leave everything in the one file."""
        self._thread.submit(self._database.close)
        self._thread.shutdown()

    async def _delete(self, condition: str, value: str | float) -> list[str]:
        def write(database: sqlite3.Connection) -> list[str]:
            with database:
                query = f"SELECT code FROM tables WHERE {condition}"
                codes = [code for (code,) in database.execute(query, [value])]
                database.executemany("DELETE FROM tables WHERE code = ?", [[code] for code in codes])
            self._database.log_holds_deleted_rows |= bool(codes)
            self._database.erase_deleted_rows()
            return codes

        return await self._run(write)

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
            if self._waiting:
                await asyncio.sleep(_BATCH_SECONDS)
        self._writer = None

    async def _run(self, work: Callable[[sqlite3.Connection], T]) -> T:
        return await self._in_thread(lambda: self._database.run(work))

    async def _in_thread(self, work: Callable[[], T]) -> T:
        return await asyncio.get_running_loop().run_in_executor(self._thread, work)


def _write(database: sqlite3.Connection, changes: Sequence[Change]) -> list[StoreError | None]:
    errors: list[StoreError | None] = []
    with database:
        for code, version, time, parts in changes:
            update = "UPDATE tables SET version = ?, touched = ? WHERE code = ? AND version = ?"
            if database.execute(update, [version, time, code, version - 1]).rowcount:
                _write_parts(database, code, parts)
                errors.append(None)
            else:
                errors.append(OvertakenError("another program has changed this table"))
    return errors


def _write_parts(database: sqlite3.Connection, code: str, parts: Mapping[str, str | None]) -> None:
    for name, body in parts.items():
        if body is None:
            database.execute("DELETE FROM parts WHERE code = ? AND name = ?", [code, name])
        else:
            upsert = "INSERT INTO parts VALUES (?, ?, ?) ON CONFLICT (code, name) DO UPDATE SET body = ?"
            database.execute(upsert, [code, name, body, body])
