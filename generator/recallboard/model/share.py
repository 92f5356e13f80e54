"""The manifest of one person's shared memory: `share` writes it, and discovery reads it.

TEAM/<person>/recallboard-share.json
TEAM/<person>/<agent's folder>/<each file's path within its agent>
"""

import hashlib
from dataclasses import dataclass, field
from datetime import date

import msgspec

from recallboard.model.vocabulary import Layer, Role

MANIFEST_NAME = "recallboard-share.json"
VERSION = 1


@dataclass(frozen=True, slots=True)
class SharedFile:
    sha256: str
    """Of the copy's text with `\\n` line ends. The dates hold only while the copy still has this text."""
    layer: Layer
    role: Role = Role.NOTE
    updated: date | None = None
    """Its last change on the person's machine, by git or by file time."""
    lines: tuple[tuple[int, int, date], ...] = ()
    """(first line, last line, when they were written), where that is known."""

    def describes(self, text: str) -> bool:
        return self.sha256 == text_hash(text)

    def line_days(self, lines: int) -> list[date | None]:
        days: list[date | None] = [None] * lines
        for first, last, day in self.lines:
            for index in range(max(first, 1) - 1, min(last, lines)):
                days[index] = day
        return days


@dataclass(frozen=True, slots=True)
class SharedAgent:
    runtime: str
    project: str = ""
    """The repository that it works on, named alike for everyone; empty for memory of no one project."""
    stands_for: str = ""
    """As for an Agent. `files` already start with it: `memory/MEMORY.md` for an auto-memory folder."""
    files: dict[str, SharedFile] = field(default_factory=dict)
    """By path within the agent's folder."""
    held_back: int = 0
    """How many of its files were not sent."""


@dataclass(frozen=True, slots=True)
class Manifest:
    version: int
    person: str
    """As given, for display. The folder is named by its slug."""
    agents: dict[str, SharedAgent] = field(default_factory=dict)
    """By folder."""


@dataclass(frozen=True, slots=True)
class _Versioned:
    version: int


def text_hash(text: str) -> str:
    return hashlib.sha256(text.encode()).hexdigest()


def parse_manifest(text: str) -> Manifest:
    """Raises ValueError with a sentence that names the cause."""
    try:
        if (version := msgspec.json.decode(text, type=_Versioned).version) == VERSION:
            return msgspec.json.decode(text, type=Manifest)
    except (msgspec.DecodeError, RecursionError) as error:
        raise ValueError(f"It is not a manifest that `recallboard share` wrote: {error}.") from error
    raise ValueError(f"It has version {version}, and this release reads version {VERSION}. Upgrade Recallboard.")


def manifest_text(manifest: Manifest) -> str:
    return msgspec.json.format(msgspec.json.encode(manifest, order="deterministic")).decode() + "\n"
