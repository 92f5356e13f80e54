"""An entry together with what its words, labels and surroundings say."""

import re
from dataclasses import dataclass

from recallboard.language import pattern
from recallboard.lessons.cues import Cues, cues_in, topics_in
from recallboard.lessons.languages import language_of
from recallboard.model.document import Document, Entry, Shape
from recallboard.parse.plain import plain_text

READ_CHARACTERS = 6000
"""An entry shows what it is well within this, and a huge one must not cost more."""

_LONGEST_LEAD = 120
_LONGEST_RECORD = 50
_BOOKKEEPING = frozenset({"meta", "date"})
_FENCED = re.compile(r"^[ \t]*(```|~~~).*?(?:^[ \t]*\1|\Z)", re.MULTILINE | re.DOTALL)
_FIRST_CLAUSE = re.compile(r"(?:(?:i|we) )?([^\W\d][^\n,;.(，；。（]*)")
_ENDS_THERE = re.compile(r" ?(?:[^\w ]|$)")
_FILE_NAME = re.compile(r"[A-Za-z_-]{1,40}\.md\b")
_QUOTED = re.compile(r'"[^"\n]{1,60}"|“[^”\n]{1,60}”|「[^」\n]{1,60}」')


@dataclass(slots=True)
class Reading:
    document: Document
    entry: Entry
    language: str | None
    text: str
    cues: Cues
    labels: Cues
    """The labels of its fields, by role."""
    above: tuple[str, ...]
    """The headings and the list's introduction that it stands under, nearest first."""
    topics: tuple[Cues, ...]
    """What each of those is about."""

    def said(self, *lists: str) -> tuple[str, ...]:
        return tuple(word for name in lists for word in self.cues.get(name, ()))

    def opens_with(self, words: tuple[str, ...]) -> bool:
        """Whether one of the words begins its first clause, or ends it, where a language puts the verb last."""
        found = _FIRST_CLAUSE.search(self.text.lower()) if words else None
        return bool(found and (found[1].startswith(words) or found[1].rstrip().endswith(words)))

    def labelled(self, *roles: str) -> tuple[str, ...]:
        return tuple(label for role in roles for label in self.labels.get(role, ()))

    def under(self, *topics: str, depth: int = 1) -> tuple[str, ...]:
        """The words that put it under one of these topics, in the nearest `depth` headings."""
        return tuple(word for found in self.topics[:depth] for name in topics for word in found.get(name, ()))


def read(entry: Entry, document: Document, usual_language: str | None) -> Reading:
    text = prose_of(entry)
    language = language_of(text, usual_language)
    labels: dict[str, list[str]] = {}
    for field in entry.fields:
        if not _is_blank(field.text):
            labels.setdefault(field.role, []).append(field.label)
    above = _above(entry)
    topics = tuple(topics_in(_FILE_NAME.sub("", line) if ".md" in line else line) for line in above)
    return Reading(document, entry, language, text, cues_in(_QUOTED.sub(" ", text), language), labels, above, topics)


def prose_of(entry: Entry) -> str:
    """Its plain text without code blocks, and without bookkeeping such as "Status: resolved"."""
    plain = entry.plain[:READ_CHARACTERS]
    if "```" in entry.text or "~~~" in entry.text:
        plain = plain_text(_FENCED.sub("", entry.text[: 4 * READ_CHARACTERS]))[:READ_CHARACTERS] or plain
    records = tuple(field.label + colon for field in entry.fields if field.role in _BOOKKEEPING for colon in ":：")
    if not records:
        return plain
    kept = (line for line in plain.split("\n") if len(line) > _LONGEST_RECORD or not line.startswith(records))
    return "\n".join(kept) or plain


def _is_blank(value: str) -> bool:
    """Whether a field says "none" or nothing at all."""
    opening = value[:40].lower().lstrip(" *(（")
    nothing = pattern("cues", "nothing").match(opening)
    return bool(_ENDS_THERE.match(opening, nothing.end())) if nothing else not any(map(str.isalnum, opening))


def _above(entry: Entry) -> tuple[str, ...]:
    lead = (entry.lead,) if entry.lead and entry.shape is not Shape.ROW and len(entry.lead) <= _LONGEST_LEAD else ()
    return lead + tuple(heading[:_LONGEST_LEAD] for heading in reversed(entry.headings))
