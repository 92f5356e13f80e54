"""`read`: the kind and gates of each entry, and the episodes that dated ones tell of."""

from bisect import bisect_left
from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from datetime import date
from functools import partial
from itertools import groupby
from typing import Any, Literal

from msgspec import Struct

from recallboard.answers.keys import reviewable
from recallboard.answers.records import LONGEST_NAME, Episode, Read
from recallboard.edit.storage import Privacy
from recallboard.model.document import Document, Entry, Shape
from recallboard.model.urls import short_hash
from recallboard.model.vocabulary import CURATED, Gate, Kind
from recallboard.review.excerpts import excerpt
from recallboard.review.packet import Item, Question, Signature, Sourced, Task, numbered, one_line
from recallboard.review.replies import BadAnswerError, Numbers, decoded, once_each, picked, sentence
from recallboard.review.session import Session
from recallboard.text.shortening import shorten

_LONGEST_ITEM, _LONGEST_CONTEXT = 2400, 160
_EPISODES_PER_ITEM = 6
_SUBJECTS_ROOM = 300
_SPAN_DAYS = 60


class _Verdict(Struct):
    n: Numbers
    kind: Literal["lesson", "fact", "event", "task"]
    fails: list[Literal["reusable", "conclusion", "boundaries", "retrievable"]] | None = None
    why: str | None = None
    subject: str | None = None


class _Episode(Struct):
    n: Numbers
    summary: str
    takeaway: str | None = None
    failure: bool = True
    day: date | None = None
    each_copy: bool = False


class _Answer(Struct):
    entries: list[_Verdict] | None = None
    episodes: list[_Episode] | None = None
    decisions: Numbers | None = None


class ReadTask(Task):
    name, nouns = "read", ("entry", "entries")

    def waiting(self, session: Session) -> list[Item]:
        """Identical text is asked about once."""
        memory, key_of = session.memory, session.index.key_of
        chosen: dict[str, Entry] = {}
        for document in sorted(memory.documents, key=partial(_original_first, session)):
            for entry in reviewable(document):
                key = key_of[entry.id]
                is_offered = not entry.private or (session.withheld and not session.index.public(key))
                if is_offered and entry.id not in memory.review.read:
                    chosen.setdefault(key, entry)
        items = list(_items(session, list(chosen.values())))
        newest = max((one.day for one in memory.documents if one.day and one.day <= memory.as_of), default=memory.as_of)
        return sorted(items, key=lambda item: (item.apart, _turn(memory.by_path[item.entries[0].path], newest)))

    def room_for_items(self, session: Session, items: Sequence[Item], room: int) -> int:
        return room - _SUBJECTS_ROOM

    def question(self, session: Session, batch: Sequence[Item], room: int) -> Question:
        documents = session.memory.by_path
        items = sorted(batch, key=lambda item: (_in_reading_order(documents[item.entries[0].path]), _start(item)))
        notes = "\n".join([*_subjects(session), *_lines(session, items)]).strip()
        return Question(items, notes, partial(_records, session, items))


def _start(item: Item) -> int:
    return item.entries[0].start


def _original_first(session: Session, document: Document) -> tuple[bool, bool, date]:
    is_private = bool(document.entries) and not document.installed and _privacy(session, document.entries[0]) > 0
    return document.layer not in CURATED, is_private, document.day or date.max


def _turn(document: Document, newest: date) -> tuple[bool, int, date, str]:
    """Curated files, then the latest two months, and so on back. Spans run forward: a recap follows its source."""
    day = document.day or date.min
    return document.layer not in CURATED, max((newest - day).days, 0) // _SPAN_DAYS, day, document.path


def _in_reading_order(document: Document) -> tuple[bool, date, str]:
    return document.layer not in CURATED, document.day or date.max, document.path


def _privacy(session: Session, entry: Entry) -> int:
    """A reviewer's words about one item can echo any other in the packet, so these three never mix."""
    return 2 if entry.private else int(session.privacy([entry]) != Privacy())


def _items(session: Session, entries: Sequence[Entry]) -> Iterator[Item]:
    previous = None
    for entry in entries:
        document, key = session.memory.by_path[entry.path], session.index.key_of[entry.id]
        days = {day for copy in session.index.public(key) or [entry] if (day := session.index.day(copy))}
        day = min(days, default=None)
        is_evident = day == document.day or any(str(day) in text for text in (entry.text, *entry.headings))
        marks = [str(day)] if day and not is_evident else []
        marks += [f"same words on {len(days)} days"] if len(days) > 1 else []
        text = (f"({'; '.join(marks)}) " if marks else "") + excerpt(entry, document, _LONGEST_ITEM)
        size = sum(len(line) + 1 for line in _setting(session, entry, previous)) + text.count("\n") + len("[100] \n")
        yield Item(key, (entry,), text, day, size, _privacy(session, entry))
        previous = entry


