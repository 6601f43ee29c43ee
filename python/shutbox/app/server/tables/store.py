"""The tables on disk: one SQLite file, which is made when the first table is.

A table is a few named parts, each a JSON document, so that one pupil's move does not rewrite a whole class.
"""

import asyncio
import logging
import sqlite3
from collections.abc import Callable, Collection, Mapping, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from functools import partial
from pathlib import Path
from typing import NamedTuple, TypeVar

from shutbox._base.language import N_
from shutbox._play.tables import limits
from shutbox._play.tables.history import ARCHIVE
from shutbox._play.tables.table import Keeping, Table
from shutbox.app.server.tables.database import Database, StoreError

T = TypeVar("T")

_BATCH_SECONDS = 0.01
"""How long a busy server gathers changes for a commit. Each commit costs as much as several changes."""
_UPDATE = """
UPDATE tables SET version = ?, touched = ?, idle_days = ?, next_erasure = ? WHERE code = ? AND version = ?"""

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
    keeping: Keeping


class Store:
    """Works in a thread of its own. Changes that arrive during one write share the next commit.

    With `keep_days`, a class is erased so long after its teacher's last visit, whatever it holds.
    """

    def __init__(self, folder: Path, keep_days: int | None = None) -> None:
        self.keep_days = keep_days
        self._folder = folder
        self._database = Database(folder)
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

    def exists(self) -> bool:
        return self._database.exists()

    async def load(self, code: str) -> Stored | None:
        """A table, without its archive."""

        def read(database: sqlite3.Connection) -> Stored | None:
            query = "SELECT version, name, body FROM tables JOIN parts USING (code) WHERE code = ?"
            rows = database.execute(f"{query} AND name NOT GLOB ?", [code, f"{ARCHIVE}*"]).fetchall()
            return Stored(rows[0][0], {name: body for _, name, body in rows}) if rows else None

        return await self.run(read) if self.exists() else None

    async def load_parts(self, code: str, names: Sequence[str]) -> dict[str, str]:
        def read(name: str, database: sqlite3.Connection) -> str:
            query = "SELECT body FROM parts WHERE code = ? AND name = ?"
            return str(database.execute(query, [code, name]).fetchone()[0])

        # One at a time, so that other tables' changes are written in between.
        return {name: await self.run(partial(read, name)) for name in names}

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
                insert = "INSERT INTO tables VALUES (?, ?, 1, ?, ?, ?, ?) ON CONFLICT (code) DO NOTHING"
                row = (founder, time, time if table.kind == "class" else None, *table.keeping())
                while not database.execute(insert, [code := new_code(), *row]).rowcount:
                    pass
                _write_parts(database, code, table.parts())
                database.executemany(
                    "INSERT INTO keys VALUES (?, ?)", [(code, key) for key in table.teachers_keys]
                )
                return code

        return await self.run(write)

    async def save(self, change: Change) -> None:
        """Returns once the change is on disk."""
        saved = asyncio.get_running_loop().create_future()
        self._waiting.append((change, saved))
        if self._writer is None:
            self._writer = asyncio.create_task(self._write_waiting())
        await saved

    async def note_visits(self, codes: Collection[str], time: float) -> None:
        """Record that these classes' teachers are there."""

        def write(database: sqlite3.Connection) -> None:
            with database:
                database.executemany(
                    "UPDATE tables SET visited = ? WHERE code = ?", [(time, one) for one in codes]
                )

        if codes:
            await self.run(write)

    async def delete(self, code: str) -> None:
        await self._delete("code = ?", code)

    async def delete_idle(self, now: float) -> list[str]:
        """Delete the tables that have been idle for as long as they are kept, and return their codes."""
        if not self.exists():
            return []
        idle = f"max(touched, coalesce(visited, 0)) + idle_days * {limits.DAY}"
        if self.keep_days is not None:
            idle = f"coalesce(visited + {self.keep_days * limits.DAY}, {idle})"
        return await self._delete(f"{idle} < ?", now)

    async def due_for_erasure(self, now: float) -> list[str]:
        """The codes of the classes from which something was removed long enough ago."""
        query = "SELECT code FROM tables WHERE next_erasure <= ?"
        if not self.exists():
            return []
        return await self.run(lambda database: [code for (code,) in database.execute(query, [now])])

    async def clean_up(self, *, after_erasure: bool = False) -> None:
        """Call this often, and after the erasure of anything of a class's. A backup may hold it up."""

        def clean() -> None:
            self._database.needs_rewriting |= after_erasure
            self._database.clean_up()

        await self._in_thread(clean)

    async def run(self, work: Callable[[sqlite3.Connection], T]) -> T:
        return await self._in_thread(lambda: self._database.run(work))

    def close(self) -> None:
        """Finish writing, and leave everything in the one file."""
        self._thread.submit(self._database.close)
        self._thread.shutdown()

    async def _delete(self, condition: str, value: str | float) -> list[str]:
        def write(database: sqlite3.Connection) -> dict[str, bool]:
            with database:
                query = f"SELECT code, visited IS NOT NULL FROM tables WHERE {condition}"
                is_class = dict(database.execute(query, [value]))
                database.executemany("DELETE FROM tables WHERE code = ?", [[code] for code in is_class])
            return is_class

        is_class = await self.run(write)
        await self.clean_up(after_erasure=any(is_class.values()))
        return list(is_class)

    async def _write_waiting(self) -> None:
        while self._waiting:
            batch, self._waiting = self._waiting, []
            changes = [change for change, _ in batch]
            errors: Sequence[Exception | None]
            try:
                errors = await self.run(lambda database: _write(database, changes))  # noqa: B023
            except Exception as error:
                errors = [error] * len(batch)
            for (_, saved), failure in zip(batch, errors, strict=True):
                if not saved.cancelled():
                    saved.set_exception(failure) if failure else saved.set_result(None)
            if self._waiting:
                await asyncio.sleep(_BATCH_SECONDS)
        self._writer = None

    async def _in_thread(self, work: Callable[[], T]) -> T:
        return await asyncio.get_running_loop().run_in_executor(self._thread, work)


def _write(database: sqlite3.Connection, changes: Sequence[Change]) -> list[StoreError | None]:
    errors: list[StoreError | None] = []
    with database:
        for code, version, time, parts, keeping in changes:
            if database.execute(_UPDATE, [version, time, *keeping, code, version - 1]).rowcount:
                _write_parts(database, code, parts)
                errors.append(None)
            else:
                errors.append(OvertakenError(N_("Another program has changed this table.")))
    return errors


def _write_parts(database: sqlite3.Connection, code: str, parts: Mapping[str, str | None]) -> None:
    for name, body in parts.items():
        if body is None:
            database.execute("DELETE FROM parts WHERE code = ? AND name = ?", [code, name])
        else:
            upsert = "INSERT INTO parts VALUES (?, ?, ?) ON CONFLICT (code, name) DO UPDATE SET body = ?"
            database.execute(upsert, [code, name, body, body])
