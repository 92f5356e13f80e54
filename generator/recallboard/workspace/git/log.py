"""Lists what each commit did to some files, newest first."""

import os
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import lru_cache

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
    similarity: int = 0
    """Of a rename, in per cent."""


def read_log(head: Head, folders: Sequence[str], patterns: Sequence[str], *, renames: bool = True) -> list[Record]:
    """The commits that touch `folders`, as far back as the repository's objects allow."""
    return _diff(head, _DIFF, _commits(head, tuple(folders)), patterns, _SIMILAR if renames else ("--no-renames",))


@lru_cache(maxsize=4)
def _commits(head: Head, folders: tuple[str, ...]) -> bytes:
    output = run(
        head.top, "--literal-pathspecs", "rev-list", "--topo-order", "--full-history", head.commit, "--", *folders
    )
    if not output.complete:
        raise GitError(DAMAGED)
    return output.data


def read_changes(head: Head, commits: Sequence[str]) -> list[Record]:
    """The deletions and renames of these commits, in any file."""
    feed = "".join(f"{commit}\n" for commit in commits).encode()
    return _diff(head, (*_DIFF, "--diff-filter=DR"), feed, (), _SIMILAR) if commits else []


def read_staged(head: Head) -> list[Record]:
    """The deletions and renames that the next commit would make."""
    words = ("diff-index", "--cached", "-z", "--raw", "--no-abbrev", "--no-ext-diff", "--no-textconv")
    return _diff(head, (*words, "--ignore-submodules", "--diff-filter=DR", head.commit), b"", (), _SIMILAR)


def _diff(
    head: Head, words: Sequence[str], feed: bytes, patterns: Sequence[str], renames: Sequence[str]
) -> list[Record]:
    output = run(head.top, *words, *renames, "--", *patterns, feed=feed)
    if not output.complete and renames is _SIMILAR:  # Comparing contents needs blobs, which a partial clone lacks.
        output = run(head.top, *words, *_IDENTICAL, "--", *patterns, feed=feed)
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
            similarity = int(status[1:]) if status[1:].isdigit() else 0
            yield Record(commit, paths[-1], blobs[-1], tuple(zip(paths, blobs[:-1], strict=False)), similarity)
