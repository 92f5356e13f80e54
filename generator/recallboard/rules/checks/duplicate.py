"""An entry says what another one already says.

## What it checks

One agent's long-term memory, mistakes and observations against each other and against its identity files, and each
state or knowledge file against itself. Word order, word forms and common synonyms make no difference; the share of
terms in common must reach `audit.duplicate_similarity`. Entries that differ in a number, a name or a negation, or that
stand under headings for different things, are not duplicates; nor are table rows, labelled fields and logs, which
repeat by design. The finding is on the lesser entry, and quotes the one to keep second.

Two tools' instruction files that share at least half their sentences are copies. If a rule has been added to one, or
reworded, they have drifted, and make one finding.

Word lists only guess. A review (`recallboard review`) clears a pair that differs, and finds rewordings that they miss.
The finding says which it rests on.

## Why it matters

Both take up the budget, and when one is corrected the other lives on.

## Example

```markdown
- Back up the bookings database before every migration.
- Prior to a migration, always back up the bookings DB.
```

## How to fix

Keep one. `recallboard tidy` archives a plain copy, `tidy --reviewed` what a review has settled, and
`recallboard forget PATH:LINE` any entry.
"""

from collections.abc import Iterator
from dataclasses import replace

from recallboard.config import Settings
from recallboard.model.document import Document, Entry
from recallboard.model.findings import BY_REVIEW, BY_WORDS
from recallboard.model.memory import Memory
from recallboard.model.vocabulary import Layer, Role
from recallboard.privacy.spans import MASK
from recallboard.rules.comparing.conflicts import claims, contradictions
from recallboard.rules.comparing.duplicates import Statement, repeats, says_the_same, statement, statements
from recallboard.rules.comparing.tools import Comparison, tools_of
from recallboard.rules.history import is_log
from recallboard.rules.problem import Problem, RuleContext, about_entry, is_audited, quote_entry
from recallboard.rules.proofs import doubt_about_duplicate, doubt_about_loading
from recallboard.rules.substance import wording, written_texts
from recallboard.text.counting import count

_KEPT_FIRST = (Layer.IDENTITY, Layer.MISTAKES, Layer.LONGTERM, Layer.OBSERVATIONS)
_PROMOTED = "recallboard:promoted"


def check(context: RuleContext) -> Iterator[Problem]:
    memory = context.memory
    threshold = context.settings.duplicate_similarity
    guessed = [
        (one.entry, kept.entry)
        for documents in _groups(context)
        for one, kept in repeats(_best_first(documents), threshold)
    ]
    reported: set[str] = set()
    seen: set[frozenset[str]] = set()
    for entry, kept in (*guessed, *context.reviewed_pairs("duplicate")):
        settled = memory.review.comparison(entry.id, kept.id)
        if settled and (settled.relation != "duplicate" or frozenset(settled.entries) in seen):
            continue
        if settled and (settled.keep == entry.id or not _is_redundant(memory, entry, kept)):
            entry, kept = kept, entry
        if entry.id not in reported and _is_redundant(memory, entry, kept):
            reported.add(entry.id)
            seen.add(frozenset((entry.id, kept.id)))
            yield _problem(memory, entry, kept)
    yield from _drifted_copies(memory, threshold)


def _drifted_copies(memory: Memory, threshold: float) -> Iterator[Problem]:
    """One for each copy, against the file that it shares most with. What `conflict` reports is left to it."""
    reported: set[Document] = set()
    for startup in memory.startups:
        tools = tools_of(memory, startup)
        for drift in Comparison(memory, tools, threshold).drifts() if tools[1:] else ():
            pairs = contradictions([*claims(drift.one), *claims(drift.other)])
            disputed = {(claim.entry.path, claim.line) for pair in pairs for claim in pair}
            differing = [theirs or own for own, theirs in drift.differences]
            rules = [one for one in differing if one and one in drift.rules and (one.path, one.start) not in disputed]
            if rules and drift.other not in reported:
                reported.add(drift.other)
                line = next((quote.start for quote in rules if quote.path == drift.other.path), 1)
                yield Problem(
                    drift.other,
                    f"This is a copy of {drift.one.path} for another tool, and has drifted: they share "
                    f"{count(drift.shared, 'sentence')}, and differ in {count(len(rules), 'rule')}.",
                    "Keep one file, and have the other import it or link to it. The site lists each difference.",
                    (line, line),
                    ("drifted", drift.one.key),
                    quotes=(rules[0],),
                    agent=startup.agent,
                )


def _problem(memory: Memory, entry: Entry, kept: Entry) -> Problem:
    document, other = memory.by_path[entry.path], memory.by_path[kept.path]
    place = f"line {kept.start}" + ("" if other is document else f" of {other.path}")
    fix = "Keep one of the two, with any detail that only the other has."
    problem = about_entry(document, entry, f"This says the same as {place}.", fix, quote_entry(other, kept))
    settled = memory.review.comparison(entry.id, kept.id)
    if not doubt_about_duplicate(memory, entry, kept):
        problem = replace(problem, command=("tidy",))
    elif settled and settled.keep == kept.id and not doubt_about_loading(memory, entry, kept):
        problem = replace(problem, command=("tidy", "--reviewed"))
    judged_by = BY_REVIEW if settled else "" if entry.plain == kept.plain else BY_WORDS
    return replace(problem, judged_by=judged_by, other_entry=kept.id)


def duplicate_of(entry: Entry, memory: Memory, agent: str, settings: Settings) -> Entry | None:
    """The entry in the agent's curated memory or identity files that already says what a new one would."""
    new = statement(memory.by_path.get(entry.path), entry)
    threshold = settings.audit.duplicate_similarity
    for document in filter(is_audited, memory.of(agent, *_KEPT_FIRST)):
        if new is None and MASK not in entry.text and (same := written_texts(document).get(wording(entry))):
            return same
        for old in statements(document) if new else ():
            if new and old.entry is not entry and says_the_same(new, old, threshold):
                return old.entry
    return None


def _groups(context: RuleContext) -> Iterator[list[Document]]:
    """Files that are compared with each other."""
    for agent in context.memory.agents:
        together = context.of(agent.id, *_KEPT_FIRST)
        together += [note for note in context.of(agent.id, Layer.KNOWLEDGE) if note.role is Role.ONE_MEMORY]
        together = [document for document in together if not is_log(document)]
        if any(document.layer is not Layer.IDENTITY for document in together):
            yield together
    yield from ([document] for document in context.documents(Layer.STATE, Layer.KNOWLEDGE) if not is_log(document))


def _best_first(documents: list[Document]) -> list[Statement]:
    """The one to keep has the most readers, then the higher layer, then the most to say, then a date."""
    ranked = [
        ((-len(document.agents), _rank(document.layer), -len(one.terms), not one.entry.stated), one)
        for document in documents
        for one in statements(document)
    ]
    return [one for _, one in sorted(ranked, key=lambda pair: pair[0])]


def _rank(layer: Layer) -> int:
    return _KEPT_FIRST.index(layer) if layer in _KEPT_FIRST else len(_KEPT_FIRST)


def _is_redundant(memory: Memory, entry: Entry, kept: Entry) -> bool:
    """Identity files may repeat themselves for emphasis, and a promotion repeats the step below it."""
    document, other = memory.by_path[entry.path], memory.by_path[kept.path]
    if document.layer is Layer.IDENTITY or not set(document.agents) <= set(other.agents):
        return False
    return document.layer is other.layer or _PROMOTED not in entry.text + kept.text
