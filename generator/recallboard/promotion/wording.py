"""The terms that say what a passage is about, each weighed by how much one like it usually says."""

import re
import unicodedata
from functools import cache, lru_cache
from itertools import groupby

from recallboard.language import CJK, pattern, words
from recallboard.promotion.cues import any_cue
from recallboard.text.terms import term_of

Weights = dict[str, float]

EVERYDAY = 0.2
PHRASE = 0.5
_KATAKANA = "\u30a1-\u30fa\u30fc"
_NOISE = re.compile(r"https?://|\d{4}-\d\d-\d\d\S*|(?<![\w.])\d+(?:[:.,/]\d+)+|(?<![a-z])#\w+")
_STATUS_CODE = re.compile(r"(?<![\w.$#])(?:4[012]\d|50[1-4])(?![\w.%])")
IDENTIFIER = 1.0
_IDENTIFIER = re.compile(r"(?<![a-z0-9_])[a-z]{2,30}(?:_[a-z0-9]{2,30}){1,6}")
_TOKEN = re.compile(f"[{_KATAKANA}]+|(?:(?![{_KATAKANA}])[{CJK}])+|[^\\W_{CJK}]+|[,;:.!?()|]\\s")
_IS_HAN = re.compile(f"(?![{_KATAKANA}])[{CJK}]").match


def weigh(lowered: str) -> Weights:
    """Words, pairs of neighbouring words, and pairs of Chinese characters. Cue words are left out."""
    if not lowered.isascii():
        lowered = unicodedata.normalize("NFKC", lowered)
    text = _NOISE.sub(" ", lowered)
    weights = dict.fromkeys(_STATUS_CODE.findall(text), 1.0)
    weights.update(dict.fromkeys(_IDENTIFIER.findall(text) if "_" in text else (), IDENTIFIER))
    text = any_cue().sub(", ", text)
    if not text.isascii():
        text = _filler().sub(", ", text)
    previous = ""
    for token in _TOKEN.findall(text):
        found = _terms_of(token)
        weights.update(found)
        word = found[0][0] if len(found) == 1 and found[0][1] == 1 else ""
        if word and previous:
            weights[f"{previous} {word}"] = PHRASE
        previous = word
    return weights


@lru_cache(maxsize=100_000)
def _terms_of(token: str) -> tuple[tuple[str, float], ...]:
    if _IS_HAN(token):
        if len(token) == 1:
            return ((token, EVERYDAY),)
        # A word is about two characters, so a run's overlapping pairs share the weight of its words.
        weight = len(token) / 2 / (len(token) - 1)
        return tuple((pair, weight) for pair in map(str.__add__, token, token[1:]))
    term = term_of(token) if token[0].isalpha() and len(token) > 1 else ""
    return ((term, EVERYDAY if term in _everyday() else 1.0),) if term else ()


@cache
def _everyday() -> frozenset[str]:
    return frozenset(map(term_of, words("everyday", "common")))


@cache
def _filler() -> re.Pattern[str]:
    """Everyday words of scripts without spaces. They are cut out, so that no pair straddles one."""
    unspaced = sorted((word for word in words("everyday", "common") if not word.isascii()), key=len, reverse=True)
    return re.compile("|".join([*unspaced, pattern("everyday", "joining").pattern]))


def spelled(weights: Weights, text: str) -> list[str]:
    """The telling terms among `weights`, in their order, as `text` spells them. Overlapping pairs are joined."""
    spelling: dict[str, str] = {}
    for token in _TOKEN.findall(_filler().sub(", ", any_cue().sub(", ", text[:5000].lower()))):
        terms = [term for term, weight in _terms_of(token) if weight > EVERYDAY]
        if _IS_HAN(token):
            for is_wanted, run in groupby(terms, key=weights.__contains__):
                pairs = list(run) if is_wanted else []
                for pair in pairs:
                    spelling.setdefault(pair, pairs[0][0] + "".join(later[1] for later in pairs))
        elif terms:
            spelling.setdefault(terms[0], token)
    return list(dict.fromkeys(spelling[term] for term in weights if term in spelling))
