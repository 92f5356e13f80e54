"""Finds the episodes in a note: passages that each tell of one trouble or one lesson."""

from bisect import bisect_left, bisect_right
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import groupby

from recallboard import cache
from recallboard.analyze.lessons.kinds import TEACHING
from recallboard.model.document import BlockKind, Document, Entry, Sentence, Shape
from recallboard.model.urls import short_hash
from recallboard.model.vocabulary import Kind, Layer
from recallboard.patterns import weights
from recallboard.patterns.ids import line_id, marked_id
from recallboard.patterns.marks import UNMARKED, Marks, marks_of
from recallboard.patterns.statements import (
    Statement,
    describe,
    describe_entries,
    heading_of,
    is_all_clear,
    is_quotable,
    particular,
    says,
    sentence_of,
    signs_of,
    telling,
    wording,
)
from recallboard.text.lexicon import detect
from recallboard.text.lexicon.cues import MECHANISM, cues_in, topics_in
from recallboard.text.marks import split_label
from recallboard.text.terms import terms

SHORT_SECTION, MOST_RUNS = 5, 3
"""A section is one story up to this many blocks; under a heading that names trouble, up to this many troubles."""
FEW_BLOCKS = 3
"""Among so few, a moral belongs to what stands above it."""
LONGEST_STORY, SHORT_LESSON = 30, 6
"""In lines."""
_LABEL_WORDS = 3
_OPENING = frozenset({"trouble", "lesson", "again", "cause", "hint", "repair"})
_NONE: frozenset[str] = frozenset()


@dataclass(frozen=True, slots=True, eq=False)
class Episode(Statement):
    """Its place adds the signs `row`, `logged`, `retold`, `self-review`, `continued`, `ongoing` and `repair`.

    `mended` says that it gives the fix which was made.
    """

    ids: tuple[str, ...]
    """Its own first, then those of its other lines."""
    agent: str
    wordings: tuple[str, ...] = ()
    """The terms of each sentence that tells of trouble or a lesson; a copy has the same."""
    marks: Marks = UNMARKED
    reviewed: str | None = None
    """The id of the reviewed episode that it stands for."""

    @property
    def is_plain(self) -> bool:
        """It tells of a failure, a cause, a return or a lesson, outside a status table and a routine look back."""
        signs = self.signs
        if "row" in signs or ("self-review" in signs and "failure" not in signs and not self.diagnosis):
            return False
        return bool(signs & {"failure", "lesson"} or ("trouble" in signs and signs & {"again", "cause"}))

    @property
    def is_firm(self) -> bool:
        """It is plain, or names a kind of fault. A word such as "issue" is not enough."""
        return self.is_plain or (
            bool(self.diagnosis) and "row" not in self.signs and not self.signs.isdisjoint(("trouble", "cause"))
        )

    @property
    def is_failure(self) -> bool:
        """Something went wrong on that day, as opposed to a summary, a status row or a maxim."""
        signs = self.signs
        if "trouble" not in signs or not signs.isdisjoint(("retold", "row", "logged")):
            return False
        is_reported = "problem" in signs and "self-review" not in signs
        happened = "failure" in signs or is_reported or ("cause" in signs and "lesson" not in signs)
        return "again" in signs or (happened and "continued" not in signs)


@dataclass(frozen=True, slots=True)
class _Point:
    """One block of a note."""

    start: int
    end: int
    sentences: list[Sentence]
    signs: frozenset[str]
    lead: str

    @property
    def role(self) -> str:
        return self.sentences[0].role


@cache.per_content
def episodes_of(document: Document) -> tuple[Episode, ...]:
    """Dated notes are read closely. Elsewhere, only a marked entry is an episode."""
    found: list[Episode] = []
    is_note = document.layer is Layer.DAILY and document.day is not None
    for _, section in groupby(document.entries, key=lambda entry: entry.headings and entry.section):
        entries, plain = list(section), []
        for entry in filter(is_quotable, entries):
            if marks := marks_of(entry):
                found.append(_marked(document, entry, marks))
            else:
                plain.append(entry)
        if is_note and plain:
            found += _cut(document, plain, is_whole=len(plain) == len(entries))
    return _distinct(sorted(found, key=lambda episode: episode.start))


def _distinct(episodes: list[Episode]) -> tuple[Episode, ...]:
    """No two may answer to one id, though they open with the same words."""
    earlier: Counter[str] = Counter()
    taken = {episode.ids[0] for episode in episodes}
    found = []
    for episode in episodes:
        own = episode.ids[0]
        others = [name for name in dict.fromkeys(episode.ids) if name not in taken]
        found.append(replace(episode, ids=(short_hash(own, earlier[own]) if earlier[own] else own, *others)))
        earlier[own] += 1
        taken.update(others)
    return tuple(found)


def _marked(document: Document, entry: Entry, marks: Marks) -> Episode:
    day = marks.seen[0] if marks.seen else document.day or (entry.written.day if entry.written else None)
    meaning = describe_entries([entry], *(() if document.layer is Layer.DAILY else ("logged",)))
    place = entry.path, entry.start, entry.end, day
    return Episode(*place, *meaning, (marked_id(document, entry),), document.agents[0], marks=marks)


