"""What some lines of memory say about one trouble or lesson, in the form in which they are compared."""

import re
from bisect import bisect_left, bisect_right
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from datetime import date
from functools import cache
from typing import NamedTuple

from recallboard.analyze.fields import role_of
from recallboard.analyze.tags import without_tags
from recallboard.model.document import Document, Entry, Quote, Sentence
from recallboard.model.memory import Memory
from recallboard.model.vocabulary import Kind, Origin
from recallboard.patterns import weights
from recallboard.patterns.marks import LOG_ID
from recallboard.text.lexicon import any_of, default_language, detect, pattern, table, words
from recallboard.text.lexicon.cues import FAULT, MECHANISM, cues_in
from recallboard.text.marks import split_label
from recallboard.text.shortening import shorten
from recallboard.text.similarity import Vector
from recallboard.text.terms import term_of, terms

ASIDE = re.compile(r"\s*(?:\([^()]*\)|（[^（）]*）)(?![a-z`])")

_LONGEST_QUOTE = 4000
_FILING = frozenset({"files", "project", "tags", "date"})
"""Labels that say where an entry belongs, which unrelated entries share."""
_SIGN_OF_ROLE = {"cause": "cause", "fix": "fix", "lesson": "lesson"}
_SIGNS = frozenset({"trouble", "failure", "cause", "fix", "again"})
_IDENTIFIER = re.compile(r"\b[a-z]{2,30}(?:_[a-z0-9]{2,30}){1,6}", re.ASCII)
_FOLDERS = re.compile(r"(?<![\w./~-])(?:https?://|~?/|\.)(?:[\w.~-]{1,60}+/){1,12}(?=\w)", re.ASCII)
"""All but the last part of an address. Unrelated files share their folders, and would agree on each of them."""


@dataclass(frozen=True, slots=True, eq=False)
class Statement:
    path: str
    start: int
    end: int
    day: date | None
    weights: Vector
    """Of its terms, its kinds of fault and its mechanisms."""
    signs: frozenset[str]
    """trouble, failure, problem (its label), cause, fix, again, lesson, and what its place adds."""
    diagnosis: frozenset[str]
    """Its kinds of fault, its mechanisms, and the terms of the cause that it gives."""

    @property
    def is_maxim(self) -> bool:
        return "lesson" in self.signs and "failure" not in self.signs

    def overlaps(self, other: "Statement") -> bool:
        return self.path == other.path and self.start <= other.end and other.start <= self.end

    def entries(self, memory: Memory) -> Sequence[Entry]:
        """Those that share a line with it."""
        entries = memory.by_path[self.path].entries
        first = bisect_left(entries, self.start, key=lambda entry: entry.end)
        return entries[first : bisect_right(entries, self.end, key=lambda entry: entry.start)]

    def quote(self, memory: Memory) -> Quote:
        document = memory.by_path[self.path]
        lines = enumerate(document.lines[self.start - 1 : self.end], self.start)
        text = "\n".join(line for number, line in lines if number not in document.private_lines)
        return Quote(self.path, self.start, self.end, shorten(text, _LONGEST_QUOTE), self.day)


class Meaning(NamedTuple):
    """The fields of a Statement that come from its words."""

    weights: Vector
    signs: frozenset[str]
    diagnosis: frozenset[str]


def is_quotable(entry: Entry) -> bool:
    return entry.origin is Origin.AUTHORED and not entry.private


def telling(sentences: Iterable[Sentence]) -> list[Sentence]:
    """Without filing fields, and without headings that are only a label."""
    return [one for one in sentences if not one.role or (wording(one) and not _only_files(one))]


def _only_files(sentence: Sentence) -> bool:
    """A field runs to the next label, so a new point can stand in it."""
    is_labelled = role_of(split_label(sentence.text)[0]) == sentence.role
    return sentence.role in _FILING and (is_labelled or not sentence.cues)


def wording(sentence: Sentence) -> str:
    """Without its tags, and without a label such as `Problem:`."""
    label, rest = split_label(sentence.text)
    if sentence.role and sentence.is_heading:
        return without_tags(rest) if label else ""
    return without_tags(rest if sentence.role and label and role_of(label) else sentence.text)


def sentence_of(text: str, line: int = 0, *, is_heading: bool = False) -> Sentence:
    """For words from outside an entry, such as a heading or a reviewer's summary."""
    return Sentence(line, text, " ".join(cues_in(text, detect(text))), is_heading=is_heading)


def signs_of(sentence: Sentence) -> frozenset[str]:
    found = {cue for cue in sentence.cues if cue in _SIGNS or cue.startswith((FAULT, MECHANISM))}
    if sentence.is_trouble:
        found |= {"trouble", "problem"} if sentence.role == "problem" else {"trouble"}
    if sentence.role in _SIGN_OF_ROLE and "nothing" not in sentence.cues:
        found.add(_SIGN_OF_ROLE[sentence.role])
    return frozenset(found)


def is_all_clear(text: str) -> bool:
    """It only denies trouble, as "No new errors" does."""
    return pattern("trouble", "all_clear").fullmatch(text.lower().strip(" .。;；")) is not None


