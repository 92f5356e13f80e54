"""Turns a memory that word lists have assessed into one that carries its review."""

from collections import Counter
from collections.abc import Iterable, Iterator
from dataclasses import replace
from functools import cache
from itertools import product

from recallboard.answers.episodes import place_episodes
from recallboard.answers.keys import Index, reviewable
from recallboard.answers.records import Compared, Draft, Week
from recallboard.answers.store import Answers
from recallboard.answers.verdicts import Judgement, judgements, with_verdicts
from recallboard.memo import per_object
from recallboard.model.document import Document
from recallboard.model.memory import Memory
from recallboard.model.review import Comparison, Coverage, Review, ReviewedDraft, WeekLine
from recallboard.model.workspace import SourceFile
from recallboard.privacy import Masker
from recallboard.privacy.redaction import without_passages
from recallboard.text.weeks import week_of

_MOST_COPIES = 20
"""Of each side of a comparison."""


def shown_text(text: str, masker: Masker) -> str:
    """A reviewer's words as they may be stored or shown."""
    return without_passages(masker.mask(text).text) if text else ""


class Reviews:
    """Applies one set of answers: to the present first, since that decides whose words may be shown, then to the past.

    Stored text is masked again here, for anyone can edit the files, and the masker may have learned more since.
    """

    def __init__(self, answers: Answers, masker: Masker) -> None:
        self._masked = cache(lambda text: shown_text(text, masker))
        named = [
            one if (by := self._masked(one.record.by)) == one.record.by else replace(one, record=one.record.signed(by))
            for one in answers.stored
        ]
        damaged = (replace(line, path=masker.clean(line.path)) for line in answers.damaged)
        self._answers = Answers(tuple(named), tuple(damaged))
        self._judgements: dict[str, Judgement] | None = None

    def applied(self, memory: Memory, files: Iterable[SourceFile]) -> Memory:
        answers = self._answers
        if not answers.stored:
            return replace(memory, review=Review(_coverage(memory, set(), set()), damaged=answers.damaged))
        index = Index(memory, files)
        if self._judgements is None:
            self._judgements = judgements(answers, index, self._masked)
        read, skipped = set[str](), set[str]()
        for document in memory.documents:
            for entry in reviewable(document):
                key = index.key_of[entry.id]
                if key in self._judgements and self._judgements[key].covers(document):
                    read.add(entry.id)
                elif ("read", key) in answers.skipped:
                    skipped.add(entry.id)
        episodes, patterns = place_episodes(answers, index, self._masked)
        review = Review(
            coverage=_coverage(memory, read, skipped),
            read=frozenset(read),
            episodes=episodes,
            patterns=patterns,
            comparisons=tuple(self._comparisons(index)),
            drafts=tuple(self._drafts(index)),
            week_lines=tuple(self._week_lines(index)),
            damaged=answers.damaged,
        )
        documents = tuple(with_verdicts(document, index, self._judgements) for document in memory.documents)
        return replace(memory, documents=documents, review=review)

    def _comparisons(self, index: Index) -> Iterator[Comparison]:
        for record in {frozenset(one.entries): one for one in self._answers.of(Compared)}.values():
            for one, other in product(*(index.public(key)[:_MOST_COPIES] for key in record.entries)):
                if one is not other:
                    keep = next((entry.id for entry in (one, other) if index.key_of[entry.id] == record.keep), None)
                    why = self._masked(record.why) if index.all_public(record.also) else ""
                    yield Comparison((one.id, other.id), record.relation, record.reviewer, why, keep)

    def _drafts(self, index: Index) -> Iterator[ReviewedDraft]:
        latest = {one.candidate: one for one in self._answers.of(Draft) if index.all_public(one.entries)}
        for record in latest.values():
            yield ReviewedDraft(record.candidate, record.kind, self._masked(record.text), record.reviewer)

    def _week_lines(self, index: Index) -> Iterator[WeekLine]:
        records = self._answers.of(Week)
        latest = {record.week: record.rank for record in records}
        for record in sorted(records, key=lambda record: (record.week, record.position)):
            if record.rank == latest[record.week] and index.all_public(record.entries):
                cited = tuple(_cited(key, record.week, index) for key in record.entries)
                yield WeekLine(record.week, self._masked(record.text), cited, record.reviewer)


def _cited(key: str, week: str, index: Index) -> str:
    """Of an entry's copies, the one from that week."""
    copies = index.public(key)
    return next((one for one in copies if (day := index.day(one)) and week_of(day) == week), copies[0]).id


@per_object
def _public_ids(document: Document) -> frozenset[str]:
    return frozenset(entry.id for entry in reviewable(document) if not entry.private)


def _coverage(memory: Memory, read: set[str], skipped: set[str]) -> tuple[Coverage, ...]:
    counts = Counter[tuple[str | None, int]]()
    for document in memory.documents:
        if ids := _public_ids(document):
            for agent, (part, found) in product((None, *document.agents), enumerate((ids, ids & read, ids & skipped))):
                counts[agent, part] += len(found)
    agents = (None, *(agent.id for agent in memory.agents))
    return tuple(Coverage(agent, counts[agent, 0], counts[agent, 1], counts[agent, 2]) for agent in agents)
