"""An entry is needless if its very words stand elsewhere, apply there as widely, and are read there as surely."""

import re
import unicodedata
from bisect import bisect_left
from itertools import accumulate
from pathlib import PurePosixPath

from recallboard.memo import per_object
from recallboard.model.document import Document, Entry, Shape
from recallboard.model.memory import Memory
from recallboard.model.vocabulary import CURATED, Layer
from recallboard.rules.comparing.scopes import scope_of
from recallboard.rules.proofs.surroundings import continues, has_asides, is_continued
from recallboard.text.lexicon import pattern
from recallboard.text.marks import list_item, split_label
from recallboard.text.terms import surface_words
from recallboard.workspace import names
from recallboard.workspace.layers import FIRST_RUN

_LITERAL = re.compile(r"(https?://[^\s)>]+|(?<=\]\()[^\s)]+)|`([^`\n]+)`")
"""An address or code, in which even letter case counts."""
_NOTED_ON = re.compile(r"^\W{0,2}\d{4}-\d\d-\d\d\W{1,3}| ?[(（]\d{4}-\d\d-\d\d[)）]\W?$", re.MULTILINE)
_TOKEN = re.compile(r"\w+(?:[.,:]\d+)*|[^\w\s.,;:!。，；：！'\"`*]")
_SENTENCE_END = re.compile(r"[.!。！]$")
_NEIGHBOURS = 12
"""How far a record's other fields are looked for."""


def doubt_about_duplicate(memory: Memory, entry: Entry, kept: Entry) -> str:
    document, other, place = memory.by_path[entry.path], memory.by_path[kept.path], f"{kept.path}:{kept.start}"
    differs = _wording(entry.plain) != _wording(kept.plain) or _literals(entry.text) != _literals(kept.text)
    if differs or (has_asides(document, entry) and entry.text != kept.text):
        return f"Its wording differs from that of {place}; merge them by hand, or have a review compare them."
    if not scope_of(other, kept).terms <= scope_of(document, entry).terms:
        return f"The headings above {place} may limit where that one applies."
    if not _is_same_anywhere(document, entry, kept):
        return f"It may be part of a record or a list that needs it, though it reads like {place}."
    return doubt_about_loading(memory, entry, kept)


def doubt_about_loading(memory: Memory, entry: Entry, kept: Entry) -> str:
    if kept.path != entry.path and PurePosixPath(kept.path).name.lower() == FIRST_RUN:
        return f"{kept.path} is meant to be deleted after the first run."
    if _is_loaded(memory, entry) and not _is_loaded(memory, kept):
        return f"The agent loads this one at start-up, but not {kept.path}:{kept.start}."
    return ""


def doubt_about_cover(memory: Memory, entry: Entry, skill_path: str) -> str:
    skill = next((skill for skill in memory.skills if skill.path == skill_path), None)
    document = memory.by_path[entry.path]
    if skill is None or not all(owner in skill.agents and skill.folder.loads_for(owner) for owner in document.agents):
        return "That skill does not load."
    text = memory.by_path[skill_path].text
    held = f" {' '.join(surface_words(text))} "
    said = (
        split_label(_NOTED_ON.sub("", sentence.text))[1] for sentence in entry.sentences if not _cites(sentence.text)
    )
    lacks_words = any(f" {' '.join(words)} " not in held for words in map(surface_words, said) if words)
    lacks_code = any(code and code not in text for _, code in _literals(entry.text)) or has_asides(document, entry)
    if lacks_words or lacks_code:
        return "It says something that the skill does not; compare the two."
    return "The entry beside it needs it." if continues(entry) or is_continued(document, entry) else ""


def _cites(sentence: str) -> bool:
    """The list of source notes that ends a promoted entry."""
    return bool(pattern("removal", "sources").fullmatch(split_label(sentence)[0].lower()))


def _wording(plain: str) -> list[str]:
    """Words, numbers and signs in order, without letter case, articles, stops and the day of noting."""
    text = _NOTED_ON.sub("", unicodedata.normalize("NFKC", plain)).casefold()
    return _TOKEN.findall(pattern("removal", "articles").sub(" ", text))


def _literals(text: str) -> list[tuple[str, str]]:
    return _LITERAL.findall(text)


def _is_same_anywhere(document: Document, entry: Entry, kept: Entry) -> bool:
    """A row, a step, a field or a fragment takes its meaning from its place."""
    item = list_item(entry.text)
    if entry.shape is Shape.ROW or (item and item.is_numbered):
        return False
    if entry.path == kept.path and entry.section == kept.section and entry.start == kept.end + 1:
        return True
    if continues(entry) or is_continued(document, entry):
        return False
    if _is_field(entry) or (any(map(_is_field, _neighbours(document, entry))) and document.layer is Layer.KNOWLEDGE):
        return False
    if _are_in_one_list(document, entry, kept):
        return not entry.lead
    if entry.lead or (
        entry.path == kept.path and entry.headings and entry.section != kept.section and _is_form(document, entry, kept)
    ):
        return False
    holds_single_points = document.layer in CURATED and names.is_named(document.location.name, document.layer)
    return holds_single_points or bool(_SENTENCE_END.search(_NOTED_ON.sub("", entry.plain)))


def is_among_fields(document: Document, entry: Entry) -> bool:
    return any(other is not entry and _is_field(other) for other in _neighbours(document, entry))


def _is_field(entry: Entry) -> bool:
    return entry.shape is not Shape.SECTION and bool(split_label(_NOTED_ON.sub("", entry.plain))[0])


def _is_form(document: Document, entry: Entry, kept: Entry) -> bool:
    """Two sections with one heading, or with labelled fields, are two records."""
    return entry.headings == kept.headings or any(map(_is_field, _neighbours(document, entry)))


def _neighbours(document: Document, entry: Entry) -> list[Entry]:
    at = bisect_left(document.entries, entry.start, key=lambda other: other.start)
    near = document.entries[max(0, at - _NEIGHBOURS) : at + _NEIGHBOURS]
    return [other for other in near if other.headings == entry.headings]


def _are_in_one_list(document: Document, one: Entry, other: Entry) -> bool:
    if one.path != other.path:
        return False
    first, last = sorted((one.start, other.start))
    return _breaks_above(document)[first - 1] == _breaks_above(document)[last]


@per_object
def _breaks_above(document: Document) -> list[int]:
    """For each number of lines from the top, how many of them belong to no list."""
    return [0, *accumulate(bool(line[:1].strip()) and not list_item(line) for line in document.lines)]


def _is_loaded(memory: Memory, entry: Entry) -> bool:
    return any(
        file.path == entry.path and not any(first <= entry.end and entry.start <= last for first, last in file.cut)
        for each in memory.startups
        for startup in each.every_tool
        for file in startup.files
    )
