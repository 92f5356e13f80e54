"""Finds the episodes in a note: passages that each tell of one trouble or one lesson."""

import re
from collections.abc import Iterator
from dataclasses import dataclass

from recallboard.memo import per_object
from recallboard.model.document import Document, Entry
from recallboard.model.urls import short_hash
from recallboard.model.vocabulary import Layer
from recallboard.promotion import cues
from recallboard.promotion.blocks import Block, Section, sections_of
from recallboard.promotion.marks import UNMARKED, Marks, marks_of
from recallboard.promotion.passages import Passage, describe, describe_entry, is_quotable
from recallboard.promotion.wording import weigh

HEADING, CONTEXT = 0.6, 0.4
"""What the heading over a list, and the uneventful lines of a story, count for."""
SHORT_SECTION, LONGEST_STORY = 5, 30
_NOT_LETTERS = re.compile(r"[\W\d_]+")
_TELLING = frozenset({"trouble", "lesson"})


@dataclass(frozen=True, slots=True, eq=False)
class Episode(Passage):
    id: str
    """Rests on its note and its first telling words, not on its lines."""
    agent: str
    wordings: tuple[str, ...]
    """The letters of each block that tells of trouble or a lesson; a copy has the same."""
    marks: Marks = UNMARKED


@per_object
def episodes_of(document: Document) -> tuple[Episode, ...]:
    """Dated notes are read closely. Elsewhere, only a marked entry is an episode."""
    marked = [
        _marked(entry, marks, document)
        for entry in document.entries
        if is_quotable(entry) and (marks := marks_of(entry))
    ]
    if document.layer is not Layer.DAILY or document.day is None:
        return tuple(marked)
    taken = {line for episode in marked for line in range(episode.start, episode.end + 1)}
    found = (episode for section in sections_of(document, taken) for episode in _cut(section, document))
    return tuple(sorted([*marked, *found], key=lambda episode: episode.start))


def _marked(entry: Entry, marks: Marks, document: Document) -> Episode:
    day = marks.seen[0] if marks.seen else document.day or (entry.written.day if entry.written else None)
    weights, found, diagnosis = describe_entry(entry)
    # The first line alone, since a counter's entry changes with each recurrence.
    name = short_hash(document.key, entry.text.partition("\n")[0].replace("#promote", "").strip())
    if document.layer is not Layer.DAILY:
        found |= {"logged"}
    return Episode(
        entry.path, entry.start, entry.end, day, weights, found, diagnosis, name, document.agents[0], (), marks
    )


def _cut(section: Section, document: Document) -> Iterator[Episode]:
    title = section.title
    blocks = section.blocks
    title_cues = cues.cues_in(title) - {"lesson"}
    if not any(found & _TELLING for found in (title_cues, *(block.cues for block in blocks))):
        return
    above = " ".join([*(heading.text for heading in section.headings), document.local_path.replace("-", " ")])
    setting = frozenset({"retold"} if cues.has("retelling", above.lower()) else ())
    runs = _runs(blocks)
    named = max(weigh(title).values(), default=0) > 0.5
    one_story = (
        "trouble" in title_cues
        or cues.has("lesson", title)
        or len({block.part for block in blocks} - {""}) > 1
        or (len(runs) == 1 and len(blocks) <= SHORT_SECTION)
    )
    start = section.headings[-1].line if section.headings else 0
    if named and one_story and section.whole and blocks[-1].end - start < LONGEST_STORY:
        yield _episode(document, start, blocks, (title, 1.0), setting | title_cues | {"story"})
    else:
        for run in runs:
            yield _episode(document, run[0].start, run, (f"{title}. {run[0].lead}", HEADING), setting)


def _runs(blocks: list[Block]) -> list[list[Block]]:
    """Each trouble or lesson, with the blocks after it that give its cause, fix or takeaway."""
    runs: list[list[Block]] = []
    is_open = False
    for block in blocks:
        follows = block.part not in ("", "symptom") or (
            block.cues & {"cause", "remedy"} and "trouble" not in block.cues
        )
        if is_open and follows and block.joined and block.end - runs[-1][0].start < LONGEST_STORY:
            runs[-1].append(block)
            continue
        if block.cues & _TELLING:
            runs.append([block])
        is_open = "trouble" in block.cues
    return runs


def _episode(
    document: Document, start: int, blocks: list[Block], subject: tuple[str, float], setting: frozenset[str]
) -> Episode:
    found = setting.union(*(block.cues for block in blocks))
    weights, diagnosis = describe([subject, *((block.text, 1.0 if block.cues else CONTEXT) for block in blocks)], found)
    telling = [block for block in blocks if block.cues] or blocks
    wordings = tuple(_NOT_LETTERS.sub("", block.text) for block in telling)
    name = short_hash(document.key, wordings[0])
    end = blocks[-1].end
    return Episode(
        document.path, start, end, document.day, weights, found, diagnosis, name, document.agents[0], wordings
    )