def _cut(document: Document, entries: Sequence[Entry], *, is_whole: bool) -> Iterator[Episode]:
    title = heading_of(document, entries[0])
    heading = sentence_of(title, entries[0].section[0], is_heading=True)
    names_trouble = "trouble" in heading.cues
    eventful = any(entry.assessment.kind is Kind.LESSON or _may_open(entry) for entry in entries)
    if not (names_trouble or eventful) or _lies_ahead(title):
        return
    points = [point for entry in entries for point in _points(document, entry)]
    if "study" in topics_in(title) and not any(point.signs & {"failure", "again"} for point in points):
        return  # Other people's troubles.
    runs = _runs(points, document)
    if not points or not (runs or names_trouble):
        return
    place = _place_signs(document, entries[0], heading)
    fits = is_whole and title and points[-1].end - heading.line < LONGEST_STORY
    if fits and _is_one_story(heading, points, runs):
        yield _episode(document, heading.line, points, (heading, 1.0), place | signs_of(heading))
    else:
        # A heading such as "Lessons and notes" stands in every note, whatever it is about.
        subject = "" if topics_in(title) and len(terms(title)) <= _LABEL_WORDS else title
        for run in runs:
            above = Sentence(0, f"{subject}. {run[0].lead}")
            yield _episode(document, run[0].start, run, (above, weights.HEADING), place)


def _may_open(entry: Entry) -> bool:
    return any(sentence.role or (sentence.cue_names and _signs(sentence) & _OPENING) for sentence in entry.sentences)


def _lies_ahead(title: str) -> bool:
    """A heading such as "Blockers" stands over things to do, but "Reminders went out wrong" tells of trouble."""
    if "tasks" not in topics_in(title):
        return False
    cues = sentence_of(title).cues
    return "failure" not in cues and ("trouble" not in cues or len(title.split()) <= _LABEL_WORDS)


def _points(document: Document, entry: Entry) -> Iterator[_Point]:
    if entry.checked is False or (entry.lead and entry.shape is not Shape.ROW and _lies_ahead(entry.lead)):
        return
    blocks = document.blocks
    first = bisect_left(blocks, entry.start, key=lambda block: block.end)
    # Under a heading such as "Lessons and notes", many a remark counts as a lesson that teaches nothing.
    teaches = any(one.role == "lesson" or not one.cues.isdisjoint(TEACHING) for one in entry.sentences)
    is_lesson = entry.assessment.kind is Kind.LESSON and teaches
    for block in blocks[first : bisect_right(blocks, entry.end, key=lambda block: block.start)]:
        start, end = max(block.start, entry.start), min(block.end, entry.end)
        sentences = telling(one for one in entry.sentences if start <= one.line <= end and not one.is_heading)
        sentences = [one if _is_in_field(one, entry, start) else one.changed(role="") for one in sentences]
        if not sentences or (_is_to_do(sentences[0]) and not is_lesson):
            continue
        signs = _NONE.union(*map(_signs, sentences))
        # A long lesson has lines that only set the scene.
        if is_lesson and (entry.end - entry.start < SHORT_LESSON or signs or any(one.is_rule for one in sentences)):
            signs |= {"lesson"}
        if signs and block.kind is BlockKind.ROW:
            signs |= {"row"}
        yield _Point(start, end, sentences, signs, "" if entry.shape is Shape.ROW else entry.lead)


def _is_in_field(sentence: Sentence, entry: Entry, start: int) -> bool:
    """A field that says its piece on its own line does not run on into the next block, which begins at `start`."""
    opened = max((field.line for field in entry.fields if field.line <= sentence.line), default=start)
    return opened >= start or not any(wording(one) for one in entry.sentences if one.line == opened)


def _is_to_do(sentence: Sentence) -> bool:
    return sentence.role == "next_step" or says("intent", sentence.text)


def _signs(sentence: Sentence) -> frozenset[str]:
    signs = signs_of(sentence)
    if "trouble" in signs and sentence.role and _only_label_is_trouble(sentence):
        return signs - {"trouble", "failure", "problem"}
    if "trouble" in signs and (_is_supposed(sentence) or _is_averted(sentence)):
        return signs & {"lesson", "fix"}
    if "fix" in signs and says("repair", sentence.text) and not sentence.role:
        signs |= {"repair"}
    if _warns(sentence):
        signs -= {"failure"}
    return signs | {"hint"} if any(sign.startswith(MECHANISM) for sign in signs) else signs


def _only_label_is_trouble(sentence: Sentence) -> bool:
    """As in "Problems: no new errors", or a lesson under the label "Errors and lessons"."""
    text = wording(sentence)
    if sentence.role not in ("problem", "lesson") or not text or sentence_of(text).is_trouble:
        return False
    return sentence.role == "lesson" or is_all_clear(text)


