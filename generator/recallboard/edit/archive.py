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
_HEADER = "# Archive\n\n<!-- recallboard:archive v1 -->\n"


@dataclass(frozen=True, slots=True)
class Record:
    """Text that is leaving a file."""

    origin: str
    reason: str
    headings: tuple[str, ...]
    text: str
    layer: Layer
    privacy: Privacy


def why_stuck(file: TextFile, document: Document, entry: Entry) -> str:
    """Why an entry cannot leave without harm to itself or to the rest of its file; empty if it can."""
    if entry.shape is Shape.FILE:
        return "It is the whole file; delete that yourself, with any link to it."
    if not file.is_intact(entry.start, entry.end):
        return "It holds bytes that are not text, which an archive could not keep."
    if any(entry.start <= (stamp.line or 0) <= entry.end for stamp in document.stamps):
        return "The file's own date stamp is part of it."
    text = file.excerpt(entry.start, entry.end)
    closed = all(text[passage.start : passage.end].lower().endswith("</private>") for passage in private_passages(text))
    if not closed or text.lower().count("<private") != text.lower().count("</private"):
        return "A private passage starts or ends in it."
    return "A comment starts or ends in it." if text.count("<!--") > text.count("-->") else ""


def record_of(file: TextFile, document: Document, entry: Entry, span: tuple[int, int], reason: str) -> Record:
    """`span` is the lines that leave. Text that is masked here is kept private, as its label may stay behind."""
    start, end = span
    text, masked = file.excerpt(start, end), document.excerpt(start, end)
    first, last = (file.first_number(number) for number in (entry.start, entry.end))
    origin = f"{file.path}:{first}" + (f"-{last}" if last != first else "")
    private = entry.private or text != masked or not document.private_lines.isdisjoint(range(start, end + 1))
    privacy = _privacy_on_disk(file) | Privacy(withheld=private)
    headings = entry.headings
    if entry.shape is Shape.ROW:
        text = "\n".join([*_table_head(file, document, entry), text])
    elif entry.lead:
        headings += (entry.lead,)
    return Record(origin, reason, headings, text, document.layer, privacy)


def span_of(file: TextFile, document: Document, entry: Entry) -> tuple[int, int]:
    """The entry's lines, with the separator or the heading that would be left with nothing to do."""
    start, end = entry.start, entry.end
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
