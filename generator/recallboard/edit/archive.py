"""Takes an entry out of its file, and keeps its lines with their origin in an archive."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from datetime import date
from pathlib import Path

from recallboard.edit.appending import SEPARATOR, append_section
from recallboard.edit.fences import fenced
from recallboard.edit.layout import Layout
from recallboard.edit.storage import Privacy, TextFile, make_private
from recallboard.memo import per_object
from recallboard.model.document import Document, Entry, Shape
from recallboard.model.vocabulary import Layer
from recallboard.privacy.passages import private_passages

_HEADING_MARK = re.compile("#+(?= )")
_ATTACHED = re.compile(r"\s*+<!-- *+(?:recallboard:ignore |openclaw-memory-promotion:)[^>]*+>\s*+")
"""A comment about the entry below it, which would else pass to the next."""
_HEADER = "# Archive\n\n<!-- recallboard:archive v1 -->\n"


@dataclass(frozen=True, slots=True)
class Record:
    """Text that is leaving a file."""

    place: tuple[str, int, int]
    """Its file's path, and its first and last line as that was read."""
    reason: str
    headings: tuple[str, ...]
    text: str
    layer: Layer
    privacy: Privacy

    @property
    def origin(self) -> str:
        path, first, last = self.place
        return f"{path}:{first}" + (f"-{last}" if last != first else "")


def why_stuck(file: TextFile, document: Document, entry: Entry, *, whole_file: bool = False) -> str:
    """Why an entry cannot leave without harm to itself or to the rest of its file; empty if it can."""
    if entry.shape is Shape.FILE and (document.plain_only or not whole_file):
        return "It is the whole file."
    if not file.is_intact(1 if entry.shape is Shape.FILE else entry.start, entry.end):
        return "It holds bytes that are not text, which an archive could not keep."
    return "" if entry.shape is Shape.FILE else why_bound(file, document, entry.start, entry.end)


def why_bound(file: TextFile, document: Document, start: int, end: int) -> str:
    """Why the rest of the file needs these lines; empty if it does not."""
    if any(start <= (stamp.line or 0) <= end for stamp in document.stamps):
        return "The file's own date stamp is part of it."
    if any((start <= first <= end) != (start <= last <= end) for first, last in _private_spans(document)):
        return "A private passage starts or ends in it."
    text = file.excerpt(start, end)
    return "A comment starts or ends in it." if text.count("<!--") > text.count("-->") else ""


def record_of(file: TextFile, document: Document, entry: Entry | None, span: tuple[int, int], reason: str) -> Record:
    """`span` is the lines that leave."""
    text, privacy = file.excerpt(*span), privacy_of(file, document, span)
    first, last = map(file.first_number, (entry.start, entry.end) if entry else span)
    headings = entry.headings if entry else ()
    if entry and entry.shape is Shape.ROW:
        text = "\n".join([*_table_head(file, document, entry), text])
    elif entry and entry.lead:
        headings += (entry.lead,)
    privacy |= Privacy(withheld=bool(entry and entry.private))
    return Record((file.path, first, last), reason, headings, text, document.layer, privacy)


def privacy_of(file: TextFile, document: Document, span: tuple[int, int]) -> Privacy:
    """Text that is masked here counts as private, as the label that gave it away may stay behind."""
    is_masked = file.excerpt(*span) != document.excerpt(*span)
    is_marked = bool(document.withheld) or not document.private_lines.isdisjoint(range(span[0], span[1] + 1))
    return _privacy_on_disk(file) | Privacy(withheld=is_masked or is_marked)


def span_of(file: TextFile, document: Document, entry: Entry) -> tuple[int, int]:
    """The entry's lines, with the separator or the heading that would be left with nothing to do."""
    start, end = entry.start, entry.end
    while entry.shape is not Shape.BLOCK and _ATTACHED.fullmatch(file.line(start - 1)):
        start -= 1
    above, below = _filled(file, start, -1), _filled(file, end, 1)
    if entry.shape is Shape.BLOCK:
        if file.line(below).strip() == SEPARATOR:
            return start, below
        return (above, end) if file.line(above).strip() == SEPARATOR else (start, end)
    own = _HEADING_MARK.match(file.line(above)) if entry.section[0] == above else None
    # The sections of a state file are its form, and stay when they are empty.
    if own and len(own[0]) > 1 and document.layer is not Layer.STATE and file.is_intact(above, above):
        following = _HEADING_MARK.match(file.line(below))
        if below > len(file) or (following and len(following[0]) <= len(own[0])):
            return above, end
    return start, end


def take_out(file: TextFile, start: int, end: int) -> None:
    """Also closes the gap, where two blank lines would meet."""
    is_gap_above = start == 1 or not file.line(start - 1).strip()
    if is_gap_above and end < len(file) and not file.line(end + 1).strip():
        end += 1
    elif is_gap_above and end == len(file) and start > 1:
        start -= 1
    file.replace(start, end, [])


def archive_place(layout: Layout, record: Record) -> Path:
    """Text that git ignores has an archive of its own, so that the others can still be committed."""
    name = "private" if record.privacy.withheld else record.layer
    return layout.archive(f"{name}.local.md" if record.privacy.ignored else f"{name}.md")


def keep(archive: TextFile, records: Sequence[Record], today: date) -> None:
    """A record that is there already, from a run that was killed halfway, is not added again."""
    if not archive.text.strip():
        archive.append(_HEADER)
    for privacy in {record.privacy for record in records}:
        make_private(archive, privacy)
    text = archive.text
    titles = set(text.split("\n"))
    sections = (_section(record, today) for record in records)
    if new := [each for each in sections if each.partition("\n")[0] not in titles or each not in text]:
        append_section(archive, "\n".join(new))


@per_object
def _private_spans(document: Document) -> list[tuple[int, int]]:
    """The first and the last line of each passage. One that is never closed ends past the file."""
    text = f"{document.text}\n\n."
    return [(text.count("\n", 0, one.start) + 1, text.count("\n", 0, one.end) + 1) for one in private_passages(text)]


@per_object
def _privacy_on_disk(file: TextFile) -> Privacy:
    return Privacy.of([file.location])


def _section(record: Record, today: date) -> str:
    under = f" It stood under {_code(' > '.join(record.headings))}." if record.headings else ""
    return f"## {_code(record.origin)} ({today})\n\n{record.reason}{under}\n\n{fenced(record.text)}\n"


def _code(text: str) -> str:
    return "`" + " ".join(text.replace("`", "'").split()) + "`"


def _filled(file: TextFile, number: int, step: int) -> int:
    """The nearest line in that direction that is not blank; outside the file if there is none."""
    number += step
    while 1 <= number <= len(file) and not file.line(number).strip():
        number += step
    return number


def _table_head(file: TextFile, document: Document, entry: Entry) -> list[str]:
    first = _first_rows(document)[entry.start]
    return [file.line(first - 2), file.line(first - 1)]


@per_object
def _first_rows(document: Document) -> dict[int, int]:
    """For the line of each row, that of the first in its table."""
    first: dict[int, int] = {}
    for row in (entry for entry in document.entries if entry.shape is Shape.ROW):
        first[row.start] = first.get(row.start - 1, row.start)
    return first
