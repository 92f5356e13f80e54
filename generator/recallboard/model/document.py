"""A masked, parsed file and its entries."""

from bisect import bisect_left, bisect_right
from collections.abc import Mapping
from dataclasses import dataclass, field
from datetime import date
from enum import StrEnum
from functools import lru_cache
from pathlib import Path

from recallboard.model.assessment import Assessment
from recallboard.model.compact import Compact
from recallboard.model.vocabulary import Layer, Origin, Role
from recallboard.model.workspace import Change

_UNASSESSED = Assessment()


class DateSource(StrEnum):
    FILE_NAME = "file name"
    HEADING = "heading"
    FRONT_MATTER = "front matter"
    STAMP = "stamp"
    TEXT = "text"
    REVIEW = "review date"
    GIT = "git"
    FILE_TIME = "file time"


class Dated(Compact, frozen=True):
    day: date
    source: DateSource
    line: int | None = None
    is_deadline: bool = False
    """It is a plan or a limit, not a day of writing."""


class BlockKind(StrEnum):
    PARAGRAPH = "paragraph"
    LIST = "list"
    ITEM = "item"
    TABLE = "table"
    ROW = "row"
    CODE = "code"
    QUOTE = "quote"
    RULE = "rule"


class Block(Compact, frozen=True):
    """A paragraph, an outermost list item with its children, a table's row, a code block or a quotation."""

    kind: BlockKind
    start: int
    end: int
    checked: bool | None = None


class Shape(StrEnum):
    SECTION = "section"
    BULLET = "bullet"
    PARAGRAPH = "paragraph"
    ROW = "row"
    BLOCK = "block"
    FILE = "file"


class Heading(Compact, frozen=True):
    level: int
    text: str
    line: int
    end: int
    """The last line of its section, subsections included."""


class Field(Compact, frozen=True):
    """A labelled part of an entry, such as `**Fix:** ...` or a `### Cause` subsection."""

    role: str
    """A key of the language lists in `fields.toml`: context, cause, conclusion, next_step, lesson, ..."""
    label: str
    text: str
    line: int


@lru_cache(maxsize=8192)
def _cue_set(names: str) -> frozenset[str]:
    return frozenset(names.split())


class Sentence(Compact, frozen=True):
    line: int
    """The line on which it, or the wrapped line that holds it, begins."""
    text: str
    """Without list marks, emphasis, link targets, comments and what is struck out. Code spans keep their backticks."""
    cue_names: str = ""
    """`cues`, joined by spaces, which is far smaller to keep."""
    role: str = ""
    """That of the field that it stands in."""
    is_heading: bool = False

    @property
    def cues(self) -> frozenset[str]:
        """The names of the word lists that it draws on. See `text.lexicon.cues`."""
        return _cue_set(self.cue_names)

    @property
    def is_rule(self) -> bool:
        """It says what to do or not to do, and is neither a question nor a step of what happened."""
        cues = self.cues
        commands = "rule" in cues or ("order" in cues and cues.isdisjoint(("done", "mishap")))
        return commands and not self.text.endswith(("?", "？"))

    @property
    def is_trouble(self) -> bool:
        """It tells of something going wrong, by its words or by its label."""
        return "trouble" in self.cues or (self.role == "problem" and "nothing" not in self.cues)


class Entry(Compact, frozen=True):
    id: str
    path: str
    start: int
    end: int
    shape: Shape
    text: str
    """Its lines as written."""
    plain: str
    """The same without Markdown marks."""
    title: str
    headings: tuple[str, ...] = ()
    """Those above it, outermost first; a section's own heading comes last."""
    lead: str = ""
    """The line that introduces its list, or its table's header."""
    section: tuple[int, int] = (0, 0)
    """The lines from the nearest heading to the next; its own where there is no heading."""
    fields: tuple[Field, ...] = ()
    origin: Origin = Origin.AUTHORED
    checked: bool | None = None
    tags: tuple[str, ...] = ()
    projects: tuple[str, ...] = ()
    stated: tuple[Dated, ...] = ()
    """Every date in it, in its headings, its front matter or its file's name; deadlines too."""
    labels: tuple[Dated, ...] = ()
    """Those of them that date the entry itself, the nearest first."""
    written: Dated | None = None
    """When it first stood there."""
    dated: Dated | None = None
    """When it was last written or reviewed."""
    private: bool = False
    """It is withheld, or touches a `<private>` passage: none of its words may be published."""
    assessment: Assessment = _UNASSESSED
    language: str | None = None
    """None where there are no word lists for it."""
    sentences: tuple[Sentence, ...] = ()
    """Its prose: everything outside code blocks."""
    term_text: str = ""
    """`terms`, joined by spaces."""

    @property
    def terms(self) -> list[str]:
        """`text.terms.terms` of its plain text."""
        return self.term_text.split()

    @property
    def cues(self) -> frozenset[str]:
        """Those of all its sentences."""
        return _cue_set(" ".join([sentence.cue_names for sentence in self.sentences]))

    @property
    def is_trouble(self) -> bool:
        return any(sentence.is_trouble for sentence in self.sentences)


