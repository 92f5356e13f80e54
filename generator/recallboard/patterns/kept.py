"""What has been written down to last: observations, rules and skills, ready to be compared with episodes."""

import re
from collections.abc import Collection, Iterable, Iterator, Sequence
from dataclasses import dataclass
from datetime import date
from itertools import groupby
from typing import Literal

from recallboard import cache
from recallboard.analyze.authorship import skill_added
from recallboard.model.document import Document, Entry, Quote
from recallboard.model.memory import Memory, Skill
from recallboard.model.promotion import Basis, Step
from recallboard.model.vocabulary import CURATED, Kind, Layer, Role
from recallboard.patterns.matching import Index, Matcher
from recallboard.patterns.statements import (
    Statement,
    describe,
    describe_entries,
    heading_of,
    is_quotable,
    sentence_of,
    signs_of,
    telling,
)
from recallboard.patterns.takeaways import lacks_rule, lays_down, rules_in
from recallboard.text.similarity import Vector, cosine

Stage = Literal["observation", "rule", "skill"]

MARKER = "recallboard:promoted v1"
_MARKER = re.compile(rf"{MARKER} ([\w-]+)")
_SHORT_SKILL = 1200
_ON_TOPIC = 0.2
_BURIED = 0.8
"""A passage in a body counts for less than the description, by which an agent chooses the skill."""


@dataclass(frozen=True, slots=True, eq=False)
class Kept(Statement):
    """Its `day` is when its rule was written. It adds the signs `curated`, `directive` and `explicit`."""

    stage: Stage
    agents: tuple[str, ...]
    entry: str | None
    """None for a skill."""
    promoted: frozenset[str] = frozenset()
    """The ids in its `recallboard:promoted` markers."""
    rule: Quote | None = None
    """The sentence that states an entry's rule."""
    is_outline: bool = False
    """A draft that was saved with no rule."""

    @property
    def is_rule(self) -> bool:
        return self.stage == "rule" and self.rule is not None

    def step(self, basis: Basis) -> Step:
        return Step(self.stage, self.path, self.start, self.end, self.day, basis, self.entry)


Match = tuple[float, Kept]
"""With the cosine to what was looked up."""


class Library:
    """Everything kept. A skill is found by its name and description; only then is its body read."""

    def __init__(self, memory: Memory, matcher: Matcher) -> None:
        self.matcher, self._memory = matcher, memory
        entries = [kept for document in memory.documents if _can_keep(document) for kept in _entries_of(document)]
        documents = ((skill, memory.by_path.get(skill.path)) for skill in memory.skills)
        skills = [_skill(skill, found) for skill, found in documents if found and not found.withheld]
        self.outlines = [kept for kept in (*entries, *skills) if kept.is_outline]
        self.entries = [kept for kept in entries if not kept.is_outline]
        self.skills = {kept.path: kept for kept in skills if not kept.is_outline}
        self._vectors: dict[Kept, Vector] = {}
        self._entry_index, self._skill_index = self._indexed(self.entries), self._indexed(self.skills.values())
        self._bodies: dict[str, Index[Kept]] = {}

    def entries_near(self, vector: Vector, most: int = 3) -> list[Match]:
        return self._near(self._entry_index, vector, most)

    def skills_near(self, vector: Vector) -> list[Match]:
        """Skills as wholes, and the passages on trouble in their bodies."""
        found = self._near(self._skill_index, vector, 3)
        for skill in [skill for close, skill in found if close >= _ON_TOPIC]:
            if skill.path not in self._bodies:
                self._bodies[skill.path] = self._indexed(_parts_of(skill, self._memory.by_path[skill.path]))
            found += [(close * _BURIED, part) for close, part in self._near(self._bodies[skill.path], vector, 1)]
        return sorted(found, key=lambda match: -match[0])

    def _indexed(self, everything: Iterable[Kept]) -> Index[Kept]:
        index: Index[Kept] = Index()
        for kept in everything:
            self._vectors[kept] = self.matcher.vector(kept)
            index.add(kept, self._vectors[kept])
        return index

    def _near(self, index: Index[Kept], vector: Vector, most: int) -> list[Match]:
        found = [(cosine(vector, self._vectors[kept]), kept) for kept in index.near(vector, most)]
        return sorted(found, key=lambda match: -match[0])


def _can_keep(document: Document) -> bool:
    is_passing = document.layer in (Layer.DAILY, Layer.STATE, Layer.SKILLS)
    return not (is_passing or document.withheld or document.role in (Role.ARCHIVE, Role.DREAMING))


