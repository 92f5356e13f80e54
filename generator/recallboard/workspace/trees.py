"""Where files come from. Discovery reads the disk and a git commit through the same three calls."""

import errno
import json
import os
import stat
from enum import Enum, auto
from typing import Any, Protocol

from recallboard import limits
from recallboard.workspace.decoding import Decoded, NotTextError, decode


class EntryKind(Enum):
    FILE = auto()
    FOLDER = auto()
    LINK = auto()


class Tree(Protocol):
    """Locations are absolute. Each call raises OSError when it cannot answer."""

    def entries(self, folder: str) -> list[tuple[str, EntryKind]]: ...

    def follow(self, link: str) -> tuple[str, EntryKind]:
        """The real location and kind of what a link leads to."""

    def read(self, file: str) -> bytes: ...


def check_size(size: int) -> None:
    if size > limits.FILE_BYTES:
        raise OSError(errno.EFBIG, f"it is larger than the limit of {limits.FILE_BYTES // 2**20} MB")


class Disk:
    def __init__(self) -> None:
        self.times: dict[str, float] = {}
        """When each file that was read had last been modified."""

    def entries(self, folder: str) -> list[tuple[str, EntryKind]]:
        with os.scandir(folder) as found:
            return [(entry.name, _kind(entry)) for entry in found]

    def follow(self, link: str) -> tuple[str, EntryKind]:
        real = os.path.realpath(link, strict=True)
        return real, EntryKind.FOLDER if os.path.isdir(real) else EntryKind.FILE  # noqa: PTH112

    def read(self, file: str) -> bytes:
        with open(file, "rb", opener=_open_without_waiting) as stream:
            status = os.fstat(stream.fileno())
            if not stat.S_ISREG(status.st_mode):
                raise OSError(errno.EINVAL, "it is a pipe or a device, not a file")
            check_size(status.st_size)
            self.times[file] = status.st_mtime
            return stream.read(status.st_size)


def _kind(entry: os.DirEntry[str]) -> EntryKind:
    if entry.is_symlink():
        return EntryKind.LINK
    return EntryKind.FOLDER if entry.is_dir() else EntryKind.FILE


def _open_without_waiting(file: str, flags: int) -> int:
    """A pipe would block for ever, and a link that appeared since the scan has not been checked."""
    return os.open(file, flags | getattr(os, "O_NONBLOCK", 0) | getattr(os, "O_NOFOLLOW", 0))


class FileReader:
    """Reads and decodes each file at most once in a run."""

    def __init__(self, tree: Tree) -> None:
        self._tree = tree
        self._results: dict[str, Decoded | str] = {}

    def read(self, location: str) -> Decoded | str:
        """The file's text, or why it cannot be had."""
        if location not in self._results:
            try:
                self._results[location] = decode(self._tree.read(location))
            except OSError as error:
                self._results[location] = f"The file cannot be read: {describe(error)}."
            except NotTextError:
                self._results[location] = "The file holds binary data, not text."
        return self._results[location]

    def text_or_nothing(self, location: str | None) -> str:
        result = self.read(location) if location else ""
        return result.text if isinstance(result, Decoded) else ""

    def record(self, location: str | None) -> dict[str, Any]:
        """A runtime's JSON side file; empty if it is missing or broken."""
        return json_object(self.text_or_nothing(location))


def json_object(text: str) -> dict[str, Any]:
    try:
        value = json.loads(text) if text else None
    except (ValueError, RecursionError):
        return {}
    return value if isinstance(value, dict) else {}


def describe(error: OSError) -> str:
    """Without the absolute path, which would publish a home folder."""
    if isinstance(error, FileNotFoundError):
        return "it vanished while the workspace was being read"
    reason = error.strerror or "unknown error"
    return reason[0].lower() + reason[1:]
