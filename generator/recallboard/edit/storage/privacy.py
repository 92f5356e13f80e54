"""Makes a file as private as the files that its text comes from."""

import stat
from collections.abc import Iterable
from dataclasses import dataclass
from functools import reduce
from operator import or_
from pathlib import Path

from recallboard.edit.storage.textfile import TextFile
from recallboard.privacy.sources import git_ignored
from recallboard.text.front_matter import read_front_matter

_READERS = stat.S_IRGRP | stat.S_IROTH
_MARK = "private: true"


@dataclass(frozen=True, slots=True)
class Privacy:
    """The three ways in which a file is kept from others. The default keeps it from nobody."""

    withheld: bool = False
    """From the site."""
    ignored: bool = False
    """By git."""
    denied: int = 0
    """The permissions to read, of its group and of others, that it does not give."""

    @classmethod
    def of(cls, locations: Iterable[Path], *, withheld: bool = False) -> "Privacy":
        """That of the most private of these files, which need not exist yet. Only the caller knows `withheld`."""
        places = set(locations)
        return cls(withheld, bool(git_ignored(places)), reduce(or_, map(denied_by, places), 0))

    @property
    def owner_only(self) -> bool:
        return self.denied == _READERS

    def __or__(self, other: "Privacy") -> "Privacy":
        return Privacy(self.withheld or other.withheld, self.ignored or other.ignored, self.denied | other.denied)

    def beyond(self, other: "Privacy") -> list[str]:
        """The ways in which this is more private than `other`, each as words that follow "is"."""
        ways = {
            "withheld from the site": self.withheld and not other.withheld,
            "ignored by git": self.ignored and not other.ignored,
            "closed to other users": self.denied & ~other.denied,
        }
        return [way for way, holds in ways.items() if holds]


def denied_by(location: Path) -> int:
    return _READERS & ~location.stat().st_mode if location.exists() else 0


def make_private(file: TextFile, privacy: Privacy) -> None:
    """Call it once the file has its text; `save` does the rest. Only Markdown can carry the private mark."""
    file.ignored |= privacy.ignored
    file.denied |= privacy.denied
    if privacy.withheld and file.location.suffix == ".md":
        _mark(file)


def _mark(file: TextFile) -> None:
    lines = read_front_matter(file.text).key_lines
    if "private" in lines:
        file.replace(lines["private"], lines["private"], [_MARK])
    elif lines:
        file.insert(min(lines.values()) - 1, _MARK)
    else:
        file.insert(0, f"---\n{_MARK}\n---\n\n")
