"""Turns the audit's findings and a review's verdicts into entries to remove, and says where a person has to decide."""

from bisect import bisect_left
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from recallboard.analyze.lessons import rule_sentences
from recallboard.model.document import Document, Entry, Quote
from recallboard.model.findings import Finding
from recallboard.model.memory import Memory
from recallboard.model.promotion import Promotion
from recallboard.model.vocabulary import Layer, Role
from recallboard.rules import proofs


@dataclass(frozen=True, slots=True)
class Removal:
    document: Document
    entry: Entry
    reason: str
    doubt: str = ""
    """Why it is left undone."""
    trims: bool = False
    """The entry's rule stays."""
    relies_on: Entry | Document | None = None
    """What says the same, and so must stay."""


def proved(memory: Memory, promotion: Promotion, findings: Sequence[Finding]) -> Iterator[Removal]:
    for finding in findings:
        if entry := memory.entry_by_id.get(finding.entry or ""):
            yield from _from_finding(memory, finding, memory.by_path[entry.path], entry)
    for source in promotion.skill_sources:
        if source.archivable and (entry := memory.entry_by_id.get(source.entry or "")):
            reason, doubt = (
                f"The skill {source.skill} covers it.",
                proofs.doubt_about_cover(memory, entry, source.skill),
            )
            yield Removal(memory.by_path[entry.path], entry, reason, doubt, relies_on=memory.by_path[source.skill])


def scraps(memory: Memory, findings: Sequence[Finding]) -> Iterator[Removal]:
    for finding in findings:
        for entry in map(memory.entry_by_id.__getitem__, finding.entries if finding.rule == "junk-promoted" else ()):
            yield Removal(memory.by_path[entry.path], entry, "It is a scrap that automatic promotion put here.")


def settled(memory: Memory, silenced: Sequence[Finding]) -> Iterator[Removal]:
    """Of two entries that a reviewer compared, the one that it did not choose to keep."""
    spared = {finding.entry for finding in silenced if finding.rule in ("duplicate", "conflict")}
    for comparison in memory.review.comparisons:
        if comparison.relation not in ("duplicate", "conflict") or comparison.keep not in comparison.entries:
            continue
        pair = sorted(comparison.entries, key=lambda one: one == comparison.keep)
        if not spared.isdisjoint(pair) or not memory.entry_by_id.keys() >= set(pair):
            continue
        entry, kept = (memory.entry_by_id[one] for one in pair)
        document, other = memory.by_path[entry.path], memory.by_path[kept.path]
        verdict = "says all that it says" if comparison.relation == "duplicate" else "contradicts it, and holds"
        reason = f"By the review of {comparison.reviewer.day}, an entry in {kept.path} {verdict}."
        doubt = ""
        if document.layer in (Layer.IDENTITY, Layer.DAILY, Layer.SKILLS):
            doubt = "Identity files, daily notes and skills are left to their author."
        elif not set(document.agents) <= set(other.agents) or other.role is Role.ARCHIVE:
            doubt = "Not every agent that reads this one reads the other."
        elif comparison.relation == "duplicate":
            doubt = proofs.doubt_about_loading(memory, entry, kept)
        yield Removal(document, entry, reason, doubt, relies_on=kept)


def _from_finding(memory: Memory, finding: Finding, document: Document, entry: Entry) -> Iterator[Removal]:
    if finding.rule == "expired":
        yield Removal(document, entry, finding.message, proofs.doubt_about_expiry(document, entry, memory.as_of))
    elif finding.rule == "done-in-state":
        doubt = proofs.doubt_about_finished(document, entry)
        yield Removal(document, entry, "It looks finished." if doubt else "It is finished.", doubt)
    elif finding.rule == "duplicate":
        kept = _entry_at(memory, finding.quotes[1])
        reason = "Another entry says the same." if kept.path == entry.path else f"{kept.path} says the same."
        yield Removal(document, entry, reason, proofs.doubt_about_duplicate(memory, entry, kept), relies_on=kept)
    elif finding.rule == "story-not-rule":
        doubt = proofs.doubt_about_trim(entry, rule_sentences(entry)) if len(finding.quotes) > 1 else finding.fix
        yield Removal(document, entry, finding.message, doubt, trims=True)


def _entry_at(memory: Memory, quote: Quote) -> Entry:
    entries = memory.by_path[quote.path].entries
    return entries[bisect_left(entries, quote.start, key=lambda entry: entry.start)]
