"""Credentials in a table's column whose header is a label."""

import re
from collections.abc import Iterator

from recallboard.privacy.announced import value_at
from recallboard.privacy.judging import Tie
from recallboard.privacy.labels import (
    Label,
    last_label,
    names_something_harmless,
)
from recallboard.privacy.spans import Span, lazy_pattern

_TABLE_RULE = lazy_pattern(r"\n[ \t>]*+\|?+[ :]*+-[-: ]*+(?:\|[-: ]*+)++(?=\n)")
_CELL = lazy_pattern(r"(?:[^|\\]|\\.?)++")
_LONGEST_HEADER = 60


def in_tables(text: str) -> Iterator[Span]:
    for rule in _TABLE_RULE().finditer(text) if "|" in text else ():
        header = text[text.rfind("\n", 0, rule.start()) + 1 : rule.start()]
        labels = [_column_label(cell.group()) for cell in _cells(header)]
        start = rule.end() + 1
        while any(labels) and "|" in (row := _line_at(text, start)) and not _TABLE_RULE().match(text, start - 1):
            for label, cell in zip(labels, _cells(row), strict=False):
                content = cell.group().lstrip(" \t*")
                span = value_at(content, 0, label, Tie.ALONE) if label else None
                # A column headed "Token" more often lists design tokens, such as gray-100.
                if span and (span.certain or label is Label.PASSWORD):
                    offset = start + cell.end() - len(content)
                    yield span._replace(start=offset + span.start, end=offset + span.end)
            start += len(row) + 1


def _cells(row: str) -> list[re.Match[str]]:
    return list(_CELL().finditer(row, len(row) - len(row.lstrip(" \t>"))))


def _column_label(header: str) -> Label | None:
    labelled = last_label(header) if len(header) <= _LONGEST_HEADER else None
    return labelled[0] if labelled and not names_something_harmless(labelled[1]) else None


def _line_at(text: str, start: int) -> str:
    end = text.find("\n", start)
    return text[start:end] if end >= 0 else text[start:]


def is_in_header(text: str, position: int) -> bool:
    end = text.find("\n", position, position + 20 * _LONGEST_HEADER)
    return end >= 0 and bool(_TABLE_RULE().match(text, end))
