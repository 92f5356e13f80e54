"""Fills in the assessment of every entry of a document."""

from dataclasses import replace

from recallboard.language import detect
from recallboard.lessons.elements import elements_of, tier_fields_of
from recallboard.lessons.gates import verdicts
from recallboard.lessons.kinds import kind_of
from recallboard.lessons.reading import Reading, read
from recallboard.lessons.sentences import takeaway
from recallboard.model.assessment import Assessment
from recallboard.model.document import Document
from recallboard.model.vocabulary import CURATED, Kind, Layer

_PROCEDURE = Assessment(Kind.FACT)


def assess(document: Document) -> Document:
    """The same document with every entry assessed. It rests on the text alone, never on history."""
    if not document.entries:
        return document
    if document.layer is Layer.SKILLS or document.installed:
        return replace(document, entries=tuple(replace(entry, assessment=_PROCEDURE) for entry in document.entries))
    language = detect(document.text)
    entries = (replace(entry, assessment=_assessment(read(entry, document, language))) for entry in document.entries)
    return replace(document, entries=tuple(entries))


def _assessment(reading: Reading) -> Assessment:
    kind, words = kind_of(reading)
    is_lesson = kind is Kind.LESSON
    elements = elements_of(reading, kind)
    return Assessment(
        kind=kind,
        words=words,
        verdicts=verdicts(reading, kind, words) if is_lesson or reading.document.layer in CURATED else (),
        elements=elements,
        tier_fields=tier_fields_of(reading, kind, elements),
        takeaway=takeaway(reading) if is_lesson else "",
        is_rule=kind in (Kind.LESSON, Kind.FACT) and bool(reading.said("rule", "order")),
        is_decision=kind is not Kind.TASK and bool(reading.said("decision") or reading.under("decisions")),
    )