def _setting(session: Session, entry: Entry, previous: Entry | None) -> Iterator[str]:
    """What stands above an entry and did not stand above the item before it."""
    document = session.memory.by_path[entry.path]
    if previous is None or previous.path != entry.path:
        previous = None
        about = "CURATED" if document.layer in CURATED else document.day or "undated"
        yield f"=== {one_line(document.path)}" + ("" if document.day and str(about) in document.path else f" ({about})")
        if entry.shape is Shape.FILE:
            yield f"# {shorten(one_line(entry.title), _LONGEST_CONTEXT)}"
    above = entry.headings[:-1] if entry.shape is Shape.SECTION else entry.headings
    is_same = previous is not None
    for depth, heading in enumerate(above, 1):
        is_same = is_same and previous is not None and previous.headings[depth - 1 : depth] == (heading,)
        if not is_same or (depth == len(entry.headings) and previous and len(previous.headings) > depth):
            yield f"{'#' * depth} {shorten(one_line(heading), _LONGEST_CONTEXT)}"
    if entry.lead and not (is_same and previous and previous.lead == entry.lead):
        yield f"~ {shorten(one_line(entry.lead), _LONGEST_CONTEXT)}"
    if before := _neighbour(session, entry, previous):
        yield f"~ {shorten(one_line(before.plain), _LONGEST_CONTEXT)}"


def _neighbour(session: Session, entry: Entry, previous: Entry | None) -> Entry | None:
    """The entry just above, where that is not in the packet and may be what this one speaks of."""
    entries = session.memory.by_path[entry.path].entries
    at = bisect_left(entries, entry.start, key=lambda other: other.start)
    before = entries[at - 1] if at else None
    if before is None or before is previous or before.private or before.section != entry.section:
        return None
    return before if len(session.index.entries[session.index.key_of[before.id]]) == 1 else None


def _subjects(session: Session) -> Iterator[str]:
    """The commonest so far, but none from a private note: the answer will repeat them."""
    used = Counter(
        entry.assessment.subject
        for document in session.memory.documents
        for entry in document.entries
        if entry.assessment.subject and not _privacy(session, entry)
    )
    if used:
        yield shorten(f"Subjects so far: {', '.join(subject for subject, _ in used.most_common())}", _SUBJECTS_ROOM - 1)


def _lines(session: Session, items: Sequence[Item]) -> Iterator[str]:
    previous = None
    for number, item in enumerate(items, 1):
        yield from _setting(session, item.entries[0], previous)
        yield numbered(number, item.text)
        previous = item.entries[0]


def _by_note(items: Sequence[Item]) -> Iterator[tuple[str, tuple[str, ...], tuple[Entry, ...]]]:
    """(path, keys, entries)"""
    for path, found in groupby(items, key=lambda item: item.entries[0].path):
        note = list(found)
        yield path, tuple(item.key for item in note), tuple(item.entries[0] for item in note)


def _records(session: Session, items: Sequence[Item], raw: Mapping[str, Any], signed: Signature) -> Iterator[Sourced]:
    answer = decoded(raw, _Answer)
    if answer.entries is None and answer.episodes is None:
        raise BadAnswerError('The answer has neither "entries" nor "episodes".')
    yield from _verdicts(session, items, answer, signed)
    if len(answer.episodes or ()) > _EPISODES_PER_ITEM * len(items):
        raise BadAnswerError("There are far more episodes than items. Give each trouble once.")
    for episode in answer.episodes or ():
        yield from _episodes(session, picked(episode.n, items), episode, signed)


def _verdicts(session: Session, items: Sequence[Item], answer: _Answer, signed: Signature) -> Iterator[Sourced]:
    masker, verdicts = session.run.masker, answer.entries or []
    once_each([verdict.n for verdict in verdicts], "entries")
    decisions = {item.key for item in picked(answer.decisions, items)} if answer.decisions else set()
    said: list[tuple[list[Item], dict[str, Any]]] = []
    for at, verdict in enumerate(verdicts):
        about = picked(verdict.n, items)
        needed = f'"why", which a failure needs, in entries[{at}]' if verdict.fails else ""
        fields: dict[str, Any] = {
            "kind": Kind(verdict.kind),
            "fails": tuple(gate for gate in Gate if gate in (verdict.fails or ())),
            "why": sentence(verdict.why, masker, needed=needed),
            "subject": sentence(verdict.subject, masker, LONGEST_NAME),
        }
        said.append((about, fields))
    judged = {item.key for about, _ in said for item in about}
    said.append(([item for item in items if item.key not in judged], {}))
    for about, fields in said:
        for decided in (True, False):
            decision = None if answer.decisions is None else decided
            for path, keys, entries in _by_note([item for item in about if (item.key in decisions) is decided]):
                also = tuple(item.key for item in about if item.key not in keys) if fields.get("why") else ()
                curated = session.memory.by_path[path].layer in CURATED
                yield Sourced(
                    Read(path=path, entries=keys, curated=curated, decision=decision, also=also, **fields, **signed),
                    entries,
                )


def _episodes(session: Session, items: Sequence[Item], episode: _Episode, signed: Signature) -> Iterator[Sourced]:
    """One that spans several notes is an episode in each. An undated item has none, as it has no day to count."""
    summary = sentence(episode.summary, session.run.masker, needed='An episode\'s "summary"')
    takeaway = sentence(episode.takeaway, session.run.masker)
    for path, keys, entries in _by_note([item for item in items if item.day]):
        record = Episode(
            path=path,
            summary=summary,
            id=short_hash(*keys, summary),
            entries=keys,
            takeaway=takeaway,
            failure=episode.failure,
            day=episode.day,
            each_copy=episode.each_copy,
            also=tuple(item.key for item in items if item.key not in keys),
            **signed,
        )
        yield Sourced(record, entries)
