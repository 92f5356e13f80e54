"""Judges a value by its looks: random, made of words, an example, or a pointer to a secret kept elsewhere."""

import re
from functools import cache
from itertools import pairwise

from recallboard.privacy.spans import lazy_pattern
from recallboard.text.lexicon import words

_SAMPLE = 200
_SEPARATOR = re.compile(r"[\W_]+")
_PIECE = re.compile(r"[A-Z]?[a-z]+|[A-Z]+(?![a-z])|\d+")
_DIGIT_OR_SYMBOL = re.compile(r"[\d!@#$%^&*+~]|\?.")
_EXTENSION = re.compile(r"\.[a-z]{2,4}$")
_NAME = re.compile(r"\d?[A-Za-z]+\d?(?:[_.-][A-Za-z\d]+)+|[a-z]+(?:[A-Z][a-z]+)+")
_UNSPEAKABLE = re.compile(r"^[^aeiouy]+$|[^aeiouy]{5}|q[^ul]|[jvx][^aeiouyptc]|[^aeiouybdn]j")
_HASH_OR_ID = lazy_pattern(r"[\da-f]{40}|[\da-f]{64}|[\da-f]{8}(?:-[\da-f]{4}){3}-[\da-f]{12}|[a-z]{2,4}_[\da-f]{16,}")
_VERSION = lazy_pattern(r"[\^~<>=]{0,2}[vV]?\d+(?:\.[\dx]+)+(?:[-+.]?[A-Za-z]+\.?\d*)?\+?|[vV]\d+(?:-[a-z]+\d*)?")
_ESCAPE = re.compile(r"\\[A-Za-z](?![A-Za-z\d])|%[\dA-F]{2}|A-Z|a-z|0-9")
_SUBSCRIPT = re.compile(r"\W?[A-Za-z][\w.]*(?:\[[\w:,-]*\]|\([\w.,]*\))+")
_BLANKED = re.compile(r"\.\.\.|\*\*\*|://|[Xx]{4}")
_STAND_IN = lazy_pattern(
    r"""
      \.\.\. | … | \*\*\* | • | ‹ | [-_]\*$                                         # cut short or blanked
    | \{\{ | \$[{(] | <[\w -]+> | \{\w+\} | \[[a-z-]{3,}\] | ^[<\[{(].*[>\]})]$ | ^%[\w(]+[%)]  # to be filled in
    | \\[sdw][*+{] | \w\.\*\w | \(\?[=:!]                                           # a regular expression
    """,
    re.VERBOSE,
)
_POINTER = lazy_pattern(
    r"""
      \$(?:[A-Z_][A-Z\d_]*|[a-z_]+|\d|env:\w+|[a-z]+(?:[A-Z][a-z]+)+)(?:[/.:].*)?   # a variable
    | [A-Z][A-Z\d]*(?:_[A-Z]+\d?)+                                                 # its name
    | [a-z][a-z\d+]*://.* | (?:env|file|vault|keychain|op|ref|secrets?):.*
    | (?:~|\.\.?|[A-Z]:)[/\\].* | /?(?:\.?[a-z_][a-z\d_.-]*/)+[\w.-]* | /[a-z]+ | \.[a-z][\w./-]*
    | [\w./-]+\.(?:md|json|ya?ml|toml|txt|env|pem|key|pub|sh|py|[jt]s|conf|cfg|ini|enc|gpg|age|db|log|html|p12|p8)
    | [A-Za-z_][A-Za-z_]*\d{0,2}(?:\??\.[A-Za-z_]+\d{0,2})*[(\[].*                  # a call or a subscript
    | [a-z_]+(?:\??\.[A-Za-z_]+)+!?                                                # an attribute
    | \#!/.* | [a-z_]+::.* | [a-z_]+!\[.* | @[a-z_]+ | (?:cli|img|file|o[cu])_(?:v\d_.*|[\da-f]{16,}) | eyJ[\w-]{0,60}
    | [a-z_]+=\d+ | [a-z-]+@\d+(?:\.\d+)+ | --?[a-z][a-z-]* | \d{4}-\d\d-\d\d.* | [\w.+-]+@[a-z\d-]+(?:\.[a-z]{2,})+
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
    return bool(_POINTER().fullmatch(value[:_SAMPLE])) and not _is_generated(value[:_SAMPLE])


def is_hash_or_id(value: str) -> bool:
    return bool(_HASH_OR_ID().fullmatch(value))


def is_version(value: str) -> bool:
    return bool(_VERSION().fullmatch(value))


def is_scrambled(value: str) -> bool:
    """Whether it is what a password generator writes. Any braces, quotes or slashes in it are there by chance."""
    value = value[1:-1] if value[:1] + value[-1:] in ("()", "[]", "{}", "<>") else value
    value = value[:_SAMPLE]
    if len(value) < 8 or not value.isascii() or " " in value or _BLANKED.search(value):
        return False
    pieces = _PIECE.findall(_ESCAPE.sub(" ", value))
    characters = "".join(pieces)
    if len(characters) < 4 or characters.isdigit():
        return False
    symbols = set(value) - set(characters) - set("_-." if _has_every_class(value) else "_-./:")
    has_both_cases = not (characters.islower() or characters.isupper())
    variety = min(len(symbols), 4) + 2 * has_both_cases + any(map(str.isdigit, characters))
    in_words = sum(len(piece) for piece in pieces if len(piece) > 3 and _is_word(piece))
    is_choppy = len(pieces) + len(symbols) >= 0.5 * len(value)
    return bool(symbols) and variety >= 4 and (is_choppy or in_words < (0.5 if variety > 4 else 0.25) * len(characters))


def is_surely_scrambled(value: str) -> bool:
    """Whether it could not be code either, which repeats its few characters and is made of words."""
    value = value[:_SAMPLE]
    if not (_has_every_class(_ESCAPE.sub("", value)) and is_scrambled(value)) or _SUBSCRIPT.fullmatch(value):
        return False
    in_words = sum(len(piece) for piece in _PIECE.findall(value) if _is_word(piece) and not piece.isupper())
    return len(set(value[:24])) >= 0.66 * len(value[:24]) and in_words < 0.45 * len(value)


def is_remark(value: str) -> bool:
    """Whether it says something about a credential: `required`, `rotated`."""
    return value.lower() in _remarks()


def reads_as_remark(value: str) -> bool:
    """Whether it, or its last part, has the form of a remark: `compromised`, `Auth0-managed`."""
    last = value.rpartition("-")[2]
    return is_remark(last) or (last.isalpha() and last.endswith(words("credentials", "remark_endings")))


def is_textbook(value: str) -> bool:
    """Whether it is what a tutorial would write: `secret123`, `myPassword1!`."""
    lower = value.lower()
    return lower.rstrip("0123456789!") in _remarks() or any(word in lower for word in words("credentials", "password"))


def looks_random(value: str) -> bool:
    """Whether much of it is neither words nor the numbers that go with words."""
    if not value.isascii():
        return False
    random = total = 0
    for part in _SEPARATOR.split(value[:_SAMPLE]):
        total += len(part)
        pieces = _PIECE.findall(part)
        if len(part) > 7 or (len(part) > 3 and len(pieces) > 2):
            odd = [piece for piece in pieces if not _is_word(piece)]
            is_most = 2 * len(part) > len(value)
            if len(odd) > 2 or (is_most and sum(len(piece) for piece in odd if not piece.isdigit()) > 5):
                random += sum(map(len, odd))
    return total >= (12 if value.isalpha() and value.islower() else 8) and random >= 0.33 * total


def is_mixed(value: str) -> bool:
    """Whether it has letters, and digits or symbols that names do not have."""
    return bool(_DIGIT_OR_SYMBOL.search(value)) and any(map(str.isalpha, value))


def is_distinctive(value: str) -> bool:
    """Whether any occurrence of it, anywhere, must be this credential rather than a word or a number."""
    lower = value.lower()
    if len(value) < 8 or _is_patterned(lower) or lower.rstrip("0123456789!") in _remarks():
        return False
    if value.isdigit():
        return len(value) >= 12
    if is_mixed(value):
        return len(value) >= 12 or not is_name(value)
    letters = _SEPARATOR.sub("", value)
    return len(letters) >= 12 and (looks_random(letters) or (len(value) >= 16 and value.isalpha()))


def is_name(value: str) -> bool:
    """Whether it is written as identifiers are: `build-cache-2`, `retryLimit`."""
    return bool(_NAME.fullmatch(value))


def _is_word(piece: str) -> bool:
    return len(piece) > 2 and piece.isalpha() and not _UNSPEAKABLE.search(piece.lower())


def _is_dense(value: str) -> bool:
    """Long, and changing between cases and digits as often as only generated text does."""
    return len(value) >= 12 and len(_PIECE.findall(value)) >= 0.3 * len(value)


def _has_every_class(value: str) -> bool:
    return all(any(map(test, value)) for test in (str.isupper, str.islower, str.isdigit))


def _is_generated(value: str) -> bool:
    """A generated value can take the form of a path or a call by chance."""
    is_dense = len(_PIECE.findall(value)) >= 0.3 * len(value)
    return _has_every_class(value) and is_dense and "://" not in value and not _EXTENSION.search(value)


def _is_patterned(lower: str) -> bool:
    """Mostly runs and repeats, as in `1234567890abcdef` or `00000000`."""
    codes = [ord(character) for character in lower[:_SAMPLE] if character.isalnum()]
    steps = sum(second - first in (0, 1) for first, second in pairwise(codes))
    return steps >= 0.6 * len(codes)


@cache
def _remarks() -> frozenset[str]:
    return frozenset(words("credentials", "not_a_value"))
