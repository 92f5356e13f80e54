"""Single lessons that pass every gate and are not kept yet."""

from collections.abc import Collection, Iterator, Mapping, Sequence
from datetime import date
from itertools import islice

from recallboard import cache
from recallboard.model.document import Document, Entry, Quote, Sentence
from recallboard.model.memory import Memory
from recallboard.model.promotion import Candidate
from recallboard.model.vocabulary import CURATED, Kind, Layer
from recallboard.patterns import weights
from recallboard.patterns.candidates import spelled
from recallboard.patterns.collecting import is_evidence
from recallboard.patterns.lineage import Lineage
from recallboard.patterns.patterns import Pattern
from recallboard.patterns.statements import Statement, describe_entries, is_quotable, particular, telling
from recallboard.patterns.takeaways import lasting_rules, lays_down, rules_in
from recallboard.patterns.titles import title_of
from recallboard.text.lexicon.cues import topics_in
from recallboard.text.similarity import containment

HANDFUL = 5
_FEWEST_TERMS = 3


def single_lessons(memory: Memory, patterns: Sequence[Pattern]) -> dict[str, Statement]:
    """The passing lessons of daily notes that belong to no pattern, by entry id, oldest first."""
    taken = {entry.id for pattern in patterns for member in pattern.members for entry in member.entries(memory)}
    notes = (note for note in memory.of(None, Layer.DAILY) if is_evidence(note) and not _is_lessons_file(note))
    found, seen = {}, set()
    for note in sorted(notes, key=lambda note: (note.day or date.min, note.key)):
        for entry, lesson in _passing(note) if (note.day or date.min) <= memory.as_of else ():
            if entry not in taken and frozenset(lesson.weights) not in seen:
                found[entry] = lesson
            seen.add(frozenset(lesson.weights))
    return found


def ready(
    lessons: Mapping[str, Statement], memory: Memory, lineage: Lineage, dismissed: Collection[str]
) -> tuple[str, ...]:
    """Reviewed lessons first, then those paid for with a failure, and the newest first among equals."""

    def rank(entry: str) -> tuple[bool, int]:
        is_guessed = memory.entry_by_id[entry].assessment.reviewer is None
        return is_guessed, -len(lessons[entry].signs & {"trouble", "cause"})

    wanted = sorted((entry for entry in reversed(list(lessons)) if entry not in dismissed), key=rank)
    unkept = (entry for entry in wanted if not lineage.of_lesson(lessons[entry], entry))
    return tuple(islice(_unheld(unkept, memory), HANDFUL))


def _unheld(entries: Iterator[str], memory: Memory) -> Iterator[str]:
    """Without those whose rule stands in a lessons file, even a private one, or in an earlier one of them."""
    held: list[frozenset[str]] | None = None
    for name in entries:
        if held is None:
            files = (one for one in memory.documents if one.layer in CURATED or _is_lessons_file(one))
            held = [frozenset(entry.terms) for document in files for entry in document.entries]
        entry = memory.entry_by_id[name]
        rule = _rule_to_keep(entry)
        wanted = particular(rule.text).intersection(entry.terms) if rule else frozenset()
        if len(wanted) >= _FEWEST_TERMS and all(containment(wanted, other) < weights.ALREADY_HELD for other in held):
            held.append(frozenset(entry.terms))
            yield name


def _rule_to_keep(entry: Entry) -> Sentence | None:
    """The gates judge a whole entry, so a report or a thing to do can pass them all on one "must"."""
    if entry.assessment.reviewer:
        return next(rules_in(entry), None)
    if any("tasks" in topics_in(heading) for heading in entry.headings[-1:]):
        return None
    return next(filter(lays_down, lasting_rules(entry)), None)


def _is_lessons_file(document: Document) -> bool:
    """Such as `memory/lessons/2026-03-02.md`, which is dated like a note."""
    return "lessons" in topics_in(document.local_path.replace("_", " "))


def _is_passing(entry: Entry) -> bool:
    return entry.assessment.kind is Kind.LESSON and bool(entry.assessment.passes) and is_quotable(entry)


def _passing(note: Document) -> tuple[tuple[str, Statement], ...]:
    return _described(note) if any(map(_is_passing, note.entries)) else ()


@cache.per_content
def _described(note: Document) -> tuple[tuple[str, Statement], ...]:
    return tuple(
        (entry.id, Statement(entry.path, entry.start, entry.end, note.day, *describe_entries([entry])))
        for entry in filter(_is_passing, note.entries)
    )


def lesson_candidate(entry_id: str, memory: Memory) -> Candidate | None:
    """One lesson as a candidate of its own, so that it can be drafted; None for any other id."""
    entry = memory.entry_by_id.get(entry_id)
    if entry is None or not is_quotable(entry) or entry.assessment.kind is not Kind.LESSON:
        return None
    document = memory.by_path[entry.path]
    day = document.day or (entry.written.day if entry.written else None)
    quote = Quote(entry.path, entry.start, entry.end, entry.text, day)
    terms, passes = describe_entries([entry]).weights, entry.assessment.passes
    rule = _rule_to_keep(entry) or next(rules_in(entry), None)
    told = next((one.summary.rstrip(".。") for one in memory.review.episodes if entry.id in one.entries), "")
    return Candidate(
        id=entry.id,
        title=told or title_of(telling(entry.sentences), terms, names_trouble=False),
        kind="lesson" if rule else "incident",
        days=1,
        evidence=(quote,),
        timeline=(day,) if day else (),
        agents=document.agents,
        next_step="longterm" if passes else "none",
        advice="It passes every gate: keep it in long-term memory." if passes else "It does not pass every gate yet.",
        reasons=(),
        takeaway=Quote(entry.path, entry.start, entry.end, rule.text, day) if rule else None,
        terms=tuple(spelled(terms, entry.text)),
        ids=(entry.id,),
        reviewer=entry.assessment.reviewer,
    )
