"""Tells how private a file on disk is, for the commands that copy its text or name it."""

import os
import sys
from collections.abc import Iterable
from dataclasses import dataclass
from pathlib import Path

from recallboard.model.document import Document
from recallboard.model.workspace import Workspace
from recallboard.privacy.marks import mark_line
from recallboard.workspace.decoding import NotTextError, decode
from recallboard.workspace.git.process import GitError, run
from recallboard.workspace.git.repositories import Finder

_HEAD_BYTES = 16_384
_PROSE = frozenset({"md", "markdown", "mdx", "mdc", "txt", "org", "rst"})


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


def git_ignored(locations: Iterable[Path], *, unknown: bool = True) -> set[Path]:
    """Those of the real, absolute places that git ignores. They need not exist; a tracked file is never ignored.

    `unknown` is the answer for a repository in which git gives none.
    """
    finder, by_top = Finder(), dict[Path, list[Path]]()
    for location in locations:
        if tops := finder.tops(str(location.parent)):
            by_top.setdefault(tops[0], []).append(location)
    return {place for top, places in by_top.items() for place in _ignored_in(top, places, unknown=unknown)}


def is_owner_only(location: Path) -> bool:
    try:
        return sys.platform != "win32" and not location.stat().st_mode & 0o077
    except OSError:
        return False


def marked_among_skipped(workspace: Workspace) -> frozenset[str]:
    """The paths of the skipped notes that are marked private. Only the start of each is read, and never by a link."""
    roots, marked = dict(workspace.roots), set[str]()
    for row in workspace.skipped:
        name, _, rest = ("", "", row.path) if "" in roots else row.path.partition("/")
        if name in roots and not _PROSE.isdisjoint(rest.lower().rstrip("~").split(".")[1:]):
            location = roots[name] / rest
            if os.path.realpath(location) == str(location) and mark_line(_head_of(location)):
                marked.add(row.path)
    return frozenset(marked)


def _head_of(location: Path) -> str:
    try:
        if not location.is_file():
            return ""
        with location.open("rb") as stream:
            data = stream.read(_HEAD_BYTES)
    except OSError:
        return ""
    try:
        return (
            decode(data).text
            if data.startswith((b"\xff\xfe", b"\xfe\xff"))
            else data.decode(errors="replace").replace("\r", "")
        )
    except NotTextError:
        return ""


def _ignored_in(top: Path, places: list[Path], *, unknown: bool) -> set[Path]:
    # "./" keeps a name that starts with a colon from being read as an option of a path.
    feed = b"".join(os.fsencode(f"./{place.relative_to(top).as_posix()}\0") for place in places)
    try:
        fields = run(top, "check-ignore", "--stdin", "-z", "--verbose", "--non-matching", feed=feed).data.split(b"\0")
    except GitError:
        fields = []
    if len(patterns := fields[2::4]) != len(places):
        return set(places) if unknown else set()
    return {place for place, pattern in zip(places, patterns, strict=True) if pattern and not pattern.startswith(b"!")}
