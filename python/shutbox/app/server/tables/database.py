"""The connection to the SQLite file of tables: who may open it, its settings, and what its errors mean."""

import errno
import sqlite3
import time
from collections.abc import Callable
from contextlib import ExitStack, closing, suppress
from pathlib import Path
from typing import TypeVar

from shutbox._base.errors import ShutboxError
from shutbox._base.language import N_
from shutbox.app.server.tables import schema

T = TypeVar("T")

FILE_NAME = "tables.sqlite3"
_LOCK_NAME = "server.lock"
_BUSY_MILLISECONDS = 1000
_REST_AFTER_REWRITING = 50
"""Rewriting the file holds up every table, so in the long run it may take one part in so many of the time."""
_REST_OWED_SECONDS = 60
_SETTINGS = (
    "journal_mode = WAL",
    "synchronous = FULL",
    "fullfsync = ON",  # Without it, macOS leaves a synced write in the drive's cache.
    "foreign_keys = ON",
    "secure_delete = ON",
)
_CAUSES = {
    # Translators: this and the like follow "This server cannot keep tables just now."
    "SQLITE_FULL": N_("Its disk is full."),
    "SQLITE_IOERR": N_("Its disk is full or failing."),
    "SQLITE_BUSY": N_("Another program is using its file of tables."),
    "SQLITE_CORRUPT": N_("Its file of tables is damaged."),
    "SQLITE_NOTADB": N_("Its file of tables is damaged."),
}
_UNWRITABLE = N_("Its data folder cannot be written to.")


class StoreError(ShutboxError):
    """Nothing was changed. Its message is a sentence in `N_`, and `__cause__` is for the server's log."""


class Database:
    """Opens the file when it is first needed, and again after an error. All calls must be from one thread.

    Unless it `is_servers`, it works beside a running server, and locks the folder only to upgrade the file.
    """

    def __init__(self, folder: Path, *, is_servers: bool = True) -> None:
        self._path = folder / FILE_NAME
        self._is_servers = is_servers
        self._lock: sqlite3.Connection | None = None
        self._connection: sqlite3.Connection | None = None
        self._busy_milliseconds = _BUSY_MILLISECONDS
        self._rested_at = 0.0
        self._log_has_rows = False
        self.needs_rewriting = False
        """Set this once a class's data is deleted. SQLite overwrites a deleted row, but not the stale copies
        that it left behind when it moved the row between pages."""

    def exists(self) -> bool:
        """Whether there is a file to read. Any thread may ask."""
        with suppress(OSError):
            return self._connection is not None or self._path.exists()
        return True  # Opening it will say what is wrong.

    def lock_folder(self) -> bool:
        """Keep other servers out of the folder until `close` or the process's end. False if one has it.

        The lock is a transaction on an empty SQLite file, which works alike on every system.
        """
        if self._lock is None:
            self._path.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
            lock = sqlite3.connect(self._path.with_name(_LOCK_NAME), timeout=0)
            try:
                lock.execute("PRAGMA journal_mode = OFF")
                lock.execute("BEGIN EXCLUSIVE")
            except sqlite3.Error as error:
                lock.close()
                if _kind(error) == "SQLITE_BUSY":
                    return False
                raise
            self._lock = lock
        return True

    def run(self, work: Callable[[sqlite3.Connection], T]) -> T:
        """The result of `work`, or a `StoreError`.

        If another program has locked the file, only the first call waits for it. Until a write succeeds, the
        others fail at once: each would otherwise add its own wait to those of all the calls before it.
        """
        try:
            connection = self._connection = self._connection or self._open()
            connection.execute(f"PRAGMA busy_timeout = {self._busy_milliseconds}")
            changes = connection.total_changes
            result = work(connection)
        except (OSError, sqlite3.Error) as error:
            if _kind(error) == "SQLITE_BUSY":
                self._busy_milliseconds = 0
            self._disconnect()
            raise StoreError(_CAUSES.get(_kind(error), _UNWRITABLE)) from error
        if connection.total_changes > changes:
            self._busy_milliseconds, self._log_has_rows = _BUSY_MILLISECONDS, True
        return result

    def clean_up(self) -> None:
        """Rewrite the file if need be, and empty the write-ahead log into it. The file alone is then whole,
        and the log holds nothing that was deleted.

        If a reader, such as a backup, still needs the log, that is left for a later call.
        """
        if self._connection is None:
            return
        with suppress(sqlite3.Error):
            self._connection.execute("PRAGMA busy_timeout = 0")
            if self.needs_rewriting and time.monotonic() > self._rested_at - _REST_OWED_SECONDS:
                self._rewrite(self._connection)
        with suppress(sqlite3.Error):
            if self._log_has_rows:
                is_busy, *_ = self._connection.execute("PRAGMA wal_checkpoint(TRUNCATE)").fetchone()
                self._log_has_rows = bool(is_busy)

    def close(self) -> None:
        self.clean_up()
        self._disconnect()
        if self._lock is not None:
            self._lock.close()
            self._lock = None

    def _rewrite(self, connection: sqlite3.Connection) -> None:
        self._log_has_rows, began = True, time.monotonic()
        try:
            connection.execute("VACUUM")
            self.needs_rewriting = False
        finally:
            self._rested_at = max(self._rested_at, began) + _REST_AFTER_REWRITING * (time.monotonic() - began)

    def _open(self) -> sqlite3.Connection:
        if self._is_servers and not self.lock_folder():
            raise StoreError(N_("Another Shut the Box server is using its data folder."))
        self._path.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
        if not self._path.exists():
            self._path.touch(mode=0o600)  # It holds the seeds of dice that are yet to be rolled.
        with ExitStack() as on_error:
            connection = sqlite3.connect(self._path, timeout=self._busy_milliseconds / 1000)
            on_error.enter_context(closing(connection))
            version = connection.execute("PRAGMA user_version").fetchone()[0]
            if version > schema.VERSION:
                raise StoreError(N_("Its tables were saved by a newer release of Shut the Box."))
            if version < schema.VERSION and not self.lock_folder():
                raise StoreError(N_("It is still running an older release of Shut the Box."))
            for setting in _SETTINGS:
                connection.execute(f"PRAGMA {setting}")
            if version < schema.VERSION:
                schema.upgrade(connection, version)
            on_error.pop_all()
        # The last server may have stopped before it had erased all that was deleted.
        self.needs_rewriting = self._is_servers and version > 0
        return connection

    def _disconnect(self) -> None:
        if self._connection is not None:
            with suppress(sqlite3.Error):
                self._connection.close()
        self._connection = None


def _kind(error: Exception) -> str:
    """SQLite's name for an error, without its detail: `SQLITE_IOERR` for `SQLITE_IOERR_WRITE`."""
    if isinstance(error, OSError) and error.errno == errno.ENOSPC:
        return "SQLITE_FULL"
    return "_".join(getattr(error, "sqlite_errorname", "").split("_")[:2])
