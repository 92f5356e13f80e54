"""Stretches of a text, and how to replace them without moving a line."""

import re
from array import array
from bisect import bisect_right
from collections.abc import Callable, Iterable
from functools import cache
from itertools import accumulate, repeat
from typing import NamedTuple

from recallboard.text.sentences import split_sentences
from recallboard.text.terminal import COLOUR_CODE

MASK = "••••••••"
"""Means nothing to Markdown, YAML or a shell, and adds no word to the search index."""

UNSPACED = r"[!-~\xc0-\u024f]"
"""What a password is typed with. Other scripts end it, as a space does."""

_ODD_SPACE = re.compile(
    rf"[\xa0\u2000-\u200a\u202f\u205f\u3000]|&nbsp;|{COLOUR_CODE.pattern}|</?(?:b|strong|i|em|code|kbd|tt|br ?/?)>"
)
_FULL_WIDTH = re.compile("[０-９Ａ-Ｚａ-ｚ＿－＠．]")
_FULL_WIDTH_SHIFT = ord("Ａ") - ord("A")
_LINE_LEAD = re.compile(r"[ \t>]*")


class Span(NamedTuple):
    start: int
    end: int
    kind: str
    certain: bool = True
    """False for what is worth masking but too doubtful to fail a check."""


def lazy_pattern(source: str, flags: int = 0) -> Callable[[], re.Pattern[str]]:
    """Compile on first use: most runs need few of the patterns, and start-up time counts."""
    return cache(lambda: re.compile(source, flags))


def fold(text: str) -> str:
    """Lower-case without moving any offset. Only the dotted capital I would grow."""
    return text.replace("İ", "I").lower()


def evened(text: str) -> str:
    """With ASCII for full-width letters, and spaces for odd spaces, colour codes and styling tags. No offset moves."""
    if not text.isascii():
        text = _FULL_WIDTH.sub(lambda found: chr(ord(found[0]) - _FULL_WIDTH_SHIFT), text)
    return _ODD_SPACE.sub(lambda found: " " * len(found[0]), text)


def line_before(text: str, position: int, reach: int = 2000) -> str:
    """What precedes a position on its line, within a reach that keeps very long lines cheap."""
    return text[max(0, position - reach) : position].rpartition("\n")[2]


def lines_holding(text: str, listed: Iterable[str]) -> list[tuple[int, int]]:
    """The index and the start of each line with one of the words. This is far quicker than any pattern."""
    starts, is_ascii = set(), text.isascii()
    for word in listed:
        end = 0 if word.isascii() or not is_ascii else -1
        while end >= 0 and (place := text.find(word, end)) >= 0:
            starts.add(text.rfind("\n", 0, place) + 1)
            end = text.find("\n", place)
    ordered = sorted(starts)
    return list(zip(accumulate(map(text.count, repeat("\n"), [0, *ordered], ordered)), ordered, strict=True))


def sentences_in(folded: str) -> list[str]:
    """Of text whose line breaks only wrap it. In lower case every sentence would seem to go on."""
    return [sentence.lower() for sentence in split_sentences(folded.replace("\n", " ").upper())]


def merged(spans: Iterable[Span]) -> list[Span]:
    """In order and without overlaps. Where spans overlap, the first certain one given names the kind."""
    result: list[tuple[Span, tuple[bool, int]]] = []
    for order, span in sorted(enumerate(spans), key=lambda item: item[1].start):
        rank = (not span.certain, order)
        if result and span.start < result[-1][0].end:
            last, last_rank = result.pop()
            leader = span if rank < last_rank else last
            span, rank = leader._replace(start=last.start, end=max(last.end, span.end)), min(rank, last_rank)
        result.append((span, rank))
    return [span for span, _ in result]


def replaced(text: str, spans: Iterable[Span], stand_in: Callable[[Span], str]) -> str:
    """Each line of a span gives way to the stand-in, keeping its indentation and quote marks."""
    parts, position = [], 0
    for span in spans:
        mark = stand_in(span)
        rest = text[span.start : span.end].split("\n")[1:]
        leads = [(found.group() if (found := _LINE_LEAD.match(line)) else "") for line in rest]
        lines = [lead if lead == line else lead + mark for lead, line in zip(leads, rest, strict=True)]
        parts += [text[position : span.start], "\n".join([mark, *lines])]
        position = span.end
    return "".join([*parts, text[position:]])


def line_finder(text: str) -> Callable[[Span], tuple[int, int]]:
    """Gives a span's first and last line."""
    starts = array("q", [0])
    starts.extend(map(re.Match.end, re.finditer("\n", text)))
    return lambda span: (bisect_right(starts, span.start), bisect_right(starts, max(span.start, span.end - 1)))
