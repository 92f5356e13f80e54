"""Decides whether a folder is ours to replace."""

import json
import os
from collections.abc import Iterable
from pathlib import Path

from recallboard.errors import UsageError

MARKER = ".recallboard-site"
MARKER_VERSION = 1
MARKER_TEXT = json.dumps({"generator": "recallboard", "version": MARKER_VERSION}).encode() + b"\n"
WORK_SUFFIX = ".recallboard-work"
KEPT = (".git", "CNAME", "README.md")
"""What people add at the top of a built site in order to publish it. A rebuild leaves these alone."""

_ADVICE = "choose another folder with -o"


def real_place(path: Path) -> Path:
    """What every check and the swap act on. `missing/..` does not exist as it is spelled, but leads to what does."""
    return Path(os.path.realpath(path))


def require_replaceable(output: Path) -> None:
    """Raise unless the folder is missing, empty, or a site of ours with no Markdown in it."""
    target = real_place(output)
    try:
        names = {entry.name for entry in target.iterdir()} - {WORK_SUFFIX}
    except FileNotFoundError:
        return
    except OSError as error:
        raise UsageError(f"cannot build into {output}: {error.strerror}; {_ADVICE}") from error
    if not names:
        return
    version = _marker_version(target / MARKER)
    if version is None:
        raise UsageError(f"{output} is not empty and is not a Recallboard site; {_ADVICE}")
    if version > MARKER_VERSION:
        raise UsageError(f"{output} was built by a newer Recallboard; upgrade, or {_ADVICE}")
    if _holds_markdown(target):
        raise UsageError(f"{output} holds Markdown files, which may be memory; move them, or {_ADVICE}")


def require_apart(output: Path, inputs: Iterable[Path]) -> None:
    """Raise if the folder is, or holds, anything that the build reads."""
    target = real_place(output)
    if not target.exists():
        return
    # Compared by inode, which sees through links, bind mounts and file systems that ignore letter case.
    identity = target.stat()
    seen: set[Path] = set()
    for given in inputs:
        real = real_place(given)
        for place in (real, *real.parents):
            if place in seen:
                break
            seen.add(place)
            if place.exists() and os.path.samestat(place.stat(), identity):
                raise UsageError(f"{output} is or holds the workspace that is being read; {_ADVICE}")


def _marker_version(marker: Path) -> int | None:
    try:
        stated = None if marker.is_symlink() else json.loads(marker.read_bytes())
    except (OSError, ValueError):
        return None
    match stated:
        case {"generator": "recallboard", "version": int(version)}:
            return version
    return None


def _holds_markdown(site: Path) -> bool:
    """A build writes none, so any that is there came from someone else."""
    for folder, folders, files in os.walk(site):
        if folder == str(site):
            folders[:] = [name for name in folders if name not in KEPT]
            files = [name for name in files if name not in KEPT]
        if any(name.lower().endswith(".md") for name in files):
            return True
    return False
