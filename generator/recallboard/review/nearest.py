"""Chooses what else a packet shows, where not all of it fits."""

from collections.abc import Callable, Sequence
from typing import TypeVar

from recallboard.text.bm25 import Bm25
from recallboard.text.terms import terms

T = TypeVar("T")
_LABEL = len("[P100] \n")


def nearest(queries: Sequence[str], options: Sequence[T], text_of: Callable[[T], str], room: int) -> list[T]:
    """Each query's best match comes before any query's second best. They keep their order, which also breaks ties."""
    texts = [text_of(option) for option in options]
    if sum(len(text) + _LABEL for text in texts) <= room:
        return list(options)
    index = Bm25(map(terms, texts))
    best = [(len(texts), 0.0)] * len(texts)
    for query in queries:
        scores = index.scores(terms(query))
        for rank, at in enumerate(sorted(scores, key=lambda at: (-scores[at], at))):
            best[at] = min(best[at], (rank, -scores[at]))
    chosen = []
    for at in sorted(range(len(texts)), key=best.__getitem__):
        if (size := len(texts[at]) + _LABEL) <= room:
            chosen.append(at)
            room -= size
    return [options[at] for at in sorted(chosen)]
