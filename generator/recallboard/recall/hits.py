"""One result of a recall, as text and as JSON."""

import json
from collections.abc import Sequence
from dataclasses import dataclass
from datetime import date

from recallboard.model.document import Document
from recallboard.model.vocabulary import Role
from recallboard.recall.warnings import PLANTED, STALE


@dataclass(frozen=True, slots=True)
class Hit:
    document: Document
    start: int
    end: int
    text: str
    day: date | None
    stale: bool | None
    weak: bool
    """It holds only a small part of the query, and is shown because nothing holds more."""
    shortened: bool = False
    """The passage goes on beyond these lines."""

    @property
    def archived(self) -> bool:
        return self.document.role is Role.ARCHIVE

    @property
    def planted(self) -> bool:
        return any(found.line <= self.end and self.start <= found.end_line for found in self.document.injections)


def as_text(hits: Sequence[Hit]) -> str:
    """Memory is indented, so that none of its lines can pass for a result's own."""
    return "\n\n".join("\n".join([_header(hit), *_indented(hit.text)]) for hit in hits)


def as_json(hits: Sequence[Hit]) -> str:
    records = [
        {
            "path": hit.document.path,
            "start": hit.start,
            "end": hit.end,
            "layer": hit.document.layer,
            "date": hit.day and hit.day.isoformat(),
            "stale": hit.stale,
            "archived": hit.archived,
            "injection": hit.planted,
            "weak": hit.weak,
            "shortened": hit.shortened,
            "text": hit.text,
        }
        for hit in hits
    ]
    return json.dumps(records, indent=2)


def _header(hit: Hit) -> str:
    lines = str(hit.start) if hit.start == hit.end else f"{hit.start}-{hit.end}"
    flags = {
        PLANTED: hit.planted,
        STALE: hit.stale,
        "archived": hit.archived,
        "weak match": hit.weak,
        "shortened": hit.shortened,
    }
    about = [hit.document.layer, str(hit.day or "no date"), *(flag for flag, is_set in flags.items() if is_set)]
    return f"{hit.document.path}:{lines} ({', '.join(about)})"


def _indented(text: str) -> list[str]:
    return [f"  {line}" for line in text.split("\n") if line.strip()]
