"""Lists what each commit did to the Markdown files, newest first."""

import os
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from recallboard.workspace.git.process import DAMAGED, GitError, run
from recallboard.workspace.git.repositories import Head

_COMMIT_MARK = "\x01"
_DIFF = (
    *("diff-tree", "--stdin", "-r", "-z", "--raw", "--root", "--no-abbrev", "-c", "--combined-all-paths"),
    *("--no-ext-diff", "--no-textconv", "--no-show-signature", "--no-notes", "--ignore-submodules", "--encoding=UTF-8"),
    "--format=%x01%H %aI %P",
)
_SIMILAR, _IDENTICAL = ("-M", "-l1000"), ("-M100%",)


@dataclass(eq=False, slots=True)
class Commit:
    id: str
    stamp: str
    """When it was authored, which a rebase leaves alone."""
    cut_off: bool
    """A shallow clone starts here, so the commit seems to add every file."""
    size: int = 0
    """How many of the listed files it touches."""


@dataclass(frozen=True, slots=True)
class Record:
    """One file in one commit. A blob is empty where there is no regular file."""

    commit: Commit
    path: str
    blob: str
    before: tuple[tuple[str, str], ...]
    """(path, blob) in each parent."""


def read_log(head: Head, folders: Sequence[str], patterns: Sequence[str]) -> list[Record]:
    """The commits that touch `folders`, as far back as the repository's objects allow."""
    walk = ("--literal-pathspecs", "rev-list", "--topo-order", "--full-history", head.commit, "--", *folders)
    commits = run(head.top, *walk)
    if not commits.complete:
        raise GitError(DAMAGED)
    output = run(head.top, *_DIFF, *_SIMILAR, "--", *patterns, feed=commits.data)
    if not output.complete:  # Comparing contents needs blobs, which a partial clone lacks.
        output = run(head.top, *_DIFF, *_IDENTICAL, "--", *patterns, feed=commits.data)
    return list(_parse(os.fsdecode(output.data), bool(head.boundary)))


def _parse(text: str, shallow: bool) -> Iterator[Record]:
    fields = iter(text.split("\0")[:-1])
    commit = Commit("", "", cut_off=False)
    for field in fields:
        field = field.lstrip("\n")
        if field.startswith(_COMMIT_MARK):
            commit_id, stamp, parents = field[1:].split(" ", 2)
            commit = Commit(commit_id, stamp, cut_off=shallow and not parents)
        elif field.startswith(":"):
            # One colon for each parent, then their modes and the new one, the same for blobs, and a status.
            count = len(field) - len(field.lstrip(":"))
            *about, status = field[count:].split(" ")
            modes, objects = about[: count + 1], about[count + 1 :]
            blobs = [blob if mode.startswith("100") else "" for mode, blob in zip(modes, objects, strict=True)]
            paths = [next(fields, "") for _ in range(count + 1 if count > 1 or status[0] == "R" else 1)]
            commit.size += 1
            yield Record(commit, paths[-1], blobs[-1], tuple(zip(paths, blobs[:-1], strict=False)))
