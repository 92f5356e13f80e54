"""The files of the project that memory lies in: on disk, or at a commit."""

import os
import posixpath
import re
from bisect import bisect_left
from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress
from datetime import UTC, date, datetime, time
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
_MOST_ALIKE = 2000


class Project:
    """Paths run from its top, with `/`. Git is asked only for what the disk does not answer."""

    def __init__(self, top: Path, head: Head | None, blobs: Blobs, *, on_disk: bool) -> None:
        self.top, self.head = top, head
        self._blobs, self._on_disk = blobs, on_disk
        self._ignore_files: dict[str, GitIgnoreSpec | None] = {}
        self._opaque: dict[str, bool] = {}
        self._endings: dict[str, list[str]] = {}

    def __contains__(self, path: object) -> bool:
        """Files outside a sparse checkout are there, and so may be anything inside a submodule or a link."""
        assert isinstance(path, str)
        if self._on_disk and os.path.lexists(f"{self.top}/{path}"):
            return True
        if path in self._stored or _has_below(self._stored_paths, path):
            return True
        return any(map(self._is_opaque, folders_above(path)[:-1]))

    def __iter__(self) -> Iterator[str]:
        return iter(self._listed)

    def __len__(self) -> int:
        return len(self._listed)

    def files_in(self, folder: str) -> Iterator[str]:
        """The names of the tracked files directly in a folder below the top."""
        first, last = (bisect_left(self._paths, folder + mark) for mark in "/0")  # `0` is the character after `/`.
        return (name for path in self._paths[first:last] if "/" not in (name := path[len(folder) + 1 :]))

    def has_folder(self, folder: str) -> bool:
        return not folder or _has_below(self._paths, folder)

    def ending_in(self, path: str) -> list[str]:
        """The files and folders that a path could mean from somewhere, in any letter case."""
        if path not in self._endings:
            listing, lowered = self._listing
            places = re.finditer(re.escape(f"/{path}".encode(errors="replace").lower()) + b"(?=[/\\0])", lowered)
            found = dict.fromkeys(listing[listing.rfind(0, 0, place.start()) + 2 : place.end()] for place in places)
            self._endings[path] = [other for other in map(os.fsdecode, islice(found, _MOST_ALIKE)) if other in self]
        return self._endings[path]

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

    def read_on(self, day: date, path: str) -> str | None:
        """The file as the main line of history had it at the start of a day."""
        place = bisect_left(self._main_line, datetime.combine(day, time(), UTC).timestamp(), key=lambda pair: pair[0])
        return self.read_blob(f"{self._main_line[place - 1][1]}:{path}") if place else None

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
    def _main_line(self) -> list[tuple[int, str]]:
        listed = run(self.top, "rev-list", "--first-parent", "--timestamp", self.head.commit).data if self.head else b""
        return sorted((int(seconds), commit) for seconds, commit in map(str.split, listed.decode().splitlines()))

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
    def _stored_paths(self) -> list[str]:
        return sorted(self._stored)

    @cached_property
    def _paths(self) -> list[str]:
        return sorted(self._listed)

    @cached_property
    def _listing(self) -> tuple[bytes, bytes]:
        """Every path in one string, as it is and in lower case: searching that beats indexing a large repository."""
        listing = os.fsencode("\0/" + "\0/".join(self._paths) + "\0")
        return listing, listing.lower()


def folders_above(path: str) -> list[str]:
    """The nearest first. The last is the top, which is empty."""
    parts = path.split("/")
    return ["/".join(parts[:depth]) for depth in reversed(range(len(parts)))]


def _has_below(paths: Sequence[str], folder: str) -> bool:
    place = bisect_left(paths, f"{folder}/")
    return place < len(paths) and paths[place].startswith(f"{folder}/")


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
