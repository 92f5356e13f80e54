"""The terms that say what a passage is about, each weighed by how much one like it usually says."""

import re
import unicodedata
from functools import cache, lru_cache
from itertools import chain, groupby

from recallboard.patterns import cues
from recallboard.text.lexicon import CJK, words
from recallboard.text.terms import ascii_words, term_of

Weights = dict[str, float]

EVERYDAY, WORKADAY = 0.2, 0.5
SYMPTOM = 0.6
"""For a word that says how something went wrong, such as "crashed". "Failed" and other cues weigh nothing."""

_KATAKANA = "\u30a1-\u30fa\u30fc"
_TOKEN = re.compile(f"[{_KATAKANA}]+|(?:(?![{_KATAKANA}])[{CJK}])+|[^\\W_{CJK}]+")
_IS_HAN = re.compile(f"(?![{_KATAKANA}])[{CJK}]").match
_IDENTIFIER = re.compile(r"\b[a-z]{2,30}(?:_[a-z0-9]{2,30}){1,6}", re.ASCII)


def weigh(lowered: str) -> Weights:
    """Stems, whole identifiers such as `seat_hold`, status codes, and pairs of Chinese characters."""
    weights = dict(chain.from_iterable(map(_terms_of, _tokens(lowered))))
    for found, names in cues.lexicon().find(lowered):
        if cues.mechanisms_of(names):
            continue
        dropped, kept = _as_cue(found, "trouble" in names)
        for term in dropped:
            weights.pop(term, None)
        weights.update(kept)
    if "_" in lowered:
        weights.update(dict.fromkeys(_IDENTIFIER.findall(lowered), 1.0))
    return weights


def spelled(weights: Weights, text: str) -> list[str]:
    """The telling terms among `weights`, in their order, as `text` spells them. Overlapping pairs are joined."""
    spelling: dict[str, str] = {}
    for token in dict.fromkeys(_tokens(text.lower())):
        terms = [term for term, weight in _terms_of(token) if weight > EVERYDAY]
        if terms and not _IS_HAN(token):
            spelling.setdefault(terms[0], token)
            continue
        for pairs in (list(run) for wanted, run in groupby(terms, key=weights.__contains__) if wanted):
            spelling = dict.fromkeys(pairs, pairs[0][0] + "".join(pair[1] for pair in pairs)) | spelling
    return list(dict.fromkeys(spelling[term] for term in weights if term in spelling))


def _tokens(lowered: str) -> list[str]:
    if lowered.isascii():
        return ascii_words(lowered)
    text = cues.lexicon().without_unspaced(unicodedata.normalize("NFKC", lowered))
    return _TOKEN.findall(_filler().sub(" ", text))


@lru_cache(maxsize=100_000)
def _terms_of(token: str) -> tuple[tuple[str, float], ...]:
    if _IS_HAN(token):
        if len(token) == 1:
            return ((token, EVERYDAY),)
        # A word is about two characters, so a run's overlapping pairs share the weight of its words.
        weight = max(len(token) / 2 / (len(token) - 1), 0.7)
        return tuple((pair, weight) for pair in map(str.__add__, token, token[1:]))
    term = term_of(token) if token[0].isalpha() and len(token) > 1 else ""
    term = _synonyms().get(term, term)
    return ((term, _everyday().get(term, 1.0)),) if term else ()


@cache
def _synonyms() -> dict[str, str]:
    groups = (group.split("|") for group in words("everyday", "same"))
    return {term_of(word): term_of(group[0]) for group in groups for word in group}


@lru_cache(maxsize=4096)
def _as_cue(found: str, is_trouble: bool) -> tuple[tuple[str, ...], Weights]:
    """The terms that a cue takes out of a text, and what stands for it instead."""
    dropped = tuple(term for word in ascii_words(found) for term, _ in _terms_of(word))
    if not is_trouble or not found.isalnum() or cues.has("vague", found):
        return dropped, {}
    return dropped, {found: 1.0} if found.isdigit() else {term_of(found) or found: SYMPTOM}


@cache
def _everyday() -> Weights:
    lists = {"common": EVERYDAY, "workaday": WORKADAY}
    return {term_of(word): weight for name, weight in lists.items() for word in words("everyday", name)}


@cache
def _filler() -> re.Pattern[str]:
    """Everyday words of scripts without spaces. They are cut out, so that no pair straddles one."""
    unspaced = sorted((word for word in words("everyday", "common") if not word.isascii()), key=len, reverse=True)
    return re.compile("|".join([*unspaced, *words("everyday", "joining")]))
