"""Where files come from. Discovery reads the disk and a git commit through the same three calls."""

import errno
import os
import stat
from enum import Enum, auto
from typing import Protocol

from recallboard import limits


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
