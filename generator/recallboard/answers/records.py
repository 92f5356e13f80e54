"""The stored format: each line of an answer file is one of these records, and stands alone.

Entries are named by their keys (see `keys`). A `path` only helps whoever reads a diff.
"""

from datetime import date
from typing import Annotated, Literal, Self

from msgspec import Meta, Struct, structs

from recallboard.model.review import Relation, Reviewer
from recallboard.model.vocabulary import Gate, Kind, Outcome

VERSION = 1
LONGEST_NAME, LONGEST_SENTENCE, LONGEST_DRAFT = 60, 400, 12_000

Id = Annotated[str, Meta(pattern=r"\A[0-9a-f]{8,32}\Z")]
Ids = Annotated[tuple[Id, ...], Meta(min_length=1)]
Name = Annotated[str, Meta(max_length=LONGEST_NAME)]
Sentence = Annotated[str, Meta(max_length=LONGEST_SENTENCE)]


class Record(Struct, frozen=True, kw_only=True, omit_defaults=True, tag_field="type", tag=str.lower):
    by: Name
    on: date
    person: bool = False
    round: int
    """Counts the workspace's answers, and so orders those of one day."""
    version: int

    @property
    def reviewer(self) -> Reviewer:
        return Reviewer(self.by, self.on, self.person)

    @property
    def rank(self) -> tuple[bool, int, date, str]:
        """Of two records about one thing, the higher holds."""
        return self.person, self.round, self.on, self.by

    def signed(self, by: str) -> Self:
        return structs.replace(self, by=by)


class Read(Record, frozen=True):
    path: str
    entries: Ids
    kind: Kind | None = None
    """None for entries that were read and left out of the answer."""
    fails: tuple[Gate, ...] = ()
    why: Sentence = ""
    subject: Name = ""
    curated: bool = False
    """They were asked about as curated entries, which all need a verdict."""
    decision: bool | None = None
    also: tuple[Id, ...] = ()
    """Entries of other records that share its `why`, which may speak of any of them."""


class Overrule(Record, frozen=True):
    path: str
    entries: Ids
    kind: Kind | None = None
    gates: dict[Gate, Outcome] = {}
    why: Sentence = ""


class Episode(Record, frozen=True):
    path: str
    summary: Sentence
    id: Id
    entries: Ids
    takeaway: Sentence = ""
    failure: bool = True
    day: date | None = None
    """When it happened, where that was before the day of its entry."""
    each_copy: bool = False
    """The same words in a later note report it anew."""
    also: tuple[Id, ...] = ()
    """Entries in other notes that the same summary was written for."""


class Pattern(Record, frozen=True):
    """A pattern as a whole, each time that it changes."""

    title: Sentence
    """Empty once it has been pruned with one of its sources."""
    id: Id
    episodes: Ids
    takeaway: Sentence = ""
    rules: tuple[Id, ...] = ()
    """Keys of curated entries and of skills."""
    merges: tuple[Id, ...] = ()


class Ungrouped(Record, frozen=True):
    """Episodes that belonged to no pattern when they were looked at."""

    episodes: Ids


class Compared(Record, frozen=True):
    relation: Relation
    entries: tuple[Id, Id]
    why: Sentence = ""
    keep: Id | None = None
    also: tuple[Id, ...] = ()
    """The other entries of an episode, which `why` may speak of."""


class Week(Record, frozen=True):
    week: Annotated[str, Meta(pattern=r"\A\d{4}-W\d\d\Z")]
    text: Sentence
    entries: Ids
    basis: Id
    """Stands for all that the reviewer was shown of the week."""
    position: int = 0
    """In the answer, whose lines may lie in several agents' folders."""


class Draft(Record, frozen=True):
    candidate: Id
    kind: Literal["skill", "rule"]
    text: Annotated[str, Meta(max_length=LONGEST_DRAFT)]
    entries: Ids
    basis: Id


class Skip(Record, frozen=True):
    task: Name
    items: Ids


AnyRecord = Read | Overrule | Episode | Pattern | Ungrouped | Compared | Week | Draft | Skip
