"""Which of the four elements, and of the three-tier method's fields, an entry has."""

from recallboard.lessons.reading import Reading
from recallboard.model.vocabulary import Element, Kind, TierField


def elements_of(reading: Reading, kind: Kind) -> frozenset[Element]:
    present = {
        Element.TIME: reading.entry.stated,
        Element.CONTEXT: reading.labelled("context") or reading.said("condition", "trouble"),
        Element.CONCLUSION: kind is Kind.LESSON or reading.labelled("conclusion") or reading.said("fix", "decision"),
        Element.NEXT_STEP: kind is Kind.TASK or reading.labelled("next_step") or reading.said("todo", "rule"),
    }
    return frozenset(element for element, found in present.items() if found)


def tier_fields_of(reading: Reading, kind: Kind, elements: frozenset[Element]) -> frozenset[TierField]:
    present = {
        TierField.PROJECT: reading.entry.projects,
        TierField.CONCLUSION: Element.CONCLUSION in elements,
        TierField.FILE_CHANGES: reading.labelled("files"),
        TierField.LESSONS: kind is Kind.LESSON,
        TierField.HASHTAGS: reading.entry.tags,
    }
    return frozenset(field for field, found in present.items() if found)
