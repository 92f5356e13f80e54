"""The folders as they were at a git ref, behind the same calls as the disk."""

import errno
import os
from collections.abc import Iterable, Sequence
from contextlib import ExitStack, suppress
from pathlib import Path

from recallboard.errors import RecallboardError, UsageError
from recallboard.workspace.git.process import Blobs, GitError, run
from recallboard.workspace.git.repositories import (
    LINK_MODE,
    REPOSITORY_MODE,
    Finder,
    Head,
    find_head,
    folders_within,
    list_files,
)
from recallboard.workspace.roots import Root
from recallboard.workspace.trees import EntryKind

_LINK_HOPS = 40


class CommitTree(ExitStack):
    def __init__(self, roots: Sequence[Root], ref: str, nested: Iterable[Path]) -> None:
        """`nested` are repositories below the roots. The ref means nothing to them, so they follow its time."""
        super().__init__()
        self.heads: dict[Path, Head] = {}
        self._folders: dict[Path, dict[str, EntryKind]] = {}
        self._files: dict[Path, tuple[Blobs, str]] = {}
        self._pinned: dict[Path, str] = {}
        folders = [root.folder for root in roots]
        for root in roots:
            try:
                self._mount(_head_of(root, ref), folders)
            except GitError as error:
                raise RecallboardError(f"{root.given}: cannot read {ref!r}. {error}") from error
        for top in sorted(set(nested) - set(self.heads)):
            with suppress(GitError):
                if head := self._nested_head(top):
                    self._mount(head, folders)

    def entries(self, folder: str) -> list[tuple[str, EntryKind]]:
        return list(self._folders.get(Path(folder), {}).items())

    def follow(self, link: str) -> tuple[str, EntryKind]:
        anchor, *pending = Path(link).parts
        real, hops = Path(anchor), 0
        while pending:
            name = pending.pop(0)
            if self._folders.get(real, {}).get(name) is not EntryKind.LINK:
                real = real.parent if name == ".." else real / name
            elif (hops := hops + 1) > _LINK_HOPS:
                raise OSError(errno.ELOOP, "the link loops")
            else:
                pending[:0] = Path(os.fsdecode(self.read(str(real / name)))).parts
        if real in self._folders or real in self._files:
            return str(real), EntryKind.FOLDER if real in self._folders else EntryKind.FILE
        if not os.path.lexists(real):
            raise OSError(errno.ENOENT, "the link dangles", str(real))
        return str(real), EntryKind.FOLDER  # Not in the commit: out of bounds, or empty.

    def read(self, file: str) -> bytes:
        blobs, blob = self._files.get(Path(file), (None, ""))
        data = blobs.read(blob) if blobs else None
        if data is None:
            raise OSError(errno.EIO, "the repository lacks it, or it is over the size limit")
        return data

    def _mount(self, head: Head, roots: Sequence[Path]) -> None:
        if head.top in self.heads:
            return
        files = list_files(head, folders_within(head.top, roots))
        self.heads[head.top] = head
        blobs = self.enter_context(Blobs(head.top))
        self._add(head.top / ".git", EntryKind.FOLDER)
        for path, (mode, blob) in files.items():
            location = head.top / path
            if mode == REPOSITORY_MODE:
                self._pinned[location] = blob
            elif ".." not in location.parts:
                self._files[location] = blobs, blob
                self._add(location, EntryKind.LINK if mode == LINK_MODE else EntryKind.FILE)

    def _add(self, location: Path, kind: EntryKind) -> None:
        while location.name and location.name not in self._folders.setdefault(location.parent, {}):
            self._folders[location.parent][location.name] = kind
            location, kind = location.parent, EntryKind.FOLDER

    def _nested_head(self, top: Path) -> Head | None:
        if top in self._pinned and (head := find_head(top, self._pinned[top])):
            return head
        outer = next((self.heads[folder] for folder in top.parents if folder in self.heads), None)
        if outer is None:
            return None
        seconds = run(outer.top, "rev-list", "--timestamp", "-1", outer.commit).data.decode().partition(" ")[0]
        commit = run(top, "rev-list", "-1", f"--min-age={seconds}", "HEAD", "--").data.decode().strip()
        return find_head(top, commit) if commit else None


def _head_of(root: Root, ref: str) -> Head:
    tops = Finder().tops(str(root.folder))
    if not tops:
        raise UsageError(f"{root.given}: not in a git repository, so there is no {ref!r} to compare with")
    top = next((top for top in tops[:-1] if find_head(top)), tops[-1])
    head = find_head(top, ref)
    if head is None:
        raise UsageError(f"{ref!r} is not a commit in the repository of {root.given}; a shallow clone may lack it")
    return head
