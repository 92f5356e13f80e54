"""Decides whether the value beside a label is a credential."""

import re
from enum import IntEnum

from recallboard.privacy.labels import Label, last_label
from recallboard.privacy.looks import Look, look_of
from recallboard.privacy.spans import Span, lazy_pattern
from recallboard.privacy.values import (
    is_example,
    is_mixed,
    is_name,
    is_pointer,
    is_remark,
    is_scrambled,
    is_surely_scrambled,
    is_textbook,
    is_version,
    looks_random,
    reads_as_remark,
)
from recallboard.text.lexicon import CJK

_AMOUNT = lazy_pattern(r"[~≈<>+-]?[$¥€]?[\d.,]+[a-z%+]{0,6}(?:[/~-][\d.,]*[a-z%]{0,6})?", re.IGNORECASE)
_CHAIN_ADDRESS = lazy_pattern(r"0x[\da-fA-F]{40}")
_KEY_CHARACTERS = lazy_pattern(r"[\w+/=.~%!@#$^&*-]+")
_BRACES_AND_MORE = lazy_pattern(r"\w*\{\w+\}\w*[!@#%^&*][\w!@#%^&*]*")
_CJK = lazy_pattern(f"[{CJK}]")


class Tie(IntEnum):
    """How firmly a value is tied to its label."""

    NEAR = 0
    """Somewhere after it, or with only a space between."""
    STATED = 1
    """After a word such as "is", or after a colon but with more words following."""
    ALONE = 2
    """After a colon or the like, and quoted or with nothing following."""


def judged(label: Label, tie: Tie, value: str, start: int) -> Span | None:
    """The value's span, if it is a credential under this label or may be one."""
    is_password = label in (Label.PASSWORD, Label.PASSWORD_SHORT)
    kind = "password" if is_password else "token or key"
    if len(value) < 3 or is_remark(value) or is_version(value) or _has_cjk(value):
        return None
    may_be_chance = (is_password or label is Label.SECRET) and tie is not Tie.NEAR
    if is_example(value) or is_pointer(value):
        is_one = may_be_chance and (may_be_generated(label, value) or _BRACES_AND_MORE().fullmatch(value))
        return Span(start, start + len(value), kind, certain=False) if is_one else None
    certain = _is_password(label, tie, value) if is_password else _is_key(label, tie, value)
    if certain is None and may_be_chance and may_be_generated(label, value):
        certain = False
    if certain is None:
        return None
    return Span(start, start + len(value), kind, certain and not is_textbook(value))


def may_be_generated(label: Label, value: str) -> bool:
    """Code follows "token" and "pass" too often for a doubt to count there."""
    return is_surely_scrambled(value) or (label is Label.PASSWORD and is_scrambled(value))


def _is_key(label: Label, tie: Tie, value: str) -> bool | None:
    """True if it is, False if it may be, None if it is not."""
    if " " in value or len(value) < 8 or _CHAIN_ADDRESS().fullmatch(value) or _is_amount(value):
        return None
    if label is not Label.SECRET or tie is Tie.NEAR:
        is_generated = len(value) >= 16 and _KEY_CHARACTERS().fullmatch(value) and looks_random(value)
        if is_generated:
            return label is not Label.RESOURCE
        is_chosen = label is Label.KEY and tie is Tie.ALONE and not (is_name(value) or value.isalpha())
        return False if is_chosen and _KEY_CHARACTERS().fullmatch(value) and look_of(value) >= Look.CHOSEN else None
    if looks_random(value) and (tie is Tie.ALONE or _KEY_CHARACTERS().fullmatch(value)):
        return True
    if tie is not Tie.ALONE or not value.isascii():
        return None
    if is_mixed(value) or value.isdigit():
        return not (is_name(value) or value.isupper())
    return True if len(value) >= 16 and value.isalpha() and value.islower() else None


def _is_password(label: Label, tie: Tie, value: str) -> bool | None:
    """True if it is, False if it may be, None if it is not."""
    is_plainly_stated = label is Label.PASSWORD and tie is Tie.ALONE
    if " " in value:
        return False if is_plainly_stated and not any(map(is_remark, value.split())) else None
    if value.isdigit():
        is_long = len(value) >= (4 if tie is Tie.ALONE else 6)
        return True if is_long and (tie is not Tie.NEAR or label is Label.PASSWORD) else None
    if len(value) < 8 and _is_amount(value):
        return None
    if len(value) >= 10 and looks_random(value):
        return True
    if len(value) >= 6 and is_mixed(value):
        is_doubtful = is_name(value) or label is Label.PASSWORD_SHORT or value.rstrip("!").isalpha()
        if is_doubtful and tie is not Tie.ALONE:
            return None
        return not is_name(value) or (len(value) >= 10 and label is Label.PASSWORD and not reads_as_remark(value))
    is_variable = is_name(value) and last_label(value)
    if is_plainly_stated and value[0].isalpha() and not is_variable:
        return value.isalnum() and value.islower() and not reads_as_remark(value)
    return None


def _has_cjk(value: str) -> bool:
    return not value.isascii() and bool(_CJK().search(value))


def _is_amount(value: str) -> bool:
    return len(value) < 12 and bool(_AMOUNT().fullmatch(value))
