"""Compares what the tools of one repository are told: file by file, and rule by rule."""

import posixpath
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from itertools import combinations

from recallboard.model.document import Document, Quote, Shape
from recallboard.model.memory import Memory
from recallboard.model.vocabulary import Layer
from recallboard.model.workspace import LoadedFile, Startup
from recallboard.rules.comparing.duplicates import repeats, statements
from recallboard.text.similarity import jaccard
from recallboard.text.terms import terms
from recallboard.workspace.runtimes import PROFILES
from recallboard.workspace.runtimes.loading import IN_ITS_FOLDER

_COPIED = 0.5
"""The share of the shorter file's sentences that the other must hold too."""
_FEWEST_SHARED = 2
_REWORDED = 0.4
_MOST_PAIRED = 200


@dataclass(frozen=True, slots=True, eq=False)
class Tool:
    title: str
    release: str
    always: Mapping[str, LoadedFile]
    conditional: Mapping[str, LoadedFile]
    ignored: frozenset[str] = frozenset()
    is_guessed: bool = False

    @property
    def tokens(self) -> int:
        return sum(file.tokens for file in self.always.values())

    def file(self, path: str) -> LoadedFile | None:
        return self.always.get(path) or self.conditional.get(path)


@dataclass(frozen=True, slots=True)
class Drift:
    """Two files that were once one text."""

    one: Document
    other: Document
    shared: int
    differences: list[tuple[Quote | None, Quote | None]]
    """What each says in the place of the other's sentence; None where it has nothing."""
    rules: frozenset[Quote]
    """Those of their sentences that are rules."""


@dataclass(frozen=True, slots=True)
class UnevenRules:
    """The rules that just these tools get."""

    tools: tuple[Tool, ...]
    missing: tuple[Tool, ...]
    rules: list[Quote]


@dataclass(frozen=True, slots=True)
class _Sentence:
    quote: Quote
    entry: str
    is_rule: bool
    """In an instructions file, every list item counts as one."""


def tools_of(memory: Memory, startup: Startup) -> list[Tool]:
    """Each tool that has left a sign. An AGENTS.md that none of them loads is there for one that has not."""
    tools = [
        Tool(
            each.title,
            each.profile,
            {file.path: file for file in each.files},
            {file.path: file for file in each.conditional},
            frozenset(file.path for file in each.ignored),
        )
        for each in startup.every_tool
    ]
    for document in memory.of(startup.agent, Layer.IDENTITY) if PROFILES[startup.tool].is_project else ():
        is_known = any(tool.file(document.path) or document.path in tool.ignored for tool in tools)
        if document.local_path == "AGENTS.md" and not is_known:
            file = LoadedFile(document.path, 0, 0, None, document.tokens)
            tools.append(Tool("Any other tool", "Such as Codex", {document.path: file}, {}, is_guessed=True))
    return tools


