"""Finds the episodes in a note: passages that each tell of one trouble or one lesson."""

import re
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import lru_cache

from recallboard.memo import per_object
from recallboard.model.document import Document, Entry
from recallboard.model.urls import short_hash
from recallboard.model.vocabulary import Layer
from recallboard.patterns import cues
from recallboard.patterns.blocks import Block, Section, sections_of
from recallboard.patterns.marks import UNMARKED, Marks, marks_of
from recallboard.patterns.passages import HEADING, Passage, describe, describe_entry, is_quotable
from recallboard.patterns.sentences import split_label
from recallboard.patterns.wording import SYMPTOM, weigh
from recallboard.text.lexicon import words

CONTEXT = 0.4
"""What the uneventful lines of a story count for."""
SHORT_SECTION, MOST_RUNS = 5, 3
"""A section is one story up to this many blocks; under a heading that names trouble, up to this many troubles."""
FEW_BLOCKS = 3
"""Among so few, a moral belongs to what stands above it."""
LONGEST_STORY = 30
"""In lines."""
LONG_BLOCK = 200
"""In bytes, which are much the same measure in every script."""
_SENTENCE_END = re.compile(r"[.;!?] |[。；！？\n]")
_NOT_LETTERS = re.compile(r"[\W\d_]+")


@dataclass(frozen=True, slots=True, eq=False)
class Episode(Passage):
    id: str
    """Rests on its note and its first telling words, not on its lines."""
    agent: str
    wordings: tuple[str, ...]
    """The letters of each block that tells of trouble or a lesson; a copy has the same."""
    marks: Marks = UNMARKED

    @property
    def doubtful(self) -> bool:
        """It only hints at trouble, with a word such as "again" or "was not"."""
        return not self.cues & {"trouble", "lesson"}


@per_object
def episodes_of(document: Document) -> tuple[Episode, ...]:
    """Dated notes are read closely. Elsewhere, only a marked entry is an episode."""
    marked = [
        _marked(entry, marks, document)
        for entry in document.entries
        if is_quotable(entry) and (marks := marks_of(entry))
    ]
    if document.layer is not Layer.DAILY or document.day is None:
        return _distinct(marked)
    taken = {line for episode in marked for line in range(episode.start, episode.end + 1)}
    found = (episode for section in sections_of(document, taken) for episode in _cut(section, document))
    return _distinct(sorted([*marked, *found], key=lambda episode: episode.start))


def _distinct(episodes: list[Episode]) -> tuple[Episode, ...]:
    """Two that open with the same words must not share an id."""
    earlier: Counter[str] = Counter()
    found = []
    for episode in episodes:
        found.append(replace(episode, id=short_hash(episode.id, count)) if (count := earlier[episode.id]) else episode)
        earlier[episode.id] += 1
    return tuple(found)


def _marked(entry: Entry, marks: Marks, document: Document) -> Episode:
    day = marks.seen[0] if marks.seen else document.day or (entry.written.day if entry.written else None)
    meaning = describe_entry(entry, frozenset(() if document.layer is Layer.DAILY else {"logged"}))
    # The first line alone, since a counter's entry changes with each recurrence.
    name = short_hash(document.key, entry.text.partition("\n")[0].replace("#promote", "").strip())
    return Episode(entry.path, entry.start, entry.end, day, *meaning, name, document.agents[0], (), marks)


def _cut(section: Section, document: Document) -> Iterator[Episode]:
    title, blocks = section.title, section.blocks
    runs = _runs(blocks)
    title_cues = _title_cues(title)
    if not runs and title_cues.isdisjoint(("trouble", "doubt")):
        return
    setting = _setting(section, document)
    if _is_one_story(section, runs):
        yield _episode(document, section.headings[-1].line, blocks, (title, 1.0), setting | title_cues)
    else:
        for run in runs:
            yield _episode(document, run[0].start, run, (f"{title}. {run[0].lead}", HEADING), setting)


