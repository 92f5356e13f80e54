"""The history of the files that memory names: how they changed, and which commit deleted or renamed them."""

import posixpath
from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import lru_cache

from recallboard.workspace.git.log import Commit, Record, read_changes, read_log, read_staged
from recallboard.workspace.git.repositories import Head

_LONGEST_PATHSPECS = 24_000
"""Windows allows a command line of 32,767 characters."""
_RENAME_HOPS = 3
_SURE_SIMILARITY = 90
_EMPTY_BLOBS = ("e69de29bb2d1d643", "473a0f4c3be8a936")


@dataclass(frozen=True, slots=True)
class Removal:
    commit: Commit | None
    """None if it is not committed yet."""
    successor: str = ""
    is_sure: bool = False
    is_folder: bool = False


@lru_cache(maxsize=16)
def changes_to(head: Head, paths: frozenset[str]) -> Mapping[str, list[Record]]:
    """For each of these files and folders that git knows, the changes to it, newest first."""
    found: dict[str, list[Record]] = {}
    for record in read_log(head, (), _pathspecs(paths), renames=False) if paths else ():
        path = record.path
        while path:
            if path in paths:
                found.setdefault(path, []).append(record)
            path = path.rpartition("/")[0]
    return found


def _pathspecs(paths: Collection[str]) -> list[str]:
    """Too many are asked for by their folders."""
    for depth in (None, 3, 2, 1):
        specs = sorted({":(top,literal)" + "/".join(path.split("/")[:depth]) for path in paths})
        if sum(map(len, specs)) + len(specs) <= _LONGEST_PATHSPECS:
            return specs
    return []


def removals(
    head: Head, missing: Collection[str], changes: Mapping[str, list[Record]], present: Collection[str]
) -> dict[str, Removal]:
    """For each missing path that git once held. A chain of renames is followed to a path that is `present`."""
    found = _last_removals(head, missing, changes)
    for _ in range(_RENAME_HOPS - 1):
        gone = frozenset(one.successor for one in found.values() if one.successor and one.successor not in present)
        later = _last_removals(head, gone, changes_to(head, gone))
        for path, first in found.items():
            if first.successor in gone:
                then = later.get(first.successor, Removal(None))
                found[path] = replace(first, successor=then.successor, is_sure=first.is_sure and then.is_sure)
    return {
        path: one if one.successor in present else replace(one, successor="", is_sure=False)
        for path, one in found.items()
    }


def _last_removals(head: Head, paths: Collection[str], changes: Mapping[str, list[Record]]) -> dict[str, Removal]:
    commits = {path: _removing_commit(changes[path]) for path in paths if path in changes}
    by_commit: dict[str, list[Record]] = {}
    for record in read_changes(head, sorted({commit.id for commit in commits.values() if commit})):
        by_commit.setdefault(record.commit.id, []).append(record)
    if None in commits.values():
        by_commit[""] = read_staged(head)
    return {
        path: _removal(path, commit, by_commit.get(commit.id if commit else "", []), changes[path][0].path != path)
        for path, commit in commits.items()
    }


def _removing_commit(records: Sequence[Record]) -> Commit | None:
    latest = {record.path: record for record in reversed(records)}
    return None if any(record.blob for record in latest.values()) else records[0].commit


def _removal(path: str, commit: Commit | None, records: Sequence[Record], is_folder: bool) -> Removal:
    own = [record for record in records if f"{record.before[0][0]}/".startswith(f"{path}/")]
    moved = [record for record in own if record.blob and record.path != record.before[0][0]]
    if not is_folder:
        if not moved or moved[0].blob.startswith(_EMPTY_BLOBS):  # Git pairs any two empty files.
            return Removal(commit)
        keeps_name = posixpath.basename(moved[0].path) == posixpath.basename(path)
        has_twin = sum(record.blob == moved[0].blob for record in records) > 1
        return Removal(commit, moved[0].path, not has_twin and (keeps_name or moved[0].similarity >= _SURE_SIMILARITY))
    tails = [(record.path, record.before[0][0].removeprefix(path)) for record in moved]
    folders = [new.removesuffix(tail) for new, tail in tails if new.endswith(tail)]
    if len(set(folders)) == 1 and 2 * len(folders) > len(own):
        return Removal(commit, folders[0], len(folders) == len(moved), is_folder=True)
    return Removal(commit, is_folder=True)
