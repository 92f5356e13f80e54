"""Replaces the output folder with a new site, or leaves it as it was."""

import os
import shutil
import signal
import threading
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path

from filelock import FileLock, Timeout

from recallboard.errors import RecallboardError
from recallboard.site.ownership import KEPT, MARKER, MARKER_TEXT, WORK_SUFFIX, real_place, require_replaceable

Move = tuple[Path, Path]


@contextmanager
def staged(output: Path) -> Iterator[Path]:
    """Give an empty folder to write the site into, which takes the place of `output` if the block succeeds."""
    target = real_place(output)
    try:
        with _locked_work_folder(target, output) as work:
            require_replaceable(output)
            new = work / "new"
            new.mkdir()
            (new / MARKER).write_bytes(MARKER_TEXT)
            yield new
            # Again, since a long build leaves time for someone to put files there.
            require_replaceable(output)
            with _uninterrupted():
                _move_all(_moves(target, work))
    except OSError as error:
        # An image is read only when it is copied, and may be gone by then.
        vanished = isinstance(error, FileNotFoundError)
        cause = "a file vanished in mid-build" if vanished else error.strerror or error
        raise RecallboardError(f"cannot write {output}: {cause}; it is left as it was") from error


@contextmanager
def _locked_work_folder(target: Path, output: Path) -> Iterator[Path]:
    """A scratch folder on the target's file system, held by one build at a time."""
    target.parent.mkdir(parents=True, exist_ok=True)
    fixed = os.path.ismount(target) or (target.is_dir() and not os.access(target.parent, os.W_OK))
    work = target / WORK_SUFFIX if fixed else target.with_name(f".{target.name}{WORK_SUFFIX}")
    if work.is_symlink():
        raise RecallboardError(f"cannot write {output}: {work.name} is a symbolic link; remove it")
    lock = FileLock(work / "lock", blocking=False)
    try:
        work.mkdir(exist_ok=True)
        lock.acquire()
    except (Timeout, FileNotFoundError):
        raise RecallboardError(f"another build is writing {output}; try again when it has finished") from None
    try:
        _clear(work, target)
        yield work
    finally:
        with _uninterrupted():
            _clear(work, target)
            # Windows cannot delete the file while it is locked; elsewhere, deleting it later would race.
            with suppress(OSError):
                (work / "lock").unlink()
            lock.release()
            with suppress(OSError):
                work.rmdir()


def _clear(work: Path, target: Path) -> None:
    """Remove what a build left in the work folder. One that was killed in mid-swap left the last site there."""
    if (work / "old").is_dir() and not target.exists():
        (work / "old").rename(target)
    for name in ("new", "old"):
        shutil.rmtree(work / name, ignore_errors=True)


def _moves(target: Path, work: Path) -> list[Move]:
    new, old = work / "new", work / "old"
    if not target.exists():
        return [(new, target)]
    present = list(target.iterdir())
    leaving = [entry for entry in present if entry.name not in (*KEPT, WORK_SUFFIX)]
    if leaving == present and target != Path.cwd():
        shutil.copymode(target, new)
        return [(target, old), (new, target)]
    # The folder itself has to stay: it is a mount point, a git checkout or the shell's current folder.
    old.mkdir()
    arriving = [entry for entry in new.iterdir() if entry.name != MARKER or not (target / MARKER).exists()]
    return [
        *((entry, old / entry.name) for entry in leaving if entry.name != MARKER),
        *((entry, target / entry.name) for entry in sorted(arriving, key=lambda entry: entry.name != MARKER)),
    ]


def _move_all(moves: list[Move]) -> None:
    with ExitStack() as undo:
        for source, destination in moves:
            source.rename(destination)
            undo.callback(destination.rename, source)
        undo.pop_all()


@contextmanager
def _uninterrupted() -> Iterator[None]:
    """Ignore Ctrl-C for the moment that it takes to finish."""
    with ExitStack() as restore:
        if threading.current_thread() is threading.main_thread():
            for number in (signal.SIGINT, signal.SIGTERM):
                restore.callback(signal.signal, number, signal.signal(number, signal.SIG_IGN))
        yield
