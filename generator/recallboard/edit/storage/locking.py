"""Lets one command at a time write into a folder."""

import os
import sys
import tempfile
import time
from collections.abc import Iterable, Iterator
from contextlib import ExitStack, contextmanager
from pathlib import Path

from recallboard.errors import RecallboardError
from recallboard.model.urls import short_hash

PATIENCE = 60.0
"""Seconds to wait for another writer."""
_POLL = 0.02


@contextmanager
def locked(places: Iterable[Path]) -> Iterator[None]:
    """Locks the nearest existing folder of each real path, always in one order, so that two writers cannot deadlock."""
    folders = {next(folder for folder in (place, *place.parents) if folder.is_dir()) for place in places}
    with ExitStack() as held:
        for folder in sorted(folders):
            if not _lock_folder(folder, held):
                _lock_by_file(folder, held)
        yield


def _lock_folder(folder: Path, held: ExitStack) -> bool:
    """A lock on the folder itself leaves no file, holds across users and containers, and dies with its process."""
    if sys.platform == "win32":
        return False
    import fcntl

    descriptor = os.open(folder, os.O_RDONLY)
    held.callback(os.close, descriptor)
    deadline = time.monotonic() + PATIENCE
    while time.monotonic() < deadline:
        try:
            fcntl.flock(descriptor, fcntl.LOCK_EX | fcntl.LOCK_NB)
        except BlockingIOError:
            time.sleep(_POLL)
        except OSError:  # NFS locks only files.
            return False
        else:
            return True
    raise _busy(folder)


def _lock_by_file(folder: Path, held: ExitStack) -> None:
    from filelock import FileLock, Timeout

    lock = FileLock(Path(tempfile.gettempdir()) / f"recallboard-{short_hash(folder, length=32)}.lock", timeout=PATIENCE)
    try:
        held.enter_context(lock)
    except Timeout:
        raise _busy(folder) from None


def _busy(folder: Path) -> RecallboardError:
    return RecallboardError(f"{folder}: another command has been writing here for too long; nothing was written")
