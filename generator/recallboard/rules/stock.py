"""Recognises a runtime's stock identity files by checksums of their lines, without holding their text."""

import tomllib
from functools import cache
from pathlib import Path

from recallboard.memo import per_object
from recallboard.model.document import Document
from recallboard.model.urls import short_hash

_STOCK_SHARE = 0.95
_FEWEST_LINES = 5


def checksum(line: str) -> str:
    """Blind to spacing, punctuation and emphasis, which formatters change."""
    return short_hash(_letters(line), length=6)


def _letters(line: str) -> str:
    return "".join(filter(str.isalnum, line.lower()))


@per_object
def is_stock(document: Document) -> bool:
    known = _checksums().get(document.local_path.lower())
    lines = [line for line in document.lines[document.body_start - 1 :] if _letters(line)] if known else []
    stock = sum(len(line) for line in lines if known and checksum(line) in known)
    return len(lines) >= _FEWEST_LINES and stock >= _STOCK_SHARE * sum(map(len, lines))


@cache
def _checksums() -> dict[str, frozenset[str]]:
    data = tomllib.loads(Path(__file__).with_name("stock.toml").read_text(encoding="utf-8"))
    return {name: frozenset(sums.split()) for name, sums in data["files"].items()}
