"""Fills in the assessment of every entry of a document."""

from collections.abc import Hashable
from dataclasses import dataclass, field, replace
from functools import lru_cache

from recallboard.analyze.lessons.decisions import decision_of
from recallboard.analyze.lessons.elements import elements_of, tier_fields_of
from recallboard.analyze.lessons.features import PREAMBLE_LINES, Features, File, features_of
from recallboard.analyze.lessons.gates import verdicts
from recallboard.analyze.lessons.kinds import kind_of
from recallboard.analyze.lessons.takeaways import takeaway
from recallboard.model.assessment import Assessment
from recallboard.model.document import Document, Entry
from recallboard.model.vocabulary import CURATED, Kind, Layer

_PROCEDURE = Assessment(Kind.FACT)
_shared = lru_cache(maxsize=4096)(Assessment)
"""Most entries of daily notes come out alike."""


def assess(document: Document) -> Document:
    """The same document with every entry assessed. It rests on the text alone, never on history."""
    if not document.entries:
        return document
    if document.layer is Layer.SKILLS or document.installed:
        assessments = [_PROCEDURE] * len(document.entries)
    elif document.layer is Layer.DAILY:
        file = file_of(document)
        assessments = [_assessment(features_of(entry, file)) for entry in document.entries]
    else:
        file = file_of(document)
        assessments = [_remembered(_Case(_content(entry), file, entry)) for entry in document.entries]
    pairs = zip(document.entries, assessments, strict=True)
    return replace(document, entries=tuple([entry.changed(assessment=assessment) for entry, assessment in pairs]))


def file_of(document: Document) -> File:
    first = document.headings[0] if document.headings else None
    title = first.text if first and first.level == 1 else ""
    return File(document.layer, document.local_path.rpartition("/")[2], title)


@dataclass(frozen=True, slots=True)
class _Case:
    """Equal for an entry that has only moved, as most do from one version of a kept file to the next."""

    content: Hashable
    file: File
    entry: Entry = field(compare=False)


def _content(entry: Entry) -> Hashable:
    dates = tuple((stated.day, stated.source) for stated in entry.stated)
    place = entry.shape, entry.headings, entry.lead, entry.start - entry.section[0] <= PREAMBLE_LINES
    return entry.text, place, entry.origin, entry.language, dates, entry.tags, entry.projects


@lru_cache(maxsize=20_000)
def _remembered(case: _Case) -> Assessment:
    return _assessment(features_of(case.entry, case.file))


def _assessment(it: Features) -> Assessment:
    kind, words = kind_of(it)
    is_lesson = kind is Kind.LESSON
    elements = elements_of(it, kind)
    is_rule = (is_lesson or kind is Kind.FACT) and any(sentence.is_rule for sentence in it.entry.sentences)
    decision = "" if kind is Kind.TASK else decision_of(it)
    tier_fields = tier_fields_of(it, kind, elements)
    if not is_lesson and it.file.layer not in CURATED:
        return _shared(kind, words, (), elements, tier_fields, "", is_rule, bool(decision), decision=decision)
    stated = takeaway(it) if is_lesson else ""
    return Assessment(
        kind,
        words,
        verdicts(it, kind, words),
        elements,
        tier_fields,
        stated,
        is_rule,
        bool(decision),
        decision=decision,
    )
