"""Chooses a title from the evidence: the heading or clause that best says what its occurrences share."""

import math
import re
from collections.abc import Iterator, Sequence

from recallboard.model.document import Quote
from recallboard.patterns import cues
from recallboard.patterns.marks import without_bookkeeping
from recallboard.patterns.sentences import sentences, split_label, without_tags
from recallboard.patterns.wording import EVERYDAY, SYMPTOM, Weights, weigh
from recallboard.text.shortening import shorten
from recallboard.text.tokens import estimate_tokens

_FEWEST_TOKENS, _IDEAL_TOKENS, _LONGEST = 5, 17, 100
_MOST_QUOTES, _MOST_SENTENCES = 6, 8
_ASIDE = re.compile(r"\s*(?:\([^()]*\)|（[^（）]*）)(?![a-z`])")
_TIME = r"(?:\d{4}-\d\d-\d\d|~?\d{1,2}:\d\d(?::\d\d)?(?: ?(?:[AP]M|[A-Z]{1,3}T|UTC)\b)?)"
_OPENING = re.compile(rf"^(?:[\s\-–—:：,，|*_\[\]]|{_TIME}|\d{{1,2}}(?:\.\d{{1,2}}\s|[.)、](?!\d)))+")
_IDLE = re.compile(rf"(?: at| on)?\s*[:：]?\s*{_TIME}|\b (?:again|once more)\b|`")
_CLAUSE_END = re.compile(r"\s[—–-]{1,2}\s|——|[;；]\s?|,\s(?=so|but|because|and|which|then|or)| because |，|:\s|：")
_CODE = re.compile(r"[a-z]{1,3}-?\d{1,3}")
_CLUTTER = re.compile(r"[@/|→=]|\d{4,}")


def title_of(quotes: Sequence[Quote], core: Weights) -> str:
    """`core` weighs the terms that the title should hold."""
    sample = [*quotes[:1], *quotes[1:][:: max(len(quotes) // _MOST_QUOTES, 1)]]
    phrases = (phrase for quote in sample for phrase in _phrases(quote.text))
    best, _ = max(phrases, key=lambda phrase: phrase[1] * _fit(phrase[0], core), default=("", 0))
    return shorten(best, _LONGEST) or "Untitled"


def _phrases(text: str) -> Iterator[tuple[str, float]]:
    """Each sentence and its opening clauses, with what its place in the note is worth."""
    fenced, left = False, _MOST_SENTENCES
    for line in without_bookkeeping(text).split("\n"):
        fenced ^= line.lstrip().startswith("```")
        worth = 1.3 if line.startswith("#") else 0.6 if line.startswith("|") else 1.0
        for sentence in [] if fenced or left <= 0 else sentences(line)[:left]:
            left -= 1
            said = _unlabelled(_OPENING.sub("", _ASIDE.sub("", without_tags(sentence))))
            ends = [found.start() for found in _CLAUSE_END.finditer(said)][:3]
            for end in (*ends, len(said)):
                if phrase := _IDLE.sub("", said[:end]).strip(" .!,;:。！，；：、*_-–—"):
                    yield phrase, worth


def _unlabelled(sentence: str) -> str:
    """Without a label such as `Problem:`. One that names the subject stays."""
    label, rest = split_label(sentence)
    lowered = label.lower()
    if not label or (max(weigh(lowered).values(), default=0) > SYMPTOM and not _is_form(lowered)):
        return sentence
    rest = _OPENING.sub("", rest)
    first = rest.partition(" ")[0]
    return rest[0].upper() + rest[1:] if first.isalpha() and first.islower() else rest


def _is_form(label: str) -> bool:
    return bool(cues.part_named(label) or _CODE.fullmatch(label))


def _fit(phrase: str, core: Weights) -> float:
    lowered = phrase.lower()
    found = cues.cues_in(lowered)
    own = {term: weight for term, weight in weigh(lowered).items() if weight > EVERYDAY}
    shared = sum(core.get(term, 0) for term in (*own, *cues.faults_of(found)))
    point = 1.0 if "trouble" in found or cues.has("advice", lowered) else 0.6 if "doubt" in found else 0.35
    stray = sum(weight for term, weight in own.items() if term not in core) + 4 * len(_CLUTTER.findall(phrase))
    tokens = 2 if phrase.isascii() and " " not in phrase else estimate_tokens(phrase)
    length = min(tokens / _FEWEST_TOKENS, 1) * math.pow(min(_IDEAL_TOKENS / tokens, 1), 1.5)
    return (
        (shared + 0.01)
        * point
        * length
        * (0.6 if "remedy" in found or cues.has("well", lowered) else 1)
        / (1 + 0.06 * stray)
    )
