"""Finds private passages: `<private>` tags, and Obsidian's `%%comments%%`."""

import re
from collections.abc import Iterator

from recallboard.privacy.spans import Span, lazy_pattern, line_before, merged
from recallboard.text.marks import LIST_MARKER

PRIVATE = "‹private›"

_TAG = re.compile(r"<(/?)private(?:\s{1,9}[\w-]{1,40}=[^<>\n]{0,200})?\s{0,9}>", re.IGNORECASE)
_FENCE = rf"^[ \t>]*+(?:{LIST_MARKER} +)?(?P<fence>`{{3,}}+(?![^\n]*`)|~{{3,}}+)"
_CODE_SPAN = r"(?<!`)(?P<ticks>`{1,2})(?!`)[^\n]{1,2000}?(?<!`)(?P=ticks)(?!`)"
_CODE = lazy_pattern(rf"{_FENCE}|{_CODE_SPAN}", re.MULTILINE)
# After a number or a format such as `%d`, the pair is an escaped percent sign.
_CODE_OR_COMMENT = lazy_pattern(rf"{_FENCE}|{_CODE_SPAN}|(?<![\\%\d])(?<!%[a-z])(?<!\df)(?P<comment>%%)", re.MULTILINE)
_QUOTED = lazy_pattern(r"\"[^\"\n]{1,400}\"|“[^”\n]{1,400}”|「[^」\n]{1,400}」|(?<!\w)['‘][^\n]{1,400}?['’](?!\w)")
_NOT_LINE_END = lazy_pattern(r"[^\n]")


def private_passages(text: str) -> list[Span]:
    """Marks included. Tags may nest, and a passage that is never closed runs to the end."""
    tagged = _tagged(text)
    return merged([*tagged, *_comments(text)]) if "%%" in text else tagged


def has_tag(line: str) -> bool:
    return bool(_TAG.search(line))


def unopened_tag(text: str) -> int | None:
    """Where a passage is closed that was never opened."""
    first = next(_tags(text), None)
    return first.start() if first and first[1] else None


def without_code(text: str) -> str:
    """With backticks in the place of fenced blocks and code spans. No offset moves."""
    parts, position = [], 0
    while found := _CODE().search(text, position):
        end = _end_of_code(text, found)
        parts += [text[position : found.start()], _NOT_LINE_END().sub("`", text[found.start() : end])]
        position = end
    return "".join([*parts, text[position:]])


def without_quotations(line: str) -> str:
    return _QUOTED().sub("“”", line)


def _end_of_code(text: str, found: re.Match[str]) -> int:
    """A fence that is never closed hides nothing: it may have ended with its list item."""
    if not (fence := found["fence"]):
        return found.end()
    closing = re.compile(rf"\n[ \t>]*+{fence}{fence[0]}*+[ \t]*+(?=\n|\Z)").search(
        text, found.end(), found.end() + 100_000
    )
    return closing.end() if closing else found.end()


def _comments(text: str) -> Iterator[Span]:
    position = 0
    while found := _CODE_OR_COMMENT().search(text, position):
        if not found["comment"]:
            position = _end_of_code(text, found)
        elif (closing := text.find("%%", found.end())) >= 0:
            position = closing + 2
            yield Span(found.start(), position, "private")
        else:
            yield Span(found.start(), len(text.rstrip("\n")), "private")
            return


def _tags(text: str) -> Iterator[re.Match[str]]:
    return (tag for tag in _TAG.finditer(text) if not _is_in_code(text, tag))


def _tagged(text: str) -> list[Span]:
    spans, depth, start = [], 0, 0
    for tag in _tags(text):
        if not tag[1]:
            start = start if depth else tag.start()
            depth += 1
        elif depth:
            depth -= 1
            if not depth:
                spans.append(Span(start, tag.end(), "private"))
    return [*spans, Span(start, len(text.rstrip("\n")), "private")] if depth else spans


def _is_in_code(text: str, tag: re.Match[str]) -> bool:
    """A tag that fills a code span is only being talked about; one between two code spans is meant."""
    is_between_ticks = text[tag.start() - 1 : tag.start()] == "`" == text[tag.end() : tag.end() + 1]
    return is_between_ticks and line_before(text, tag.start()).count("`") % 2 == 1
