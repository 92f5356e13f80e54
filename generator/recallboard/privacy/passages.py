"""Finds `<private>` passages."""

import re

from recallboard.privacy.spans import Span, line_before

PRIVATE = "‹private›"

_TAG = re.compile(r"<(/?)private(?:\s{1,9}[\w-]{1,40}=[^<>\n]{0,200})?\s{0,9}>", re.IGNORECASE)


def private_passages(text: str) -> list[Span]:
    """Tags included. Passages may nest, and one that is never closed runs to the end."""
    spans, depth, start = [], 0, 0
    for tag in _TAG.finditer(text):
        if text[tag.start() - 1 : tag.start()] == "`" == text[tag.end() : tag.end() + 1] and _is_in_code(text, tag):
            continue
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
    return line_before(text, tag.start()).count("`") % 2 == 1
