"""Recognises an output folder that already holds the site that a run would build."""

import os
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

from recallboard import cache
from recallboard.pipeline import Run
from recallboard.site.ownership import KEPT, real_place


@dataclass(frozen=True, slots=True)
class Build:
    summary: str
    """What it printed."""
    files: int
    personal: str = ""
    """Where a public site may say something personal."""


def last_build(run: Run, output: Path) -> Build | None:
    """None unless nothing has changed since, in what was read or in the folder."""
    key = _key(run, output)
    build: Build | None = cache.load("build", key, Build) if key else None
    return build


def remember_build(run: Run, output: Path, build: Build) -> None:
    if key := _key(run, output):
        cache.save("build", key, build)


def _key(run: Run, output: Path) -> bytes | None:
    if not cache.is_enabled():
        return None
    try:
        return cache.digest(sorted(_stamps(real_place(output), KEPT)), run.digest)
    except OSError:
        return None


def _stamps(folder: Path | str, left_out: tuple[str, ...] = ()) -> Iterator[tuple[str, int, int]]:
    """The change time shows any edit, even one that restores the size and the modification time."""
    with os.scandir(folder) as entries:
        for entry in entries:
            if entry.name in left_out:
                continue
            if entry.is_dir(follow_symlinks=False):
                yield from _stamps(entry.path)
            else:
                status = entry.stat(follow_symlinks=False)
                yield entry.path, status.st_size, status.st_ctime_ns
