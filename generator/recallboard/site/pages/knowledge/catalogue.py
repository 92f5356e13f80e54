"""Files each item under its subjects, and finds what else mentions them."""

import math
from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from datetime import date
from functools import cached_property
from itertools import chain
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
    spoken_of: int = 0
    """In how many files a text of any subject names it."""

    @property
    def url(self) -> str:
        return addresses.subject_url(self.key) if self.has_page else addresses.knowledge_url(subject=self.key)

    @property
    def size(self) -> int:
        return len(self.items) + len(self.mentions)

    @cached_property
    def weight(self) -> float:
        """What many files hold counts for more than one long report or table."""
        held = Counter[Document]()
        for item in self.items:
            held.update({place.document: 1 if item.kind == "fact" else 3 for place in item.places})
        weights = {one: math.sqrt(size) * (1 if _is_reference(one) else 3) for one, size in held.items()}
        # Instructions follow a form, so a heading such as "Voice" weighs no more for standing in each agent's.
        forms = [weights.pop(document) for document in held if document.layer is Layer.IDENTITY]
        return sum(weights.values()) + max(forms, default=0) / 3

    @property
    def rank(self) -> tuple[bool, int, str]:
        """A true subject is spoken of outside its own heading, which a heading such as "General" seldom is."""
        return not self.has_page, -round(10 * self.weight * (1 + math.log1p(self.spoken_of))), self.key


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
        largest = sorted(self.subjects.values(), key=lambda subject: subject.rank)[: 2 * MOST_PAGES]
        self._wanted = {term for subject in largest for term in phrase_of(subject.name)}
        index = _PhraseIndex(items, self._wanted)
        phrases = {subject: phrase_of(subject.name) for subject in self.subjects.values()}
        by_term = indexed(phrases, lambda subject: self._wanted.intersection(phrases[subject]))
        for subject in largest:
            phrase, own = phrases[subject], set(subject.items)
            spoken = index.holding(phrase)
            # What stands under "Deploy window" is also about deploys.
            narrower = (one for one in by_term.get(phrase[0], ()) if {*phrase} < {*phrases[one]}) if phrase else ()
            related = dict.fromkeys(chain(*(one.items for one in narrower), spoken))
            mentions = sorted((item for item in related if item not in own), key=_rank)
            subject.mentions, subject.mentions_left_out = mentions[:_MOST_MENTIONS], len(mentions[_MOST_MENTIONS:])
            subject.spoken_of = len({item.places[0].document for item in spoken})
            subject.has_page = subject.size > 1
        largest.sort(key=lambda subject: subject.rank)
        for subject in largest[MOST_PAGES:]:
            subject.has_page, subject.mentions = False, []
        self.weightiest = largest[:MOST_PAGES]
        self.with_pages = [subject for subject in self.weightiest if subject.has_page]
        self.items = sorted(items, key=self._position)
        self.counts = Counter(item.kind for item in items)
        self.guessed = sum(item.is_guessed for item in items)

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

    def _position(self, item: Item) -> tuple[bool, int, str]:
        """What has no subject comes last."""
        if not item.names:
            return True, (2 if item.kind == "skill" else 1), ""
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
