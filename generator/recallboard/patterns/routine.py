"""The words of a workspace's everyday routine: its people, its jobs, its boilerplate."""

from collections import Counter
from heapq import nsmallest

from recallboard.memo import per_object
from recallboard.model.document import Document
from recallboard.model.memory import Memory
from recallboard.model.urls import short_hash
from recallboard.model.vocabulary import Layer, Origin
from recallboard.patterns.episodes import episodes_of
from recallboard.text.terms import surface_words, term_of

_SAMPLE, _CHARACTERS = 100, 6000
_PRIOR_NOTES = 10


def routine_shares(memory: Memory) -> dict[str, float]:
    """For each term, the share of notes that use it where nothing is wrong."""
    notes = [note for note in memory.of(None, Layer.DAILY) if note.origin is Origin.AUTHORED and not note.withheld]
    # Sampled by hash, so that a new note displaces one at most.
    sample = nsmallest(_SAMPLE, notes, key=lambda note: short_hash(note.key))
    counts = Counter(term for note in sample for term in _routine_terms(note))
    return {term: count / (len(sample) + _PRIOR_NOTES) for term, count in counts.items() if count > 2}


@per_object
def _routine_terms(note: Document) -> frozenset[str]:
    troubled = {line for episode in episodes_of(note) for line in range(episode.start, episode.end + 1)}
    troubled |= note.private_lines
    calm = "\n".join(line for number, line in enumerate(note.lines, 1) if number not in troubled)
    return frozenset(map(term_of, set(surface_words(calm[:_CHARACTERS]))))
