"""An entry together with what its words, labels and surroundings say."""

import re
from dataclasses import dataclass
from typing import NamedTuple

from recallboard.analyze.fields import role_of
from recallboard.analyze.lessons.surroundings import Surroundings, surroundings
from recallboard.analyze.sentences import READ_CHARACTERS
from recallboard.model.document import Entry, Sentence, Shape
from recallboard.model.vocabulary import CURATED, Layer
from recallboard.text.lexicon import pattern
from recallboard.text.lexicon.cues import Cues, cues_in

PREAMBLE_LINES = 2
"""How far below the title a preamble begins."""

_MOST_FIELDS = 100
_LONGEST_RECORD = 50
_CONTENT = frozenset({"rule", "order", "advice", "limit", "cause", "fix", "mishap", "moment", "lesson", "condition"})
_COLUMNS = frozenset({"problem", "cause", "fix", "lesson"})
_BOOKKEEPING = frozenset({"meta", "date"})
_FIRST_CLAUSE = re.compile(r"(?:(?:i|we) )?([^\W\d][^\n,;.(，；。（]*)")
_ENDS_THERE = re.compile(r" ?(?:[^\w ]|$)")
_SERIAL = re.compile(r" *\S{0,3}\d{1,4}\S? *")
"""Under "Lesson", "L2" numbers a course."""


class File(NamedTuple):
    """All that an assessment may know of the file around an entry."""

    layer: Layer
    name: str
    title: str
    """Its opening top-level heading, if it has one."""


@dataclass(slots=True)
class Reading:
    file: File
    entry: Entry
    language: str | None
    text: str
    cues: Cues
    labels: Cues
    """The labels of its fields, by role."""
    above: Surroundings

    def said(self, *lists: str) -> tuple[str, ...]:
        return _gather(self.cues, lists)

    def labelled(self, *roles: str) -> tuple[str, ...]:
        return _gather(self.labels, roles)

    def under(self, *topics: str) -> tuple[str, ...]:
        """The words of its nearest heading that put it under one of these topics."""
        return _gather(self.above.nearest, topics)

    def near(self, *topics: str) -> tuple[str, ...]:
        """The same for its two nearest headings."""
        return _gather(self.above.close, topics)

    def opens_with(self, words: tuple[str, ...]) -> bool:
        """Whether one of the words begins its first clause, or ends it, where a language puts the verb last."""
        found = _FIRST_CLAUSE.search(self.text.lower()) if words else None
        return bool(found and (found[1].startswith(words) or found[1].rstrip().endswith(words)))

    @property
    def is_preamble(self) -> bool:
        """Whether it is the line under a file's title that says what the file is for."""
        entry = self.entry
        if entry.shape is not Shape.PARAGRAPH or self.file.layer is Layer.DAILY or entry.headings != (self.file.title,):
            return False
        describes = "preamble" in self.cues or entry.text.startswith(("_", "> "))
        is_subtitle = self.file.layer is Layer.MISTAKES and self.cues.keys().isdisjoint(_CONTENT) and not entry.stated
        return (describes or is_subtitle) and entry.start - entry.section[0] <= PREAMBLE_LINES


def read(entry: Entry, file: File) -> Reading:
    text, line = "", 0
    cues: dict[str, tuple[str, ...]] = {}
    for sentence in statements(entry):
        text += ((" " if sentence.line == line else "\n") if line else "") + sentence.text.replace("`", "")
        line = sentence.line
        for name, words in cues_in(sentence.text, entry.language).items() if sentence.cue_names else ():
            cues[name] = tuple(dict.fromkeys(cues[name] + words)) if name in cues else words
    text = text or entry.plain[:READ_CHARACTERS]
    labels: dict[str, tuple[str, ...]] = {}
    for field in entry.fields[:_MOST_FIELDS]:
        if not is_blank(field.text):
            labels[field.role] = (*labels.get(field.role, ()), field.label)
    if entry.shape is Shape.ROW and file.layer in CURATED:
        labels.update(_filled_columns(entry))
    above = surroundings(entry.headings, "" if entry.shape is Shape.ROW else entry.lead)
    return Reading(file, entry, entry.language, text, cues, labels, above)


def statements(entry: Entry) -> list[Sentence]:
    """Its first sentences, without bookkeeping such as "Status: resolved"."""
    if len(entry.sentences) == 1:
        return list(entry.sentences)
    records = {field.line for field in entry.fields if field.role in _BOOKKEEPING}
    kept, size = [], 0
    for sentence in entry.sentences:
        if size < READ_CHARACTERS and (sentence.line not in records or len(sentence.text) > _LONGEST_RECORD):
            kept.append(sentence)
        size += len(sentence.text)
    return kept or list(entry.sentences[:1])


def _filled_columns(row: Entry) -> dict[str, tuple[str, ...]]:
    """A table's header labels the cells of each row."""
    cells = zip(row.lead.strip("| ").split("|"), row.plain[:READ_CHARACTERS].strip("| ").split("|"), strict=False)
    filled = (label for label, value in cells if not is_blank(value) and not _SERIAL.fullmatch(value))
    named = ((role_of(label), label.strip()) for label in filled)
    return {role: (label,) for role, label in named if role in _COLUMNS}


def is_blank(value: str) -> bool:
    """Whether a field says "none" or nothing at all."""
    opening = value[:40].lower().lstrip(" *(（")
    nothing = pattern("cues", "nothing").match(opening)
    return bool(_ENDS_THERE.match(opening, nothing.end())) if nothing else not any(map(str.isalnum, opening))


def _gather(found: Cues, names: tuple[str, ...]) -> tuple[str, ...]:
    words: tuple[str, ...] = ()
    for name in names:
        if name in found:
            words += found[name]
    return words
