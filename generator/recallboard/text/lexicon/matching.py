"""Finds the words of many lists in one pass."""

from collections.abc import Iterable, Mapping
from functools import lru_cache
from itertools import compress, count

from recallboard.text.lexicon.lists import any_of

Cues = Mapping[str, tuple[str, ...]]
"""The words found, by the name of their list. A list with no word in the text is absent."""

PUNCTUATION = bytes(byte if byte > 127 or chr(byte).isalnum() else 32 for byte in range(256))
"""A table that turns it into spaces."""

_LONGEST_STEM = 20
_MOST_REMEMBERED = 100_000


def ascii_words(text: str) -> list[str]:
    """Runs of ASCII letters and digits."""
    return text.encode("ascii", "replace").translate(PUNCTUATION).decode().split()


class Lexicon:
    """Finds the words of many lists in one pass over lower-cased text.

    The longest match wins, so within one group of lists a phrase overrides the words in it. Between groups it does
    not, unless its list is called `neutral`.
    """

    def __init__(self, *groups: Mapping[str, Iterable[str]]) -> None:
        self._groups: list[dict[str, list[str]]] = []
        for lists in groups:
            self._groups.append({})
            for name, listed in lists.items():
                for word in listed:
                    self._groups[-1].setdefault(word, []).append(name)
        listed = [word for group in self._groups for word in group]
        self._phrases = _Phrases(filter(_is_spaced, listed))
        self._find_others = any_of([word for word in listed if not _is_spaced(word)]).findall
        self._meanings = lru_cache(maxsize=20_000)(self._meanings_of)

    def scan(self, lowered: str) -> dict[str, tuple[str, ...]]:
        found: dict[str, tuple[str, ...]] = {}
        for phrase in self._phrases.find(lowered) + self._find_others(lowered):
            for name, word in self._meanings(phrase):
                if name not in found:
                    found[name] = (word,)
                elif word not in found[name]:
                    found[name] += (word,)
        return found

    def _meanings_of(self, phrase: str) -> list[tuple[str, str]]:
        own = [_lists_of(phrase, group) for group in self._groups]
        found = [(name, phrase) for names in own for name in names]
        if ("neutral", phrase) in found:
            return [(name, phrase) for name in own[0]]
        for group in (group for group, names in zip(self._groups, own, strict=True) if not names):
            found += [(name, word) for word in _within(phrase, group) for name in _lists_of(word, group)]
        return found


def _within(phrase: str, group: Mapping[str, list[str]]) -> list[str]:
    inner = [] if phrase.isascii() and phrase.isalnum() else [word for word in group if word.rstrip("*") in phrase]
    return any_of(inner).findall(phrase) if inner else []


def _lists_of(word: str, group: Mapping[str, list[str]]) -> list[str]:
    spellings = (word, *(word[:length] + "*" for length in range(min(len(word), _LONGEST_STEM), 0, -1)))
    return list(dict.fromkeys(name for spelling in spellings for name in group.get(spelling, ())))


def _is_spaced(entry: str) -> bool:
    return entry.isascii() and entry[0].isalnum() and not entry.startswith("re:")


class _Phrases(dict[str, list[tuple[str, list[str]]]]):
    """For each word of a text, the listed phrases that can begin with it, with their words, the longest first.

    Looking words up is faster than one large pattern, which would also take a tenth of a second to compile.
    """

    def __init__(self, listed: Iterable[str]) -> None:
        self._by_first: dict[str, list[tuple[str, list[str]]]] = {}
        for phrase in sorted(set(listed), key=lambda phrase: (-len(phrase), phrase)):
            parts = ascii_words(phrase)
            is_stem = len(parts) == 1 and phrase.endswith("*")
            self._by_first.setdefault(parts[0] + "*" * is_stem, []).append((phrase, parts))

    def __missing__(self, word: str) -> list[tuple[str, list[str]]]:
        if len(self) > _MOST_REMEMBERED:
            self.clear()
        stems = (word[:length] + "*" for length in range(1, min(len(word), _LONGEST_STEM) + 1))
        by_stem = [(word, [word])] if word.isalpha() and not self._by_first.keys().isdisjoint(stems) else []
        self[word] = found = self._by_first.get(word, []) + by_stem
        return found

    def find(self, lowered: str) -> list[str]:
        words = ascii_words(lowered)
        following = [*words[1:], ""]
        found, free = [], 0
        for at in compress(count(), map(self.__getitem__, words)):
            for phrase, parts in self[words[at]] if at >= free else ():
                if len(parts) > 1 and parts[1][0] != following[at][:1]:
                    continue
                if (
                    written := phrase
                    if phrase == words[at]
                    else _written(phrase, parts, words[at : at + len(parts)], lowered)
                ):
                    found.append(written)
                    free = at + len(parts)
                    break
        return found


def _written(phrase: str, parts: list[str], words: list[str], lowered: str) -> str:
    """The phrase as it stands in the text, if these are its words and nothing else stands between them."""
    if phrase[-1] == "*" and words[:-1] == parts[:-1] and words[-1].startswith(parts[-1]):
        phrase = phrase[:-1] + words[-1].removeprefix(parts[-1])
    elif words != parts:
        return ""
    return phrase if phrase in lowered else ""
