"""Tells which files git ignores, and has it ignore more."""

import os
import re
from collections.abc import Iterable
from pathlib import Path

from recallboard.edit.storage.textfile import ASIDE, TextFile
from recallboard.errors import RefusedError
from recallboard.workspace.git.process import GitError, run
from recallboard.workspace.git.repositories import Finder

_HEADER = "# Recallboard keeps these out of git, like the files that their text came from.\n/.gitignore"
_SPECIAL = re.compile(r"[\\*?\[ ]")


def ignored_among(locations: Iterable[Path]) -> set[Path]:
    """A tracked file is not ignored. Where git gives no answer, every file counts as ignored."""
    return {place for top, places in _by_repository(locations).items() for place in _ignored_in(top, places)}


def ignore_lists(files: Iterable[TextFile]) -> list[TextFile]:
    """The `.gitignore` beside each file that git would add, with a line for it. A new one also ignores itself."""
    by_location = {file.location: file for file in files}
    lists: dict[Path, TextFile] = {}
    for top, places in _by_repository(by_location).items():
        for place in sorted(set(places) - _ignored_in(top, places, unknown=False)):
            shown, location = by_location[place].path, place.with_name(".gitignore")
            if location.is_symlink() or _is_tracked(top, place):
                raise RefusedError(
                    f"{shown} would take text from a file that git ignores, but cannot be kept out of git itself; "
                    "nothing was written"
                )
            if location not in lists:
                lists[location] = TextFile(location, Path(shown).with_name(".gitignore").as_posix())
            listing = lists[location]
            if not len(listing):
                listing.append(_HEADER)
            for line in (ASIDE.format("*"), "/" + _SPECIAL.sub(r"\\\g<0>", place.name)):
                if line not in listing.text.split("\n"):
                    listing.append(line)
    return list(lists.values())


def _by_repository(locations: Iterable[Path]) -> dict[Path, list[Path]]:
    finder = Finder()
    found: dict[Path, list[Path]] = {}
    for location in locations:
        if tops := finder.tops(str(location.parent)):
            found.setdefault(tops[0], []).append(location)
    return found


def _ignored_in(top: Path, places: list[Path], *, unknown: bool = True) -> set[Path]:
    feed = b"".join(b"./" + os.fsencode(place.relative_to(top).as_posix()) + b"\0" for place in places)
    try:
        fields = run(top, "check-ignore", "--stdin", "-z", "--verbose", "--non-matching", feed=feed).data.split(b"\0")
    except GitError:
        fields = []
    patterns = fields[2::4]
    if len(patterns) != len(places):
        return set(places) if unknown else set()
    return {place for place, pattern in zip(places, patterns, strict=True) if pattern and not pattern.startswith(b"!")}


def _is_tracked(top: Path, place: Path) -> bool:
    try:
        return bool(run(top, "--literal-pathspecs", "ls-files", "--", place.relative_to(top).as_posix()).data)
    except GitError:
        return False
