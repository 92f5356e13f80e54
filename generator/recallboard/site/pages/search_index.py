"""The site's search index: scripts that `search.js` loads on demand, which works from file:// too.

`index.js` lists the shards. `terms-N.js` holds one alphabetical range of terms, each with its postings or, for a
word form, its stem. `text-N.js` holds the passages that excerpts are cut from.
"""

import json
import math
import re
from array import array
from bisect import bisect_left
from collections import Counter, defaultdict
from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass
from functools import cached_property, lru_cache, partial
from itertools import accumulate
from operator import sub

from recallboard.memo import per_object
from recallboard.model.document import Document
from recallboard.model.memory import Memory
from recallboard.model.report import Report
from recallboard.model.urls import TEAM_FOLDER, entry_anchor
from recallboard.model.vocabulary import Layer, Origin, Role
from recallboard.text.front_matter import lookup_text
from recallboard.text.lexicon import CJK, languages, table, words
from recallboard.text.terms import surface_words, term_of

FOLDER = f"{TEAM_FOLDER}/search"

_PASSAGE_CHARACTERS = 4500
_PASSAGES_PER_FILE = 3
_CHARACTERS_PER_SHARD = 80_000
_LAST_OF_RUN = re.compile(f"[{CJK}](?<=[{CJK}].)(?![{CJK}])")
"""One character is looked up as the start of a pair, and this one starts none."""
_MOST_TAGS = 200
_TITLE_BOOST = 2
_K1, _B = 1.2, 0.75
_WEIGHTS = 16
"""A posting is `passage * _WEIGHTS + weight`, where the weight is BM25's frequency part, rounded."""


@dataclass(frozen=True, slots=True)
class _Passage:
    span: range
    """Its places among the document's pieces, whose text is not kept."""
    tags: frozenset[str]
    size: int

    def pieces(self, document: Document) -> list[tuple[str, str]]:
        """(anchor, text)"""
        return [(anchor, text) for anchor, text, _ in _latest_pieces(document)[self.span.start : self.span.stop]]


def search_files(report: Report) -> Mapping[str, Callable[[], bytes]]:
    index = _Index(report.memory)
    files: dict[str, Callable[[], bytes]] = {f"{FOLDER}/index.js": index.manifest}
    files |= {f"{FOLDER}/terms-{number}.js": partial(index.terms, number) for number in range(index.shard_count)}
    text_files = math.ceil(len(index.passages) / _PASSAGES_PER_FILE)
    return files | {f"{FOLDER}/text-{number}.js": partial(index.text, number) for number in range(text_files)}


def _tier(document: Document, memory: Memory) -> int:
    """The retrieval order: skills, then curated memory and recent notes, then raw history."""
    if document.layer is Layer.SKILLS:
        return 0
    age = memory.age(document)
    is_old_note = document.layer is Layer.DAILY and (age is None or age > memory.stale_days)
    return 2 if is_old_note or document.role in (Role.ARCHIVE, Role.DREAMING) else 1


def _pieces(document: Document) -> Iterator[tuple[str, str, tuple[str, ...]]]:
    if description := lookup_text(document.front_matter, "description"):
        yield "", description[:_PASSAGE_CHARACTERS], ()
    above: tuple[str, ...] = ()
    for entry in document.entries:
        if entry.origin is not Origin.SKELETON:
            context = (*entry.headings, entry.lead)
            new = [text for text in context if text and text not in (*above, document.title, entry.title)]
            above, text = context, " ".join(": ".join([*new, entry.plain]).split())
            for start in range(0, len(text), _PASSAGE_CHARACTERS):
                yield entry_anchor(entry.id), text[start : start + _PASSAGE_CHARACTERS], entry.tags


@lru_cache(maxsize=1)
def _latest_pieces(document: Document) -> list[tuple[str, str, tuple[str, ...]]]:
    return list(_pieces(document))


@per_object
def _passages(document: Document) -> list[_Passage]:
    """Runs of entries, short enough that one excerpt never loads a whole large file."""
    passages: list[_Passage] = []
    tags: set[str] = set()
    start = end = size = 0
    for _, text, own_tags in _pieces(document):
        if end > start and size + len(text) > _PASSAGE_CHARACTERS:
            passages.append(_Passage(range(start, end), frozenset(tags), size))
            start, tags, size = end, set(), 0
        end += 1
        tags.update(own_tags)
        size += len(text)
    return [*passages, _Passage(range(start, end), frozenset(tags), size)]


