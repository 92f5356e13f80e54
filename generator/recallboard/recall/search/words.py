"""BM25 over stemmed words and CJK pairs."""

import math
from collections import Counter
from collections.abc import Callable, Iterable, Mapping, Sequence

from recallboard.recall.search.ranking import Match, Ranking
from recallboard.recall.search.widening import Phrase, is_cjk, stand_ins
from recallboard.text.terms import surface_words, terms

_K1, _B = 1.2, 0.75
_STAND_IN = 0.8
"""What another form or a synonym is worth beside the word itself."""
_STRAY_PAIR = 0.25
"""What a CJK pair that no text holds is worth: most such pairs only straddle two words."""


def rank_by_words(
    query: str, texts: Sequence[str], synonyms: Iterable[Sequence[str]] = (), *, share: float = 1
) -> Ranking:
    """Other word forms and synonyms are tried only when no text holds the whole query.

    `share` is how much of the collection the texts are, if `may_match` has ruled out the rest.
    """
    cut = _cutter(query)
    asked, index = cut(query), _Index(map(cut, texts), share)
    ranking = index.rank({term: [] for term in asked})
    if any(match.terms == len(set(asked)) for match in ranking.matches.values()):
        return ranking
    return index.rank(stand_ins(asked, index.postings.keys(), synonyms))


def may_match(query: str, texts: Iterable[str], synonyms: Iterable[Sequence[str]] = ()) -> list[bool]:
    """For each text, whether it holds a term of the query or a stand-in. If not, no part of it can match."""
    cut = _cutter(query)
    held = [set(cut(text)) for text in texts]
    widened = stand_ins(cut(query), set().union(*held), synonyms)
    phrases = {phrase for term, others in widened.items() for phrase in ((term,), *others)}
    return [any(map(found.issuperset, phrases)) for found in held]


def _cutter(query: str) -> Callable[[str], list[str]]:
    """A query of nothing but stop words, such as "IT" or "May", is taken at its word."""
    return terms if terms(query) else surface_words


class _Index:
    def __init__(self, texts: Iterable[list[str]], share: float) -> None:
        self.share = share
        self.postings: dict[str, dict[int, int]] = {}
        self.lengths: list[int] = []
        for position, text in enumerate(texts):
            self.lengths.append(len(text))
            for term, count in Counter(text).items():
                self.postings.setdefault(term, {})[position] = count

    def rank(self, query: Mapping[str, Sequence[Phrase]]) -> Ranking:
        """`query` gives each term the phrases that may stand in for it."""
        usual_length = sum(self.lengths) / max(len(self.lengths), 1) or 1
        found: dict[int, list[tuple[float, float]]] = {}
        whole = 0.0
        for term, others in query.items():
            holders = self._holders(term, others)
            rarity = self._rarity(len(self.postings.get(term) or holders))
            whole += rarity if holders or not is_cjk(term) else _STRAY_PAIR * rarity
            for position, (count, worth) in holders.items():
                damping = _K1 * (1 - _B + _B * self.lengths[position] / usual_length)
                weight = rarity * worth
                found.setdefault(position, []).append((weight * count * (_K1 + 1) / (count + damping), weight))
        matches = {
            position: Match(sum(score for score, _ in parts), sum(weight for _, weight in parts) / whole, len(parts))
            for position, parts in sorted(found.items())
        }
        sought = (word for others in query.values() for phrase in others for word in phrase)
        return Ranking(matches, frozenset((*query, *sought)))

    def _rarity(self, holders: int) -> float:
        """A term that nothing holds counts as the rarest that something does."""
        holders = max(holders, 1)
        return math.log(1 + (max(len(self.lengths) / self.share - holders, 0) + 0.5) / (holders + 0.5))

    def _holders(self, term: str, others: Sequence[Phrase]) -> dict[int, tuple[int, float]]:
        """For each text that holds the term or a stand-in: how often, and what that is worth."""
        holders = {}
        for phrase in others:
            postings = [self.postings.get(word, {}) for word in phrase]
            for position in min(postings, key=len):
                if count := min(posting.get(position, 0) for posting in postings):
                    holders[position] = (count, _STAND_IN)
        return holders | {position: (count, 1.0) for position, count in self.postings.get(term, {}).items()}
