"""Renews a state file's "last updated" stamp, so that every part of it is true."""

import re

from recallboard.edit.changes import Changes, Copy
from recallboard.model.document import DateSource, Document
from recallboard.model.vocabulary import Layer
from recallboard.text import lexicon
from recallboard.text.dates import find_dates

_UPDATE_KEY = re.compile(r"\s*+[\w-]*(?:updat|mod)", re.IGNORECASE)
_NEXT_FIELD = re.compile(r"\s++[|·•]\s|\s*+[|｜。]|(?<![ap]\.m)\.\s|\s*+-->")
_CLOSERS = " *_`\"'."
_BRACKETS = {")": "(", "]": "[", "）": "（"}
_CLOCK = re.compile(
    r"T?\d\d?[:：]\d\d(?::\d\d(?:\.\d+)?)?(?:Z| ?[+-]\d\d:?\d\d)?|\b(?:UTC|GMT)(?:[+-]\d+)?|\b[A-Z]{1,3}T\b"
)


def renew_stamps(changes: Changes, copy: Copy) -> None:
    """The weekday and the time go with the old date. So does a remark on that update, which the archive keeps."""
    opened, file = changes.opened, copy.file
    document = opened.document(file, Layer.STATE)
    for number in _stamp_lines(document):
        line = file.line(number)
        if not file.is_intact(number, number) or not (day := next(find_dates(line), None)):
            continue
        start, end = _start(line, day.start), _end(line, day.start, day.end)
        remark = lexicon.pattern("notes", "time_words").sub("", _CLOCK.sub("", line[day.end : end]).lower())
        if any(map(str.isalpha, remark)):
            changes.keep(copy, document, None, (number, number), "A later update replaced this stamp.")
        now = f"{opened.today} {opened.time if number >= document.body_start else ''}".strip()
        file.replace(number, number, [line[:start] + now + line[end:]])


def _stamp_lines(document: Document) -> list[int]:
    return sorted(
        {
            stamp.line
            for stamp in document.stamps
            if stamp.line and stamp.source in (DateSource.STAMP, DateSource.FRONT_MATTER)
            if stamp.source is DateSource.STAMP or _UPDATE_KEY.match(document.lines[stamp.line - 1])
        }
    )


def _start(line: str, day: int) -> int:
    """Where the date begins, with a weekday or a time before it."""
    before = line[:day]
    words = (*lexicon.pattern("notes", "time_words").finditer(before.lower()), *_CLOCK.finditer(before))
    for word in sorted(words, key=lambda word: -word.start()):
        if not line[word.end() : day].strip(" ,."):
            day = min(day, word.start())
    return day


def _end(line: str, start: int, end: int) -> int:
    """Where the stamp ends: before another field, and before the marks that close what was opened ahead of it."""
    following = _NEXT_FIELD.search(line, end)
    rest = line[end : following.start() if following else None]
    for closer, opener in _BRACKETS.items():
        if line.count(opener, 0, start) > line.count(closer, 0, start) and closer in rest:
            rest = rest[: rest.rindex(closer)]
    return end + len(rest.rstrip(_CLOSERS))
