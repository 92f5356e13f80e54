"""Chooses a title from the evidence: the whole heading, sentence or clause that best names the shared trouble."""

import re
from collections.abc import Iterable, Iterator

from recallboard.model.document import Sentence
from recallboard.patterns import weights
from recallboard.patterns.marks import LOG_ID
from recallboard.patterns.statements import is_all_clear, particular, sentence_of, weigh, wording
from recallboard.text.lexicon.cues import FAULT
from recallboard.text.marks import split_label
from recallboard.text.sentences import split_clauses
from recallboard.text.shortening import shorten
from recallboard.text.similarity import Vector
from recallboard.text.tokens import estimate_tokens

_FEWEST_TOKENS, _IDEAL_TOKENS, _LONGEST = 5, 18, 160
_ASIDE = re.compile(r"\s*(?:\([^()]*\)|（[^（）]*）)(?![a-z`])")
_TIME = r"(?:\d{4}-\d\d-\d\d|~?\d{1,2}:\d\d(?::\d\d)?(?: ?(?:[AP]M|[A-Z]{1,3}T|UTC)\b)?)"
_OPENING = re.compile(
    rf"^(?:[\s\-–—:：,，·*_]|{_TIME}|\[(?:{_TIME}[ –-]*)+\]|\d{{1,2}}(?:\.\d{{1,2}}\s|[.)、](?!\d)))+"
)
_IDLE = re.compile(rf"(?: at| on)?\s*[:：]?\s*{_TIME}|\b (?:again|once more)\b|`")
_PICTURES = re.compile("[\u2300-\u23ff\u25a0-\u27bf\u2b00-\u2bff\ufe0f\u200d\u20e3\U0001f000-\U0001faff]")
_CLAUSE_END = re.compile(r"\s[—–]\s|——|,\s(?=so |but |because |which )| because ")
_LEAD_IN = re.compile(r"[,，][^,，:：]{1,30}[:：]$")
"""What introduces a list, as in ", causing:"."""
_CLUTTER = re.compile(r"[@/·→=]|\d{4,}")
_BRACKETS = tuple(zip("(（“「[", ")）”」]", strict=True))


def title_of(sentences: Iterable[Sentence], shared: Vector, *, names_trouble: bool) -> str:
    """`shared` weighs the terms that the title should hold."""
    phrases = {phrase: sentence for sentence in sentences for phrase in _phrases(sentence)}
    best = max(phrases, key=lambda phrase: _fit(phrase, phrases[phrase], shared, names_trouble), default="")
    return shorten(best, _LONGEST) or "Untitled"


def _phrases(sentence: Sentence) -> Iterator[str]:
    """The sentence, and each opening part of it that is a whole claim."""
    text = _OPENING.sub("", _PICTURES.sub("", _ASIDE.sub("", LOG_ID.sub("", wording(sentence)))))
    text = _LEAD_IN.sub("", text)
    label, rest = split_label(text)
    if label and not particular(label):
        text = _OPENING.sub("", rest)
    if text != sentence.text and (first := text.partition(" ")[0]).isalpha() and first.islower():
        text = text[0].upper() + text[1:]
    for clause in [one for one in split_clauses(text) if not is_all_clear(one)][:1]:
        for end in (*(found.start() for found in _CLAUSE_END.finditer(clause)), len(clause)):
            phrase = " ".join(_IDLE.sub("", clause[:end]).strip(" .!,;:。！，；：、*_-–—").split())
            if phrase and all(phrase.count(left) == phrase.count(right) for left, right in _BRACKETS):
                yield phrase


def _fit(phrase: str, source: Sentence, shared: Vector, names_trouble: bool) -> float:
    said = sentence_of(phrase)
    own = {term: weight for term, weight in weigh(phrase).items() if weight > weights.EVERYDAY}
    held = sum(shared.get(term, 0) for term in (*own, *(cue for cue in said.cues if cue.startswith(FAULT))))
    is_trouble = (said.is_trouble and source.role not in ("cause", "fix")) or source.role == "problem"
    is_rule = said.is_rule or source.role == "lesson"
    point = (0.4 if is_rule else 1.0 if is_trouble else 0.25) if names_trouble else 1.0 if is_rule else 0.6
    stray = sum(weight for term, weight in own.items() if term not in shared) + 4 * len(_CLUTTER.findall(phrase))
    tokens = 2 if phrase.isascii() and " " not in phrase else estimate_tokens(phrase)
    length = min(tokens / _FEWEST_TOKENS, 1) * min(_IDEAL_TOKENS / tokens, 1) ** 1.5 * (len(phrase) <= _LONGEST or 0.1)
    place = (1.5 if source.is_heading else 1) * (0.5 if said.cues & {"fix", "done", "change"} else 1)
    return float((held + 0.01) * point * length * place / (1 + 0.06 * stray))
