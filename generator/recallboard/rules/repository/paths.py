"""Judges the paths that memory names. A missing one is dead only with evidence that it is this project's."""

import posixpath
import re
from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from datetime import date, timedelta

from recallboard.config import Settings
from recallboard.model.document import Document
from recallboard.model.memory import Memory
from recallboard.model.repository import ChangedFile, DeadReference
from recallboard.model.vocabulary import Layer
from recallboard.rules.repository.mentions import mentions
from recallboard.rules.repository.naming import Mention, has_extension
from recallboard.workspace.git.log import Commit, Record
from recallboard.workspace.git.named_paths import Removal, removals
from recallboard.workspace.git.project import Project, folders_above
from recallboard.workspace.names import MEMORY_FOLDERS
from recallboard.workspace.times import day_of_stamp

_NAME = re.compile(r"[\w./:-]*[\w/]", re.ASCII)
_MOST_PACKAGES, _MOST_LOOKED_AT = 8, 20
_DATA = (".json", ".jsonl", ".csv", ".tsv", ".log", ".lock", ".txt")
_GOOD_DEAL, _FEWEST_LINES = 0.5, 10
"""The share of a file's lines that must differ, and the least that this may come to."""


@dataclass(frozen=True, slots=True)
class Placed:
    """A document, with its path and its agent's folder in the project."""

    document: Document
    path: str
    agent_folder: str

    @property
    def bases(self) -> list[str]:
        """The folders that its paths may be meant from, the nearest first."""
        return folders_above(self.path)

    @property
    def own_bases(self) -> list[str]:
        """Those that are its agent's. An agent in a folder such as `.claude` works on the project around it."""
        folder = f"/{self.agent_folder}".partition("/.")[0].lstrip("/")
        return [base for base in self.bases if len(base) >= len(folder)]


def joined(*parts: str) -> str | None:
    """None outside the project."""
    path = posixpath.normpath(posixpath.join(*parts))
    return None if path.partition("/")[0] in ("..", "") else "" if path == "." else path


def commit_day(commit: Commit, settings: Settings) -> date:
    return day_of_stamp(commit.stamp, settings.zone) or date.max


def tells_of_loss(project: Project, placed: Placed, mention: Mention, commit: Commit | None, successor: str) -> bool:
    """Whether its line reads as if it might, and gives the new name too or did not stand there before the removal."""
    if not mention.may_tell_of_loss or project.head is None:
        return False
    line = placed.document.lines[mention.line - 1].strip()
    before = project.read_blob(f"{f'{commit.id}^' if commit else project.head.commit}:{placed.path}")
    return successor in _NAME.findall(line) or line not in (before or "")


