"""Files each item under its subjects, and finds what else mentions them."""

import math
from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from datetime import date
from functools import cached_property
from typing import Generic, TypeVar

from recallboard.model.document import Document, Entry
from recallboard.model.vocabulary import Kind, Layer, Role
from recallboard.site.pages import addresses
from recallboard.site.pages.grouping import grouped, indexed
from recallboard.site.pages.knowledge.items import KINDS, Item, kind_of, standing_items
from recallboard.site.pages.knowledge.names import key_of, phrase_of
from recallboard.site.pages.plan import Plan
from recallboard.site.pages.wording import clip

MOST_PAGES = 100
"""A further subject, like one that holds a single thing, is a filter on the whole list."""
_MOST_MENTIONS = 30

Text = TypeVar("Text", Item, Entry)


@dataclass(eq=False)
class Subject:
    key: str
    name: str
    items: list[Item]
    mentions: list[Item] = field(default_factory=list)
    """Items that are filed elsewhere and name it."""
    has_page: bool = False
    mentions_left_out: int = 0

    @property
    def url(self) -> str:
        return addresses.subject_url(self.key) if self.has_page else addresses.knowledge_url(subject=self.key)

    @property
    def size(self) -> int:
        return len(self.items) + len(self.mentions)

    @cached_property
    def rank(self) -> tuple[int, str]:
        """The weightiest first: what many files hold counts for more than one long report or table."""
        held = Counter[Document]()
        for item in self.items:
            held.update({place.document: 1 if item.kind == "fact" else 3 for place in item.places})
        weights = (math.sqrt(size) * (1 if _is_reference(document) else 3) for document, size in held.items())
        return -round(10 * sum(weights)), self.key


class _PhraseIndex(Generic[Text]):
    def __init__(self, texts: Sequence[Text], wanted: set[str]) -> None:
        self._by_term: dict[str, list[Text]] = indexed(texts, lambda text: wanted.intersection(text.term_text.split()))

    def holding(self, phrase: Sequence[str]) -> list[Text]:
        rarest: list[Text] = min((self._by_term.get(term, []) for term in phrase), key=len, default=[])
        return [text for text in rarest if f" {' '.join(phrase)} " in f" {text.term_text} "]


class Catalogue:
    def __init__(self, plan: Plan) -> None:
        self._view = plan.view
        items = sorted(standing_items(plan.view), key=_rank)
        names = _spellings(name for item in items for name in item.names)
        filed = indexed(items, lambda item: dict.fromkeys(map(key_of, item.names)))
        self.subjects = {key: Subject(key, names[key], held) for key, held in filed.items()}
        self.project_names = _spellings(name for item in items for name in item.projects)
        largest = sorted(self.subjects.values(), key=lambda subject: subject.rank)[:MOST_PAGES]
        self._wanted = {term for subject in largest for term in phrase_of(subject.name)}
        index = _PhraseIndex(items, self._wanted)
        for subject in largest:
            own = set(subject.items)
            mentions = [item for item in index.holding(phrase_of(subject.name)) if item not in own]
            subject.mentions, subject.mentions_left_out = mentions[:_MOST_MENTIONS], len(mentions[_MOST_MENTIONS:])
            subject.has_page = subject.size > 1
        self.weightiest = largest
        self.with_pages = [subject for subject in largest if subject.has_page]
        self.items = sorted(items, key=self._position)
        self.counts = Counter(item.kind for item in items)

    def subjects_of(self, item: Item) -> list[Subject]:
        return [self.subjects[key] for key in dict.fromkeys(map(key_of, item.names))]

    def heading_of(self, item: Item) -> str:
        if item.names:
            return self.subjects[key_of(item.names[0])].name
        return "Skills under no subject" if item.kind == "skill" else "Under no subject"

    def in_daily_notes(self, subject: Subject) -> list[Entry]:
        """The lessons and decisions on it that stand in daily notes, newest first."""
        index, labelled = self._daily
        entries = {
            entry.id: entry for entry in (*labelled.get(subject.key, ()), *index.holding(phrase_of(subject.name)))
        }
        return sorted(entries.values(), key=lambda entry: entry.dated.day if entry.dated else date.min, reverse=True)

    @cached_property
    def _daily(self) -> tuple[_PhraseIndex[Entry], dict[str, list[Entry]]]:
        entries = [
            entry
            for document in self._view.memory.of(None, Layer.DAILY)
            for entry in (document.entries if document.url else ())
            if (entry.assessment.kind is Kind.LESSON or entry.assessment.is_decision) and kind_of(entry)
        ]
        return _PhraseIndex(entries, self._wanted), indexed(entries, _labels)

    def _position(self, item: Item) -> tuple[int, str]:
        """What has no subject comes last."""
        if not item.names:
            return (2 if item.kind == "skill" else 1), ""
        return self.subjects[key_of(item.names[0])].rank


def _is_reference(document: Document) -> bool:
    return document.installed or (document.layer is Layer.KNOWLEDGE and document.role is not Role.ONE_MEMORY)


def _labels(entry: Entry) -> set[str]:
    return {key_of(name) for name in (entry.assessment.subject, *entry.tags, *entry.projects) if name}


def _rank(item: Item) -> tuple[int, bool]:
    return KINDS.index(item.kind), item.places[0].document.installed


def _spellings(names: Iterable[str]) -> dict[str, str]:
    """By key, the spelling to show: the one with the fewest words, in prose rather than as a tag."""

    def plainness(name: str) -> tuple[int, bool, str]:
        return len(name.replace("-", " ").replace("_", " ").split()), name == name.lower(), name

    return {key: clip(min(spelt, key=plainness), 60) for key, spelt in grouped(dict.fromkeys(names), key_of).items()}
