"""`compare`: settles suspected duplicates and conflicts, and whether a note is a rule's failure coming back."""

from collections.abc import Iterator, Mapping, Sequence
from functools import partial
from typing import Any, Literal

from msgspec import Struct

from recallboard.answers.records import Compared
from recallboard.model.document import Entry
from recallboard.model.urls import short_hash
from recallboard.model.vocabulary import CURATED
from recallboard.review.excerpts import excerpt, place
from recallboard.review.packet import Item, Question, Signature, Sourced, Task, numbered, skipped
from recallboard.review.replies import BadAnswerError, decoded, once_each, picked, sentence
from recallboard.review.session import Session
from recallboard.review.tasks.suspects import suspected_recurrences, suspected_statements
from recallboard.text.shortening import shorten

_LONGEST_SIDE, _LEAST_PART = 600, 200
_LEAST_USUAL, _CURATED_PER_PAIR = 10, 20
"""So many suspects of each sort are asked about unprompted, or one for so many curated entries."""
_STATEMENTS, _RECURRENCE = "two statements", "an entry and a later note"


class _Pair(Struct):
    n: int
    relation: Literal["duplicate", "conflict", "recurrence", "unrelated"]
    why: str
    keep: Literal["A", "B"] | None = None


class _Answer(Struct):
    pairs: list[_Pair]


class CompareTask(Task):
    name, nouns = "compare", ("pair", "pairs")

    def waiting(self, session: Session) -> list[Item]:
        curated = sum(len(document.entries) for document in session.memory.of(None, *CURATED))
        usual = max(_LEAST_USUAL, curated // _CURATED_PER_PAIR)
        settled = {frozenset(record.entries) for record in session.answers.of(Compared)}
        episodes = {entry: one.entries for one in session.memory.review.episodes for entry in one.entries}
        items: dict[str, Item] = {}
        for sort, suspects in ((_STATEMENTS, suspected_statements), (_RECURRENCE, suspected_recurrences)):
            for rank, (pair, is_reported) in enumerate(suspects(session)):
                if any(entry.private or entry.id not in session.index.key_of for entry in pair):
                    continue
                keys = session.keys(pair)
                if len(keys) == len(pair) and frozenset(keys) not in settled:
                    told = session.entries(episodes.get(pair[1].id, ())) if sort == _RECURRENCE else ()
                    key, text = short_hash(*sorted(keys)), _text(session, sort, pair[:1], told or pair[1:])
                    sources = (*pair, *(entry for entry in told if entry is not pair[1]))
                    on_request = not is_reported and rank >= usual
                    items.setdefault(key, Item(key, sources, text, size=len("[100] \n  "), on_request=on_request))
        return sorted(items.values(), key=lambda item: item.on_request)

    def question(self, session: Session, batch: Sequence[Item], room: int) -> Question:
        notes = "\n".join(numbered(number, item.text) for number, item in enumerate(batch, 1))
        return Question(batch, notes, partial(_records, session, batch))


def _text(session: Session, sort: str, *sides: Sequence[Entry]) -> str:
    """A side has several entries where they tell one episode."""
    lines = [f"({sort})"]
    for side, entries in zip("AB", sides, strict=True):
        entry, room = entries[0], max(_LONGEST_SIDE // len(entries), _LEAST_PART)
        document = session.memory.by_path[entry.path]
        day = session.index.day(entry)
        dated = f", {day}" if day and str(day) not in entry.path else ""
        said = shorten("\n".join(excerpt(one, document, room) for one in entries), 2 * _LONGEST_SIDE)
        lines.append(f"{side} ({place(entry)}{dated}): {said}")
    return "\n".join(lines)


def _records(session: Session, items: Sequence[Item], raw: Mapping[str, Any], signed: Signature) -> Iterator[Sourced]:
    pairs = decoded(raw, _Answer).pairs
    once_each([pair.n for pair in pairs], "pairs")
    for pair in pairs:
        [item] = picked(pair.n, items)
        is_recurrence = item.text.startswith(f"({_RECURRENCE})")
        allowed = ("recurrence", "unrelated") if is_recurrence else ("duplicate", "conflict", "unrelated")
        if pair.relation not in allowed:
            raise BadAnswerError(f'The "relation" of item {pair.n} must be one of: {", ".join(allowed)}.')
        first, second, *also = session.keys(item.entries)
        keep = {"A": first, "B": second}.get(pair.keep or "") if pair.relation in ("duplicate", "conflict") else None
        why = sentence(pair.why, session.run.masker, needed=f'The "why" of item {pair.n}')
        record = Compared(
            relation=pair.relation, entries=(first, second), why=why, keep=keep, also=tuple(also), **signed
        )
        yield Sourced(record, item.entries)
    answered = {pair.n for pair in pairs}
    yield from skipped("compare", [item for n, item in enumerate(items, 1) if n not in answered], signed)
