"""Reads what one sentence lays down: a rule for or against something, or a value for it."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from functools import lru_cache

from recallboard.rules.comparing.claim_terms import (
    claim_terms,
    is_number,
    listed,
    names_in,
    negations,
    normal,
    rival_set,
    weight,
)
from recallboard.text.lexicon import pattern

RULE, PREFERENCE = "rule", "preference"

_LONGEST = 300
_LONGEST_NAME = 4
_FILE_OR_CODE = re.compile(r"[!-~]++")
_ASIDE = re.compile(r"\([^()]*+\)")
_CLOCK = re.compile(r"\W*+\d\d?:\d\d")
_NUMBER_IN_A_NAME = re.compile(r"(?<![a-z0-9])(?!v\d)[a-z]++[-_]?\d|#\d|\d[_a-z./-]*+\.[a-z]")
_NUMBERED_THING = re.compile(r"\W*+(?:the )?[a-z]++ \d")

Value = tuple[str, list[str], list[str]]
"""The kind of value, the terms around it, and the value."""


@dataclass(frozen=True, slots=True)
class Stance:
    slot: str
    """`RULE`, `PREFERENCE`, or a kind of value. Only stances with the same slot and subject can disagree."""
    about: frozenset[str]
    value: tuple[str, ...]


@lru_cache(maxsize=50_000)
def stances(sentence: str, is_rule: bool, under_ban: bool) -> tuple[Stance, ...]:
    """Under a heading such as "Don't", a bare instruction means its opposite and is left out."""
    text = normal(sentence) if len(sentence) <= _LONGEST else ""
    if not text or text.endswith(("?", ":")) or pattern("claims", "hedge").search(text):
        return ()
    text = pattern("claims", "reason").split(text, maxsplit=1)[0]
    terms = [] if pattern("narrative", "past").search(text) else claim_terms(text)
    about = frozenset(terms)
    if weight(terms) < 1:
        return ()
    if choice := _preference(text):
        return (Stance(PREFERENCE, about, choice),)
    negative = negations(text)
    if negative > 1 or (not negative and (under_ban or "❌" in text)):
        return ()
    if (ordered := pattern("claims", "skipping").sub("before", text)) != text:
        return (Stance(RULE, frozenset(claim_terms(ordered)), ("yes" if negative else "no",)),)
    if negative:
        return (Stance(RULE, about, ("no",)),)
    found = [Stance(RULE, about, ("yes",))]
    if weight(about) >= 3 and pattern("claims", "insisting").search(text):
        # A ban that is broader by one plain word still contradicts an "always".
        plain = about - names_in(sentence) - listed("headings", "scopes") - listed("claims", "telling")
        found += (Stance(RULE, about - {term}, ("yes",)) for term in sorted(plain))
    if _sets_a_value(text, is_rule):
        found += (Stance(slot, frozenset(rest), tuple(value)) for slot, rest, value in _values(text, terms, sentence))
    return tuple(found)


def _sets_a_value(text: str, is_rule: bool) -> bool:
    """A label with a figure may be one day's reading, and a bare phrase one item of a list."""
    if _FILE_OR_CODE.fullmatch(text) or _CLOCK.match(text):
        return False
    label, colon, _ = text.partition(":")
    if colon and not label[-1:].isdigit():
        return bool(pattern("claims", "attributes").search(label) or pattern("claims", "settings").search(label))
    return is_rule or any(pattern("claims", key).search(text) for key in ("link", "settings", "recurring"))


def _preference(text: str) -> tuple[str, ...]:
    """The term next to "instead of", which a contrary preference has on the other side."""
    sides = pattern("claims", "instead").split(text)
    return tuple(claim_terms(sides[1])[:1]) if len(sides) == 2 and claim_terms(sides[0]) else ()


def _values(text: str, terms: list[str], written: str) -> Iterator[Value]:
    link = pattern("claims", "link").search(text)
    subject = claim_terms(text[: link.start()]) if link else []
    numbers = list(_numbers(text, terms, subject, written))
    yield from numbers
    yield from _rivals(terms, subject)
    value = claim_terms(_ASIDE.sub(" ", text[link.end() :])) if link else []
    if link and subject and value and weight(value) <= _LONGEST_NAME and not numbers:
        is_place = bool(pattern("claims", "place").search(text))
        is_named = not text.isascii() or set(value) <= names_in(written)
        if _ends_with_attribute(text[: link.start()]) or (is_place and is_named):
            yield "place" if is_place else "name", subject, value


def _numbers(text: str, terms: list[str], subject: list[str], written: str) -> Iterator[Value]:
    """A number in the subject, as in "pier 2 is closed", names a thing; only a later one is its value."""
    first = len(subject) or (2 if _NUMBERED_THING.match(text) else 1)
    places = [place for place, term in enumerate(terms) if is_number(term) and place >= first]
    if len(places) != 1 or _NUMBER_IN_A_NAME.search(text):
        return
    (place,) = places
    rest = terms[:place] + terms[place + 1 :]
    if subject and place > len(subject) and terms[place - 1] in names_in(written):
        # The version of a named product, which may or may not be called "database".
        rest = [term for term in rest if not (term.isascii() and term in listed("claims", "attributes"))]
    if weight(rest) >= 1 and (subject or weight(terms[:place]) >= (1 if text.isascii() else 2)):
        yield "number", rest, [terms[place]]


def _rivals(terms: list[str], subject: list[str]) -> Iterator[Value]:
    rivals = [term for term in terms if rival_set(term)]
    for rival in rivals:
        rest = [term for term in terms if term != rival]
        alone = sum(rival_set(other) == rival_set(rival) for other in rivals) == 1
        if alone and weight(rest) >= 1 and rival not in subject:
            yield rival_set(rival) or "", rest, [rival]


def _ends_with_attribute(subject: str) -> bool:
    subject = subject.rstrip()
    return any(found.end() == len(subject) for found in pattern("claims", "attributes").finditer(subject))
