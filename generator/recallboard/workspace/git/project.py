"""The files of the project that memory lies in: on disk, or at a commit."""

import os
import posixpath
from collections.abc import Iterator, Mapping
from contextlib import suppress
from functools import cached_property
from itertools import islice
from pathlib import Path
from typing import Any

from pathspec import GitIgnoreSpec

from recallboard import limits
from recallboard.workspace.decoding import NotTextError, decode
from recallboard.workspace.git.process import DAMAGED, Blobs, GitError, run
from recallboard.workspace.git.repositories import Head, list_files

_MOST_UNTRACKED = 20_000


class Project:
    """Paths run from its top, with `/`. Git is asked only for what the disk does not answer."""

    def __init__(self, top: Path, head: Head | None, blobs: Blobs, *, on_disk: bool) -> None:
        self.top, self.head = top, head
        self._blobs, self._on_disk = blobs, on_disk
        self._ignore_files: dict[str, GitIgnoreSpec | None] = {}
        self._opaque: dict[str, bool] = {}

    def __contains__(self, path: object) -> bool:
        """Files outside a sparse checkout are there, and so may be anything inside a submodule or a link."""
        assert isinstance(path, str)
        if self._on_disk and os.path.lexists(f"{self.top}/{path}"):
            return True
        if path in self._stored or path in self._stored_folders:
            return True
        return any(map(self._is_opaque, folders_above(path)[:-1]))

    def __iter__(self) -> Iterator[str]:
        return iter(self._listed)

    def __len__(self) -> int:
        return len(self._listed)

    def files_in(self, folder: str) -> list[str]:
        """The names of the tracked files directly in a folder."""
        return self._folders.get(folder, [])

    def has_folder(self, folder: str) -> bool:
        return folder in self._folders

    def ending_in(self, path: str) -> list[str]:
        """The files and folders that a path could mean from somewhere, in any letter case."""
        ending = f"/{path.lower()}"
        alike = self._by_name.get(ending.rpartition("/")[2], ())
        return [other for other in alike if f"/{other.lower()}".endswith(ending) and other in self]

    def is_ignored(self, path: str) -> bool:
        """Whether `.gitignore` covers it, as a file or as a folder."""
        for folder in folders_above(path):
            if folder not in self._ignore_files:
                text = self.read(posixpath.join(folder, ".gitignore"))
                self._ignore_files[folder] = _ignore_spec(text) if text else None
            inside = path[len(folder) :].lstrip("/")
            if (spec := self._ignore_files[folder]) and (spec.match_file(inside) or spec.match_file(f"{inside}/")):
                return True
        return False

    def read(self, path: str) -> str | None:
        location = self.top / path
        with suppress(OSError, NotTextError):
            if self._on_disk and location.is_file() and not location.is_symlink():
                return decode(location.read_bytes()).text if location.stat().st_size <= limits.FILE_BYTES else None
        return self.read_blob(self._stored.get(path, ""))

    def read_blob(self, blob: str) -> str | None:
        with suppress(NotTextError):
            return decode(data).text if blob and (data := self._blobs.read(blob)) is not None else None
        return None

    def _is_opaque(self, folder: str) -> bool:
        if folder not in self._opaque:
            place = self.top / folder
            is_opaque = self._on_disk and (os.path.islink(place) or os.path.lexists(place / ".git"))  # noqa: PTH114
            self._opaque[folder] = is_opaque or folder in self._listed
        return self._opaque[folder]

    @cached_property
    def _listed(self) -> Mapping[str, str]:
        """Every file, with its blob if only git has it."""
        if self.head is None:
            return dict.fromkeys(islice(_walk(self.top), _MOST_UNTRACKED), "")
        if not self._on_disk:
            return {path: blob for path, (_, blob) in list_files(self.head).items()}
        output = run(self.top, "ls-files", "-z", "-t", "--stage")
        if not output.complete:
            raise GitError(DAMAGED)
        rows = (row.partition("\t") for row in os.fsdecode(output.data).split("\0")[:-1])
        return {path: about.split()[2] if about[0] == "S" else "" for about, _, path in rows}

    @cached_property
    def _stored(self) -> Mapping[str, str]:
        return {path: blob for path, blob in self._listed.items() if blob}

    @cached_property
    def _stored_folders(self) -> Mapping[str, list[str]]:
        return _by_folder(self._stored)

    @cached_property
    def _folders(self) -> Mapping[str, list[str]]:
        return _by_folder(self._listed)

    @cached_property
    def _by_name(self) -> Mapping[str, list[str]]:
        found: dict[str, list[str]] = {}
        for path in (*self._listed, *self._folders):
            found.setdefault(path.rpartition("/")[2].lower(), []).append(path)
        return found


def folders_above(path: str) -> list[str]:
    """The nearest first. The last is the top, which is empty."""
    parts = path.split("/")
    return ["/".join(parts[:depth]) for depth in reversed(range(len(parts)))]


def _by_folder(paths: Mapping[str, str]) -> dict[str, list[str]]:
    found: dict[str, list[str]] = {}
    for path in paths:
        folder, _, name = path.rpartition("/")
        found.setdefault(folder, []).append(name)
        while folder and (folder := folder.rpartition("/")[0]) not in found:
            found[folder] = []
    return found


def _walk(top: Path) -> Iterator[str]:
    for folder, folders, files in os.walk(top):
        folders[:] = sorted(name for name in folders if not name.startswith(".") and name != "node_modules")
        inside = Path(folder).relative_to(top)
        yield from ((inside / name).as_posix() for name in sorted(files))


def _ignore_spec(text: str) -> GitIgnoreSpec:
    """Git passes over a line that is no valid pattern."""
    patterns: list[Any] = []
    for line in text.splitlines():
        with suppress(ValueError):
            patterns += GitIgnoreSpec.from_lines([line]).patterns
    return GitIgnoreSpec(patterns)
