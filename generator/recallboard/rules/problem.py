"""What a rule is given and what it gives back."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from datetime import date
from functools import cached_property

from recallboard.config.settings import AuditSettings
from recallboard.model.document import Document, Entry, Quote
from recallboard.model.memory import Memory, Skill
from recallboard.model.promotion import Promotion
from recallboard.model.vocabulary import Layer, Role, Severity
from recallboard.rules.substance import days_of_substance
from recallboard.text.shortening import shorten

_QUOTE_LENGTH = 600


@dataclass(frozen=True, eq=False)
class RuleContext:
    memory: Memory
    promotion: Promotion
    settings: AuditSettings

    @cached_property
    def _audited(self) -> list[Document]:
        return [document for document in self.memory.documents if is_audited(document) and not document.plain_only]

    def documents(self, *layers: Layer) -> list[Document]:
        """What the team keeps up itself, in the given layers or in all."""
        return [document for document in self._audited if not layers or document.layer in layers]

    def of(self, agent: str, *layers: Layer) -> list[Document]:
        return [document for document in self.memory.of(agent, *layers) if is_audited(document)]

    @cached_property
    def note_days(self) -> Mapping[str, list[tuple[date, Document]]]:
        """For each agent, the days with a note of substance, oldest first."""
        notes = {agent.id: self.of(agent.id, Layer.DAILY) for agent in self.memory.agents}
        return {agent: days_of_substance(own, self.memory.as_of) for agent, own in notes.items()}

    def reviewed_pairs(self, relation: str) -> Iterator[tuple[Entry, Entry]]:
        """The entries that a review found to be so related, the one to keep second."""
        entries, documents = self.memory.entry_by_id, self.memory.by_path
        for comparison in self.memory.review.comparisons:
            pair = [entries[entry] for entry in comparison.entries if entry in entries]
            if comparison.relation == relation and sum(is_audited(documents[entry.path]) for entry in pair) == 2:
                one, other = sorted(pair, key=lambda entry: entry.id == comparison.keep)
                yield one, other

    def own_skills(self) -> list[tuple[Skill, Document]]:
        found = ((skill, self.memory.by_path[skill.path]) for skill in self.memory.skills)
        return [(skill, document) for skill, document in found if is_audited(document)]


def is_audited(document: Document) -> bool:
    """Archives, machine output and other people's skills are checked for safety alone."""
    return not document.installed and document.role not in (Role.ARCHIVE, Role.DREAMING)


@dataclass(frozen=True, slots=True)
class Unread:
    """Stands in for the document of a file that could not be read."""

    path: str
    agents: tuple[str, ...]
    key: str


@dataclass(frozen=True, slots=True)
class Problem:
    """A finding before it has a severity, a fingerprint and a command."""

    document: Document | Unread
    message: str
    fix: str
    span: tuple[int, int] = (1, 1)
    identity: tuple[str, ...] = ()
    """Tells it from the rule's other problems in this file. Never a line number or an age."""
    parts: tuple[str, ...] = ()
    """Names each thing that it covers, where one more would be a new problem."""
    quotes: tuple[Quote, ...] = ()
    entry: Entry | None = None
    entries: tuple[Entry, ...] = ()
    agent: str | None = None
    """By default, the document's first."""
    about_agent: bool = False
    """The document is only where it is shown, and may be another one tomorrow."""
    severity: Severity | None = None
    command: tuple[str, ...] = ()
    """The words after `recallboard`."""
    by_time: bool = False
    extent: float = 1.0
    judged_by: str = ""
    renamed: tuple[str, ...] = ()
    other_entry: str = ""
    lost_entries: int = 0
    shell_command: str = ""
    """Stands in for `command` where the remedy is another program."""


def quote_lines(document: Document, start: int, end: int | None = None, text: str | None = None) -> Quote:
    end = end or start
    words = (document.excerpt(start, end) if text is None else text).strip()
    return Quote(document.path, start, end, shorten(words, _QUOTE_LENGTH))


def quote_entry(document: Document, entry: Entry) -> Quote:
    return quote_lines(document, entry.start, entry.end, entry.text)


def about_entry(
    document: Document, entry: Entry, message: str, fix: str, *others: Quote, command: tuple[str, ...] = ()
) -> Problem:
    quotes = (quote_entry(document, entry), *others)
    span = (entry.start, entry.end)
    return Problem(document, message, fix, span, (entry.id,), quotes=quotes, entry=entry, command=command)


def read_problems(context: RuleContext, rule: str) -> Iterator[Problem]:
    """What was repaired or given up on while reading."""
    for document in filter(is_audited, context.memory.documents):
        for found in document.problems:
            if found.rule == rule:
                quotes = (quote_lines(document, found.line),)
                yield Problem(document, found.message, found.fix, (found.line, found.line), (found.fix,), quotes=quotes)