def _is_supposed(sentence: Sentence) -> bool:
    """Trouble that is only provided for, as in "restarts it if it gets stuck"."""
    cues = sentence.cues
    if "supposition" not in cues or cues & {"failure", "again"} or sentence.role or sentence.is_rule:
        return False
    found, text = cues_in(sentence.text, detect(sentence.text)), sentence.text.lower()
    return min(map(text.find, found.get("supposition", ())), default=0) < min(map(text.find, found.get("trouble", " ")))


def _warns(sentence: Sentence) -> bool:
    """A rule names the failure that it is to prevent, as in "or bookings are lost". That is not one more failure."""
    return (sentence.role == "lesson" or "rule" in sentence.cues) and sentence.cues.isdisjoint(("again", "mishap"))


def _is_averted(sentence: Sentence) -> bool:
    return "again" not in sentence.cues and says("averted", sentence.text)


def _place_signs(document: Document, entry: Entry, heading: Sentence) -> frozenset[str]:
    """By its headings and its file's name. A weekly report that failed retells nothing."""
    headings = entry.headings[:-1] if "trouble" in heading.cues else entry.headings
    above = " ".join([*headings, document.local_path.replace("-", " ")])
    return frozenset(sign for sign in ("retold", "self-review") if says(sign, above))


def _is_one_story(heading: Sentence, points: list[_Point], runs: list[list[_Point]]) -> bool:
    """As opposed to a list of separate points. Its heading must name a subject, which "Lessons" does not."""
    label, rest = split_label(heading.text)
    names_lesson = "lessons" in topics_in(label)
    if not particular(rest if names_lesson else heading.text) or "lessons" in topics_in(rest):
        return False
    return (
        names_lesson
        or ("trouble" in heading.cues and len(runs) <= MOST_RUNS)
        or len({point.role for point in points} & {"problem", "cause", "fix", "lesson"}) > 1
        or (len(runs) <= 1 and len(points) <= SHORT_SECTION)
    )


def _runs(points: list[_Point], document: Document) -> list[list[_Point]]:
    """Each trouble or lesson, with the points after it that give its cause, fix or takeaway."""
    runs: list[list[_Point]] = []
    is_open, is_short = False, len(points) <= FEW_BLOCKS
    for point in points:
        concludes = is_short and point.role == "lesson" and runs and runs[-1][-1].role != "lesson"
        lines = range(runs[-1][0].start, point.end) if runs else range(0)
        is_near = len(lines) < LONGEST_STORY and document.private_lines.isdisjoint(lines)
        if (is_open or concludes) and is_near and _goes_on(point, is_short=is_short):
            runs[-1].append(point)
            continue
        if point.signs & _OPENING:
            runs.append([point])
        is_open = bool(point.signs & _OPENING - {"lesson"})
    return runs


def _goes_on(point: _Point, *, is_short: bool) -> bool:
    explains = point.signs & {"cause", "fix"} or (is_short and point.signs & {"lesson", "hint"})
    return point.role in ("cause", "fix", "lesson") or (bool(explains) and "trouble" not in point.signs)


def _episode(
    document: Document, start: int, points: list[_Point], above: tuple[Sentence, float], place: frozenset[str]
) -> Episode:
    signs = place.union(*(point.signs for point in points))
    if any(point.signs and "row" not in point.signs for point in points):
        signs -= {"row"}
    sentences = [weighed for point in points for weighed in _focused(point, len(points))]
    text = " ".join(sentence.text for sentence, _ in sentences)
    signs |= {sign for sign in ("continued", "ongoing") if says(sign, text)}
    if "repair" not in _signs(points[0].sentences[0]):
        signs -= {"repair"}
    if any(_gives_fix(sentence) for sentence, _ in sentences):
        signs |= {"mended"}
    told = [sentence for sentence, share in sentences if share == 1] or [sentence for sentence, _ in sentences]
    wordings = tuple(" ".join(filter(str.isalpha, terms(wording(sentence)))) for sentence in told)
    opening = next((point for point in points if point.signs), points[0]).start
    lines = dict.fromkeys([opening, *(sentence.line for point in points for sentence in point.sentences)])
    ids = tuple(line_id(document, line) for line in lines)
    meaning = describe([above, *sentences], signs)
    return Episode(document.path, start, points[-1].end, document.day, *meaning, ids, document.agents[0], wordings)


def _gives_fix(sentence: Sentence) -> bool:
    """By its label, since a word such as "fix" also stands where one is only wanted."""
    is_labelled = sentence.role == "fix" or "fix" in sentence_of(split_label(sentence.text)[0]).cues
    return is_labelled and sentence.cues.isdisjoint(("todo", "doubt", "nothing", "advice", "demand", "proposal"))


def _focused(point: _Point, siblings: int) -> Iterator[tuple[Sentence, float]]:
    """Its sentences with what each counts for. In a long point, those that tell of nothing count less."""
    is_long = len(point.sentences) > 2 and not point.role and any(map(_signs, point.sentences))
    for sentence in point.sentences:
        counts = _signs(sentence) if is_long else point.signs or siblings <= 2
        yield sentence, 1.0 if counts else weights.CONTEXT
