"""What the repository, and its history, say about memory."""

from dataclasses import dataclass
from datetime import date

from recallboard.model.document import Quote


@dataclass(frozen=True, slots=True)
class DeadReference:
    """A file, folder, script or target of the project that memory names and that is not there."""

    path: str
    line: int
    kind: str
    """`file`, `folder`, `script`, `target` or `recipe`."""
    target: str
    """As written."""
    commit: str = ""
    """The one that removed it; empty if none did."""
    day: date | None = None
    is_uncommitted: bool = False
    """The last commit still has it."""
    successor: str = ""
    """What it was renamed to, as it would be written here."""
    is_sure: bool = False
    manifest: str = ""
    """The file that should define a command."""


@dataclass(frozen=True, slots=True)
class ChangedFile:
    """A file that an entry names, and that has changed a good deal since the entry's date."""

    path: str
    line: int
    entry: str
    target: str
    share: float
    """Of its lines, those that differ."""
    commits: int
    day: date
    """Of the last of them."""


@dataclass(frozen=True, slots=True)
class Overwrite:
    """A change that replaced most of a file, whose text is nowhere in today's memory."""

    path: str
    agents: tuple[str, ...]
    local_path: str
    repository_path: str
    commit: str
    """Empty if the change is not committed yet."""
    day: date
    digest: str
    """The git object that holds the text before."""
    lost: int
    """How many entries."""
    share: float
    """Of its written text."""
    quotes: tuple[Quote, ...] = ()
    """Some of what was lost; none if any of the file is or was private."""


@dataclass(frozen=True, slots=True)
class RepositoryFacts:
    dead: tuple[DeadReference, ...] = ()
    changed: tuple[ChangedFile, ...] = ()
    overwrites: tuple[Overwrite, ...] = ()

    def until(self, day: date) -> "RepositoryFacts":
        """Those that already held on an earlier day."""
        return RepositoryFacts(
            tuple(dead for dead in self.dead if dead.day is None or dead.day <= day),
            tuple(changed for changed in self.changed if changed.day <= day),
            tuple(overwrite for overwrite in self.overwrites if overwrite.day <= day),
        )