def _setting(section: Section, document: Document) -> frozenset[str]:
    """`retold` and `review`, by its headings and its file's name. A weekly report that failed retells nothing."""
    headings = [heading.text.lower() for heading in section.headings]
    subject = cues.first("retold", section.title)
    if subject and ("trouble" in _title_cues(section.title) or subject in section.blocks[0].text):
        headings.pop()
    above = " ".join([*headings, document.local_path.lower().replace("-", " ")])
    return frozenset(name for name in ("retold", "review") if cues.has(name, above))


@lru_cache(maxsize=1024)
def _title_cues(title: str) -> frozenset[str]:
    return cues.cues_in(title) | ({"trouble"} if title.endswith(words("patterns", "trouble_title")) else set())


def _is_one_story(section: Section, runs: list[list[Block]]) -> bool:
    """As opposed to a list of separate points. Its heading must name a subject, which "Lessons" does not."""
    title, blocks = section.title, section.blocks
    if not title or not section.whole or blocks[-1].end - section.headings[-1].line >= LONGEST_STORY:
        return False
    label, rest = split_label(title)
    names_lesson = cues.has("lesson", label)
    if max(weigh(rest if names_lesson else title).values(), default=0) <= SYMPTOM or cues.has("lesson", rest):
        return False
    return (
        names_lesson
        or ("trouble" in _title_cues(title) and len(runs) <= MOST_RUNS)
        or len({block.part for block in blocks} - {"", "other"}) > 1
        or (len(runs) <= 1 and len(blocks) <= SHORT_SECTION)
    )


def _runs(blocks: list[Block]) -> list[list[Block]]:
    """Each trouble or lesson, with the blocks after it that give its cause, fix or takeaway."""
    runs: list[list[Block]] = []
    is_open = False
    for block in blocks:
        concludes = block.part == "takeaway" and runs and runs[-1][-1].part != "takeaway" and len(blocks) <= FEW_BLOCKS
        if (is_open or concludes) and _goes_on(block, len(blocks)) and block.end - runs[-1][0].start < LONGEST_STORY:
            runs[-1].append(block)
            continue
        if not cues.TELLING.isdisjoint(block.cues):
            runs.append([block])
        is_open = not cues.TELLING.isdisjoint(block.cues - {"lesson"})
    return runs


def _goes_on(block: Block, siblings: int) -> bool:
    if not block.joined or block.part in ("cause", "remedy", "takeaway"):
        return block.joined
    explains = block.cues & {"cause", "remedy"} or (siblings <= FEW_BLOCKS and block.cues & {"lesson", "doubt"})
    return bool(explains) and "trouble" not in block.cues


def _episode(
    document: Document, start: int, blocks: list[Block], subject: tuple[str, float], setting: frozenset[str]
) -> Episode:
    found = setting.union(*(block.cues for block in blocks))
    if any(block.cues and "row" not in block.cues for block in blocks):
        found -= {"row"}
    if cues.opens_with("repair", blocks[0].text):
        found |= {"repair"}
    texts = [text for block in blocks for text in _focused(block, len(blocks))]
    takeaways = [block.text for block in blocks if block.part == "takeaway"]
    telling = [text for text, share in texts if share == 1] or [text for text, _ in texts]
    wordings = tuple(_NOT_LETTERS.sub("", text) for text in telling)
    place = (document.path, start, blocks[-1].end, document.day)
    meaning = describe([subject, *texts], found, takeaways)
    opening = next((block for block in blocks if block.cues), blocks[0]).text.partition("\n")[0]
    name = short_hash(document.key, _NOT_LETTERS.sub("", opening))
    return Episode(*place, *meaning, name, document.agents[0], wordings)


def _focused(block: Block, blocks: int) -> Iterator[tuple[str, float]]:
    """Its text with what it counts for. In a long block, that is decided sentence by sentence."""
    if not block.cues or block.part not in ("", "other") or len(block.text.encode()) < LONG_BLOCK:
        yield block.text, 1.0 if block.cues or blocks <= 2 else CONTEXT
        return
    pieces = _SENTENCE_END.split(block.text)
    telling = [bool(cues.cues_in(piece)) for piece in pieces]
    for piece, is_telling in zip(pieces, telling, strict=True):
        yield piece, 1.0 if is_telling or not any(telling) else CONTEXT
