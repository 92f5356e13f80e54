"""`draft`: the skill or rule for a reviewed pattern, written from its evidence. Only `promote` puts it into memory."""

import json
import re
from collections.abc import Container, Iterator, Mapping, Sequence
from dataclasses import dataclass
from datetime import date
from functools import cached_property, partial
from operator import itemgetter
from typing import Any, Literal

from msgspec import Struct

from recallboard.answers.keys import reviewable
from recallboard.answers.records import LONGEST_DRAFT, Draft
from recallboard.model.document import Entry, Shape
from recallboard.model.review import ReviewedEpisode, ReviewedPattern
from recallboard.model.urls import short_hash
from recallboard.model.vocabulary import Kind
from recallboard.privacy.injection import injections_in
from recallboard.review.excerpts import excerpt
from recallboard.review.nearest import nearest
from recallboard.review.packet import Item, Question, Signature, Sourced, Task, numbered, one_line, skipped
from recallboard.review.replies import BadAnswerError, decoded, once_each, picked, safe_text, sentence
from recallboard.review.session import Session
from recallboard.text.bm25 import Bm25
from recallboard.text.shortening import shorten
from recallboard.text.terminal import printable
from recallboard.text.terms import terms

USUAL_DRAFTS = 3
_MOST_EPISODES, _MOST_LATER, _EVIDENCE_ROOM, _LONGEST_LINE = 5, 3, 3600, 400
_THIN, _NEAR = 200, 0.4
"""Characters of an episode that says too little alone, and the share of the best match that a related entry needs."""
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
        # A finding that was only restated can wait: nothing went wrong for the lack of it.
        usual = [one.pattern for one in due if _has_failed(patterns[one.pattern or ""])][:USUAL_DRAFTS]
        later, items = _Later(session), list[Item]()
        for candidate in due:
            pattern = patterns[candidate.pattern or ""]
            kind: Literal["skill", "rule"] = "skill" if candidate.next_step == "skill" else "rule"
            if (basis := short_hash(pattern.id, kind, pattern.takeaway)) not in written:
                entries, evidence = _evidence(session, pattern, later)
                text = "\n".join([f"A {kind.upper()} for: {pattern.title} => {pattern.takeaway}", *evidence])
                size, on_request = text.count("\n") + len("[1] \n"), pattern.id not in usual
                items.append(
                    _Wanted(basis, entries, text, size=size, on_request=on_request, pattern=pattern.id, kind=kind)
                )
        return sorted(items, key=lambda item: item.on_request)

    def question(self, session: Session, batch: Sequence[Item], room: int) -> Question:
        notes = "\n\n".join(numbered(number, item.text) for number, item in enumerate(batch, 1))
        return Question(batch, notes, partial(_records, session, [one for one in batch if isinstance(one, _Wanted)]))


def _has_failed(pattern: ReviewedPattern) -> bool:
    return any(episode.is_failure for episode in pattern.episodes)


def _evidence(session: Session, pattern: ReviewedPattern, later: "_Later") -> tuple[tuple[Entry, ...], list[str]]:
    """The last note, the latest that state a fix, a rule that is already written, and what may have changed since."""
    ranked = sorted(pattern.episodes, key=lambda one: (one is pattern.episodes[-1], bool(one.takeaway)))
    best = ranked[-_MOST_EPISODES:]
    labels = {_widened(session, one): f"Note of {one.day}" for one in pattern.episodes if one in best}
    labels |= {(rule,): "Written rule" for rule in pattern.rules[:1]}
    about = [pattern.takeaway, *(text for one in best for text in (one.summary, one.takeaway))]
    for entry in later.like(pattern, without={entry for ids in labels for entry in ids}):
        labels[entry.id,] = f"Perhaps related, {session.index.day(entry) or 'undated'}"
    passages = {ids: _lines(session, session.entries(ids)) for ids in labels}
    room = _EVIDENCE_ROOM
    # The short ones first, so that what they leave goes to the long.
    for done, ids in enumerate(sorted(passages, key=lambda ids: sum(map(len, passages[ids])))):
        passages[ids] = nearest(about, passages[ids], str, room // (len(passages) - done))
        room -= sum(map(len, passages[ids]))
    lines = [line for ids, label in labels.items() for line in (f"--- {label}", *passages[ids])]
    return session.entries(dict.fromkeys(entry for ids in labels for entry in ids)), lines


def _widened(session: Session, episode: ReviewedEpisode) -> tuple[str, ...]:
    """A short one is shown with the entries beside it, which often hold its cause or fix."""
    own = session.entries(episode.entries)
    if sum(len(entry.plain) for entry in own) >= _THIN:
        return episode.entries
    entries = session.memory.by_path[episode.path].entries
    places = [at for at, entry in enumerate(entries) if entry.id in episode.entries]
    headings = {entry.headings for entry in own}
    around = entries[max(places[0] - 1, 0) : places[0]], entries[places[-1] + 1 : places[-1] + 3]
    return tuple(one.id for one in (*around[0], *own, *around[1]) if one.headings in headings and not one.private)


class _Later:
    """Decisions and lessons. The fix that ended a trouble is often one of these, and no episode of it."""

    def __init__(self, session: Session) -> None:
        self._session = session

    @cached_property
    def _entries(self) -> list[Entry]:
        memory = self._session.memory
        return [
            entry
            for document in memory.documents
            for entry in reviewable(document)
            if entry.id in memory.review.read and not entry.private
            if entry.assessment.is_decision or entry.assessment.kind is Kind.LESSON
        ]

    @cached_property
    def _index(self) -> Bm25:
        return Bm25([*terms(" ".join(entry.headings[-1:])), *entry.terms] for entry in self._entries)

    def like(self, pattern: ReviewedPattern, without: Container[str]) -> list[Entry]:
        """Of its own agents, and not older than its last stated fix; oldest first."""
        session = self._session
        since = next((one for one in reversed(pattern.episodes) if one.takeaway), pattern.episodes[0]).day or date.min
        agents = {agent for one in pattern.episodes for agent in session.memory.by_path[one.path].agents}
        scores = self._index.scores(terms(" ".join([pattern.title, pattern.takeaway, pattern.episodes[-1].summary])))
        least = _NEAR * max(scores.values(), default=0)
        found = [
            (day, entry)
            for at in sorted(scores, key=lambda at: (-scores[at], at))
            if scores[at] >= least and (entry := self._entries[at]).id not in without
            if since <= (day := session.index.day(entry) or session.memory.as_of) <= session.memory.as_of
            if not agents.isdisjoint(session.agents(entry))
        ]
        return [entry for _, entry in sorted(found[:_MOST_LATER], key=itemgetter(0))]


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
