"""Parses Markdown into events, first mending emphasis beside CJK text."""

import re
from collections.abc import Iterator
from typing import Any

import pyromark

from recallboard.text.lexicon import CJK
from recallboard.text.markdown import OPTIONS

Event = tuple[Any, Any]
"""pyromark's event and its range of bytes."""

FILLER = "\ufdd0"
"""A noncharacter, which CommonMark takes for a letter. Whoever writes out the events drops it."""

_PUNCTUATION = r"\u2014\u2018-\u201d\u2026\u3001-\u303f\uff01-\uff0f\uff1a-\uff20\uff3b-\uff40\uff5b-\uff65"
_ASCII_PUNCTUATION = r"!-)+-/:-@\[\]^`{}"
_DELIMITER = re.compile(r"\*{1,3}+|~~")
_AFTER_PUNCTUATION = re.compile(rf"[{_PUNCTUATION}][*~]+\w|[{_ASCII_PUNCTUATION}][*~]+[{CJK}]")
_BEFORE_PUNCTUATION = re.compile(rf"\w[*~]+[{_PUNCTUATION}]|[{CJK}][*~]+[{_ASCII_PUNCTUATION}]")
_UNWRITABLE = re.compile("[\0\r\ud800-\udfff]")


def writable(text: str) -> str:
    """Without what UTF-8 or HTML cannot hold, and with no line end but the one that lines are counted by."""
    return _UNWRITABLE.sub(lambda found: " " if found.group() == "\r" else "\ufffd", text)


def source_of(text: str) -> bytes:
    """What is parsed, and what the events' ranges refer to. It has the same lines as the text."""
    return (text if text.isascii() else _DELIMITER.sub(_cushioned, text)).encode()


def events_of(source: bytes) -> Iterator[Event]:
    return pyromark.events_with_range(source.decode(), options=OPTIONS)


def _cushioned(delimiter: re.Match[str]) -> str:
    """CommonMark lets no `**` close between punctuation and a letter, but CJK has no spaces to put there."""
    around = delimiter.string[max(0, delimiter.start() - 1) : delimiter.end() + 1]
    if _AFTER_PUNCTUATION.fullmatch(around):
        return FILLER + delimiter.group()
    return delimiter.group() + FILLER if _BEFORE_PUNCTUATION.fullmatch(around) else delimiter.group()
