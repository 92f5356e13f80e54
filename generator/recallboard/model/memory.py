"""Everything that was read, masked and parsed: the input of every analysis."""

from collections.abc import Mapping
from dataclasses import dataclass, field, fields
from datetime import date
from functools import cached_property
from pathlib import Path

from recallboard import cache
from recallboard.model.document import Document, Entry, Link
from recallboard.model.repository import ChangedFile, RepositoryFacts
from recallboard.model.review import Review
from recallboard.model.vocabulary import PERISHABLE, Layer, Origin, Role
from recallboard.model.workspace import Agent, Recall, SkillFolder, Skipped, Startup


@dataclass(frozen=True, slots=True)
class ResolvedLink:
    """A link that stays inside the workspace, or should."""

    source: str
    link: Link
    document: str | None = None
    """The path of the memory file that it leads to."""
    fragment: str = ""
    file: Path | None = None
    """The real place of a target that is inside the given folders but is not memory."""
    broken: bool = False


@dataclass(frozen=True, slots=True)
class Skill:
    name: str
    description: str
    path: str
    url: str | None
    agents: tuple[str, ...]
    folder: SkillFolder
    references: tuple[str, ...] = ()
    """Paths of its other Markdown files."""
    mentions: tuple[tuple[str, int], ...] = ()
    """(path, line) wherever memory outside its folder names it."""


@dataclass(frozen=True, eq=False)
class Memory:
    as_of: date
    stale_days: int
    agents: tuple[Agent, ...]
    documents: tuple[Document, ...]
    skills: tuple[Skill, ...] = ()
    startups: tuple[Startup, ...] = ()
    links: Mapping[str, tuple[ResolvedLink, ...]] = field(default_factory=dict)
    """By the path of the document that they stand in."""
    skipped: tuple[Skipped, ...] = ()
    recalls: tuple[Recall, ...] = ()
    recall_logged: frozenset[str] = frozenset()
    review: Review = field(default_factory=Review)
    repository: RepositoryFacts = field(default_factory=RepositoryFacts)

    @cached_property
    def changed_files(self) -> Mapping[str, list[ChangedFile]]:
        """By entry id: the files that it names and that have changed a good deal since its date."""
        found: dict[str, list[ChangedFile]] = {}
        for changed in self.repository.changed:
            found.setdefault(changed.entry, []).append(changed)
        return found

    @cached_property
    def digest(self) -> bytes:
        """Equal for two memories from which the same report follows."""
        rest = [getattr(self, part.name) for part in fields(self) if part.name != "documents"]
        return cache.digest([cache.digest_of(document) for document in self.documents], rest)

    @cached_property
    def by_path(self) -> Mapping[str, Document]:
        return {document.path: document for document in self.documents}

    @cached_property
    def entry_by_id(self) -> Mapping[str, Entry]:
        return {entry.id: entry for document in self.documents for entry in document.entries}

    @cached_property
    def backlinks(self) -> Mapping[str, list[ResolvedLink]]:
        found: dict[str, list[ResolvedLink]] = {}
        for links in self.links.values():
            for link in links:
                if link.document is not None and link.document != link.source:
                    found.setdefault(link.document, []).append(link)
        return found

    @cached_property
    def _by_agent(self) -> Mapping[str, list[Document]]:
        found: dict[str, list[Document]] = {}
        for document in self.documents:
            for agent in document.agents:
                found.setdefault(agent, []).append(document)
        return found

    def of(self, agent: str | None, *layers: Layer) -> list[Document]:
        """One agent's documents, or the team's for None, in the given layers or in all."""
        documents = self.documents if agent is None else self._by_agent.get(agent, ())
        return [document for document in documents if not layers or document.layer in layers]

    def age(self, document: Document) -> int | None:
        return (self.as_of - document.updated.day).days if document.updated else None

    @staticmethod
    def can_go_stale(document: Document) -> bool:
        """A file in which nothing is written cannot."""
        is_kept = document.layer in PERISHABLE and document.role not in (Role.ARCHIVE, Role.DREAMING)
        return is_kept and any(entry.origin is Origin.AUTHORED for entry in document.entries)

    def is_stale(self, document: Document) -> bool | None:
        """None when a file that can go stale has no date."""
        if not self.can_go_stale(document):
            return False
        age = self.age(document)
        return None if age is None else age > self.stale_days

    def is_entry_stale(self, entry: Entry) -> bool | None:
        """By its own date, so that a new line renews no other. Without one, it is at least as old as its file."""
        document = self.by_path[entry.path]
        if not self.can_go_stale(document):
            return False
        if entry.dated is None:
            return self.is_stale(document) or None
        return (self.as_of - entry.dated.day).days > self.stale_days
