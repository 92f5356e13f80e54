"""Replaces files atomically, unless they have changed since they were read."""

import os
import shutil
import stat
import sys
from collections.abc import Iterable
from contextlib import suppress
from pathlib import Path

from recallboard.edit.storage.ignoring import ignore_lists
from recallboard.edit.storage.textfile import ASIDE, TextFile, bytes_at
from recallboard.errors import RecallboardError, RefusedError


def real_location(place: Path, root: Path) -> Path:
    """Follows links, so that a write changes the file and keeps the link. Never leads out of `root`."""
    location = Path(os.path.realpath(place))
    if location.is_symlink() or not location.is_relative_to(root):
        raise RefusedError(
            f"{os.path.relpath(place, root)} goes through a link that loops or leads out of the workspace; nothing was "
            "written. To write through it, work in a folder that also holds its target."
        )
    return location


def save(files: Iterable[TextFile]) -> None:
    """Call it under `locked`. Files change in the order given, so an archive goes before the file that text leaves.

    All are written aside before any is replaced: a full disk changes nothing.
    """
    changed = [file for file in files if file.changed]
    for file in changed:
        _require_unchanged(file)
        if file.is_read_only:
            raise RefusedError(f"{file.path} is read-only; nothing was written")
    if ignored := [file for file in changed if file.ignored]:
        save(ignore_lists(ignored))
    try:
        for file in changed:
            _write_aside(file)
        for file in changed:
            # An editor or an agent takes no lock, so look once more at the last moment.
            _require_unchanged(file)
            if file.removed:
                file.location.unlink()
            else:
                _aside(file).replace(file.location)
            _sync_folder(file.location.parent)
    finally:
        for file in changed:
            with suppress(OSError):
                _aside(file).unlink()
                if file.removed:
                    file.location.parent.rmdir()  # Only if it is empty, as a skill's folder then is.


def changed_meanwhile(path: str) -> RefusedError:
    return RefusedError(f"{path} changed after it was read, and is left as it is now. Run the command again.")


def _require_unchanged(file: TextFile) -> None:
    if bytes_at(file.location) != file.original:
        raise changed_meanwhile(file.path)


def _aside(file: TextFile) -> Path:
    return file.location.with_name(ASIDE.format(file.location.name))


def _write_aside(file: TextFile) -> None:
    aside = _aside(file)
    try:
        aside.parent.mkdir(parents=True, exist_ok=True)
        aside.unlink(missing_ok=True)
        with aside.open("xb") as stream:
            if file.original is not None:
                _copy_access(file.location, aside)
            if file.denied:  # Shifted, the bit for reading stands for writing and for running.
                aside.chmod(stat.S_IMODE(aside.stat().st_mode) & ~(file.denied | file.denied >> 1 | file.denied >> 2))
            stream.write(file.data)
            stream.flush()
            os.fsync(stream.fileno())
    except OSError as error:
        raise RecallboardError(f"{file.path}: {error.strerror}; nothing was written") from error


def _copy_access(source: Path, target: Path) -> None:
    shutil.copymode(source, target)
    if sys.platform != "win32":
        owner = source.stat()
        with suppress(PermissionError):
            os.chown(target, owner.st_uid, owner.st_gid)


def _sync_folder(folder: Path) -> None:
    """Makes the rename last through a power cut before the next one is made. Not every system can."""
    with suppress(OSError):
        descriptor = os.open(folder, os.O_RDONLY)
        try:
            os.fsync(descriptor)
        finally:
            os.close(descriptor)
