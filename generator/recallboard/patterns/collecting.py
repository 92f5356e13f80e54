"""Collects a workspace's episodes: a reviewer's where a note has been read, and the guessed ones elsewhere."""

from collections.abc import Iterable, Iterator, Sequence, Set
from dataclasses import replace
from datetime import date

from recallboard.model.document import Document
from recallboard.model.memory import Memory
from recallboard.model.review import Review, ReviewedEpisode
from recallboard.model.urls import short_hash
from recallboard.model.vocabulary import Layer, Origin, Role
from recallboard.patterns.episodes import Episode, episodes_of
from recallboard.patterns.ids import line_id
from recallboard.patterns.marks import UNMARKED
from recallboard.patterns.statements import describe, sentence_of, signs_of, telling

_JUDGED = frozenset({"trouble", "failure", "problem", "lesson"})
"""The signs that a reviewer decides."""


def is_evidence(document: Document) -> bool:
    is_retired = document.role in (Role.ARCHIVE, Role.DREAMING)
    return document.origin is Origin.AUTHORED and not (
        document.withheld or is_retired or document.layer is Layer.SKILLS
    )


def dated_notes(memory: Memory) -> list[Document]:
    """Oldest first."""
    notes = (note for note in memory.of(None, Layer.DAILY) if is_evidence(note) and note.day)
    return sorted((note for note in notes if (note.day or date.min) <= memory.as_of), key=lambda n: (n.day, n.key))


def collect_episodes(memory: Memory, review: Review) -> list[Episode]:
    """Oldest first and undated ones last, without those whose words were copied from an earlier one."""
    reviewed: dict[str, list[ReviewedEpisode]] = {}
    for one in review.episodes:
        reviewed.setdefault(one.path, []).append(one)
    found = [
        (episode.day or date.max, document.key, episode.start, episode)
        for document in filter(is_evidence, memory.documents)
        for episode in _mixed(document, reviewed.get(document.path, ()), review, memory)
        if episode.day is None or episode.day <= memory.as_of
    ]
    return list(_fresh(placed[-1] for placed in sorted(found, key=lambda placed: placed[:-1])))


def _fresh(episodes: Iterable[Episode]) -> Iterator[Episode]:
    seen: set[str] = set()
    for episode in episodes:
        if 2 * sum(len(wording) for wording in episode.wordings if wording in seen) <= sum(map(len, episode.wordings)):
            yield _without(episode, seen)
        seen.update(episode.wordings)


def _without(episode: Episode, seen: Set[str]) -> Episode:
    """A line that stands in note after note, such as a banner, would tie together whatever it stands beside."""
    copied = {term for wording in episode.wordings if wording in seen for term in wording.split()}
    if not copied:
        return episode
    copied -= {term for wording in episode.wordings if wording not in seen for term in wording.split()}
    return replace(episode, weights={term: weight for term, weight in episode.weights.items() if term not in copied})


def _mixed(
    document: Document, reviewed: Sequence[ReviewedEpisode], review: Review, memory: Memory
) -> Sequence[Episode]:
    guessed = episodes_of(document)
    if not review.read:
        return guessed
    own = [_from_review(one, document) for one in reviewed]
    heirs: dict[Episode, list[Episode]] = {episode: [] for episode in own}
    standing = []
    for guess in guessed:
        if near := [episode for episode in own if episode.overlaps(guess)]:
            heirs[max(near, key=lambda episode: len(episode.weights.keys() & guess.weights.keys()))].append(guess)
        elif guess.marks.queues or review.read.isdisjoint(entry.id for entry in guess.entries(memory)):
            standing.append(guess)
    # A reviewed episode takes over the ids and marks of the guess that it replaces, so that dismissals hold.
    taken = {name for guess in guessed for name in guess.ids}
    for episode, replaced in heirs.items():
        free = [name for name in episode.ids if name not in taken]
        taken.update(free)
        ids = (*(name for guess in replaced for name in guess.ids), *free) or (short_hash(episode.reviewed or ""),)
        marks = next((guess.marks for guess in replaced if guess.marks != UNMARKED), UNMARKED)
        standing.append(replace(episode, ids=ids, marks=marks))
    return standing


def _from_review(one: ReviewedEpisode, document: Document) -> Episode:
    written = [sentence for sentence in telling(document.sentences(one.start, one.end)) if not sentence.is_heading]
    sentences = [*(sentence_of(text) for text in (one.summary, one.takeaway) if text), *written]
    signs = frozenset().union(*map(signs_of, sentences)) - _JUDGED
    signs |= {"trouble", "failure"} if one.is_failure else set()
    signs |= {"lesson"} if one.takeaway or not one.is_failure else set()
    signs |= {"repair"} if one.takeaway else set()
    meaning = describe(((sentence, 1.0) for sentence in sentences), signs)
    ids = tuple(dict.fromkeys(line_id(document, sentence.line) for sentence in written))
    return Episode(one.path, one.start, one.end, one.day, *meaning, ids, document.agents[0], reviewed=one.id)
