"""One SQLite file of checksummed values. Every fault in it is swallowed, since it can only cost time."""

import os
import sqlite3
import threading
import time
import zlib
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

UNUSED_DAYS = 7
"""After this, an entry is evicted."""
UNUSED_FILE_DAYS = 30
MOST_BYTES = 2 * 2**30
"""For all files together. The least recently used go first."""

_DAY = 86_400
_PENDING_BYTES = 4 * 2**20
_BUSY_SECONDS = 2
# The day of use has a table of its own, since SQLite rewrites a whole row to change one column.
_SCHEMA = """
PRAGMA page_size = 16384; PRAGMA auto_vacuum = FULL; PRAGMA secure_delete = ON;
PRAGMA synchronous = OFF; PRAGMA journal_mode = OFF;
CREATE TABLE IF NOT EXISTS entries (key BLOB PRIMARY KEY, checksum INTEGER, value BLOB);
CREATE TABLE IF NOT EXISTS uses (key BLOB PRIMARY KEY, scope BLOB, day INTEGER) WITHOUT ROWID;
"""


class Store:
    """Safe for threads, for forked workers and for other runs at the same time."""

    def __init__(self, location: Path) -> None:
        self.location = location
        self._lock = threading.Lock()
        self._connections: dict[int, sqlite3.Connection] = {}
        """By process id: a connection must not be used, or closed, across a fork."""
        self._pending: dict[bytes, bytes] = {}
        self._pending_bytes = 0
        self._used: dict[bytes, bytes] = {}
        self._failed = False

    def get(self, key: bytes, scope: bytes) -> bytes | None:
        if key in self._pending:
            return self._pending.get(key)
        with self._database() as database:
            row = database and database.execute("SELECT checksum, value FROM entries WHERE key = ?", (key,)).fetchone()
            if row and isinstance(row[1], bytes) and row[0] == _checksum(key, row[1]):
                self._used[key] = scope
                return row[1]
        return None

    def put(self, key: bytes, scope: bytes, value: bytes) -> None:
        with self._lock:
            self._pending[key], self._used[key] = value, scope
            self._pending_bytes += len(value)
        if self._pending_bytes > _PENDING_BYTES:
            self.flush()

    def flush(self) -> None:
        with self._database() as database:
            pending, used = self._pending, self._used
            self._pending, self._pending_bytes, self._used = {}, 0, {}
            if database and used:
                rows = ((key, _checksum(key, value), value) for key, value in pending.items())
                uses = ((key, scope, _today()) for key, scope in used.items())
                with database:
                    database.executemany("INSERT OR REPLACE INTO entries VALUES (?, ?, ?)", rows)
                    database.executemany(
                        "INSERT INTO uses VALUES (?, ?, ?) ON CONFLICT DO UPDATE SET day = ?3 WHERE day != ?3", uses
                    )

    def evict(self, scopes: tuple[bytes, ...]) -> None:
        """Remove what belongs to none of these scopes, what has long been unused, and other workspaces' old files."""
        self.flush()
        outdated = f"FROM uses WHERE day < ? OR scope NOT IN ({', '.join('?' * len(scopes))})"
        given = (_today() - UNUSED_DAYS, *scopes)
        with self._database() as database:
            if database:
                with database:
                    database.execute(f"DELETE FROM entries WHERE key IN (SELECT key {outdated})", given)
                    database.execute(f"DELETE {outdated}", given)
                os.utime(self.location)
                self._evict_files()

    def close(self) -> None:
        self.flush()
        if connection := self._connections.pop(os.getpid(), None):
            connection.close()

    def _evict_files(self) -> None:
        files = [(file.stat(), file) for file in self.location.parent.glob(f"*{self.location.suffix}")]
        total = 0
        for status, file in sorted(files, key=lambda found: -found[0].st_mtime):
            total += status.st_size
            if file != self.location and (
                total > MOST_BYTES or status.st_mtime < time.time() - UNUSED_FILE_DAYS * _DAY
            ):
                file.unlink(missing_ok=True)

    @contextmanager
    def _database(self) -> Iterator[sqlite3.Connection | None]:
        """None after a fault: one run does not wait for a busy or broken file twice."""
        with self._lock:
            with self._forgiving():
                if not self._failed and os.getpid() not in self._connections:
                    self._connections[os.getpid()] = self._connect()
            with self._forgiving():
                yield None if self._failed else self._connections[os.getpid()]

    @contextmanager
    def _forgiving(self) -> Iterator[None]:
        try:
            yield
        except (sqlite3.Error, OSError) as error:
            self._failed = True
            if getattr(error, "sqlite_errorname", "").startswith(("SQLITE_CORRUPT", "SQLITE_NOTADB", "SQLITE_ERROR")):
                with suppress(OSError):
                    self.location.unlink()

    def _connect(self) -> sqlite3.Connection:
        for folder in (self.location.parent.parent, self.location.parent):
            folder.mkdir(mode=0o700, parents=True, exist_ok=True)
        self.location.touch(mode=0o600)
        connection = sqlite3.connect(self.location, timeout=_BUSY_SECONDS, check_same_thread=False)
        connection.executescript(_SCHEMA)
        return connection


def _checksum(key: bytes, value: bytes) -> int:
    return zlib.crc32(value, zlib.crc32(key))


def _today() -> int:
    return int(time.time() // _DAY)