def says(name: str, text: str) -> bool:
    """Whether a phrase of a list in `patterns.toml` stands in it."""
    return _phrases(name, text).search(text.lower()) is not None


def _phrases(name: str, text: str) -> re.Pattern[str]:
    return pattern("patterns", name, default_language() if text.isascii() else None)


def describe(sentences: Iterable[tuple[Sentence, float]], signs: frozenset[str]) -> Meaning:
    """Each sentence comes with the share that it counts for."""
    kinds = sorted(sign for sign in signs if sign.startswith((FAULT, MECHANISM)))
    found = {kind: 1.0 if kind.startswith(FAULT) else weights.MECHANISM for kind in kinds}
    diagnosis = set(kinds)
    for sentence, share in sentences:
        text = wording(sentence)
        for term, weight in weigh(text).items():
            if weight * share > found.get(term, 0):
                found[term] = weight * share
        if sentence.role == "cause":
            diagnosis |= particular(text)
        elif "trouble" in signs and (clause := _phrases("cause_clause", text).search(text.lower())):
            diagnosis |= particular(clause[clause.lastindex or 0])
    return Meaning(found, signs.difference(kinds), frozenset(diagnosis))


def describe_entries(entries: Sequence[Entry], *signs: str, heading: str = "") -> Meaning:
    """`signs` are those that come from their place."""
    sentences = telling(sentence for entry in entries for sentence in entry.sentences if not is_form(sentence))
    sentences = [one.changed(text=LOG_ID.sub("", one.text)) if one.is_heading else one for one in sentences]
    found = frozenset(signs).union(*map(signs_of, sentences))
    if any(entry.assessment.kind is Kind.LESSON for entry in entries):
        found |= {"lesson"}
    above = [(Sentence(0, heading), weights.HEADING)] if heading else []
    return describe([*((sentence, 1.0) for sentence in sentences), *above], found)


def is_form(sentence: Sentence) -> bool:
    """A field such as `Priority: high`, which every entry of a log has."""
    return sentence.role == "meta" and not sentence.is_heading and role_of(split_label(sentence.text)[0]) == "meta"


def particular(text: str) -> frozenset[str]:
    """The terms that can name a subject."""
    return frozenset(term for term, weight in weigh(text).items() if weight > weights.SYMPTOM)


def weigh(text: str) -> Vector:
    """A text's terms and whole identifiers such as `seat_hold`, each by how much one like it usually says."""
    listed, synonyms = _listed_weights(), _synonyms()
    found: Vector = {}
    if "/" in text:
        text = _FOLDERS.sub(" ", text)
    # In scripts without spaces, listed words are cut out first, so that no pair of characters straddles one.
    for place, piece in enumerate((text,) if text.isascii() else _unspaced().split(text)):
        for term in (piece,) if place % 2 else terms(piece):
            term = synonyms.get(term, term)
            if weight := listed.get(term, _usual_weight(term, piece)):
                found[term] = weight
    if "_" in text:
        found.update(dict.fromkeys(_IDENTIFIER.findall(text.lower()), 1.0))
    return found


def is_symptom(term: str) -> bool:
    """It says how something went wrong, and not what did."""
    return _listed_weights().get(term) == weights.SYMPTOM


def _usual_weight(term: str, piece: str) -> float:
    if len(term) < 2 or not term[0].isalpha():
        return 0
    # A word is about two characters, so a run's overlapping pairs share the weight of its words.
    return weights.PAIR if len(term) == 2 and not term.isascii() and len(piece.strip()) > 2 else 1.0


@cache
def _listed_weights() -> Vector:
    """Words for trouble say how it went wrong, and words for a cause or a repair say nothing of the subject."""
    faults = [word for kind in table("faults", default_language()) for word in words("faults", kind)]
    troubles = [*words("trouble", "trouble"), *words("trouble", "failure"), *faults]
    framing = [word for name in ("cause", "fix", "lesson") for word in (*words("cues", name), *words("fields", name))]
    lists = (
        (troubles, weights.SYMPTOM),
        ([word for word in troubles if word.isdigit()], 1.0),
        (words("everyday", "workaday"), weights.WORKADAY),
        (words("everyday", "common"), weights.EVERYDAY),
        ([*words("everyday", "empty"), *words("trouble", "again"), *framing], 0),
    )
    return {
        term_of(word.rstrip("*")) if word.isascii() else word: weight if word.isascii() or weight > 0.5 else 0
        for listed, weight in lists
        for word in listed
        if word.rstrip("*").isalnum()
    }


@cache
def _synonyms() -> dict[str, str]:
    groups = (group.split("|") for group in words("everyday", "same"))
    return {term_of(word): term_of(group[0]) for group in groups for word in group}


@cache
def _unspaced() -> re.Pattern[str]:
    listed = [word for word in _listed_weights() if not word.isascii()]
    return re.compile(f"({any_of(listed).pattern}|{'|'.join(words('everyday', 'joining'))})")


def heading_of(document: Document, entry: Entry) -> str:
    return entry.headings[-1] if entry.headings and entry.section[0] not in document.private_lines else ""
