"""Finds entries that say the same thing, by an index of their rarest terms."""

import math
import re
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import lru_cache
from itertools import groupby

from recallboard.memo import per_object
from recallboard.model.document import Document, Entry, Shape
from recallboard.model.vocabulary import Kind, Origin
from recallboard.privacy.spans import MASK
from recallboard.rules.boilerplate import is_boilerplate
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
from recallboard.rules.comparing.scopes import Scope, same_scope, scope_of
from recallboard.rules.substance import wording, written_texts
from recallboard.text.lexicon import pattern
from recallboard.text.marks import split_label
from recallboard.text.similarity import jaccard

_SIGN = re.compile(r"(?<= )[<>](?= ?\d)|[<>!=]=|[≤≥≠]|(?<= )-(?=\d)")
"""No word, and yet it can turn the meaning: `< 80`, `!=`, `-1`."""
_FEWEST_WORDS = 2.5
_SELF_CONTAINED_WORDS = 4
_FIELD_WORDS = 7
_LONGEST = 4000
_BUCKET = 8
"""Entries kept for each term. It bounds the work on thousands of near-identical entries."""


@dataclass(frozen=True, slots=True, eq=False)
class Statement:
    entry: Entry
    order: tuple[str, ...]
    terms: frozenset[str]
    numbers: frozenset[str]
    """With signs; these must all be equal."""
    negative: bool
    scope: Scope


def statement(document: Document | None, entry: Entry) -> Statement | None:
    """None for an entry that is too short to be worth merging, or whose masked value may be all that differs."""
    order, terms, numbers, negative = _read(entry.plain[:_LONGEST])
    if weight(terms) < _FEWEST_WORDS or MASK in entry.text:
        return None
    if len(entry.plain) > _LONGEST:  # What was not read must be equal.
        numbers |= {str(wording(entry))}
    return Statement(entry, order, terms, numbers, negative, scope_of(document, entry))


@lru_cache(maxsize=50_000)
def _read(plain: str) -> tuple[tuple[str, ...], frozenset[str], frozenset[str], bool]:
    """By text, since each version of a file has mostly the same entries."""
    text = normal(plain)
    order = tuple(claim_terms(text))
    claim = pattern("claims", "reason").split(text, maxsplit=1)[0]
    return order, frozenset(order), frozenset([*filter(is_number, order), *_SIGN.findall(text)]), negations(claim) > 0


@per_object
def statements(document: Document) -> list[Statement]:
    real = written_texts(document)
    entries = (entry for entry in document.entries if entry.origin is Origin.AUTHORED and wording(entry) in real)
    return [found for entry in entries if not is_boilerplate(document, entry) and (found := statement(document, entry))]


def repeats(ordered: Sequence[Statement], threshold: float) -> Iterator[tuple[Statement, Statement]]:
    """Each statement that repeats an earlier one, with that one."""
    frequency = Counter(term for one in ordered for term in one.terms)
    rank = {term: place for place, term in enumerate(sorted(frequency, key=lambda term: (frequency[term], term)))}
    overlap = _least_jaccard(threshold)
    index: dict[tuple[frozenset[str], str], list[Statement]] = {}
    for one in ordered:
        # Two sets that overlap enough must share one of the few rarest terms of each.
        rarest = sorted(one.terms, key=rank.__getitem__)[: len(one.terms) - math.floor(overlap * len(one.terms)) + 1]
        buckets = [index.setdefault((one.numbers, term), []) for term in rarest if frequency[term] > 1]
        candidates = dict.fromkeys(other for bucket in buckets for other in bucket)
        if first := next((other for other in candidates if says_the_same(one, other, threshold)), None):
            yield one, first
            continue
        for bucket in buckets:
            if len(bucket) < _BUCKET:
                bucket.append(one)


def _least_jaccard(threshold: float) -> float:
    """The setting is a Dice coefficient: the shared terms over the mean number of terms."""
    return threshold / (2 - threshold)


def says_the_same(one: Statement, other: Statement, threshold: float) -> bool:
    if jaccard(one.terms, other.terms) < _least_jaccard(threshold) - 1e-9:
        return False
    shared = one.terms & other.terms
    if one.numbers != other.numbers or one.negative != other.negative or one.entry.checked != other.entry.checked:
        return False
    if _is_form_or_log(one.entry, other.entry, weight(shared)):
        return False
    whole = weight(shared) >= _SELF_CONTAINED_WORDS
    return same_scope(one.scope, other.scope, shared, self_contained=whole) and not _contrast(one, other)


def _is_form_or_log(one: Entry, other: Entry, words: float) -> bool:
    """Table rows, labelled fields and the records of different days repeat by design."""
    if all(
        entry.start < entry.end and all(split_label(line)[0] for line in entry.plain.split("\n"))
        for entry in (one, other)
    ):
        return one.path != other.path
    same_place = one.path == other.path and one.section == other.section
    if Shape.ROW in (one.shape, other.shape):
        return not (same_place and wording(one) == wording(other))
    if one.path == other.path and not same_place and words < _FIELD_WORDS and split_label(one.plain)[0]:
        return bool(one.headings)
    happenings = Kind.EVENT in (one.assessment.kind, other.assessment.kind)
    days = [{dated.day for dated in entry.stated} for entry in (one, other)]
    return happenings and all(days) and days[0] != days[1]


def _contrast(one: Statement, other: Statement) -> bool:
    """Whether the few terms that differ are the point: another name, day or server in the same sentence."""
    own, others = one.terms - other.terms, other.terms - one.terms
    if any(
        rival_set(term) or (term.isascii() and term in listed("headings", "scopes") - {"if"}) for term in own | others
    ):
        return True
    if not own and not others:
        return _swapped(one, other)
    names = names_in(one.entry.text[:_LONGEST]) | names_in(other.entry.text[:_LONGEST])
    if (own | others) & names or weight(own | others) > weight((one.terms & other.terms) - names - one.numbers) / 2:
        return True
    return bool(own and others) and _frame(one, own) == _frame(other, others)


def _frame(one: Statement, own: frozenset[str]) -> list[str]:
    """Its terms in order, with one gap for each run of its own."""
    return [term for term, _ in groupby("" if term in own else term for term in one.order)]


def _swapped(one: Statement, other: Statement) -> bool:
    """The same words in exchanged roles, as in "tea over coffee" and "coffee over tea"."""
    sources = [_source(each.entry.plain[:_LONGEST]) for each in (one, other)]
    if all(sources):
        return sources[0] != sources[1]
    if any(pattern("claims", "passive").search(each.entry.plain[:_LONGEST]) for each in (one, other)):
        return False
    moved = [place for place, (a, b) in enumerate(zip(one.order, other.order, strict=False)) if a != b]
    return len(moved) == 2 and moved[1] - moved[0] > 1


def _source(text: str) -> list[str]:
    """The term after a word such as "from" or "than"."""
    return claim_terms("".join(pattern("claims", "direction").split(normal(text), maxsplit=1)[1:]))[:1]
