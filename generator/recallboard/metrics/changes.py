"""Which entries were added, changed and removed between two states of memory."""

from collections import Counter
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from datetime import date, timedelta
from functools import cache
from typing import Literal

from recallboard.model.document import Document, Entry
from recallboard.model.history import FOLLOWED, LinesRemoved
from recallboard.model.memory import Memory
from recallboard.model.metrics import EntryChange
from recallboard.model.vocabulary import CURATED, Layer, Origin, Role
from recallboard.privacy.policy import is_marked_private
from recallboard.privacy.spans import MASK
from recallboard.text.similarity import jaccard
from recallboard.text.terms import surface_words
from recallboard.text.weeks import sunday_before, week_of

_SAME_ENTRY = 1 / 3
"""The Jaccard similarity of an entry and its rewording."""
_COMMON_TERM = 20
_LARGE_DELETION_ENTRIES, _LARGE_DELETION_SHARE = 10, 0.3


@dataclass(frozen=True, slots=True)
class WeekChanges:
    changes: tuple[EntryChange, ...]
    large_deletions: tuple[tuple[str, int, int], ...]


def weekly_changes(
    memory: Memory, curated: Mapping[date, Sequence[Document]], removals: Mapping[str, Sequence[LinesRemoved]]
) -> dict[str, WeekChanges]:
    """Only for weeks whose start and end are both known."""
    states = {**curated, memory.as_of: memory.of(None, *FOLLOWED)}
    holders = cache(lambda: _holders(memory))
    # What is private now stays private in the past, even where an old version did not say so yet.
    guarded = {doc.path for documents in states.values() for doc in documents if doc.withheld or doc.private_lines}
    weeks = {}
    for day, after in states.items():
        if (before := curated.get(sunday_before(day))) is None:
            continue
        start = sunday_before(day)
        found = (change for change in entry_changes(before, after) if _is_news(change))
        traced = (_traced(change, removals.get(change.path, ()), start, day, holders) for change in found)
        changes = tuple(_as_of_today(change, memory, guarded) for change in traced)
        removed = Counter(change.path for change in changes if change.kind == "removed" and not change.moved_to)
        sizes = {document.path: len(_entries(document)) for document in before}
        large = tuple(
            (path, count, sizes[path])
            for path, count in removed.items()
            if count >= _LARGE_DELETION_ENTRIES and count >= _LARGE_DELETION_SHARE * sizes[path]
        )
        weeks[week_of(day)] = WeekChanges(changes, large)
    # A week between two known Sundays that has no state of its own had no commit.
    for day in curated:
        quiet = day + timedelta(days=7)
        while quiet < memory.as_of and quiet not in curated:
            weeks.setdefault(week_of(quiet), WeekChanges((), ()))
            quiet += timedelta(days=7)
    return weeks


def _is_news(change: EntryChange) -> bool:
    return change.layer in CURATED or change.kind != "added" or change.is_rule


def _holders(memory: Memory) -> dict[str, str]:
    """The file of each public entry outside the daily notes, by its words."""
    kept = (document for document in memory.documents if document.layer is not Layer.DAILY)
    return {_words(entry.text): entry.path for document in kept for entry in document.entries if not entry.private}


def _words(text: str) -> str:
    return " ".join(surface_words(text))


def _traced(
    change: EntryChange,
    removals: Sequence[LinesRemoved],
    after: date,
    until: date,
    holders: Callable[[], Mapping[str, str]],
) -> EntryChange:
    """With the commit that took most of the old text out, and the file that has it now."""
    if change.kind == "added":
        return change
    lines = {line for line in (change.before or change.text).split("\n") if line.strip()}
    that_week = [one for one in removals if after < one.day <= until]
    best = max(that_week, key=lambda one: len(lines & one.lines), default=None)
    # A masked or private line matches none, and then only a lone commit can be named.
    is_known = best and (lines & best.lines or (len(that_week) == 1 and (not lines or MASK in "".join(lines))))
    holder = holders().get(_words(change.text), "") if change.kind == "removed" and change.text else ""
    commit = best.commit if best and is_known else ""
    return replace(change, commit=commit, moved_to="" if holder == change.path else holder)


def entry_changes(before: Sequence[Document], after: Sequence[Document]) -> tuple[EntryChange, ...]:
    """Private text is left blank, and a file marked `private: true` on either side is left out."""
    old, new = ({document.key: document for document in side} for side in (before, after))
    changes: list[EntryChange] = []
    for key in sorted(old.keys() | new.keys()):
        sides = [document for document in (old.get(key), new.get(key)) if document]
        if any(map(is_marked_private, sides)):
            continue
        if sides[-1].role is not Role.ARCHIVE and (len(sides) == 1 or sides[0].text != sides[1].text):
            changes += _file_changes(old.get(key), new.get(key), sides[-1])
    return tuple(changes)


def _entries(document: Document | None) -> dict[str, Entry]:
    return {entry.id: entry for entry in (document.entries if document else ()) if entry.origin is not Origin.SKELETON}


def _file_changes(old: Document | None, new: Document | None, file: Document) -> Iterator[EntryChange]:
    old_entries, new_entries = _entries(old), _entries(new)
    gone = [entry for entry in old_entries.values() if entry.id not in new_entries]
    come = [entry for entry in new_entries.values() if entry.id not in old_entries]
    hides_past = bool(new and (new.withheld or new.private_lines))

    def change(kind: Literal["added", "changed", "removed"], entry: Entry, earlier: Entry | None = None) -> EntryChange:
        removed = kind == "removed"
        text = "" if entry.private or (removed and hides_past) else entry.text
        was = earlier.text if earlier and not (earlier.private or hides_past) else ""
        sentences = (*entry.sentences, *(earlier.sentences if earlier else ()))
        is_rule = file.layer is Layer.MISTAKES or any(sentence.is_rule for sentence in sentences)
        place = file.path, file.layer, file.agents, entry.start, entry.end
        return EntryChange(kind, *place, text, was, None if removed else entry.id, is_rule)

    rewritten = _rewrites(gone, come)
    for entry in come:
        yield change("changed" if entry.id in rewritten else "added", entry, rewritten.get(entry.id))
    replaced = {entry.id for entry in rewritten.values()}
    yield from (change("removed", entry) for entry in gone if entry.id not in replaced)


def _rewrites(gone: list[Entry], come: list[Entry]) -> dict[str, Entry]:
    """For each new entry's id, the old entry that it rewords. Pairs are found through their rarer terms."""
    old_terms = [set(entry.terms) for entry in gone] if come else []
    holders: dict[str, list[int]] = {}
    for index, own in enumerate(old_terms):
        for term in own:
            holders.setdefault(term, []).append(index)
    pairs = []
    for position, entry in enumerate(come if gone else ()):
        own = set(entry.terms)
        for index in {index for term in own for index in holders.get(term, ())[:_COMMON_TERM]}:
            shared = jaccard(own, old_terms[index])
            if shared >= _SAME_ENTRY:
                pairs.append((-shared, position, index))
    found: dict[str, Entry] = {}
    used: set[int] = set()
    for _, position, index in sorted(pairs):
        if index not in used and come[position].id not in found:
            found[come[position].id] = gone[index]
            used.add(index)
    return found


def _as_of_today(change: EntryChange, memory: Memory, guarded: set[str]) -> EntryChange:
    standing = memory.entry_by_id.get(change.entry or "")
    if change.path in guarded:
        change = replace(change, text=change.text if standing and not standing.private else "", before="")
    return change if standing else replace(change, entry=None)
