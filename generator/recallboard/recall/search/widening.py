"""Finds what may stand in for a query's terms: other forms of the word, synonyms, and the word that was misspelt."""

import re
from collections.abc import Collection, Iterable, Sequence
from functools import cache
from itertools import pairwise
from string import ascii_lowercase

from recallboard.text.lexicon import CJK, words
from recallboard.text.terms import surface_words, term_of, terms

Phrase = tuple[str, ...]

SHORTEST_MISSPELT = 5
"""A shorter word is one slip away from too many others."""

_LONGEST_MISSPELT = 30
_CJK = re.compile(f"[{CJK}]")
_SHORTEST_STEM = 5
_LONGEST_ENDING = 3


def is_cjk(term: str) -> bool:
    return bool(_CJK.match(term))


def stand_ins(
    query: str, asked: Sequence[str], vocabulary: Collection[str], synonyms: Iterable[Sequence[str]]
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
    for word in surface_words(query):
        if (term := term_of(word)) not in vocabulary and found.get(term) == []:
            found[term] = [(meant,) for meant in sorted(set(map(term_of, _one_slip_from(word)))) if meant in vocabulary]
    return found


def _one_slip_from(word: str) -> list[str]:
    """One letter too many, too few or wrong, or two swapped."""
    if len(word) < SHORTEST_MISSPELT or not word.isalpha():
        return []
    letters = {*ascii_lowercase, *word}
    slips = []
    for head, tail in ((word[:at], word[at:]) for at in range(min(len(word), _LONGEST_MISSPELT) + 1)):
        slips += [head + tail[1:], head + tail[1:2] + tail[:1] + tail[2:]]
        slips += [head + letter + rest for letter in letters for rest in (tail, tail[1:])]
    return slips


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
