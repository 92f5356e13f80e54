"""How much is reviewed, by whom, and how to review the rest."""

from collections import Counter
from dataclasses import dataclass
from datetime import date

from recallboard.model.document import Entry
from recallboard.model.memory import Memory
from recallboard.model.review import CLAUDE_CODE
from recallboard.site.pages import addresses
from recallboard.site.pages.addresses import Section
from recallboard.site.pages.plan import Plan


@dataclass(frozen=True, slots=True)
class _Judge:
    who: str
    is_person: bool
    entries: int
    last: date


def add_to(plan: Plan) -> None:
    plan.add(addresses.REVIEW, "Review", Section.SOURCES, "review", lambda: _values(plan.view.memory))


def _values(memory: Memory) -> dict[str, object]:
    entries = [entry for document in memory.documents for entry in document.entries if not entry.private]
    return {
        "review": memory.review,
        "judges": _judges(memory, entries),
        "overruled": [one for one in entries if one.assessment.reviewer and one.assessment.reviewer.is_person],
        "example": f"recallboard review --with '{CLAUDE_CODE}'",
    }


def _judges(memory: Memory, entries: list[Entry]) -> list[_Judge]:
    review = memory.review
    verdicts = [reviewer for entry in entries if (reviewer := entry.assessment.reviewer)]
    counts = Counter((reviewer.who, reviewer.is_person) for reviewer in verdicts)
    others = [
        one.reviewer for part in (review.patterns, review.comparisons, review.drafts, review.week_lines) for one in part
    ]
    last = {(one.who, one.is_person): one.day for one in sorted([*verdicts, *others], key=lambda one: one.day)}
    return sorted(
        (_Judge(*judge, counts[judge], day) for judge, day in last.items()), key=lambda one: (-one.entries, one.who)
    )
