"""Cuts text into sentences and clauses."""

import re
from functools import cache

from recallboard.text.lexicon import words

# Code is matched so that it is stepped over. A bracket or a quotation mark stays with the sentence that it closes.
# The class of characters in front lets the search skip ahead.
_SENTENCE_END = re.compile(
    r"""[`\n.!?。！？](?:(?<=`)[^`\n]{0,300}+`"""
    r"""|(?P<end>(?<=\n)|(?<=[.!?])[)"”’*]{0,3}+ ++(?=\S)|(?<=[。！？])[。！？]*+(?![”」』）)])))"""
)
_CLAUSE_END = re.compile(r"`[^`\n]{0,300}+`|(?P<end>; |；)")
_LAST_WORD = re.compile(r"[^\s(]*\Z")
_LONGEST_ABBREVIATION = 12


def split_sentences(text: str) -> list[str]:
    """A line break ends a sentence. A full stop does so unless it ends an abbreviation or lower case follows."""
    if not _SENTENCE_END.search(text):
        return [text] if (text := text.strip()) else []
    pieces, start = [], 0
    for found in _SENTENCE_END.finditer(text):
        if found.lastgroup and not (found[0][-1] == " " and _goes_on(text, start, found)):
            pieces.append(text[start : found.end()].strip())
            start = found.end()
    pieces.append(text[start:].strip())
    return list(filter(None, pieces))


def split_clauses(sentence: str) -> list[str]:
    """The claims that semicolons join in one sentence."""
    pieces, start = [], 0
    for found in _CLAUSE_END.finditer(sentence):
        if found.lastgroup:
            pieces.append(sentence[start : found.start()].strip())
            start = found.end()
    pieces.append(sentence[start:].strip())
    return list(filter(None, pieces))


def is_question(sentence: str) -> bool:
    return sentence.rstrip(' *_)）"”').endswith(("?", "？"))


def _goes_on(text: str, start: int, stop: re.Match[str]) -> bool:
    if text[stop.end()].islower():
        return True
    last = _LAST_WORD.search(text, max(start, stop.start() - _LONGEST_ABBREVIATION), stop.start())
    word = last[0].lower() if last else ""
    is_numbering = word.isdigit() and len(word) == stop.start() - start
    return stop[0][0] == "." and (is_numbering or word in _abbreviations())


@cache
def _abbreviations() -> frozenset[str]:
    return frozenset(words("language", "abbreviations"))
