"""The site's search index: scripts that `search.js` loads on demand, which works from file:// too.

`index.js` lists the shards. `terms-N.js` holds one alphabetical range of terms, each with its occurrences or, for a
word form, its stem. `text-N.js` holds what results show, and `words.js` the words that a typo may stand for.
All but the first are deflated, since they repeat the whole of memory.
"""

import json
import math
import re
import sys
from array import array
from bisect import bisect_left
from collections import Counter, defaultdict
from collections.abc import Callable, Mapping
from datetime import date
from functools import cached_property, partial
from itertools import accumulate, chain, repeat
from operator import rshift, sub

from recallboard import cache
from recallboard.analyze.plain import without_pipes
from recallboard.model.document import Document, Shape
from recallboard.model.memory import Memory
from recallboard.model.report import Report
from recallboard.model.urls import TEAM_FOLDER, entry_anchor, short_hash
from recallboard.model.vocabulary import Layer
from recallboard.recall.passages import Passage, Tier, passages_of
from recallboard.recall.search.ranking import DELIBERATE_PHRASE
from recallboard.recall.search.widening import SHORTEST_MISSPELT
from recallboard.site.pages.packing import Packed, packed_script
from recallboard.site.pages.wording import LAYER_NAMES, clip
from recallboard.text.bm25 import K1, B
from recallboard.text.lexicon import CJK, languages, table, words
from recallboard.text.terms import STROKED, surface_words, term_of

FOLDER = f"{TEAM_FOLDER}/search"

_SHOWN_CHARACTERS = 2500
_PASSAGES_PER_FILE = 96
_CHARACTERS_PER_SHARD = 100_000
_LAST_OF_RUN = re.compile(f"[{CJK}](?<=[{CJK}].)(?![{CJK}])")
"""One character is looked up as the start of a pair, and this one starts none."""
_MOST_TAGS = 200
_MOST_WORDS = 20_000
_LENGTH_STEPS = 8
"""A passage's length is kept as its logarithm, in so many steps to each doubling."""
_POSITIONS = bytes(range(256))
"""A term's place in its passage is kept in one byte, and goes round."""


def search_files(report: Report) -> Mapping[str, Callable[[], bytes]]:
    index = _Index(report.memory)
    files: dict[str, Callable[[], bytes]] = {f"{FOLDER}/index.js": index.manifest, f"{FOLDER}/words.js": index.words}
    files |= {f"{FOLDER}/terms-{number}.js": partial(index.terms, number) for number in range(index.shard_count)}
    text_files = math.ceil(len(index.passages) / _PASSAGES_PER_FILE)
    return files | {f"{FOLDER}/text-{number}.js": partial(index.text, number) for number in range(text_files)}


def _json(data: object) -> bytes:
    return json.dumps(data, ensure_ascii=False, separators=(",", ":")).replace("<", "\\u003c").encode(errors="replace")


def _script_order(term: str) -> bytes:
    """JavaScript compares strings by UTF-16 unit."""
    return term.encode("utf-16-be", errors="replace")


def _planes(numbers: "array[int]", count: int) -> list[bytes]:
    """The lowest byte of every number, then the next, and so on. Like bytes side by side deflate far better."""
    if sys.byteorder == "big":
        numbers.byteswap()
    data = numbers.tobytes()
    return [data[plane :: numbers.itemsize] for plane in range(count)]


