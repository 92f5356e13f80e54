"""Finds the words of many lists in one pass. Every note is read this way, so it must be cheap."""

import re
from collections.abc import Iterable, Mapping
from functools import lru_cache

from recallboard.text.terms import ascii_words

Hit = tuple[str, frozenset[str]]
"""The words found, and the names of the lists that hold them."""

_LONGEST_STEM = 20


class Lexicon:
    """ASCII words match whole, and `fail*` takes any ending. Words of other scripts match anywhere."""

    def __init__(self, lists: Mapping[str, Iterable[str]]) -> None:
        names: dict[str, frozenset[str]] = {}
        for name, listed in lists.items():
            for entry in listed:
                spelling = " ".join(ascii_words(entry)) + "*" * entry.endswith("*") if entry.isascii() else entry
                names[spelling] = names.get(spelling, frozenset()) | {name}
        self._names = names
        unspaced = sorted((entry for entry in names if not entry.isascii()), key=len, reverse=True)
        self._unspaced = re.compile("|".join(map(re.escape, unspaced)) or "(?!)")
        # A phrase is looked for only where its longest word stands.
        self._by_word: dict[str, list[str]] = {}
        for entry in filter(str.isascii, names):
            self._by_word.setdefault(max(entry.split(), key=len), []).append(entry)
        self._entries_at = lru_cache(maxsize=100_000)(self._find_entries_at)

    def find(self, lowered: str) -> list[Hit]:
        hits = []
        found = ascii_words(lowered)
        line = ""
        for entries in filter(None, map(self._entries_at, found)):
            for words, needle, names in entries:
                if needle:
                    line = line or f" {' '.join(found)} "
                if needle in line:
                    hits.append((words, names))
        if not lowered.isascii():
            hits += [(entry, self._names[entry]) for entry in self._unspaced.findall(lowered)]
        return hits

    def without_unspaced(self, text: str) -> str:
        return self._unspaced.sub(" ", text)

    def _find_entries_at(self, word: str) -> tuple[tuple[str, str, frozenset[str]], ...]:
        """For each entry that the word may belong to: its words, what else the text must hold, and its lists."""
        spellings = (word, *(word[:length] + "*" for length in range(3, min(len(word), _LONGEST_STEM) + 1)))
        return tuple(
            (entry.rstrip("*"), f" {entry} ".replace("* ", ""), self._names[entry])
            if " " in entry
            else (word, "", self._names[entry])
            for spelling in spellings
            for entry in self._by_word.get(spelling, ())
        )
