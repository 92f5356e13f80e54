"""`draft`: the skill or rule for a reviewed pattern, written from its evidence. Only `promote` puts it into memory."""

import json
import re
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import partial
from typing import Any, Literal

from msgspec import Struct

from recallboard.answers.records import LONGEST_DRAFT, Draft
from recallboard.model.document import Entry, Shape
from recallboard.model.review import ReviewedPattern
from recallboard.model.urls import short_hash
from recallboard.privacy.injection import injections_in
from recallboard.review.excerpts import excerpt
from recallboard.review.nearest import nearest
from recallboard.review.packet import Item, Question, Signature, Sourced, Task, numbered, one_line, skipped
from recallboard.review.replies import BadAnswerError, decoded, once_each, picked, safe_text, sentence
from recallboard.review.session import Session
from recallboard.text.shortening import shorten
from recallboard.text.terminal import printable

USUAL_DRAFTS = 3
_MOST_EPISODES, _EVIDENCE_ROOM, _LONGEST_LINE = 5, 2600, 400
_LONGEST_RULE, _LONGEST_DESCRIPTION = 600, 1024
_SKILL_NAME = re.compile(r"(?=.{1,64}$)[a-z0-9]+(?:-[a-z0-9]+)*")


class _Draft(Struct):
    n: int
    rule: str | None = None
    name: str | None = None
    description: str | None = None
    body: str | None = None


class _Answer(Struct):
    drafts: list[_Draft]


@dataclass(frozen=True, slots=True)
class _Wanted(Item):
    pattern: str = ""
    kind: Literal["skill", "rule"] = "rule"


class DraftTask(Task):
    name, nouns = "draft", ("pattern", "patterns")
    most_items = 5

    def waiting(self, session: Session) -> list[Item]:
        """In the queue's order. One is asked for again when its takeaway changes, or a rule is to become a skill."""
        review = session.memory.review
        patterns = {pattern.id: pattern for pattern in review.patterns if pattern.takeaway}
        written = {record.basis for record in session.answers.of(Draft) if session.index.all_public(record.entries)}
        due = [one for one in session.promotion.candidates if one.pattern in patterns and one.next_step != "none"]
        items: list[Item] = []
        for rank, candidate in enumerate(due):
            pattern = patterns[candidate.pattern or ""]
            kind: Literal["skill", "rule"] = "skill" if candidate.next_step == "skill" else "rule"
            if (basis := short_hash(pattern.id, kind, pattern.takeaway)) not in written:
                entries, evidence = _evidence(session, pattern)
                text = "\n".join([f"A {kind.upper()} for: {pattern.title} => {pattern.takeaway}", *evidence])
                size, on_request = text.count("\n") + len("[1] \n"), rank >= USUAL_DRAFTS
                items.append(
                    _Wanted(basis, entries, text, size=size, on_request=on_request, pattern=pattern.id, kind=kind)
                )
        return items

    def question(self, session: Session, batch: Sequence[Item], room: int) -> Question:
        notes = "\n\n".join(numbered(number, item.text) for number, item in enumerate(batch, 1))
        return Question(batch, notes, partial(_records, session, [one for one in batch if isinstance(one, _Wanted)]))


def _evidence(session: Session, pattern: ReviewedPattern) -> tuple[tuple[Entry, ...], list[str]]:
    """The latest notes that state a fix, then the latest others, and a rule that is already written."""
    best = sorted(pattern.episodes, key=lambda episode: bool(episode.takeaway))[-_MOST_EPISODES:]
    labels = {one.entries: f"Note of {one.day}" for one in pattern.episodes if one in best}
    labels |= {(rule,): "Written rule" for rule in pattern.rules[:1]}
    about = [pattern.takeaway, *(text for one in best for text in (one.summary, one.takeaway))]
    passages = {ids: _lines(session, session.entries(ids)) for ids in labels}
    room = _EVIDENCE_ROOM
    # The short ones first, so that what they leave goes to the long.
    for done, ids in enumerate(sorted(passages, key=lambda ids: sum(map(len, passages[ids])))):
        passages[ids] = nearest(about, passages[ids], str, room // (len(passages) - done))
        room -= sum(map(len, passages[ids]))
    lines = [line for ids, label in labels.items() for line in (f"--- {label}", *passages[ids])]
    return session.entries(dict.fromkeys(entry for ids in labels for entry in ids)), lines


def _lines(session: Session, entries: Sequence[Entry]) -> list[str]:
    first = entries[0]
    heading = [] if first.shape is Shape.SECTION else [f"# {heading}" for heading in first.headings[-1:]]
    told = "\n".join(excerpt(entry, session.memory.by_path[entry.path], LONGEST_DRAFT) for entry in entries)
    return [shorten(line, _LONGEST_LINE) for line in (*heading, *told.split("\n"))]


def _records(
    session: Session, items: Sequence[_Wanted], raw: Mapping[str, Any], signed: Signature
) -> Iterator[Sourced]:
    drafts = decoded(raw, _Answer).drafts
    once_each([draft.n for draft in drafts], "drafts")
    for draft in drafts:
        [item] = picked(draft.n, items)
        text = _skill(session, draft) if item.kind == "skill" else _rule(session, draft)
        if len(text) > LONGEST_DRAFT:
            raise BadAnswerError(f"The draft for item {draft.n} is longer than {LONGEST_DRAFT:,} characters.")
        if "<!--" in text or injections_in(text):
            raise BadAnswerError(
                f"The draft for item {draft.n} holds a comment, or tells the agent to drop its instructions or to act "
                "behind its user's back."
            )
        keys = session.keys(item.entries)
        record = Draft(candidate=item.pattern, kind=item.kind, text=text, entries=keys, basis=item.key, **signed)
        yield Sourced(record, item.entries)
    answered = {draft.n for draft in drafts}
    yield from skipped("draft", [item for n, item in enumerate(items, 1) if n not in answered], signed)


def _rule(session: Session, draft: _Draft) -> str:
    if len(one_line(draft.rule or "")) > _LONGEST_RULE:
        raise BadAnswerError(f'The "rule" of item {draft.n} is longer than {_LONGEST_RULE} characters.')
    return sentence(draft.rule, session.run.masker, LONGEST_DRAFT, needed=f'The "rule" of item {draft.n}')


def _skill(session: Session, draft: _Draft) -> str:
    masker = session.run.masker
    if not _SKILL_NAME.fullmatch(name := sentence(draft.name, masker)):
        raise BadAnswerError(f'The "name" of item {draft.n} must be up to 64 of a-z, 0-9 and single inner hyphens.')
    description = sentence(draft.description, masker, LONGEST_DRAFT, needed=f'The "description" of item {draft.n}')
    # Some runtimes refuse angle brackets in a description, and some end the front matter at any `---`.
    if len(description) > _LONGEST_DESCRIPTION or any(mark in description for mark in ("<", ">", "---")):
        raise BadAnswerError(f'The "description" of item {draft.n} must be short, and hold no <, > or ---.')
    if not (body := printable(safe_text(draft.body or "", masker).replace("\r\n", "\n")).strip()):
        raise BadAnswerError(f'The "body" of item {draft.n} is missing or empty.')
    return f"---\nname: {name}\ndescription: {json.dumps(description, ensure_ascii=False)}\n---\n\n{body}\n"