class PathCheck:
    def __init__(self, project: Project, documents: Sequence[Placed], memory: Memory, settings: Settings) -> None:
        self._project, self._memory, self._settings = project, memory, settings
        self._missing: list[tuple[Placed, Mention, dict[str, str]]] = []
        self._present: list[tuple[Document, Mention, str]] = []
        self._suspect: dict[tuple[date, str], bool] = {}
        in_memory = {document.repository_path for document in memory.documents}
        for placed in documents:
            for mention in (one for one in mentions(placed.document) if not one.is_command):
                places = _places(mention, placed.bases)
                if found := next((place for place in places if place in project), None):
                    if found not in in_memory and _is_source(found) and self._may_have_changed(mention, found):
                        self._present.append((placed.document, mention, found))
                elif places and self._reaches_folder(placed, mention) and not any(map(project.is_ignored, places)):
                    self._missing.append((placed, mention, places | _places(mention, self._packages(mention))))
        self.wanted = {place for *_, places in self._missing for place in places}
        """The paths whose history is needed."""
        self.wanted |= {place for *_, place in self._present}

    def _reaches_folder(self, placed: Placed, mention: Mention) -> bool:
        """After a `cd` that fails, the folder is the one cause."""
        folders = (joined(base, mention.folder) for base in placed.bases)
        return not mention.folder or any(folder is not None and folder in self._project for folder in folders)

    def _may_have_changed(self, mention: Mention, place: str) -> bool:
        """Two versions are cheaper to compare than a file's history is to read, and most files pass."""
        dated = self._memory.entry_by_id[mention.entry].dated
        if dated is None or dated.day >= self._memory.as_of or self._project.head is None:
            return False
        if (key := (dated.day, place)) not in self._suspect:
            # The second try allows for time zones.
            then = (self._project.read_on(dated.day + timedelta(days), place) for days in (1, 2))
            now = self._project.read_blob(f"{self._project.head.commit}:{place}")
            self._suspect[key] = _changed_share(next(filter(None, then), None), now) >= _GOOD_DEAL
        return self._suspect[key]

    def _packages(self, mention: Mention) -> list[str]:
        """In a monorepo, `src/a.ts` may be meant from any folder that has a `src`."""
        first, slash, _ = mention.path.partition("/")
        found = self._project.ending_in(first) if slash and first.strip(".") and not mention.folder else []
        return [posixpath.dirname(folder) for folder in found] if len(found) <= _MOST_PACKAGES else []

    def dead(self, changes: Mapping[str, list[Record]]) -> Iterator[DeadReference]:
        project = self._project
        gone = {place for *_, places in self._missing for place in places if place in changes and place not in project}
        removed = removals(project.head, gone, changes, project) if project.head and gone else {}
        for placed, mention, places in self._missing:
            target = mention.path
            elsewhere = project.ending_in(joined(mention.folder, target) or target)
            if place := next((place for place in places if place in removed), None):
                # What moved into a package is still found by its bare name, but not by its path.
                moved = removed[place].successor if mention.is_drawn or "/" in target.rstrip("/") else ""
                is_meant = not elsewhere or (moved and place in _places(mention, placed.bases))
                # A folder that left git may live on, with only ignored files in it.
                held = (record.path for record in changes[place][:_MOST_LOOKED_AT])
                if is_meant and not any(map(project.is_ignored, (place, *held))):
                    yield from self._removed(placed, mention, places[place], removed[place])
            elif not elsewhere and self._belongs_here(placed, mention):
                kind = "folder" if target.endswith("/") else "file"
                yield DeadReference(placed.document.path, mention.line, kind, mention.words[0])

    def _removed(self, placed: Placed, mention: Mention, base: str, removal: Removal) -> Iterator[DeadReference]:
        (target,), commit = mention.words, removal.commit
        day = commit_day(commit, self._settings) if commit else self._memory.as_of
        successor = removal.successor and posixpath.relpath(f"/{removal.successor}", f"/{joined(base, mention.folder)}")
        if successor:
            lead = next(start for start in ("./", "/", "") if target.startswith(start))
            successor = ("" if successor.startswith("../") else lead) + successor + "/" * target.endswith("/")
        if tells_of_loss(self._project, placed, mention, commit, successor):
            return
        # A branch of a tree cannot lead to another folder, and a space would split a command.
        fits = " " not in successor and not (mention.is_drawn and "/" in successor[:-1])
        yield DeadReference(
            placed.document.path,
            mention.line,
            "folder" if removal.is_folder else "file",
            target,
            commit.id if commit else "",
            day,
            commit is None,
            successor,
            removal.is_sure and fits,
        )

    def _belongs_here(self, placed: Placed, mention: Mention) -> bool:
        """Its folder is part of the project. Outside instructions, that folder must keep files of its kind."""
        target, layer = mention.path, placed.document.layer
        if mention.is_tentative or layer is Layer.SKILLS or "/" not in target.strip("./"):
            return False
        stem, extension = posixpath.splitext(target)
        if extension == ".js" and any(map(self._project.ending_in, (f"{stem}.ts", f"{stem}.tsx"))):
            return False  # TypeScript is imported under the name that it compiles to.
        folders = [folder for place in _places(mention, placed.own_bases) if (folder := posixpath.dirname(place))]
        if extension != ".md":  # Among its notes, an agent makes such files when it needs them.
            folders = [folder for folder in folders if MEMORY_FOLDERS.isdisjoint(folder.split("/"))]
        if layer is Layer.IDENTITY and (target.endswith("/") or _is_source(target)):
            return any(map(self._project.has_folder, folders))
        names = (name for folder in folders for name in self._project.files_in(folder))
        return has_extension(target) and any(name.endswith(extension) for name in names)

    def changed(self, changes: Mapping[str, list[Record]]) -> Iterator[ChangedFile]:
        shares: dict[tuple[str, str], float] = {}
        seen = set()
        for document, mention, place in self._present:
            dated = self._memory.entry_by_id[mention.entry].dated
            if not dated or (mention.entry, place) in seen:
                continue
            seen.add((mention.entry, place))
            days = ((commit_day(record.commit, self._settings), record) for record in changes.get(place, ()))
            known = [(day, record) for day, record in days if day <= self._memory.as_of and record.path == place]
            then = next((number for number, (day, _) in enumerate(known) if day <= dated.day), 0)
            if then:
                blobs = known[then][1].blob, known[0][1].blob
                if blobs not in shares:
                    shares[blobs] = _changed_share(*map(self._project.read_blob, blobs))
                if shares[blobs] >= _GOOD_DEAL:
                    about = mention.entry, mention.words[0], round(shares[blobs], 2), then, known[0][0]
                    yield ChangedFile(document.path, mention.line, *about)


def _places(mention: Mention, bases: Sequence[str]) -> dict[str, str]:
    """Where it may lie, each with the folder that it is then meant from."""
    return {place: base for base in bases if (place := joined(base, mention.folder, mention.path))}


def _is_source(path: str) -> bool:
    """Data is expected to change, and an entry that names it speaks of its place."""
    return has_extension(path) and not path.endswith(_DATA)


def _changed_share(before: str | None, after: str | None) -> float:
    """Of the earlier lines, those that are gone. A file that only grew still holds what the entry knew."""
    if not before or after is None:
        return 0.0
    old, new = (Counter(filter(None, map(str.strip, text.split("\n")))) for text in (before, after))
    gone = (old - new).total()
    return gone / old.total() if gone >= _FEWEST_LINES else 0.0
