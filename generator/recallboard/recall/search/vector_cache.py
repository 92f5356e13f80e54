"""Keeps vectors in the user's cache folder, under a hash of their text. A fault here only costs time."""

import hashlib
import sqlite3
from collections.abc import Iterator, Mapping, Sequence
from contextlib import closing, contextmanager, suppress

from platformdirs import user_cache_path

_VERSION = 1


class VectorCache:
    def __init__(self, model: str) -> None:
        self.location = user_cache_path("recallboard") / f"vectors-v{_VERSION}" / f"{model}.sqlite"

    def get(self, texts: Sequence[str], size: int) -> dict[str, bytes]:
        """The known vectors that have `size` bytes."""
        found: dict[str, bytes] = {}
        with suppress(sqlite3.Error, OSError), self._opened() as database:
            for text in texts:
                row = database.execute("SELECT vector FROM vectors WHERE key = ?", (_key(text),)).fetchone()
                if row and isinstance(row[0], bytes) and len(row[0]) == size:
                    found[text] = row[0]
        return found

    def put(self, vectors: Mapping[str, bytes]) -> None:
        with suppress(sqlite3.Error, OSError), self._opened() as database:
            rows = ((_key(text), vector) for text, vector in vectors.items())
            database.executemany("INSERT OR REPLACE INTO vectors VALUES (?, ?)", rows)

    @contextmanager
    def _opened(self) -> Iterator[sqlite3.Connection]:
        self.location.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
        try:
            with closing(sqlite3.connect(self.location)) as database, database:
                database.execute("CREATE TABLE IF NOT EXISTS vectors (key BLOB PRIMARY KEY, vector BLOB)")
                yield database
        except sqlite3.DatabaseError as error:
            if not isinstance(error, sqlite3.OperationalError):  # Corrupt, rather than busy or read-only.
                self.location.unlink(missing_ok=True)
            raise


def _key(text: str) -> bytes:
    return hashlib.sha256(text.encode(errors="replace")).digest()
