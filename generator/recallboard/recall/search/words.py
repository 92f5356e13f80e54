"""Ranks texts by their words: BM25 over stems and CJK pairs, and whether they hold the query as a phrase."""

from collections.abc import Callable, Iterable, Mapping, Sequence

from recallboard.recall.search.ranking import Match, Ranking
from recallboard.recall.search.widening import Phrase, is_cjk, stand_ins
from recallboard.text.bm25 import Bm25, idf
from recallboard.text.terms import surface_words, terms

_STAND_IN = 0.8
"""What another form or a synonym is worth beside the word itself."""
_STRAY_PAIR = 0.25
"""What a CJK pair that no text holds is worth: most such pairs only straddle two words."""


def rank_by_words(
    query: str, texts: Sequence[str], synonyms: Iterable[Sequence[str]] = (), *, share: float = 1
) -> Ranking:
    """Other word forms, synonyms and spellings are tried only when no text holds the whole query.

    `share` is how much of the collection the texts are, if `may_match` has ruled out the rest.
    """
    cut = _cutter(query)
    asked, index = cut(query), _Index(list(map(cut, texts)), share)
    ranking = index.rank({term: [] for term in asked}, asked)
    if any(match.terms == len(set(asked)) for match in ranking.matches.values()):
        return ranking
    return index.rank(stand_ins(query, asked, index.postings.keys(), synonyms), asked)


def may_match(query: str, texts: Iterable[str], synonyms: Iterable[Sequence[str]] = ()) -> list[bool]:
    """For each text, whether it holds a term of the query or a stand-in. If not, no part of it can match."""
    cut = _cutter(query)
    held = [set(cut(text)) for text in texts]
    widened = stand_ins(query, cut(query), set().union(*held), synonyms)
    phrases = {phrase for term, others in widened.items() for phrase in ((term,), *others)}
    return [any(map(found.issuperset, phrases)) for found in held]


def _cutter(query: str) -> Callable[[str], list[str]]:
    """A query of nothing but stop words, such as "IT" or "May", is taken at its word."""
    return terms if terms(query) else surface_words


class _Index(Bm25):
    def __init__(self, texts: Sequence[list[str]], share: float) -> None:
        super().__init__(texts)
        self._texts, self._share = texts, share

    def rank(self, query: Mapping[str, Sequence[Phrase]], asked: Sequence[str]) -> Ranking:
        """`query` gives each term the phrases that may stand in for it."""
        found: dict[int, list[tuple[float, float]]] = {}
        whole = 0.0
        for term, others in query.items():
            holders = self._holders(term, others)
            rarity = idf(len(self.postings.get(term) or holders), len(self.lengths) / self._share)
            whole += rarity if holders or not is_cjk(term) else _STRAY_PAIR * rarity
            for position, (count, worth) in holders.items():
                weight = rarity * worth
                found.setdefault(position, []).append((weight * self.frequency(position, count), weight))
        phrase = f" {' '.join(asked)} "
        matches = {
            position: Match(
                score=sum(score for score, _ in parts),
                coverage=sum(weight for _, weight in parts) / whole,
                terms=len(parts),
                is_phrase=len(asked) > 1 and phrase in f" {' '.join(self._texts[position])} ",
            )
            for position, parts in sorted(found.items())
        }
        sought = (word for others in query.values() for phrase in others for word in phrase)
        return Ranking(matches, frozenset((*query, *sought)))

    def _holders(self, term: str, others: Sequence[Phrase]) -> dict[int, tuple[int, float]]:
        """For each text that holds the term or a stand-in: how often, and what that is worth."""
        holders = {}
        for phrase in others:
            postings = [self.postings.get(word, {}) for word in phrase]
            for position in min(postings, key=len):
                if count := min(posting.get(position, 0) for posting in postings):
                    holders[position] = (count, _STAND_IN)
        return holders | {position: (count, 1.0) for position, count in self.postings.get(term, {}).items()}
