"""Finds what may stand in for a query's terms: other forms of the word, and synonyms."""

import re
from collections.abc import Collection, Iterable, Sequence
from functools import cache
from itertools import pairwise

from recallboard.text.lexicon import CJK, words
from recallboard.text.terms import terms

Phrase = tuple[str, ...]

_CJK = re.compile(f"[{CJK}]")
_SHORTEST_STEM = 5
_LONGEST_ENDING = 3


def is_cjk(term: str) -> bool:
    return bool(_CJK.match(term))


def stand_ins(
    asked: Sequence[str], vocabulary: Collection[str], synonyms: Iterable[Sequence[str]]
) -> dict[str, list[Phrase]]:
    found: dict[str, list[Phrase]] = {term: [(form,) for form in _forms(term, vocabulary)] for term in asked}
    for group in (*_listed_groups(), *map(_phrases, synonyms)):
        for phrase in group:
            if all(term in found for term in phrase):
                for term in phrase:
                    found[term] += [other for other in group if other != phrase]
    for first, second in pairwise(asked):
        if first + second in vocabulary:  # "check list" and "checklist"
            for term in (first, second):
                found[term].append((first + second,))
    return found


def _forms(term: str, vocabulary: Collection[str]) -> list[str]:
    """What the stemmer misses: a lone CJK character within words, and the endings of any language."""
    if is_cjk(term):
        return [word for word in vocabulary if term in word] if len(term) == 1 else []
    if len(term) < _SHORTEST_STEM or not term.isalpha():
        return []
    start = term[:_SHORTEST_STEM]
    return [word for word in vocabulary if word.startswith(start) and word != term and _differ_in_ending(term, word)]


def _differ_in_ending(term: str, word: str) -> bool:
    """English terms are stems already, so one must begin the other. Elsewhere both may have an ending."""
    if term.isascii() and word.isascii():
        return term.startswith(word) or word.startswith(term)
    shared = max(len(term), len(word)) - _LONGEST_ENDING
    return term[:shared] == word[:shared]


@cache
def _listed_groups() -> list[list[Phrase]]:
    groups = (*words("recall", "forms"), *words("recall", "synonyms"), *words("synonyms", "same"))
    return [_phrases(group.split("|"), whole=True) for group in groups]


def _phrases(group: Sequence[str], *, whole: bool = False) -> list[Phrase]:
    """With `whole`, a phrase that would lose a stop word is left out: "go out" does not mean "go"."""
    cut = ((tuple(terms(text)), len(text.split())) for text in group)
    return list(dict.fromkeys(phrase for phrase, length in cut if len(phrase) >= (length if whole else 1)))