@cache.per_content
def _entries_of(document: Document) -> tuple[Kept, ...]:
    """The lessons, rules and troubles of a file. The entries of one promoted section are one."""
    markers, found = list(_markers(document)), []
    linking = {link.line for link in document.links}
    for (first, last), section in groupby(filter(is_quotable, document.entries), key=lambda entry: entry.section):
        entries = list(section)
        first, last = min(first, entries[0].start), max(last, entries[-1].end)
        if promoted := frozenset(name for line, name in markers if first <= line <= last):
            found.append(_kept(document, entries, promoted))
        else:
            found += [_kept(document, [entry], promoted) for entry in entries if _is_kept(entry, document, linking)]
    return tuple(found)


def _is_kept(entry: Entry, document: Document, linking: Collection[int]) -> bool:
    """A plain fact answers no trouble, unless it links to the note."""
    assessment = entry.assessment
    if assessment.kind is Kind.LESSON or _is_directive(entry, document):
        return True
    if document.layer not in CURATED or assessment.kind is Kind.TASK:
        return False
    links = any(line in linking for line in range(entry.start, entry.end + 1))
    return (
        links or assessment.is_rule or entry.is_trouble or (entry.language is None and assessment.reviewer is not None)
    )


def _is_directive(entry: Entry, document: Document) -> bool:
    return document.layer is Layer.IDENTITY and entry.assessment.is_rule


def _kept(document: Document, entries: Sequence[Entry], promoted: frozenset[str]) -> Kept:
    start, end = entries[0].start, entries[-1].end
    is_outline = bool(promoted) and lacks_rule(document.excerpt(start, end))
    stated = [(entry, rule) for entry in entries for rule in rules_in(entry, is_lesson=bool(promoted))]
    if promoted and not stated:  # Someone wrote it as a rule, in words that no list knows.
        stated = [(entry, one) for entry in entries for one in telling(entry.sentences) if not one.is_heading]
    entry, rule = next(
        (pair for pair in stated if pair[1].role == "lesson"), stated[0] if stated else (entries[0], None)
    )
    day = written_on(document, entry, rule.line if rule else entry.start)
    signs = {"lesson": rule, "curated": document.layer in CURATED, "directive": _is_directive(entry, document)}
    signs["explicit"] = rule and (rule.is_rule or lays_down(rule) or entry.assessment.reviewer is not None)
    meaning = describe_entries(entries, *filter(signs.get, signs), heading=heading_of(document, entry))
    stage: Stage = "observation" if document.layer is Layer.OBSERVATIONS else "rule"
    quote = Quote(document.path, rule.line, rule.line, rule.text, day) if rule else None
    return Kept(document.path, start, end, day, *meaning, stage, document.agents, entry.id, promoted, quote, is_outline)


def written_on(document: Document, entry: Entry, line: int) -> date | None:
    """A date on the line itself, else the day git first saw it. A heading's date holds for lines as old as it."""
    origins = document.line_origins
    origin = origins[line - 1] if line <= len(origins) else None
    # A date in a link is that of the note which it cites.
    cited = [link for link in document.links if entry.start <= link.line <= entry.end]
    labels = [
        label
        for label in entry.labels
        if not any(str(label.day) in link.target and label.line == link.line for link in cited)
    ]
    if entry.written is None:
        return origin
    if own := next((label for label in labels if label.line == line), None):
        return own.day
    if not labels:
        return origin or (None if entry.labels else entry.written.day)
    stated = entry.written if entry.written in labels else labels[0]
    if origin is None:
        return stated.day
    is_younger = (origins[min(stated.line or 1, len(origins)) - 1] or date.min) < origin
    return max(origin, stated.day) if is_younger else stated.day


def _skill(skill: Skill, document: Document) -> Kept:
    is_short = len(document.text) < _SHORT_SKILL
    body = telling(one for entry in document.entries if is_short and is_quotable(entry) for one in entry.sentences)
    sentences = [sentence_of(f"{skill.name}. {skill.description[:_SHORT_SKILL]}"), *body]
    signs = frozenset().union(*map(signs_of, sentences))
    signs |= {"lesson"} if any(sentence.cues & {"rule", "advice"} for sentence in sentences) else set()
    promoted = frozenset(name for _, name in _markers(document))
    place = skill.path, 1, document.text.rstrip().count("\n") + 1, skill_added(document)
    meaning = describe(((sentence, 1.0) for sentence in sentences), signs)
    agents = tuple(filter(skill.folder.loads_for, skill.agents))
    return Kept(*place, *meaning, "skill", agents, None, promoted, None, bool(promoted) and lacks_rule(document.text))


def _parts_of(skill: Kept, document: Document) -> Iterator[Kept]:
    for entry in document.entries if len(document.text) >= _SHORT_SKILL else ():
        if is_quotable(entry) and entry.is_trouble:
            place = skill.path, entry.start, entry.end, skill.day
            yield Kept(*place, *describe_entries([entry]), "skill", skill.agents, None)


def _markers(document: Document) -> Iterator[tuple[int, str]]:
    return ((line, found[1]) for line, _, text in document.comments if (found := _MARKER.search(text)))
