"""Finds sentences that contradict each other. Each is filed under what it is about, so no pairs are tried."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass

from recallboard.memo import per_object
from recallboard.model.document import Document, Entry, Shape
from recallboard.model.vocabulary import Kind, Origin
from recallboard.rules.comparing.claim_terms import claim_terms, listed, normal, weight
from recallboard.rules.comparing.scopes import Scope, same_scope, scope_of
from recallboard.rules.comparing.stances import Stance, stances
from recallboard.rules.history import is_history, is_log
from recallboard.text.lexicon import pattern
from recallboard.text.sentences import split_clauses

_MOST_VALUES = 3
"""More values than this for one thing are a list or a log."""
_MOST_SCOPES = 12


@dataclass(frozen=True, slots=True, eq=False)
class Claim:
    entry: Entry
    line: int
    scope: Scope
    stance: Stance


@per_object
def claims(document: Document) -> list[Claim]:
    found: list[Claim] = []
    for entry in filter(_is_standing, () if is_log(document) else document.entries):
        if is_history(document, entry):
            continue
        scope = scope_of(document, entry)
        above = " ".join((*entry.headings[-1:], entry.lead)).lower()
        under_ban = bool(pattern("headings", "negative").search(above))
        is_rule = entry.assessment.is_rule or entry.assessment.kind is Kind.LESSON
        for sentence in (sentence for sentence in entry.sentences if not sentence.is_heading):
            # Below an entry's first line, a sentence is about that line or that section.
            inner = scope if sentence.line == entry.start else _within(scope, entry)
            for clause in split_clauses(sentence.text):
                found += (Claim(entry, sentence.line, inner, stance) for stance in stances(clause, is_rule, under_ban))
    return found


def _is_standing(entry: Entry) -> bool:
    if entry.origin is not Origin.AUTHORED or entry.checked is not None or entry.shape is Shape.ROW:
        return False
    return entry.assessment.kind is not Kind.TASK


def _within(scope: Scope, entry: Entry) -> Scope:
    title = frozenset(claim_terms(normal(entry.title))) - listed("headings", "general")
    return Scope(scope.terms | title, scope.explicit or entry.shape is Shape.BULLET, scope.reach)


def contradictions(ordered: Iterable[Claim]) -> Iterator[tuple[Claim, Claim]]:
    """Each claim that contradicts an earlier one, with that one; once for each thing that is disputed."""
    filed: dict[tuple[str, frozenset[str]], list[Claim]] = {}
    for claim in ordered:
        filed.setdefault((claim.stance.slot, claim.stance.about), []).append(claim)
    for group in filed.values():
        if len(group) > 1 and 1 < len({claim.stance.value for claim in group}) <= _MOST_VALUES:
            firsts: dict[tuple[tuple[str, ...], Scope], Claim] = {}
            for claim in group:
                firsts.setdefault((claim.stance.value, claim.scope), claim)
            distinct = list(firsts.values()) if len(firsts) <= _MOST_SCOPES else []
            pairs = ((claim, other) for place, claim in enumerate(distinct) for other in distinct[:place])
            if pair := next((pair for pair in pairs if _contradict(*pair)), None):
                yield pair


def _contradict(one: Claim, other: Claim) -> bool:
    if one.entry is other.entry or _agree(one.stance.value, other.stance.value):
        return False
    about = one.stance.about
    own, theirs = one.scope.terms - other.scope.terms - about, other.scope.terms - one.scope.terms - about
    if own and theirs and weight(about) < 4:
        return False
    return same_scope(one.scope, other.scope, about, self_contained=weight(about) >= 2)


def _agree(one: tuple[str, ...], other: tuple[str, ...]) -> bool:
    """One value may only be the more exact, as 16.2 is beside 16."""
    shorter, longer = sorted((" ".join(one), " ".join(other)), key=len)
    return set(one) <= set(other) or set(other) <= set(one) or longer.startswith(f"{shorter}.")
