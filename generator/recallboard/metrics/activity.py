"""When agents write, and how complete their daily notes are."""

from collections import Counter
from datetime import date

from recallboard.analyze.authorship import authored, note_day
from recallboard.memo import per_object
from recallboard.metrics.layers import owners
from recallboard.model.document import Document
from recallboard.model.memory import Memory
from recallboard.model.metrics import Activity
from recallboard.model.vocabulary import Element, Layer, TierField


def activity(memory: Memory) -> tuple[Activity, ...]:
    return tuple(_activity(memory, agent) for agent in owners(memory))


def _activity(memory: Memory, agent: str | None) -> Activity:
    by_day: dict[date, int] = {}
    elements: Counter[Element] = Counter()
    tier_fields: Counter[TierField] = Counter()
    sections = 0
    for document in memory.of(agent, Layer.DAILY):
        if (day := note_day(document)) and day <= memory.as_of:
            by_day[day] = by_day.get(day, 0) + len(authored(document))
            count, own_elements, own_fields = _completeness(document)
            sections += count
            elements.update(own_elements)
            tier_fields.update(own_fields)
    return Activity(
        agent,
        dict(sorted(by_day.items())),
        sections,
        {element: elements[element] / sections for element in Element if sections},
        {field: tier_fields[field] / sections for field in TierField if sections},
    )


@per_object
def _completeness(document: Document) -> tuple[int, list[Element], list[TierField]]:
    """Counted by section: the bullets under one heading share out the elements of one account."""
    sections: dict[tuple[int, int], tuple[set[Element], set[TierField]]] = {}
    for entry in authored(document):
        elements, fields = sections.setdefault(entry.section, (set(), set()))
        elements |= entry.assessment.elements
        fields |= entry.assessment.tier_fields
    return (
        len(sections),
        [element for elements, _ in sections.values() for element in elements],
        [field for _, fields in sections.values() for field in fields],
    )
