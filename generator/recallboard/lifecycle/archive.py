"""Takes an entry out of its file, and keeps its lines with their origin in an archive."""

import re
from dataclasses import dataclass
from pathlib import Path

from recallboard.lifecycle.appending import SEPARATOR, append_section
from recallboard.lifecycle.desk import Desk
from recallboard.lifecycle.fences import fenced
from recallboard.lifecycle.layout import Layout
from recallboard.lifecycle.storage import TextFile
from recallboard.model.document import Document, Entry, Shape
from recallboard.model.vocabulary import Layer
from recallboard.privacy.passages import private_passages

_HEADER = "# Archive\n\n<!-- recallboard:archive v1 -->\n"
_PRIVATE_HEADER = f"---\nprivate: true\n---\n\n{_HEADER}"


@dataclass(frozen=True, slots=True)
class Record:
    """Text that is leaving a file."""

    origin: str
    reason: str
    headings: tuple[str, ...]
    text: str
    layer: Layer
    private: bool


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
    headings = entry.headings
    if entry.shape is Shape.ROW:
        text = "\n".join([*_table_head(file, document, entry), text])
    elif entry.lead:
        headings += (entry.lead,)
    return Record(origin, reason, headings, text, document.layer, private)


def span_of(file: TextFile, document: Document, entry: Entry) -> tuple[int, int]:
    """The entry's lines, with the separator or the heading that would be left with nothing to do."""
    start, end = entry.start, entry.end
    above, below = _filled(file, start, -1), _filled(file, end, 1)
    if entry.shape is Shape.BLOCK:
        if file.line(below).strip() == SEPARATOR:
            return start, below
        return (above, end) if file.line(above).strip() == SEPARATOR else (start, end)
    own = next((heading for heading in document.headings if heading.line == above), None)
    # The sections of a state file are its form, and stay when they are empty.
    if own and own.level > 1 and document.layer is not Layer.STATE and file.is_intact(above, above):
        following = re.match("#+(?= )", file.line(below))
        if below > len(file) or (following and len(following[0]) <= own.level):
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
    return layout.archive("private.md" if record.private else f"{record.layer}.md")


def keep(desk: Desk, archive: TextFile, record: Record, source: TextFile) -> None:
    """A record that is there already, from a run that was killed halfway, is not added again."""
    if not archive.text.strip():
        archive.append(_PRIVATE_HEADER if record.private else _HEADER)
        archive.mode = source.location.stat().st_mode
    elif record.private and not archive.text.startswith("---\nprivate: true\n"):
        archive.insert(0, _PRIVATE_HEADER.removesuffix(_HEADER))
    under = f" It stood under {_code(' > '.join(record.headings))}." if record.headings else ""
    section = f"## {_code(record.origin)} ({desk.today})\n\n{record.reason}{under}\n\n{fenced(record.text)}\n"
    if section not in archive.text:
        append_section(archive, section)


def _code(text: str) -> str:
    return "`" + " ".join(text.replace("`", "'").split()) + "`"


def _filled(file: TextFile, number: int, step: int) -> int:
    """The nearest line in that direction that is not blank; outside the file if there is none."""
    number += step
    while 1 <= number <= len(file) and not file.line(number).strip():
        number += step
    return number


def _table_head(file: TextFile, document: Document, entry: Entry) -> list[str]:
    rows = {row.start for row in document.entries if row.shape is Shape.ROW}
    first = next(number for number in range(entry.start, 0, -1) if number - 1 not in rows)
    return [file.line(first - 2), file.line(first - 1)]
