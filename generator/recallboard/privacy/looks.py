"""Tells how much a run of characters looks like a password, and finds those that need no label."""

import re
from collections.abc import Iterator
from enum import IntEnum

from recallboard.privacy.spans import Span, lazy_pattern
from recallboard.privacy.values import (
    is_example,
    is_hash_or_id,
    is_mixed,
    is_name,
    is_pointer,
    is_remark,
    is_surely_scrambled,
    is_textbook,
    is_version,
    looks_random,
    reads_as_remark,
)

_TYPED = lazy_pattern(r"[\w!@#$%^&*?~+.-]+", re.ASCII)
_WITH_SYMBOL = lazy_pattern(r"(?=.*[A-Za-z]{3})(?=.*\d)(?:.*[A-Za-z\d][!@#$%^&*]|[!$%&*].*[A-Z]).*")
_WORD_AND_SYMBOL = lazy_pattern(r"[A-Za-z]+[!@#$%^&*][A-Za-z!@#$%^&*]*[a-z][A-Za-z!@#$%^&*]*")
_WORD_AND_NUMBER = lazy_pattern(
    r"(?:[A-Z][a-z]{2,}[_.-]?)+\d{2,}[A-Za-z]{0,3}|[A-Za-z]{2,}\d[a-z]+\d[a-z]{2,}\d*"
    r"|[a-z]{3,}(?:[_.-][a-z]{3,})+[_.-]?\d{2,4}"
)
_HANDLE_OR_COLOUR = lazy_pattern(r"@\w+|#[\w-]+(?:/#\w+)*|0x[\da-fA-F]+|[a-z-]+[#@](?:\d|[a-z]+)")
_MEASURE = lazy_pattern(
    r"[~≈<>+$#-]?[\d.,:/x-]+(?:[a-z%+/-]{0,9}|[A-Za-z]{1,3}(?:/\w+)?)|[\da-f]{7,8}|[A-Z]{2,5}-?\d{1,5}|\d{4}-\d\d-\d\d.*"
)
_SYMBOLS = b"!@#$%^&*"
_CLASSES = bytes(ord("!" if code in _SYMBOLS else "a" if bytes([code]).isalnum() else " ") for code in range(256))
_WHOLE_WORD = lazy_pattern(r"(?<![\w!@#$%^&*/.?+~\\<\[-])[\w!@#$%^&*]{8,40}+(?![/\\=(\[+-]|\.\w)", re.ASCII)
_NOTATION = lazy_pattern(
    r"""
      %[\dA-Fa-f]{2} | &\#x?\d | \*\* | ^\d+\*          # an escape in an address or in HTML, emphasis, a formula
    | !\$?[A-Z]{1,2}\$?\d*$ | \d!\d+$                   # a spreadsheet's cell
    | ^[@#$*] | ^\w+[#$*^][\dA-F]+[a-zA-Z]?$ | \$[A-Z_]{3}  # a handle, an issue, a colour, an amount, a variable
    | ^\w+@(?:[vV]?\d{1,2}[a-z]*|[15]0+|\d+[a-zA-Z]{0,2}(?:Hz|ps)|[A-Za-z_]+|[\da-f]{7,})$  # at a version, rate or host
    | ^\w+(?:&[A-Z]\w*)+$ | ^\w+[*%]\w{0,5}$ | ^\w+\$$       # two names, a product or a share, a pattern's end
    """,
    re.VERBOSE,
)
_LONGEST = 40


class Look(IntEnum):
    """How much a run of characters looks like a password, label or no label."""

    NONE = 0
    WORD = 1
    """A word or a number."""
    MIXED = 2
    """`hunter22`, but also `build2031`."""
    CHOSEN = 3
    """`Harbour2031`, or random letters and digits."""
    UNMISTAKABLE = 4
    """With the symbols that password rules ask for."""


def look_of(value: str) -> Look:
    if len(value) < 4 or is_remark(value):
        return Look.NONE
    if value.isdigit() or (value.isalpha() and not (len(value) >= 10 and looks_random(value) and not is_name(value))):
        return Look.WORD
    if len(value) < 6 or is_version(value) or is_hash_or_id(value) or _MEASURE().fullmatch(value):
        return Look.NONE
    if is_surely_scrambled(value) and not _HANDLE_OR_COLOUR().fullmatch(value):
        return Look.UNMISTAKABLE
    if not _TYPED().fullmatch(value) or _HANDLE_OR_COLOUR().fullmatch(value) or is_example(value) or is_pointer(value):
        return Look.NONE
    if _WITH_SYMBOL().fullmatch(value):
        return Look.UNMISTAKABLE
    if looks_random(value) or _WORD_AND_NUMBER().fullmatch(value) or _WORD_AND_SYMBOL().fullmatch(value):
        return Look.CHOSEN
    is_word = value.strip("!?*_").isalpha() or reads_as_remark(value)
    return Look.MIXED if is_mixed(value) and not is_word else Look.NONE


def unlabelled(text: str) -> Iterator[Span]:
    """Words with both cases, a digit and a symbol, as password rules ask, whatever language or command holds them."""
    classes, position = text.encode("ascii", "replace").translate(_CLASSES), 0
    while (place := classes.find(b"a!", position)) >= 0:
        start = classes.rfind(b" ", position, place) + 1 or position
        position = end if (end := classes.find(b" ", place)) >= 0 else len(text)
        if 8 <= position - start <= _LONGEST and (found := _WHOLE_WORD().match(text, start)):
            value = found[0].strip("*_")
            if _follows_the_rules(value) and not is_textbook(value):
                first = start + found[0].index(value)
                yield Span(first, first + len(value), "password", certain=False)


def _follows_the_rules(value: str) -> bool:
    has_both_cases = not (value.islower() or value.isupper())
    is_one = has_both_cases and len(value) >= 8 and _WITH_SYMBOL().fullmatch(value) and not _NOTATION().search(value)
    return bool(is_one) and look_of(value) is Look.UNMISTAKABLE
