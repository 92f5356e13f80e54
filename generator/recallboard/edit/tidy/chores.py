"""Turns the audit's findings into things to do, and says where a person has to decide."""

import re
from bisect import bisect_left
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import accumulate

from recallboard.memo import per_object
from recallboard.model.document import Document, Entry, Quote, Shape
from recallboard.model.findings import Finding
from recallboard.model.memory import Memory
from recallboard.model.promotion import Promotion
from recallboard.model.vocabulary import CURATED, Layer
from recallboard.rules.comparing.duplicates import statement
from recallboard.rules.comparing.gist import names_in, weight
from recallboard.rules.periods import last_day
from recallboard.rules.sentences import sentences
from recallboard.text.lexicon import pattern
from recallboard.workspace import names

_LITERAL = re.compile(r"(https?://[^\s)>]+|(?<=\]\()[^\s)]+)|`([^`\n]+)`")
"""An address or code, in which even letter case counts."""
_LIST_LINE = re.compile(r"[-*+] |[ \t|]|$")
_SENTENCE_END = re.compile(r"[.!。！](?: ?[(（][^()（）]*+[)）])?$")
_FIELD = re.compile(r"[^:：\n]{1,24}(?:: |：)|[✅⏳❌]")
"""A labelled value or a status, which sections on different things may well have in common."""
_SPARE_WORDS = 1
"""How many plain words a duplicate may have that the kept entry lacks."""


@dataclass(frozen=True, slots=True)
class Chore:
    document: Document
    entry: Entry
    reason: str
    doubt: str = ""
    """Why it is left undone."""
    trims: bool = False
    """The entry's rule stays."""
    relies_on: Entry | None = None
    """The entry that says the same, and so must stay."""


def chores(memory: Memory, promotion: Promotion, findings: tuple[Finding, ...]) -> Iterator[Chore]:
    for finding in findings:
        if not finding.silenced and (entry := memory.entry_by_id.get(finding.entry or "")):
            yield from _from_finding(memory, finding, memory.by_path[entry.path], entry)
    unloadable = {skill.path for skill in memory.skills if skill.folder.unloadable or skill.folder.shadowed_by}
    for source in promotion.skill_sources:
        if source.archivable and (entry := memory.entry_by_id.get(source.entry or "")):
            doubt = "That skill does not load." if source.skill in unloadable else ""
            yield Chore(memory.by_path[entry.path], entry, f"The skill {source.skill} covers it.", doubt)


def _from_finding(memory: Memory, finding: Finding, document: Document, entry: Entry) -> Iterator[Chore]:
    if finding.rule == "expired":
        yield Chore(document, entry, finding.message, _doubt_about_expiry(memory, finding, document, entry))
    elif finding.rule == "done-in-state":
        yield Chore(document, entry, "It is finished.")
    elif finding.rule == "duplicate":
        kept = _entry_at(memory, finding.quotes[1])
        reason = "Another entry says the same." if kept.path == entry.path else f"{kept.path} says the same."
        yield Chore(document, entry, reason, _doubt_about_merge(memory, entry, kept), relies_on=kept)
    elif finding.rule == "story-not-rule":
        doubt = _doubt_about_trim(entry, finding.quotes[1].text) if len(finding.quotes) > 1 else finding.fix
        yield Chore(document, entry, finding.message, doubt, trims=True)


def _entry_at(memory: Memory, quote: Quote) -> Entry:
    entries = memory.by_path[quote.path].entries
    return entries[bisect_left(entries, quote.start, key=lambda entry: entry.start)]


def _doubt_about_trim(entry: Entry, rule: str) -> str:
    if "```" in entry.text or "~~~" in entry.text or rule.endswith((":", "：")):
        return "Its rule may need the code or the list that goes with it."
    if pattern("audit", "refers_back").match(rule.lower()):
        return "Its rule does not say what it is about without the story."
    in_entry, in_rule = (pattern("audit", "exception").findall(text.lower()) for text in (entry.plain, rule))
    return "The story holds an exception to the rule." if len(in_entry) > len(in_rule) else ""


def _doubt_about_expiry(memory: Memory, finding: Finding, document: Document, entry: Entry) -> str:
    """An entry goes if each of its own statements has expired; a nested bullet is a detail of its parent."""
    if document.layer is Layer.IDENTITY:
        return "Identity files are never edited."
    if entry.shape is Shape.ROW:
        return ""
    said = list(sentences(document, entry))
    if entry.shape is Shape.BULLET and finding.line == entry.start:
        said = [each for each in said if each.line == entry.start or not _is_nested(document, entry, each.line)]
    written = entry.written.day if entry.written else None
    near = written or (document.updated.day if document.updated else None)
    ends = [last_day(each.text, written, near) for each in said if any(map(str.isalpha, each.text))]
    says_more = any(pattern("audit", "further_claim").search(each.text.lower()) for each in said)
    if says_more or not all(end and end < memory.as_of for end in ends):
        return "The entry also says something that may still hold."
    return ""


def _is_nested(document: Document, entry: Entry, line: int) -> bool:
    return any(text.lstrip().startswith(("- ", "* ", "+ ")) for text in document.lines[entry.start : line])


def _doubt_about_merge(memory: Memory, entry: Entry, kept: Entry) -> str:
    one, other = (statement(memory.by_path[each.path], each) for each in (entry, kept))
    own = one.terms - other.terms if one and other else frozenset()
    has_own_literal = not set(_LITERAL.findall(entry.text)) <= set(_LITERAL.findall(kept.text))
    if has_own_literal or weight(own) > _SPARE_WORDS or own & names_in(entry.text):
        return f"It has a detail that {kept.path}:{kept.start} lacks; merge them by hand."
    if not _is_same_anywhere(memory.by_path[entry.path], entry, kept):
        return f"It may be part of a record or a list that needs it, though it reads like {kept.path}:{kept.start}."
    if _is_loaded(memory, entry) and not _is_loaded(memory, kept):
        return f"The agent loads this one at start-up, but not {kept.path}:{kept.start}."
    return ""


def _is_same_anywhere(document: Document, entry: Entry, kept: Entry) -> bool:
    """A row, a step or a fragment takes its meaning from its place, so it repeats only a twin in its own list."""
    if entry.plain == kept.plain and _are_in_one_list(document, entry, kept):
        return True
    if entry.shape is Shape.ROW or entry.text.lstrip()[:1].isdigit():
        return False
    if entry.lead and entry.lead != kept.lead:
        return False
    is_sentence = _SENTENCE_END.search(entry.plain) is not None
    if entry.path == kept.path and entry.headings != kept.headings and _FIELD.match(entry.plain):
        return is_sentence
    holds_single_points = document.layer in CURATED and names.is_named(document.location.name, document.layer)
    return holds_single_points or (not entry.lead and is_sentence)


def _are_in_one_list(document: Document, one: Entry, other: Entry) -> bool:
    if one.path != other.path:
        return False
    first, last = sorted((one.start, other.start))
    return _breaks_above(document)[first - 1] == _breaks_above(document)[last]


@per_object
def _breaks_above(document: Document) -> list[int]:
    """For each number of lines from the top, how many of them belong to no list or table."""
    return [0, *accumulate(not _LIST_LINE.match(line) for line in document.lines)]


def _is_loaded(memory: Memory, entry: Entry) -> bool:
    return any(
        file.path == entry.path and not any(first <= entry.end and entry.start <= last for first, last in file.cut)
        for startup in memory.startups
        for file in startup.files
    )
