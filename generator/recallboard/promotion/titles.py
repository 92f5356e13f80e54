"""Chooses a title from the evidence: the heading or clause that best says what its occurrences share."""

import math
import re
from collections.abc import Iterator, Sequence

from recallboard.model.document import Quote
from recallboard.promotion import cues
from recallboard.promotion.marks import without_bookkeeping
from recallboard.promotion.sentences import sentences, shorten, split_label
from recallboard.promotion.wording import Weights, weigh
from recallboard.text.tokens import estimate_tokens

_IDEAL_TOKENS, _LONGEST = 16, 90
_MOST_QUOTES, _MOST_LINES = 10, 12
_ASIDE = re.compile(r"\s*(?:\([^()]*\)|（[^（）]*）|【[^【】]*】)|(?<!\S)#\w+")
_TIME = r"(?:\d{4}-\d\d-\d\d|~?\d{1,2}:\d\d(?::\d\d)?(?: ?(?:[AP]M|[A-Z]{1,3}T|UTC)\b)?)"
_OPENING = re.compile(rf"^(?:[\s\-–—:：,，|*_\[\]]|{_TIME}|\d{{1,2}}[.)、]\s*(?!\d))+")
_CLAUSE_END = re.compile(r"\s[—–-]{1,2}\s|——|[;；]\s?|,\s(?=so|but|because|and|which|then|or)|，|:\s|：")


def title_of(quotes: Sequence[Quote], core: Weights) -> str:
    """`core` weighs the terms that the title should hold."""
    best, top = "", -1.0
    for quote in (*quotes[:2], *quotes[2:][2 - _MOST_QUOTES :]):
        for phrase, bonus in _phrases(quote.text):
            if (fit := bonus * _fit(phrase, core)) > top:
                best, top = phrase, fit
    first = best.partition(" ")[0]
    return shorten(best[0].upper() + best[1:] if first.isalpha() and first.islower() else best, _LONGEST) or "Untitled"


def _phrases(text: str) -> Iterator[tuple[str, float]]:
    fenced = False
    for line in without_bookkeeping(text).split("\n")[:_MOST_LINES]:
        fenced ^= line.lstrip().startswith("```")
        for sentence in () if fenced else sentences(line):
            sentence = _OPENING.sub("", _ASIDE.sub("", sentence))
            label, rest = split_label(sentence)
            if (
                cues.part_named(label)
                or cues.is_label(label.lower())
                or max(weigh(label.lower()).values(), default=0) < 0.5
            ):
                sentence = _OPENING.sub("", rest)
            bonus = 1.3 if line.startswith("#") else 0.7 if line.startswith("|") else 1.0
            ends = [found.start() for found in _CLAUSE_END.finditer(sentence)][:3]
            for end in (*ends, len(sentence)):
                if phrase := _cleaned(sentence[:end]):
                    yield phrase, bonus


def _cleaned(phrase: str) -> str:
    text = re.sub(r"\s*[:：]?\s*" + _TIME, "", phrase.replace("`", ""))
    return re.sub(r"\b again\b", "", text).strip(" .!,;:。！，；：、*_-–—")


def _fit(phrase: str, core: Weights) -> float:
    lowered = phrase.lower()
    found = cues.cues_in(lowered)
    own = weigh(lowered)
    shared = sum(core.get(term, 0) for term in (*own, *sorted(cues.faults_of(found))) if " " not in term)
    says_something = 1.0 if "trouble" in found or cues.has("advice", lowered) else 0.45
    stray = sum(weight for term, weight in own.items() if term not in core and " " not in term)
    excess = max(estimate_tokens(phrase) / _IDEAL_TOKENS, 1)
    return (shared + 0.01) * says_something / math.pow(excess, 1.5) / (1 + 0.06 * stray)
