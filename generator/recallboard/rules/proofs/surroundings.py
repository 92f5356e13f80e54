"""What ties an entry to its place, or lies in it beside its sentences."""

import re
from bisect import bisect_right

from recallboard.model.document import Document, Entry
from recallboard.text.lexicon import pattern

_OUR_OWN = re.compile(r"\s*(?:recallboard:|(?:written \([\d-]+\), )?verified [\d-]+\s*$)")


def has_asides(document: Document, entry: Entry) -> bool:
    """Code, or somebody's comment."""
    lines = range(entry.start, entry.end + 1)
    comments = (text for first, _, text in document.comments if first in lines)
    return not document.code_lines.isdisjoint(lines) or not all(map(_OUR_OWN.match, comments))


def continues(entry: Entry) -> bool:
    """It opens as "After that, ..." or "But ..." does, and so belongs with the entry above."""
    return bool(pattern("removal", "sequels").match(entry.plain.lower()))


def is_continued(document: Document, entry: Entry) -> bool:
    at = bisect_right(document.entries, entry.start, key=lambda other: other.start)
    return any(map(continues, document.entries[at : at + 1]))
