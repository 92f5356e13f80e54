"""Has git ignore the files that take text from ignored ones."""

import re
from collections.abc import Iterable
from pathlib import Path

from recallboard.edit.storage.textfile import ASIDE, TextFile
from recallboard.errors import RefusedError
from recallboard.privacy.sources import git_ignored
from recallboard.workspace.git.process import GitError, run
from recallboard.workspace.git.repositories import Finder

_HEADER = "# Recallboard keeps these out of git, like the files that their text came from.\n/.gitignore"
_SPECIAL = re.compile(r"[\\*?\[ ]")


def ignore_lists(files: Iterable[TextFile]) -> list[TextFile]:
    """The `.gitignore` beside each file that git would add, with a line for it. A new one also ignores itself."""
    by_location, finder = {file.location: file for file in files}, Finder()
    lists: dict[Path, TextFile] = {}
    for place in sorted(by_location.keys() - git_ignored(by_location, unknown=False)):
        shown, location = by_location[place].path, place.with_name(".gitignore")
        if not (tops := finder.tops(str(place.parent))):
            continue
        if location.is_symlink() or _is_tracked(tops[0], place):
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


def _is_tracked(top: Path, place: Path) -> bool:
    try:
        return bool(run(top, "--literal-pathspecs", "ls-files", "--", place.relative_to(top).as_posix()).data)
    except GitError:
        return False
