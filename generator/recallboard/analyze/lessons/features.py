"""An entry together with what its words, labels and headings say: all that kinds and gates are decided from."""

import re
from dataclasses import dataclass
from functools import lru_cache
from typing import NamedTuple

from recallboard.analyze.fields import role_of
from recallboard.analyze.sentences import READ_CHARACTERS
from recallboard.model.document import Entry, Sentence, Shape
from recallboard.model.vocabulary import CURATED, Layer
from recallboard.text.lexicon import pattern
from recallboard.text.lexicon.cues import Cues, cues_in, topics_in

Words = tuple[str, ...]

PREAMBLE_LINES = 2
"""How far below the title a preamble begins."""

_MOST_FIELDS = 100
_LONGEST_RECORD, _LONGEST_HEADING = 50, 120
_CONTENT = frozenset({"rule", "order", "advice", "limit", "cause", "fix", "mishap", "moment", "lesson", "condition"})
_COLUMNS = frozenset({"problem", "cause", "fix", "lesson"})
_BOOKKEEPING = frozenset({"meta", "date"})
_FIRST_CLAUSE = re.compile(r"(?:(?:i|we) )?([^\W\d][^\n,;.(，；。（]*)")
_ENDS_THERE = re.compile(r" ?(?:[^\w ]|$)")
_FILE_NAME = re.compile(r"[A-Za-z_-]{1,40}\.md\b")
_OPENS_WITH_DAY = re.compile(r"\W{0,4}(?:\d{4}\D)?\d\d?[-/.月]\d\d?(?![\d.])")


class File(NamedTuple):
    """All that an assessment may know of the file around an entry."""

    layer: Layer
    name: str
    title: str
    """Its opening top-level heading, if it has one."""


class Headings(NamedTuple):
    lines: Words
    """The list's introduction and the headings, nearest first."""
    nearest: Cues
    close: Cues
    every: Cues
    """The topics of the first line, of the first two, and of all."""


@dataclass(slots=True)
class Features:
    file: File
    entry: Entry
    text: str
    """Its `statements`, a line each."""
    size: int
    """In bytes, which measure CJK and Latin text about alike."""
    cues: Cues
    labels: Cues
    """The labels of its fields, by role."""
    above: Headings
    is_preamble: bool
    """It is the line under a file's title that says what the file is for."""

    def said(self, *lists: str) -> Words:
        return _gather(self.cues, lists)

    def labelled(self, *roles: str) -> Words:
        return _gather(self.labels, roles)

    def under(self, *topics: str) -> Words:
        """The words of its nearest heading that put it under one of these topics."""
        return _gather(self.above.nearest, topics)

    def near(self, *topics: str) -> Words:
        """The same for its two nearest headings."""
        return _gather(self.above.close, topics)

    def opening(self, *lists: str) -> Words:
        """The lists' words, if one begins its first clause, or ends it, where a language puts the verb last."""
        words = _gather(self.cues, lists)
        found = _FIRST_CLAUSE.search(self.text.lower()) if words else None
        return words if found and (found[1].startswith(words) or found[1].rstrip().endswith(words)) else ()

    @property
    def is_under_a_day(self) -> bool:
        return any(map(_OPENS_WITH_DAY.match, (self.text, *self.above.lines)))


def features_of(entry: Entry, file: File) -> Features:
    sentences = statements(entry)
    if len(sentences) == 1:
        text, cues = sentences[0].text, words_of(sentences[0], entry)
    else:
        text, line = "", 0
        for sentence in sentences:
            text += (" " if sentence.line == line else "\n" if line else "") + sentence.text
            line = sentence.line
        cues = _merged([words_of(sentence, entry) for sentence in sentences])
    text = text.replace("`", "") or entry.plain[:READ_CHARACTERS]
    labels: dict[str, Words] = {}
    for field in entry.fields[:_MOST_FIELDS]:
        if not is_blank(field.text):
            labels[field.role] = (*labels.get(field.role, ()), field.label)
    if entry.shape is Shape.ROW and file.layer in CURATED:
        labels.update(_filled_columns(entry))
    above = _headings(entry.headings, "" if entry.shape is Shape.ROW else entry.lead)
    return Features(file, entry, text, len(text.encode()), cues, labels, above, _is_preamble(entry, file, cues))


def statements(entry: Entry) -> list[Sentence]:
    """Its first sentences, without bookkeeping such as "Status: resolved"."""
    if len(entry.sentences) == 1 or (not entry.fields and len(entry.text) < READ_CHARACTERS):
        return list(entry.sentences)
    records = {field.line for field in entry.fields if field.role in _BOOKKEEPING}
    kept, size = [], 0
    for sentence in entry.sentences:
        if size < READ_CHARACTERS and (sentence.line not in records or len(sentence.text) > _LONGEST_RECORD):
            kept.append(sentence)
        size += len(sentence.text)
    return kept or list(entry.sentences[:1])


def words_of(sentence: Sentence, entry: Entry) -> Cues:
    """The words behind its cues."""
    return cues_in(sentence.text, entry.language) if sentence.cue_names else {}


def is_blank(value: str) -> bool:
    """Whether a field says "none" or nothing at all."""
    opening = value[:40].lower().lstrip(" *(（")
    nothing = pattern("cues", "nothing").match(opening)
    return bool(_ENDS_THERE.match(opening, nothing.end())) if nothing else not any(map(str.isalnum, opening))


def _is_preamble(entry: Entry, file: File, cues: Cues) -> bool:
    if entry.shape is not Shape.PARAGRAPH or file.layer is Layer.DAILY or entry.headings != (file.title,):
        return False
    describes = "preamble" in cues or entry.text.startswith(("_", "> "))
    is_subtitle = file.layer is Layer.MISTAKES and _CONTENT.isdisjoint(cues) and not entry.stated
    return (describes or is_subtitle) and entry.start - entry.section[0] <= PREAMBLE_LINES


def _filled_columns(row: Entry) -> dict[str, Words]:
    """A table's header labels the cells of each row. Under "Lesson", a cell such as "L2" only numbers a course."""
    cells = zip(row.lead.strip("| ").split("|"), row.plain[:READ_CHARACTERS].strip("| ").split("|"), strict=False)
    filled = (label for label, value in cells if not is_blank(value) and sum(map(str.isalpha, value)) > 1)
    named = ((role_of(label), label.strip()) for label in filled)
    return {role: (label,) for role, label in named if role in _COLUMNS}


@lru_cache(maxsize=4096)
def _headings(headings: Words, lead: str) -> Headings:
    introduction = (lead,) if 0 < len(lead) <= _LONGEST_HEADING else ()
    lines = introduction + tuple(heading[:_LONGEST_HEADING] for heading in reversed(headings))
    # "What goes in LESSONS.md" does not head a list of lessons.
    topics = [topics_in(_FILE_NAME.sub("", line) if ".md" in line else line) for line in lines]
    if not any(topics):
        return Headings(lines, {}, {}, {})
    return Headings(lines, _merged(topics[:1]), _merged(topics[:2]), _merged(topics))


def _merged(found: list[Cues]) -> Cues:
    merged: dict[str, Words] = {}
    for cues in filter(None, found):
        if merged.keys().isdisjoint(cues):
            merged |= cues
            continue
        for name, words in cues.items():
            merged[name] = tuple(dict.fromkeys(merged[name] + words)) if name in merged else words
    return merged


def _gather(found: Cues, names: Words) -> Words:
    words: Words = ()
    for name in names:
        if name in found:
            words += found[name]
    return words