def _script(name: str, data: object) -> bytes:
    text = json.dumps(data, ensure_ascii=False, separators=(",", ":")).replace("<", "\\u003c")
    return f'recallboardSearch("{name}",{text});\n'.encode(errors="replace")


def _script_order(term: str) -> bytes:
    """JavaScript compares strings by UTF-16 unit."""
    return term.encode("utf-16-be", errors="replace")


class _Index:
    """Planning is cheap; the postings are built when the first shard is asked for."""

    def __init__(self, memory: Memory) -> None:
        self.memory = memory
        shown = [document for document in memory.documents if document.url]
        # Newest first within a tier, which is how equal scores are then ordered.
        shown.sort(key=lambda doc: (_tier(doc, memory), -doc.updated.day.toordinal() if doc.updated else 0, doc.path))
        self.passages = [(document, passage) for document in shown for passage in _passages(document)]
        self.characters = sum(passage.size for _, passage in self.passages)
        self.shard_count = self.characters // _CHARACTERS_PER_SHARD + 1

    def manifest(self) -> bytes:
        tiers = Counter(_tier(document, self.memory) for document, _ in self.passages)
        tags = Counter(tag for _, passage in self.passages for tag in sorted(passage.tags))
        layers = {document.layer for document, _ in self.passages}
        return _script(
            "index",
            {
                "shards": [shard[0] for shard in self.shards if shard],
                "tierEnds": list(accumulate(tiers[tier] for tier in range(3))),
                "perFile": _PASSAGES_PER_FILE,
                "weights": _WEIGHTS,
                "cjk": CJK,
                "stop": words("language", "stop"),
                "endings": [pair for name in languages() for pair in table("language", name).get("endings", ())],
                "agent": [agent.id for agent in self.memory.agents],
                "layer": [layer for layer in Layer if layer in layers],
                "tag": sorted(tag for tag, _ in tags.most_common(_MOST_TAGS)),
            },
        )

    def terms(self, number: int) -> bytes:
        values = ((term, self.dictionary[term]) for term in self.shards[number])
        rows = [
            [term, value if isinstance(value, str) else list(map(sub, value, (0, *value)))] for term, value in values
        ]
        return _script(f"terms-{number}", rows)

    def text(self, number: int) -> bytes:
        chosen = self.passages[number * _PASSAGES_PER_FILE : (number + 1) * _PASSAGES_PER_FILE]
        rows = [
            {
                "url": document.url,
                "title": document.title,
                "about": [document.agents[0], document.layer, str(document.updated.day) if document.updated else ""],
                "pieces": passage.pieces(document),
            }
            for document, passage in chosen
        ]
        return _script(f"text-{number}", rows)

    @cached_property
    def dictionary(self) -> dict[str, "array[int] | str"]:
        postings: defaultdict[str, array[int]] = defaultdict(partial(array, "I"))
        seen_words: set[str] = set()
        average = self.characters / len(self.passages) if self.characters else 1
        for number, (document, passage) in enumerate(self.passages):
            whole = " ".join([*[document.title] * _TITLE_BOOST, *(text for _, text in passage.pieces(document))])
            found = surface_words(whole) + ([] if whole.isascii() else _LAST_OF_RUN.findall(whole))
            seen_words.update(found)
            damping = _K1 * (1 - _B + _B * passage.size / average)
            first = number * _WEIGHTS
            for term, count in Counter(map(term_of, found)).items():
                postings[term].append(first + int(_WEIGHTS * count / (count + damping)))
            facets = [f":layer:{document.layer}", *(f":agent:{agent}" for agent in document.agents)]
            for facet in (*facets, *(f":tag:{tag}" for tag in passage.tags)):
                postings[facet].append(first)
        postings.pop("", None)
        forms = {word: stem for word in seen_words if word not in postings and (stem := term_of(word))}
        return {**forms, **postings}

    @cached_property
    def shards(self) -> list[list[str]]:
        """Ranges of about equal weight. Empty ones come last, so that the manifest can leave them out."""
        ordered = sorted(self.dictionary, key=_script_order)
        ends = list(accumulate(len(self.dictionary[term]) + 4 for term in ordered))
        total = ends[-1] if ends else 0
        cuts = [bisect_left(ends, total * part / self.shard_count) for part in range(1, self.shard_count)]
        ranges = [ordered[start:end] for start, end in zip([0, *cuts], [*cuts, len(ordered)], strict=True)]
        return sorted(ranges, key=lambda terms: not terms)