class Comparison:
    def __init__(self, memory: Memory, tools: list[Tool], threshold: float) -> None:
        self.tools, self._threshold = tools, threshold
        paths = [path for tool in tools for path in tool.always]
        paths += [path for tool in tools for path in (*tool.conditional, *sorted(tool.ignored))]
        self.documents = [memory.by_path[path] for path in dict.fromkeys(paths) if path in memory.by_path]
        self._instructions = [each for each in self.documents if each.layer is Layer.IDENTITY and self._readers(each)]
        self._sentences = {document: _sentences(document) for document in self._instructions}

    def drifts(self) -> list[Drift]:
        found = (self._drift(one, other) for one, other in combinations(self._instructions, 2))
        return sorted(filter(None, found), key=lambda drift: -drift.shared)

    def uneven_rules(self) -> list[UnevenRules]:
        """Those that the fewest tools get come first. Serena, which is given no instructions, lacks none."""
        told = [tool for tool in self.tools if any(tool.file(each.path) for each in self._instructions)]
        by_tools: dict[tuple[Tool, ...], list[Quote]] = {}
        for sentence, readers in self._rules():
            by_tools.setdefault(tuple(tool for tool in told if tool in readers), []).append(sentence.quote)
        return [
            UnevenRules(tools, tuple(tool for tool in told if tool not in tools), rules)
            for tools, rules in sorted(by_tools.items(), key=lambda pair: len(pair[0]))
            if 0 < len(tools) < len(told)
        ]

    def _readers(self, document: Document, line: int | None = None) -> set[Tool]:
        files = ((tool, tool.file(document.path)) for tool in self.tools)
        return {tool for tool, file in files if file and not any(a <= (line or 0) <= b for a, b in file.cut)}

    def _rules(self) -> Iterator[tuple[_Sentence, set[Tool]]]:
        """Each once, with the tools that get it in these or in other words."""
        by_wording: dict[str, set[Tool]] = {}
        by_entry: dict[str, set[Tool]] = {}
        for document, sentences in self._sentences.items():
            for wording, sentence in sentences.items():
                by_wording.setdefault(wording, set()).update(self._readers(document, sentence.quote.start))
        reworded: set[str] = set()
        documents = {document.path: document for document in self._instructions}
        for later, first in repeats([each for one in self._instructions for each in statements(one)], self._threshold):
            by_entry.setdefault(first.entry.id, set()).update(
                self._readers(documents[later.entry.path], later.entry.start)
            )
            reworded.add(later.entry.id)
        for sentences in self._sentences.values():
            for wording, sentence in sentences.items():
                readers = by_wording.pop(wording, None)
                if readers is not None and sentence.is_rule and sentence.entry not in reworded:
                    yield sentence, readers | by_entry.get(sentence.entry, set())

    def _drift(self, one: Document, other: Document) -> Drift | None:
        if self._readers(one) == self._readers(other) or self._scope(one) != self._scope(other):
            return None
        left, right = self._sentences[one], self._sentences[other]
        shared = len(left.keys() & right.keys())
        if shared < max(_FEWEST_SHARED, _COPIED * min(len(left), len(right))) or left.keys() == right.keys():
            return None
        own = [sentence.quote for wording, sentence in left.items() if wording not in right]
        others = [sentence.quote for wording, sentence in right.items() if wording not in left]
        rules = frozenset(sentence.quote for sentence in (*left.values(), *right.values()) if sentence.is_rule)
        return Drift(one, other, shared, _paired(own, others), rules)

    def _scope(self, document: Document) -> str:
        """Two packages' instructions may well start from one template."""
        files = (tool.conditional.get(document.path) for tool in self.tools)
        is_nested = any(file and file.reason == IN_ITS_FOLDER for file in files)
        return posixpath.dirname(document.local_path).partition("/.")[0] if is_nested else ""


def _sentences(document: Document) -> dict[str, _Sentence]:
    """By wording, without regard to case, spacing or a closing full stop."""
    found: dict[str, _Sentence] = {}
    for entry in document.entries:
        for sentence in () if entry.private else entry.sentences:
            if not sentence.is_heading and (wording := "".join(sentence.text.casefold().split()).rstrip(".。")):
                quote = Quote(document.path, sentence.line, sentence.line, sentence.text)
                found.setdefault(wording, _Sentence(quote, entry.id, sentence.is_rule or entry.shape is Shape.BULLET))
    return found


def _paired(own: list[Quote], others: list[Quote]) -> list[tuple[Quote | None, Quote | None]]:
    """Rewordings first, since they are where the two disagree."""
    left = {quote: set(terms(quote.text)) for quote in others[:_MOST_PAIRED]}
    pairs: dict[Quote, Quote] = {}
    for quote in own[:_MOST_PAIRED]:
        words = set(terms(quote.text))
        similarity = {other: jaccard(words, held) for other, held in left.items()}
        if similarity and similarity[best := max(similarity, key=similarity.__getitem__)] >= _REWORDED:
            pairs[quote] = best
            del left[best]
    paired = set(pairs.values())
    return [
        *pairs.items(),
        *((quote, None) for quote in own if quote not in pairs),
        *((None, quote) for quote in others if quote not in paired),
    ]
