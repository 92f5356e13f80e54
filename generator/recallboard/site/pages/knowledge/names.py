"""Which words name a subject, and when two spellings name the same one."""

import re
from functools import lru_cache

from recallboard.text.dates import find_dates
from recallboard.text.lexicon import words
from recallboard.text.lexicon.cues import topics_in
from recallboard.text.terms import fold, surface_words, term_of

_MOST_WORDS, _MOST_CHARACTERS = 4, 40
"""A longer heading is the title of one point."""
_MOST_PAIRS = 7
_ASIDE = re.compile(r"[(（\[][^()（）\[\]]*[)）\]]|\b\d\d?:\d\d\b|^\W*\d{1,3}(?:\.\d+)*[.)、] *")
"""Brackets, a time of day and a section's number."""
_AFTER_THE_NAME = re.compile(r"(?::| [-–—]) .*|[：—].*")
_JOINED = re.compile(r" [&+] |、")
_TRIMMED = re.compile(r"[^\W_](?:.*[\w+#])?")
_FORMS = ("lessons", "rules", "decisions", "reflection", "tasks")
"""The kinds of heading word that say what form the text has, and not what it is about."""


@lru_cache(maxsize=20_000)
def name_in(heading: str) -> str:
    """The subject that a heading names, without its date, number and emoji; empty if it names none."""
    text = heading[: 4 * _MOST_CHARACTERS]
    for day in reversed(list(find_dates(text))):
        text = text[: day.start] + text[day.end :]
    bare = _ASIDE.sub(" ", text)
    for part in (_AFTER_THE_NAME.sub("", bare), bare):
        found = _TRIMMED.search(" ".join(part.split()))
        name = found[0] if found else ""
        is_short = len(surface_words(name)) <= (_MOST_WORDS if name.isascii() else _MOST_PAIRS)
        is_short = is_short and len(name.split()) <= _MOST_WORDS and len(name) <= _MOST_CHARACTERS
        if is_short and any(not word.isdigit() for word in _own_words(name, (*_FORMS, "log"))):
            return name
    return ""


@lru_cache(maxsize=20_000)
def names_in(heading: str) -> tuple[str, ...]:
    """A heading such as "Git & Deployment" names two subjects."""
    return tuple(filter(None, map(name_in, _JOINED.split(name_in(heading)))))


@lru_cache(maxsize=20_000)
def key_of(name: str) -> str:
    """The same for "Billing Services", "billing-service" and "Billing service rules"; not for C++ and C#."""
    return term_of(joined := "".join(_own_words(name) or surface_words(name))) or joined or name


def phrase_of(name: str) -> list[str]:
    """The terms by which a text mentions the subject."""
    return [term_of(word) for word in _own_words(name)]


@lru_cache(maxsize=20_000)
def _own_words(name: str, left_out: tuple[str, ...] = _FORMS) -> tuple[str, ...]:
    topics, text = topics_in(name), fold(name)
    forms = [fold(word) for form in left_out for word in topics.get(form, ())]
    forms += [word for word in words("sections", "collections") if word in text]
    # Where no spaces part the words, a form's word is cut out of the text; elsewhere it must be a whole word.
    for word in (word for word in forms if not word.isascii()):
        text = text.replace(word, " ")
    stems = {term_of(word) for form in forms for word in surface_words(form)} | {""}
    return tuple(word for word in surface_words(text) if term_of(word) not in stems)
