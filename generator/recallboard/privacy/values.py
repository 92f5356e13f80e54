"""Judges a value by its looks: random, made of words, an example, or a pointer to a secret kept elsewhere."""

import re
from functools import cache
from itertools import pairwise

from recallboard.language import words
from recallboard.privacy.spans import lazy_pattern

_SAMPLE = 200
_SEPARATOR = re.compile(r"[\W_]+")
_PIECE = re.compile(r"[A-Z]?[a-z]+|[A-Z]+(?![a-z])|\d+")
_UNSPEAKABLE = re.compile(r"^[^aeiouy]+$|[^aeiouy]{5}|q[^ul]|[jvx][^aeiouyptc]|[^aeiouybdn]j")
_STAND_IN = lazy_pattern(r"\.\.\.|…|\*\*\*|•|‹|\{\{|\$[{(]|<[\w -]+>|\{\w+\}|^[<\[{(].*[>\]})]$|^%[\w(]+[%)]")
_POINTER = lazy_pattern(
    r"""
      \$(?:[A-Z_][A-Z\d_]*|[a-z_]+|\d|env:\w+|[a-z]+(?:[A-Z][a-z]+)+)(?:[/.:].*)?   # a variable
    | [A-Z][A-Z\d]*(?:_[A-Z]+\d?)+                                                 # its name
    | [a-z][a-z\d+]*://.* | (?:env|file|vault|keychain|op|ref|secrets?):.*
    | (?:~|\.\.?|[A-Z]:)[/\\].* | /?(?:\.?[a-z_][a-z\d_.-]*/)+[\w.-]* | /[a-z]+ | \.[a-z][\w./-]*
    | [\w./-]+\.(?:md|json|ya?ml|toml|txt|env|pem|key|pub|sh|py|[jt]s|conf|cfg|ini|enc|gpg|age|db|log|html|p12|p8)
    | [A-Za-z_][A-Za-z_]*\d{0,2}(?:\??\.[A-Za-z_]+\d{0,2})*[(\[].*                  # a call or a subscript
    | [a-z_]+(?:\??\.[A-Za-z_]+)+!?                                                # an attribute
    | --?[a-z][a-z-]* | \d{4}-\d\d-\d\d.* | [\w.+-]+@[a-z\d-]+(?:\.[a-z]{2,})+
    """,
    re.VERBOSE,
)


def is_example(value: str) -> bool:
    """Whether it stands in for a credential: `your-key-here`, `sk-...`, `${TOKEN}`, `abcdef123456`."""
    value = value[:_SAMPLE]
    if _STAND_IN().search(value):
        return True
    lower = value.lower()
    # Three given letters turn up by chance in one long key of a few hundred.
    if any(mark in lower and (len(mark) > 4 or not _is_dense(value)) for mark in words("credentials", "placeholder")):
        return True
    return len(value) >= 12 and _is_patterned(lower)


def is_pointer(value: str) -> bool:
    """Whether it names where a credential is kept: a variable, a file, an address or code."""
    return bool(_POINTER().fullmatch(value[:_SAMPLE])) and not (value.count("/") > 0 and _is_base64(value))


def is_remark(value: str) -> bool:
    return value.lower() in _remarks()


def looks_random(value: str) -> bool:
    """Whether much of it is neither words nor the numbers that go with words."""
    if not value.isascii():
        return False
    random = total = 0
    for part in _SEPARATOR.split(value[:_SAMPLE]):
        total += len(part)
        pieces = _PIECE.findall(part)
        if len(pieces) > 2 or len(part) > 7:
            odd = [piece for piece in pieces if not _is_word(piece)]
            if len(odd) > 2 or sum(len(piece) for piece in odd if not piece.isdigit()) > 5:
                random += sum(map(len, odd))
    return total >= 8 and random >= 0.33 * total


def is_mixed(value: str) -> bool:
    """Whether it has letters, and digits or symbols that names do not have."""
    return any(map(str.isalpha, value)) and any(c.isdigit() or c in "!@#$%^&*+?~" for c in value)


def is_distinctive(value: str) -> bool:
    """Whether any occurrence of it, anywhere, must be this credential rather than a word or a number."""
    lower = value.lower()
    if len(value) < 8 or "\n" in value or _is_patterned(lower) or is_remark(lower.rstrip("0123456789!")):
        return False
    if value.isdigit():
        return len(value) >= 12
    return is_mixed(value) or (len(value) >= 12 and looks_random(value.replace(" ", "")))


def _is_word(piece: str) -> bool:
    return len(piece) > 2 and piece.isalpha() and not _UNSPEAKABLE.search(piece.lower())


def _is_dense(value: str) -> bool:
    """Long, and changing between cases and digits as often as only generated text does."""
    return len(value) >= 20 and len(_PIECE.findall(value)) >= 0.3 * len(value)


def _is_base64(value: str) -> bool:
    return _is_dense(value) and value.replace("/", "").replace("+", "").rstrip("=").isalnum()


def _is_patterned(lower: str) -> bool:
    """Mostly runs and repeats, as in `1234567890abcdef` or `00000000`."""
    codes = [ord(character) for character in lower[:_SAMPLE] if character.isalnum()]
    steps = sum(second - first in (0, 1) for first, second in pairwise(codes))
    return steps >= 0.6 * len(codes)


@cache
def _remarks() -> frozenset[str]:
    return frozenset(words("credentials", "not_a_value"))
