"""Tells authored text from saved conversations, dreaming, heartbeat reports and skeletons."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from functools import cache, lru_cache

from recallboard.analyze.outline import Outline
from recallboard.model.document import Entry, Field, Heading
from recallboard.model.vocabulary import Layer, Origin, Role
from recallboard.text.lexicon import pattern, words
from recallboard.text.sentences import split_clauses, split_sentences

_DREAM_MARKER = re.compile(r"openclaw:dreaming:[\w:-]+:(start|end)")
_PROMOTED_HEADING = "promoted from short-term memory"
_PROMOTED_TRAILER = re.compile(r"\[score=[0-9.]+ recalls=[0-9]+ ")
_HEADER_LINES = 15
_LETTERS = re.compile(r"[^\W\d_]+")
_LETTER_ON = re.compile(r"[^\W_].*")
_REMARK = re.compile(r"[(（][^()（）]*[)）]")
_EDGES = re.compile(r"^[\W_]+|[\W_]+$")
_LONGEST_PLACEHOLDER = 120
_LONGEST_LABEL_BYTES = 20
# Examples of dialogue in instructions and skills are authored.
_HOLD_CONVERSATIONS = frozenset({Layer.DAILY, Layer.KNOWLEDGE, Layer.STATE})


class Origins:
    """Who wrote each part of one file."""

    def __init__(self, lines: list[str], body_start: int, outline: Outline, layer: Layer, role: Role) -> None:
        self.layer = layer
        self.whole = Origin.DREAMING if role is Role.DREAMING else None
        self.by_line: dict[int, Origin] = {}
        for start, end, origin in _machine_spans(outline, len(lines)):
            self.by_line.update(dict.fromkeys(range(start, end + 1), origin))
        self.conversation_lines: set[int] = set()
        if layer in _HOLD_CONVERSATIONS:
            self._find_conversations(lines, body_start, outline)

    def of_entry(
        self, start: int, end: int, plain: str, headings: Sequence[Heading], fields: Sequence[Field]
    ) -> Origin:
        if marked := self.whole or self.by_line.get(start) or self.by_line.get(end):
            return marked
        if start in self.conversation_lines or end in self.conversation_lines:
            return Origin.CONVERSATION
        if "[score=" in plain and _PROMOTED_TRAILER.search(plain):
            return Origin.AUTO_PROMOTED
        own_heading = bool(headings) and headings[-1].line == start
        if _says_nothing(plain.partition("\n")[2] if own_heading else plain):
            return Origin.SKELETON
        is_report = self.layer is Layer.DAILY and (
            any(_opens_report(heading.text) for heading in headings) or _ends_with_report_mark(plain)
        )
        explains = is_report and any(field.role in ("cause", "lesson") for field in fields)
        return Origin.HEARTBEAT if is_report and not explains else Origin.AUTHORED

    def of_file(self, entries: Sequence[Entry]) -> Origin:
        if self.whole:
            return self.whole
        counts = Counter(entry.origin for entry in entries if entry.origin is not Origin.SKELETON)
        if Origin.AUTHORED in counts:
            return Origin.AUTHORED
        return counts.most_common(1)[0][0] if counts else Origin.SKELETON

    def _find_conversations(self, lines: list[str], body_start: int, outline: Outline) -> None:
        turns = {number: turn for number, line in enumerate(lines, 1) if (turn := _turn().match(line))}
        header = [line.lower() for line in lines[body_start - 1 : body_start - 1 + _HEADER_LINES]]
        header_fields = sum(bool(_session_header().match(line)) for line in header)
        if not self.whole and header_fields >= (1 if turns else 2):
            self.whole = Origin.CONVERSATION
            return
        # Dreaming copies single turns out of transcripts.
        dreamt = {number for number in turns if self.whole or self.by_line.get(number) is Origin.DREAMING}
        self.conversation_lines = dreamt
        spoken = {number: turn for number, turn in turns.items() if number not in dreamt | outline.code_lines}
        if {turn["user"] is None for turn in spoken.values()} != {True, False}:
            return
        # A reply may have headings of its own, so the passage runs from the first turn to the end of the last.
        first, last = min(spoken), max(spoken)
        outer = [heading.end for heading in outline.headings if heading.line < first and last <= heading.end]
        self.conversation_lines |= set(range(first, (outer[-1] if outer else len(lines)) + 1))


def _machine_spans(outline: Outline, last_line: int) -> Iterator[tuple[int, int, Origin]]:
    opened = None
    for start, end, comment in outline.comments:
        if marker := _DREAM_MARKER.fullmatch(comment):
            if marker[1] == "start":
                opened = opened or start
            elif opened:
                yield opened, end, Origin.DREAMING
                opened = None
    if opened:
        yield opened, last_line, Origin.DREAMING
    for heading in outline.headings:
        if heading.text.lower().startswith(_PROMOTED_HEADING):
            yield heading.line, heading.end, Origin.AUTO_PROMOTED


def _says_nothing(plain: str) -> bool:
    """Only placeholders, empty labels and punctuation."""
    if len(plain) > _LONGEST_PLACEHOLDER:
        return False
    opening = _LETTER_ON.search(plain.lower())
    if opening and ":" not in plain and "：" not in plain and not pattern("origin", "placeholder").match(opening[0]):
        return False
    for sentence in (clause.lower() for whole in split_sentences(plain) for clause in split_clauses(whole)):
        core = _EDGES.sub("", sentence)
        is_empty_label = sentence.rstrip().endswith((":", "：")) and len(core.encode()) <= _LONGEST_LABEL_BYTES
        if core and not is_empty_label and not pattern("origin", "placeholder").fullmatch(core):
            return False
    return True


def _ends_with_report_mark(plain: str) -> bool:
    is_short = "_" in plain and len(plain) < _LONGEST_PLACEHOLDER
    return is_short and _EDGES.sub("", plain).lower().endswith(words("origin", "report_mark"))


@lru_cache(maxsize=4096)
def _opens_report(heading: str) -> bool:
    if not pattern("origin", "report").search(heading[:200].lower()):
        return False
    rest, found = pattern("origin", "report").subn("", _REMARK.sub("", heading[:200].lower()))
    return bool(found) and not _LETTERS.search(pattern("origin", "report_filler").sub("", rest))


@cache
def _turn() -> re.Pattern[str]:
    user, agent = ("|".join(words("origin", key)) for key in ("user_turn", "agent_turn"))
    start = r"(?:> ?|- Candidate: |\[[0-9: T-]{4,20}\] )?(?:\*\*)?"
    return re.compile(rf"{start}(?:(?P<user>{user})|{agent})(?:\*\*)?[:：]", re.IGNORECASE)


@cache
def _session_header() -> re.Pattern[str]:
    return re.compile(rf"[-*# ]*(?:{'|'.join(words('origin', 'session_header'))})\**(?:[:：]|\s*$)")
