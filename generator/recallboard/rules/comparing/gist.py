"""Reduces a statement to the terms that carry its meaning, so that rewordings compare as equal.

Chinese and Japanese are cut into single characters: unlike pairs, those survive a change of word order.
"""

import re
import unicodedata
from collections.abc import Iterable, Mapping
from functools import cache, lru_cache

from recallboard.text.lexicon import CJK, languages, pattern, words
from recallboard.text.terms import term_of

_KATAKANA = "\u30a1-\u30fa\u30fc"
_NUMBER = r"\d++(?:[.:/-]\d++)*+"
_ASCII_TOKEN = re.compile(f"{_NUMBER}|[a-z]++")
_THOUSANDS = re.compile(r"(?<=\d),(?=\d{3})")
_DATE = r"\d{4}[-/年]\d\d?[-/月]\d\d?日?(?: \d\d?:\d\d)?"
_DATE_STAMP = re.compile(rf"[(\[][^()\[\]]{{0,20}}{_DATE}[^()\[\]]{{0,20}}[)\]]|^\W{{0,4}}{_DATE}:?", re.MULTILINE)
_NAME = re.compile(r"`[^`\n]++`|(?<=[a-z,] )[A-Z][A-Za-z]++|(?<![\w./-])\w++(?:[./_-]\w++)++", re.ASCII)
_LATIN = re.compile(r"[A-Za-z]++")


def normal(text: str) -> str:
    """Lower case, with one form of each character, and without the date that it was noted on."""
    text = (text if text.isascii() else unicodedata.normalize("NFKC", text)).lower()
    return _DATE_STAMP.sub(" ", text).strip()


def gist(text: str) -> list[str]:
    """The telling terms of normal text, in order. Negation is left out: see `negations`."""
    phrases, meanings = _phrases()
    text = phrases.sub(lambda found: meanings[found.group()], _THOUSANDS.sub("", text))
    text = pattern("comparing", "negation").sub(" ", text)
    tokens = _ASCII_TOKEN.findall(text) if text.isascii() else _token().findall(_cjk_filler().sub(" ", text))
    return list(filter(None, map(_term, tokens)))


def negations(text: str) -> int:
    return len(pattern("comparing", "negation").findall(text))


def is_number(term: str) -> bool:
    return term[0].isdigit()


def weight(terms: Iterable[str]) -> float:
    """About how many words they are."""
    return sum(0.5 if len(term) == 1 and not term.isascii() else 1 for term in terms)


@lru_cache(maxsize=4096)
def names_in(text: str) -> frozenset[str]:
    """Terms that are written as names, code or paths, and Latin words in Chinese or Japanese."""
    found = _NAME.findall(text) + (_LATIN.findall(text) if not text.isascii() and _cjk().search(text) else [])
    return frozenset(gist(normal(" ".join(found))))


@cache
def listed(key: str) -> frozenset[str]:
    """The terms of a word list. A Chinese or Japanese word falls apart into characters; see `pattern` for those."""
    return frozenset(term for word in words("comparing", key) for term in gist(word))


def rival_set(term: str) -> str | None:
    """Names the set of alternatives that a term belongs to, such as the days of the week."""
    return _rivals().get(term)


@cache
def _rivals() -> Mapping[str, str]:
    return {_term(_one_word(word)): group for group in words("comparing", "rivals") for word in group.split("|")}


def _one_word(word: str) -> str:
    """Spells a word of several CJK characters in letters, so that it stays one term."""
    if word.isascii() or len(word) == 1:
        return word
    return "x" + "".join(chr(ord("a") + int(digit, 16)) for digit in word.encode("utf-16-be").hex()) + "x"


@cache
def _phrases() -> tuple[re.Pattern[str], Mapping[str, str]]:
    """Synonyms that are not single Latin words, and so cannot be looked up by stem."""
    meanings = {word: f" {_one_word(word)} " for group in words("comparing", "rivals") for word in group.split("|")}
    meanings = {word: meaning for word, meaning in meanings.items() if not word.isascii() and len(word) > 1}
    for first, *others in (group.split("|") for group in words("comparing", "same")):
        meaning = meanings.get(first, f" {first} " if first.isascii() else first)
        meanings |= {word: meaning for word in others if not (word.isascii() and word.isalpha())}
    choices = (
        rf"\b{re.escape(word)}\b" if word.isascii() else word for word in sorted(meanings, key=len, reverse=True)
    )
    return re.compile("|".join(choices)), meanings


@cache
def _token() -> re.Pattern[str]:
    return re.compile(rf"{_NUMBER}|[{_KATAKANA}]++|[{CJK}]|[^\W\d_{CJK}]++")


@cache
def _cjk() -> re.Pattern[str]:
    return re.compile(f"[{CJK}]")


@cache
def _cjk_filler() -> re.Pattern[str]:
    spaceless = [name for name in languages() if not "".join(words("comparing", "filler", name)).isascii()]
    return re.compile("|".join(pattern("comparing", "filler", name).pattern for name in spaceless))


@cache
def _synonyms() -> Mapping[str, str]:
    groups = (group.split("|") for group in words("comparing", "same") if group.isascii())
    return {_stem(word): _stem(group[0]) for group in groups for word in group if word.isalpha()}


def _stem(word: str) -> str:
    return word if word in words("comparing", "telling") else term_of(word)


@lru_cache(maxsize=100_000)
def _term(word: str) -> str:
    if not word.isascii() or is_number(word):
        return word
    if word in words("comparing", "filler"):
        return ""
    if number := numerals().get(word):
        return str(number)
    return _synonyms().get(stem := _stem(word), stem)


@cache
def numerals() -> Mapping[str, int]:
    return {word: int(value) for word, value in map(str.split, words("audit", "numerals"))}
