"""Finds sentences that contradict each other. Each is filed under what it is about, so no pairs are tried."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from enum import StrEnum

from recallboard.audit.comparing.gist import gist, is_number, listed, names_in, negations, normal, rival_set, weight
from recallboard.audit.comparing.scopes import Scope, same_scope, scope_of
from recallboard.audit.sentences import Sentence, is_history, is_log, sentences
from recallboard.language import pattern
from recallboard.memo import per_object
from recallboard.model.document import Document, Entry, Shape
from recallboard.model.vocabulary import Kind, Origin

_LONGEST = 300
_MOST_VALUES = 3
"""More values than this for one thing are a list or a log."""
_COMPARED = 12
_LONGEST_NAME = 4
_FILE_OR_CODE = re.compile(r"[!-~]++")
_CLOCK = re.compile(r"\W*+\d\d?:\d\d")
_NUMBER_IN_A_NAME = re.compile(r"(?<![a-z0-9])(?!v\d)[a-z]++[-_]?\d|#\d|\d[_a-z./-]*+\.[a-z]")
_NUMBERED_THING = re.compile(r"\W*+(?:the )?[a-z]++ \d")

Value = tuple[str, list[str], list[str]]
"""The kind of value, the terms around it, and the value."""


class Clash(StrEnum):
    RULES = "rules"
    VALUES = "values"


@dataclass(frozen=True, slots=True, eq=False)
class Claim:
    entry: Entry
    sentence: Sentence
    scope: Scope
    clash: Clash
    about: frozenset[str]
    value: tuple[str, ...]
    slot: str = ""
    """Which kind of value it gives."""
    partial: bool = False
    """A rule without one of its terms, which a broader ban would still contradict."""


@per_object
def claims(document: Document) -> list[Claim]:
    found: list[Claim] = []
    for entry in filter(_is_standing, () if is_log(document) else document.entries):
        if is_history(document, entry):
            continue
        scope = scope_of(document, entry)
        for sentence in sentences(document, entry):
            # Below an entry's first line, a sentence is about that line or that section.
            inner = scope if sentence.line == entry.start else _within(scope, entry)
            found.extend(_claims(entry, sentence, inner))
    return found


def _is_standing(entry: Entry) -> bool:
    if entry.origin is not Origin.AUTHORED or entry.checked is not None or entry.shape is Shape.ROW:
        return False
    return entry.assessment.kind is not Kind.TASK


def _within(scope: Scope, entry: Entry) -> Scope:
    title = frozenset(gist(normal(entry.title[:_LONGEST]))) - listed("general_headings")
    return Scope(scope.terms | title, scope.explicit or entry.shape is Shape.BULLET)


def _claims(entry: Entry, sentence: Sentence, scope: Scope) -> Iterator[Claim]:
    text = normal(sentence.text) if len(sentence.text) <= _LONGEST else ""
    if not text or text.endswith(("?", ":")) or pattern("comparing", "hedge").search(text):
        return
    text = pattern("comparing", "reason").split(text, maxsplit=1)[0]
    if pattern("audit", "past").search(text):
        return
    terms = gist(text)
    if weight(terms) < 1:
        return
    negative = negations(text)
    under_ban = pattern("comparing", "negative_headings").search(" ".join((*entry.headings[-1:], entry.lead)).lower())
    if choice := _preference(text):
        yield Claim(entry, sentence, scope, Clash.RULES, frozenset(terms), choice, "preference")
    elif negative == 1:
        yield Claim(entry, sentence, scope, Clash.RULES, frozenset(terms), ("no",))
    elif not negative and not under_ban and "❌" not in text:
        about = frozenset(terms)
        yield Claim(entry, sentence, scope, Clash.RULES, about, ("yes",))
        if weight(about) >= 3 and pattern("comparing", "insisting").search(text):
            for term in sorted(about - names_in(sentence.text) - listed("scopes") - listed("telling")):
                yield Claim(entry, sentence, scope, Clash.RULES, about - {term}, ("yes",), partial=True)
        for slot, rest, value in _values(text, terms, sentence.text) if _sets_a_value(entry, text) else ():
            yield Claim(entry, sentence, scope, Clash.VALUES, frozenset(rest), tuple(value), slot)


def _sets_a_value(entry: Entry, text: str) -> bool:
    """A label with a figure may be one day's reading, and a bare phrase one item of a list."""
    if _FILE_OR_CODE.fullmatch(text) or _CLOCK.match(text):
        return False
    label, colon, _ = text.partition(":")
    if colon and not label[-1:].isdigit():
        return bool(pattern("comparing", "attributes").search(label) or pattern("comparing", "settings").search(label))
    if entry.assessment.is_rule or entry.assessment.kind is Kind.LESSON:
        return True
    return any(pattern("comparing", key).search(text) for key in ("link", "settings", "recurring"))


def _preference(text: str) -> tuple[str, ...]:
    """The term next to "instead of", which a contrary preference has on the other side."""
    sides = pattern("comparing", "instead").split(text)
    return tuple(gist(sides[1])[:1]) if len(sides) == 2 and gist(sides[0]) else ()


def _values(text: str, terms: list[str], written: str) -> Iterator[Value]:
    link = pattern("comparing", "link").search(text)
    subject = gist(text[: link.start()]) if link else []
    numbers = list(_numbers(text, terms, subject, written))
    yield from numbers
    yield from _rivals(terms, subject)
    value = terms[len(subject) :]
    if link and subject and value and weight(value) <= _LONGEST_NAME and not numbers:
        is_place = bool(pattern("comparing", "place").search(text))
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
        rest = [term for term in rest if not (term.isascii() and term in listed("attributes"))]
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
    return any(found.end() == len(subject) for found in pattern("comparing", "attributes").finditer(subject))


def contradictions(ordered: Iterable[Claim]) -> Iterator[tuple[Claim, Claim]]:
    """Each claim that contradicts an earlier one, with that one; once for each thing that is disputed."""
    filed: dict[tuple[Clash, str, frozenset[str]], list[Claim]] = {}
    for claim in ordered:
        filed.setdefault((claim.clash, claim.slot, claim.about), []).append(claim)
    for group in filed.values():
        if len(group) > 1 and 1 < len({claim.value for claim in group}) <= _MOST_VALUES:
            distinct = list({(claim.value, claim.scope): claim for claim in reversed(group)}.values())[::-1]
            group = sorted(distinct, key=group.index)[:_COMPARED] if len(distinct) <= _COMPARED else []
            pairs = ((claim, other) for place, claim in enumerate(group) for other in group[:place])
            if pair := next((pair for pair in pairs if _contradict(*pair)), None):
                yield pair


def _contradict(one: Claim, other: Claim) -> bool:
    values, others = set(one.value), set(other.value)
    if one.entry is other.entry or values <= others or others <= values or _same_version(one.value, other.value):
        return False
    own, theirs = one.scope.terms - other.scope.terms - one.about, other.scope.terms - one.scope.terms - one.about
    if own and theirs and weight(one.about) < 4:
        return False
    return same_scope(one.scope, other.scope, one.about, self_contained=weight(one.about) >= 2)


def _same_version(one: tuple[str, ...], other: tuple[str, ...]) -> bool:
    """16 and 16.2 agree."""
    shorter, longer = sorted((" ".join(one), " ".join(other)), key=len)
    return longer.startswith(f"{shorter}.")