class _Index:
    """Planning is cheap; the occurrences are gathered when the first shard is asked for."""

    def __init__(self, memory: Memory) -> None:
        self.memory = memory
        self.documents = [document for document in memory.documents if document.url]
        found = (passage for document in self.documents for passage in passages_of(document, memory))
        shown = (one for one in found if not (one.section and one.entries[0].private))
        # Newest first within a tier, which is how equal scores are then ordered.
        self.passages = sorted(shown, key=lambda one: (one.tier, -(one.day or date.min).toordinal()))
        characters = sum(len(document.text) for document in self.documents if not document.plain_only)
        self.shard_count = characters // _CHARACTERS_PER_SHARD + 1
        self.version = short_hash(memory.as_of, len(self.passages), characters, length=8)
        """Lets a page that was open during a rebuild notice that its manifest is out of date."""
        self._term_count = 0

    def manifest(self) -> bytes:
        tiers = Counter(passage.tier for passage in self.passages)
        tags = Counter(tag for passage in self.passages for entry in passage.entries for tag in entry.tags)
        layers = {document.layer for document in self.documents}
        data = {
            "shards": [shard[0] for shard in self.shards if shard],
            "tierEnds": list(accumulate(tiers[tier] for tier in Tier)),
            "perFile": _PASSAGES_PER_FILE,
            "bm25": {"k1": K1, "b": B, "average": round(self._term_count / (len(self.passages) or 1), 2) or 1},
            "lengthSteps": _LENGTH_STEPS,
            "deliberatePhrase": DELIBERATE_PHRASE,
            "shortestMisspelt": SHORTEST_MISSPELT,
            "cjk": CJK,
            "stroked": STROKED,
            "stop": words("language", "stop"),
            "endings": [pair for name in languages() for pair in table("language", name).get("endings", ())],
            "agent": [agent.id for agent in self.memory.agents],
            "layer": [layer for layer in Layer if layer in layers],
            "tag": sorted(tag for tag, _ in tags.most_common(_MOST_TAGS)),
        }
        return self._script("index", _json(data))

    def terms(self, number: int) -> bytes:
        values = [(term, self.dictionary[term]) for term in self.shards[number]]
        rows = [[term, value if isinstance(value, str) else len(value)] for term, value in values]
        occurrences = array("Q")
        for _, value in values:
            occurrences.extend(() if isinstance(value, str) else value)
        passages = array("i", map(rshift, occurrences, repeat(16)))
        gaps = array("i", map(sub, passages, chain((0,), passages)))
        return self._packed(f"terms-{number}", rows, *_planes(occurrences, 2), *_planes(gaps, 4))

    def text(self, number: int) -> bytes:
        chosen = self.passages[number * _PASSAGES_PER_FILE : (number + 1) * _PASSAGES_PER_FILE]
        return self._packed(f"text-{number}", [_result(passage) for passage in chosen])

    def words(self) -> bytes:
        """The commonest first, so that a typo is taken for the likeliest word."""
        known = (word for word in self._words if len(word) >= SHORTEST_MISSPELT - 1 and word.isalpha())
        found = sorted((-len(self.dictionary.get(term_of(word), ())), word) for word in known)
        return self._packed("words", [word for holders, word in found[:_MOST_WORDS] if holders])

    @cached_property
    def dictionary(self) -> dict[str, "array[int] | str"]:
        """An occurrence is `passage << 16 | length << 8 | position`."""
        found: defaultdict[str, array[int]] = defaultdict(partial(array, "Q"))
        for number, passage in enumerate(self.passages):
            terms, document = passage.terms, passage.document
            self._term_count += len(terms)
            first = number << 16 | round(_LENGTH_STEPS * math.log2(len(terms) + 1)) << 8
            for term, position in zip(terms, chain.from_iterable(repeat(_POSITIONS)), strict=False):
                found[term].append(first | position)
            keys = {f":layer:{document.layer}", *(f":agent:{agent}" for agent in document.agents)}
            for entry in passage.entries:
                keys.update(f":tag:{tag}" for tag in entry.tags)
            for key in keys:
                found[key].append(number << 16)
            if not document.text.isascii():
                for character in set(_LAST_OF_RUN.findall(passage.wording)):
                    found[character].append(first)
        forms = {word: stem for word in self._words if word not in found and (stem := term_of(word)) in found}
        return {**forms, **found}

    @cached_property
    def shards(self) -> list[list[str]]:
        """Ranges of about equal weight. Empty ones come last, so that the manifest can leave them out."""
        ordered = sorted(self.dictionary, key=_script_order)
        ends = list(accumulate(len(self.dictionary[term]) + 4 for term in ordered))
        total = ends[-1] if ends else 0
        cuts = [bisect_left(ends, total * part / self.shard_count) for part in range(1, self.shard_count)]
        ranges = [ordered[start:end] for start, end in zip([0, *cuts], [*cuts, len(ordered)], strict=True)]
        return sorted(ranges, key=lambda terms: not terms)

    @cached_property
    def _words(self) -> set[str]:
        return set(chain.from_iterable(_words_of(document).split() for document in self.documents))

    def _script(self, name: str, value: bytes) -> bytes:
        return f'recallboardSearch("{name}","{self.version}",'.encode() + value + b");\n"

    def _packed(self, name: str, data: object, *numbers: bytes) -> Packed:
        """JSON, a line break, and the planes of any numbers."""
        call = f'recallboardSearch("{name}","{self.version}",'.encode()
        return packed_script(call, _json(data), b");\n", b"".join((b"\n", *numbers)))


def _words_of(document: Document) -> str:
    def joined() -> str:
        text = f"{document.local_path} {'' if document.plain_only else document.text}"
        return " ".join(dict.fromkeys(surface_words(text)))

    return cache.cached("words", lambda: cache.digest_of(document), str, joined)


def _result(passage: Passage) -> list[str]:
    """Its page, anchor, title, place and words."""
    document = passage.document
    titles = [without_pipes(title).rstrip(":：") for title in passage.titles if title != document.title][-2:]
    text = " ".join(entry.plain[:_SHOWN_CHARACTERS] for entry in passage.entries)[:_SHOWN_CHARACTERS]
    lines, title = [without_pipes(line) for line in text.split("\n") if line.strip("|-: ")], document.title
    if passage.section and passage.entries[0].shape is Shape.SECTION and lines[1:]:
        title = lines.pop(0)
    day = str(passage.day or "")
    layer = LAYER_NAMES[document.layer]
    about = (document.agents[0], layer, document.local_path, "" if day in document.local_path else day)
    anchor = entry_anchor(passage.entries[0].id) if passage.section else ""
    words = ": ".join(filter(None, [*titles, " ".join(" ".join(lines).split())]))
    return [document.url or "", anchor, clip(title, 120), " · ".join(filter(None, about)), words]
