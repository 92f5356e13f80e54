"""The terms of a claim: `text.terms`, with synonyms merged and figures kept whole, so that rewordings compare as equal.

Chinese and Japanese count by single characters: unlike pairs, those survive a change of word order.
"""

import re
from collections.abc import Iterable, Mapping
from functools import cache, lru_cache

from recallboard.text.dates import find_dates
from recallboard.text.lexicon import CJK, languages, pattern, words
from recallboard.text.terms import fold, surface_words, term_of

_KATAKANA = "\u30a1-\u30fa\u30fc"
_NUMBER = r"\d++(?:[.:/-]\d++)*+"
_WHOLE = re.compile(rf"({_NUMBER}|[{_KATAKANA}]++|[{CJK}])")
_THOUSANDS = re.compile(r"(?<=\d),(?=\d{3})")
_BRACKETED = re.compile(r"[(\[][^()\[\]]{6,56}+[)\]]")
_AFTER_STAMP = re.compile(r"(?: \d\d?:\d\d)?:?")
_STAMP_INDENT = 4
_NAME = re.compile(r"`[^`\n]++`|(?<=[a-z,] )[A-Z][A-Za-z]++|(?<![\w./-])\w++(?:[./_-]\w++)++", re.ASCII)
_LATIN = re.compile(r"[A-Za-z]++")


def normal(text: str) -> str:
    """Folded, and without the date that it was noted on: one in brackets, or one that opens a line."""
    text = fold(text)
    if "20" not in text:
        return text.strip()
    text = _BRACKETED.sub(lambda aside: " " if any(one.year for one in find_dates(aside[0])) else aside[0], text)
    return "\n".join(map(_without_leading_date, text.split("\n"))).strip()


def _without_leading_date(line: str) -> str:
    first = next(find_dates(line), None)
    if first and first.year and first.start <= _STAMP_INDENT and not any(map(str.isalnum, line[: first.start])):
        return _AFTER_STAMP.sub("", line[first.end :], count=1)
    return line


def claim_terms(text: str) -> list[str]:
    """The telling terms of normal text, in order. Negation is left out: see `negations`."""
    phrases, meanings = _phrases()
    text = phrases.sub(lambda found: meanings[found.group()], _THOUSANDS.sub("", text))
    text = pattern("claims", "negation").sub(" ", text)
    pieces = _WHOLE.split(text if text.isascii() else _cjk_filler().sub(" ", text))
    found = (word for place, piece in enumerate(pieces) for word in ([piece] if place % 2 else surface_words(piece)))
    return list(filter(None, map(_term, found)))


def negations(text: str) -> int:
    return len(pattern("claims", "negation").findall(text))


def is_number(term: str) -> bool:
    return term[0].isdigit()


def weight(terms: Iterable[str]) -> float:
    """About how many words they are."""
    return sum(0.5 if len(term) == 1 and not term.isascii() else 1 for term in terms)


@lru_cache(maxsize=4096)
def names_in(text: str) -> frozenset[str]:
    """Terms that are written as names, code or paths, and Latin words in Chinese or Japanese."""
    found = _NAME.findall(text) + (_LATIN.findall(text) if not text.isascii() and _cjk().search(text) else [])
    return frozenset(claim_terms(normal(" ".join(found))))


@cache
def listed(topic: str, key: str) -> frozenset[str]:
    """The terms of a word list. A Chinese or Japanese word falls apart into characters; see `pattern` for those."""
    return frozenset(term for word in words(topic, key) for term in claim_terms(word))


def rival_set(term: str) -> str | None:
    """Names the set of alternatives that a term belongs to, such as the days of the week."""
    return _rivals().get(term)


@cache
def _rivals() -> Mapping[str, str]:
    return {_term(_one_word(word)): group for group in words("synonyms", "rivals") for word in group.split("|")}


def _one_word(word: str) -> str:
    """Spells a word of several CJK characters in letters, so that it stays one term."""
    if word.isascii() or len(word) == 1:
        return word
    return "x" + "".join(chr(ord("a") + int(digit, 16)) for digit in word.encode("utf-16-be").hex()) + "x"


@cache
def _phrases() -> tuple[re.Pattern[str], Mapping[str, str]]:
    """Synonyms that are not single Latin words, and so cannot be looked up by stem."""
    meanings = {word: f" {_one_word(word)} " for group in words("synonyms", "rivals") for word in group.split("|")}
    meanings = {word: meaning for word, meaning in meanings.items() if not word.isascii() and len(word) > 1}
    for first, *others in (group.split("|") for group in words("synonyms", "same")):
        meaning = meanings.get(first, f" {first} " if first.isascii() else first)
        meanings |= {word: meaning for word in others if not (word.isascii() and word.isalpha())}
    choices = (
        rf"\b{re.escape(word)}\b" if word.isascii() else word for word in sorted(meanings, key=len, reverse=True)
    )
    return re.compile("|".join(choices)), meanings


@cache
def _cjk() -> re.Pattern[str]:
    return re.compile(f"[{CJK}]")


@cache
def _cjk_filler() -> re.Pattern[str]:
    spaceless = [name for name in languages() if not "".join(words("claims", "filler", name)).isascii()]
    return re.compile("|".join(pattern("claims", "filler", name).pattern for name in spaceless))


@cache
def _synonyms() -> Mapping[str, str]:
    groups = (group.split("|") for group in words("synonyms", "same") if group.isascii())
    return {_stem(word): _stem(group[0]) for group in groups for word in group if word.isalpha()}


def _stem(word: str) -> str:
    return word if word in words("claims", "telling") else term_of(word)


@lru_cache(maxsize=100_000)
def _term(word: str) -> str:
    if not word.isascii() or is_number(word):
        return word
    if word in words("claims", "filler"):
        return ""
    if number := numerals().get(word):
        return str(number)
    return _synonyms().get(stem := _stem(word), stem)


@cache
def numerals() -> Mapping[str, int]:
    return {word: int(value) for word, value in map(str.split, words("synonyms", "numerals"))}
