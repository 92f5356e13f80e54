"""Finds the repository that a folder belongs to, and the commits and files in it."""

import os
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

from recallboard.workspace.git.process import DAMAGED, GitError, run

LINK_MODE, REPOSITORY_MODE = "120000", "160000"


@dataclass(frozen=True, slots=True)
class Head:
    top: Path
    commit: str
    boundary: bytes = b""
    """The commits at which a shallow clone is cut off."""


class Finder:
    """Looks for `.git` without running git, once for each folder."""

    def __init__(self) -> None:
        self._tops: dict[str, tuple[Path, ...]] = {}

    def tops(self, folder: str) -> tuple[Path, ...]:
        """The repositories around a folder, innermost first."""
        if folder not in self._tops:
            path = Path(folder)
            outer = self.tops(str(path.parent)) if path.parent != path else ()
            self._tops[folder] = (path, *outer) if os.path.lexists(path / ".git") else outer
        return self._tops[folder]


def find_head(top: Path, ref: str = "HEAD") -> Head | None:
    """None if `ref` names no commit, as in a repository that has none yet."""
    if "\0" in ref or ref.startswith(("-", "^")):
        return None
    output = run(top, "rev-parse", "--git-path", "shallow", "--verify", "--quiet", f"{ref}^{{commit}}")
    if not output.data:
        raise GitError(DAMAGED)
    if not output.complete:
        if ref == "HEAD" and run(top, "rev-parse", "--verify", "--quiet", ref).complete:
            raise GitError(DAMAGED)  # It names a commit that is not there.
        return None
    shallow_file, _, commit = os.fsdecode(output.data).rstrip("\n").rpartition("\n")
    shallow = top / shallow_file
    return Head(top, commit, shallow.read_bytes() if shallow.is_file() else b"")


def list_files(head: Head, folders: Sequence[str] = ()) -> dict[str, tuple[str, str]]:
    """The mode and object of every file in the commit, or in some of its folders, by path."""
    output = run(head.top, "--literal-pathspecs", "ls-tree", "-r", "-z", "--full-tree", head.commit, "--", *folders)
    if not output.complete:
        raise GitError(DAMAGED)
    records = (record.split("\t", 1) for record in os.fsdecode(output.data).split("\0")[:-1])
    return {path: (about[:6], about.rpartition(" ")[2]) for about, path in records}


def folders_within(top: Path, roots: Sequence[Path]) -> tuple[str, ...]:
    """The parts of a repository that the PATHs cover; empty when they cover all of it."""
    if any(top.is_relative_to(root) for root in roots):
        return ()
    return tuple(root.relative_to(top).as_posix() for root in roots if root.is_relative_to(top))
