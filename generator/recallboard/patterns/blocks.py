"""Cuts a note into sections of blocks: a bullet with its children, a paragraph, a table row."""

import re
from collections.abc import Collection, Iterator
from dataclasses import dataclass, field
from functools import lru_cache

from recallboard.model.document import Document, Entry, Heading
from recallboard.model.vocabulary import Kind
from recallboard.patterns import cues
from recallboard.patterns.passages import is_quotable
from recallboard.patterns.sentences import LONGEST_LINE, bare, without_tags

_ITEM = re.compile(r"( *)(?:[-*+•]|\d{1,3}[.)、])\s+(\[ \])?")
_LABEL = re.compile(r"[^\w`]{0,12}(?:\d{1,2}[.)]\W{1,4})?([^:：*`]{1,24})\*{0,2}[:：]")
_HAS_WORD = re.compile(r"[^\W_]").search
_LONGEST_BLOCK, _SHORT_LESSON = 12, 6
_CUE_OF_PART = {"symptom": "trouble", "cause": "cause", "remedy": "remedy", "takeaway": "lesson"}


@dataclass(slots=True)
class Block:
    start: int
    end: int
    text: str
    """Lower-cased."""
    part: str
    """The part of a story that its label or subheading names."""
    lead: str
    """The line that introduces its list."""
    is_task: bool
    cues: frozenset[str] = frozenset()
    joined: bool = True
    """Nothing was left out between it and the block before."""


@dataclass(slots=True)
class Section:
    headings: tuple[Heading, ...]
    """Outermost first."""
    title: str = ""
    """Its own heading, lower-cased."""
    blocks: list[Block] = field(default_factory=list)

    @property
    def whole(self) -> bool:
        """Whether it may be quoted from its heading to its last block."""
        return all(block.joined for block in self.blocks)


def sections_of(document: Document, taken: Collection[int]) -> Iterator[Section]:
    """Those that may tell of trouble or a lesson, in the agent's own publishable words, without `taken` lines."""
    barred = {*taken, *document.private_lines}
    lessons: dict[int, Entry] = {}
    usable: set[int] = set()
    for entry in document.entries:
        lines = range(entry.start, entry.end + 1)
        (usable if is_quotable(entry) else barred).update(lines)
        if entry.assessment.kind is Kind.LESSON:
            lessons.update(dict.fromkeys(lines, entry))
    usable -= barred
    for headings, parts in _outline(document):
        first, end = headings[-1].line if headings else document.body_start, parts[-1][1].stop
        # Most sections are uneventful, and one look at the whole is far cheaper than one at each block.
        if lessons.keys().isdisjoint(range(first, end)) and not cues.may_tell(
            _lowered(document.lines[first - 1 : end - 1])
        ):
            continue
        section = Section(
            headings, without_tags(bare(headings[-1].text)).lower() if headings and first not in barred else ""
        )
        reached = first
        for part, numbers in parts:
            for block in _blocks(document, numbers, usable):
                block.part = block.part or part
                block.cues = _cues_of(block, lessons.get(block.start))
                block.joined = not barred or barred.isdisjoint(range(reached, block.start))
                if block.part != "filing" and not (block.cues and _lies_ahead(block, section)):
                    section.blocks.append(block)
                    reached = block.end
        if section.blocks:
            yield section


def _outline(document: Document) -> list[tuple[tuple[Heading, ...], list[tuple[str, range]]]]:
    """Each section's headings, and its lines by the part that they tell. `### Cause` stays with its parent."""
    ends = [*(heading.line for heading in document.headings), len(document.lines) + 1]
    found: list[tuple[tuple[Heading, ...], list[tuple[str, range]]]] = [
        ((), [("", range(document.body_start, ends[0]))])
    ]
    for heading, end in zip(document.headings, ends[1:], strict=True):
        current, parts = found[-1]
        above = tuple(parent for parent in current if parent.level < heading.level)
        told = (cues.part_named(heading.text), range(heading.line + 1, end))
        if told[0] and above and above == current and above[-1].level > 1:
            parts.append(told)
        else:
            found.append(((*above, heading), [told]))
    return found


def _lowered(lines: list[str]) -> str:
    return "\n".join([line[:LONGEST_LINE] for line in lines]).lower()


def _cues_of(block: Block, lesson: Entry | None) -> frozenset[str]:
    found = cues.cues_in(block.text)
    if "trouble" in found and "failure" not in found and not lesson:
        found = cues.cues_in(cues.without_suppositions(block.text))
    # A long lesson has lines that only set the scene.
    states = lesson and (lesson.end - lesson.start < _SHORT_LESSON or found or cues.has("advice", block.text))
    if states and not _is_empty(block):
        found |= {"lesson"}
    if block.part in _CUE_OF_PART and not _is_empty(block):
        found |= {_CUE_OF_PART[block.part]}
    return found | {"row"} if found and block.text.startswith("|") else found


def _is_empty(block: Block) -> bool:
    return len(block.text) < 60 and cues.has("nothing", block.text)


def _lies_ahead(block: Block, section: Section) -> bool:
    return block.is_task or _is_plan(section.title) or _is_plan(block.lead) or cues.opens_with("intent", block.text)


@lru_cache(maxsize=1024)
def _is_plan(title: str) -> bool:
    """ "Blocked" heads things to do, but "Release blocked" and "Plan import failed" tell of trouble."""
    named = cues.has("plans", title) or cues.opens_with("opens_plans", title.lstrip("#* "))
    return named and "failure" not in cues.cues_in(title)


def _blocks(document: Document, numbers: range, usable: set[int]) -> Iterator[Block]:
    block: Block | None = None
    lead, lead_part = "", ""
    for number in numbers:
        line = without_tags(document.lines[number - 1][:LONGEST_LINE]).lower()
        is_code = number in document.code_lines
        if number not in usable or not (is_code or _HAS_WORD(line)):
            if block and (line.strip() or not block.text.rstrip("* ").endswith((":", "："))):
                yield block
                block = None
            continue
        item = None if is_code else _ITEM.match(line)
        starts = not is_code and (line.startswith(("|", "**")) or (item is not None and len(item[1]) < 2))
        if block and not starts and number - block.start < _LONGEST_BLOCK:
            block.end, block.text = number, f"{block.text}\n{line}"
            continue
        if block:
            yield block
            if item and block.start == block.end and not _ITEM.match(block.text):
                lead, lead_part = block.text, block.part
        if not item and not is_code:
            lead, lead_part = "", ""
        label = None if is_code or line.startswith("|") else _LABEL.match(line)
        part = (cues.part_named(label[1]) if label else "") or lead_part
        block = Block(number, number, line, part, lead, is_task=bool(item and item[2]))
    if block:
        yield block
