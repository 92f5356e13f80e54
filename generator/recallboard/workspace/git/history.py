"""Each file's versions, followed back through renames and merges."""

import hashlib
import unicodedata
from dataclasses import dataclass, field
from functools import lru_cache

from recallboard.workspace import names
from recallboard.workspace.git.log import Commit, Record, read_log
from recallboard.workspace.git.repositories import Head, list_files

_PATTERNS = (
    *(f":(top,icase)*{ending}" for ending in (*names.MARKDOWN, ".mdc", *names.RULE_FILES)),
    # These tell whether a skill that has since been deleted came from a registry.
    *(":(top)*/_meta.json", ":(top)*/origin.json"),
)


@dataclass(frozen=True, eq=False, slots=True)
class Version:
    commit: Commit
    blob: str
    """Empty when the commit deleted the file."""
    sources: tuple[str, ...]
    """The blobs that it was made from: none for a new file, several for a merge."""

    @property
    def is_edit(self) -> bool:
        """A rename or a merge gives a file no new words."""
        return self.blob not in self.sources and len(self.sources) <= 1 and bool(self.blob or self.sources)


@dataclass(frozen=True, eq=False)
class History:
    head: Head
    blobs: dict[str, str]
    """What the head commit holds, by path."""
    versions: dict[str, tuple[Version, ...]]
    """Oldest first, by the file's last path. Deleted files are here too."""
    texts: dict[str, str | None] = field(default_factory=dict)
    """Remembered between runs, by blob."""
    authors: dict[Version, tuple[Commit | None, ...]] = field(default_factory=dict)
    """Likewise, the commit that wrote each line."""
    removed: dict[Version, tuple[tuple[str, Commit | None], ...]] = field(default_factory=dict)
    """Likewise, the lines that a version changed or deleted, each with the commit that had written it."""

    def stored_path(self, path: str) -> str:
        """macOS may hand out a name with its accents split off, which git stores joined."""
        return path if path in self.versions or path.isascii() else unicodedata.normalize("NFC", path)


@lru_cache(maxsize=128)
def read_history(head: Head, folders: tuple[str, ...], other_files: tuple[str, ...]) -> History:
    """The history of the Markdown in `folders`, or everywhere if there are none, and of some other files."""
    patterns = (*_PATTERNS, *(f":(top,literal){path}" for path in other_files))
    records = read_log(head, folders, patterns)
    inside = tuple(f"{folder}/" for folder in folders) or ("",)
    origins = (path for record in records if record.path.startswith(inside) for path, _ in record.before)
    if any(not path.startswith(inside) for path in origins):  # Moved in, so its past lies elsewhere.
        records = read_log(head, (), patterns)
    blobs = {path: blob for path, (mode, blob) in list_files(head, folders).items() if mode.startswith("100")}
    return History(head, blobs, _follow(records, blobs))


def _follow(records: list[Record], blobs: dict[str, str]) -> dict[str, tuple[Version, ...]]:
    """Walk back from the head, keeping only the changes that led to it: a merge may have discarded others."""
    versions: dict[str, list[Version]] = {}
    awaited: dict[tuple[str, str], list[str]] = {(path, blob): [path] for path, blob in blobs.items()}
    for record in records:
        files = awaited.pop((record.path, record.blob), None)
        if files is None and not record.blob and record.path not in blobs and record.path not in versions:
            files = [record.path]
        version = Version(record.commit, record.blob, tuple(blob for _, blob in record.before if blob))
        for file in files or ():
            versions.setdefault(file, []).append(version)
            for earlier in record.before:
                if file not in awaited.setdefault(earlier, []):
                    awaited[earlier].append(file)
    return {path: tuple(reversed(found)) for path, found in versions.items()}


def is_stored_as(text: str, blob: str) -> bool:
    """True for UTF-8 with `\\n` line ends, which spares reading most blobs."""
    data = text.encode()
    algorithm = "sha1" if len(blob) == 40 else "sha256"
    return hashlib.new(algorithm, b"blob %d\0%b" % (len(data), data), usedforsecurity=False).hexdigest() == blob
