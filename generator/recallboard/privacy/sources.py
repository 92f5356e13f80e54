"""Tells how private a file is, for the commands that copy or move its text."""

import os
import sys
from collections.abc import Iterable
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path

from recallboard.model.document import Document
from recallboard.workspace.git.process import GitError, run
from recallboard.workspace.git.repositories import Finder


@dataclass(frozen=True, slots=True)
class SourcePrivacy:
    """True if the file is private in any of these ways. Text that leaves it must stay private in each."""

    withheld: bool = False
    ignored: bool = False
    """Git ignores it, so it never leaves this machine."""
    owner_only: bool = False

    def __bool__(self) -> bool:
        return self.withheld or self.ignored or self.owner_only


def source_privacy(documents: Iterable[Document]) -> dict[str, SourcePrivacy]:
    """By path. Git runs once for each repository."""
    documents = list(documents)
    ignored = git_ignored(document.location for document in documents)
    return {
        one.path: SourcePrivacy(bool(one.withheld), one.location in ignored, is_owner_only(one.location))
        for one in documents
    }


def git_ignored(locations: Iterable[Path]) -> set[Path]:
    """Those of the real, absolute places that git ignores. They need not exist; a tracked file is never ignored."""
    finder, by_top = Finder(), dict[Path, list[Path]]()
    for location in locations:
        if tops := finder.tops(str(location.parent)):
            by_top.setdefault(tops[0], []).append(location)
    ignored = set[Path]()
    for top, places in by_top.items():
        # "./" keeps a name that starts with a colon from being read as an option of a path.
        feed = b"".join(os.fsencode(f"./{place.relative_to(top).as_posix()}\0") for place in places)
        with suppress(GitError):
            names = os.fsdecode(run(top, "check-ignore", "--stdin", "-z", feed=feed).data).split("\0")
            ignored.update(top / name for name in names if name)
    return ignored


def is_owner_only(location: Path) -> bool:
    try:
        return sys.platform != "win32" and not location.stat().st_mode & 0o077
    except OSError:
        return False