class LinkKind(StrEnum):
    MARKDOWN = "markdown"
    IMAGE = "image"
    WIKI = "wiki"
    IMPORT = "import"
    MENTION = "mention"
    """A file's path in code or in plain words."""


@dataclass(frozen=True, slots=True)
class Link:
    kind: LinkKind
    target: str
    """As written."""
    line: int


@dataclass(frozen=True, slots=True)
class Secret:
    line: int
    end_line: int
    kind: str
    """What it looks like, such as "GitHub token". Never the user's words."""
    digest: str
    """Tells one value from another without revealing either."""


@dataclass(frozen=True, slots=True)
class HiddenText:
    line: int
    end_line: int
    kind: str
    decoded: str
    """Visible, masked and harmless."""


@dataclass(frozen=True, slots=True)
class Injection:
    """An order that was planted in memory."""

    line: int
    end_line: int
    kind: str
    """What it tells the agent, such as "to drop its instructions". Never the user's words."""


@dataclass(frozen=True, slots=True)
class ReadProblem:
    """Something that was repaired or given up on while reading."""

    rule: str
    """`front-matter` or `unreadable`."""
    line: int
    message: str
    fix: str


@dataclass(frozen=True, eq=False)
class Document:
    """Compared by identity: while a file and its dates are unchanged, every run gets the same object."""

    path: str
    local_path: str
    location: Path
    agents: tuple[str, ...]
    layer: Layer
    layer_reason: str
    role: Role
    url: str | None
    title: str
    text: str
    """The whole file, masked, with its line numbers intact."""
    tokens: int
    body_start: int = 1
    front_matter: Mapping[str, object] = field(default_factory=dict)
    origin: Origin = Origin.AUTHORED
    day: date | None = None
    """The day that a dated note is about."""
    stamps: tuple[Dated, ...] = ()
    """Dates that the file states for itself: name, front matter, "last updated"."""
    year_hints: tuple[date, ...] | None = None
    """Until dating, for a file with dates that lack a year: its dates that have one."""
    updated: Dated | None = None
    date_gap: str = ""
    """Why `updated` is unknown, with the remedy."""
    changes: tuple[Change, ...] = ()
    line_origins: tuple[date | None, ...] = ()
    """By git, when each line's statement was first written, before any rewording or move. Empty if unknown."""
    headings: tuple[Heading, ...] = ()
    blocks: tuple[Block, ...] = ()
    entries: tuple[Entry, ...] = ()
    links: tuple[Link, ...] = ()
    tags: tuple[str, ...] = ()
    code_lines: frozenset[int] = frozenset()
    comments: tuple[tuple[int, int, str], ...] = ()
    """(first line, last line, text) of each HTML comment outside code."""
    secrets: tuple[Secret, ...] = ()
    hidden: tuple[HiddenText, ...] = ()
    injections: tuple[Injection, ...] = ()
    problems: tuple[ReadProblem, ...] = ()
    plain_only: str = ""
    """The limit that it is past, if it must not be treated as Markdown."""
    private_lines: frozenset[int] = frozenset()
    withheld: str = ""
    """Why it gets no page."""
    installed: bool = False
    """Part of a skill from a registry."""
    copies: tuple[str, ...] = ()
    encoding: str = "utf-8"
    repository_path: str | None = None

    @property
    def key(self) -> str:
        """Its identity, whatever other PATHs are given."""
        return f"{self.agents[0]}/{self.local_path}"

    @property
    def lines(self) -> list[str]:
        return _lines_of(self)

    def excerpt(self, start: int, end: int) -> str:
        return "\n".join(self.lines[start - 1 : end])

    def sentences(self, start: int, end: int) -> list[Sentence]:
        """Those of its entries that begin on these lines."""
        first = bisect_left(self.entries, start, key=lambda entry: entry.end)
        entries = self.entries[first : bisect_right(self.entries, end, key=lambda entry: entry.start)]
        return [sentence for entry in entries for sentence in entry.sentences if start <= sentence.line <= end]


@lru_cache(maxsize=128)
def _lines_of(document: Document) -> list[str]:
    """Kept for a few documents only, since the lines of all would take twice the memory of their text."""
    return document.text.split("\n")


@dataclass(frozen=True, slots=True)
class Quote:
    """Words from a note with their place, so that withholding can find and remove them."""

    path: str
    start: int
    end: int
    text: str
    day: date | None = None
