"""Places reviewed episodes in the notes, and gathers them into their patterns."""

from collections import Counter
from collections.abc import Callable, Iterable, Sequence
from datetime import date
from itertools import pairwise

from recallboard.answers.keys import Index, skill_key
from recallboard.answers.records import Episode, Pattern, Ungrouped
from recallboard.answers.store import Answers
from recallboard.model.document import Entry
from recallboard.model.review import ReviewedEpisode, ReviewedPattern
from recallboard.model.vocabulary import CURATED, Layer
from recallboard.text.bm25 import Bm25
from recallboard.text.terms import terms

_WIDEST_GAP = 8
"""Lines between two entries that are still quoted as one passage."""
_LONG_ENTRY = 30
"""Lines."""


def stored_id(episode: ReviewedEpisode) -> str:
    """That of its record, which the copies of a logged failure share."""
    return episode.id.partition("-")[0]


def standing_episodes(answers: Answers) -> list[Episode]:
    """Where two answers tell of the same entry, only the later one counts."""
    records = answers.of(Episode)
    latest = {record.entries[0]: record.rank for record in records}
    return list({record.id: record for record in records if record.rank == latest[record.entries[0]]}.values())


def place_episodes(
    answers: Answers, index: Index, masked: Callable[[str], str]
) -> tuple[tuple[ReviewedEpisode, ...], tuple[ReviewedPattern, ...]]:
    places = [(record, found) for record in standing_episodes(answers) if (found := _places(record, index))]
    groups = _Groups(answers, {record.id for record, _ in places})
    told = Counter(key for record, _ in places for key in record.entries)
    episodes = [
        ReviewedEpisode(
            id=f"{record.id}-{day:%Y%m%d}" if copy else record.id,
            path=entries[0].path,
            start=start,
            end=end,
            day=day,
            entries=tuple(entry.id for entry in entries),
            summary=masked(record.summary),
            reviewer=record.reviewer,
            takeaway=masked(record.takeaway),
            is_failure=record.failure,
            grouped=record.id in groups.settled,
        )
        for record, found in places
        for copy, (day, entries) in enumerate(found if record.each_copy else found[:1])
        for start, end in [_passage(record, entries, is_shared=told[record.entries[0]] > 1)]
    ]
    episodes.sort(key=lambda episode: (episode.day or date.min, episode.path, episode.start))
    members: dict[str, list[ReviewedEpisode]] = {}
    for episode in episodes:
        if pattern := groups.pattern_of(stored_id(episode)):
            members.setdefault(pattern, []).append(episode)
    return tuple(episodes), tuple(groups.described(one, found, index, masked) for one, found in members.items())


def _places(record: Episode, index: Index) -> list[tuple[date, list[Entry]]]:
    """One for each day whose note holds all its entries, oldest first. Daily notes outrank copies elsewhere."""
    found: dict[bool, dict[date, list[Entry]]] = {True: {}, False: {}}
    for first in index.public(record.entries[0]) if index.all_public(record.also) else ():
        others = [_nearest(first, index.public(key)) for key in record.entries[1:]]
        if all(others) and (day := index.day(first)) and day <= index.memory.as_of:
            entries = sorted([first, *filter(None, others)], key=lambda entry: entry.start)
            is_daily = index.memory.by_path[first.path].layer is Layer.DAILY
            found[is_daily].setdefault(day if is_daily else min(day, record.day or day), entries)
    return sorted((found[True] or found[False]).items())


def _nearest(to: Entry, entries: Iterable[Entry]) -> Entry | None:
    beside = (entry for entry in entries if entry.path == to.path)
    return min(beside, key=lambda entry: abs(entry.start - to.start), default=None)


def _passage(record: Episode, entries: Sequence[Entry], *, is_shared: bool) -> tuple[int, int]:
    """Its first and last line."""
    start, end = entries[0].start, entries[0].end
    if is_shared and len(entries) == 1 and end - start >= _LONG_ENTRY:
        return _subsection(entries[0], f"{record.summary} {record.takeaway}")
    for entry in entries[1:]:
        if entry.start - end <= _WIDEST_GAP:
            end = entry.end
    return start, end


def _subsection(entry: Entry, summary: str) -> tuple[int, int]:
    """A long entry that tells of several troubles is quoted where it tells of this one, if its words show where."""
    lines = entry.text.split("\n")
    cuts = sorted({0, len(lines), *(one.line - entry.start for one in entry.sentences if one.is_heading)})
    parts = [(at, "\n".join(lines[at:end]).rstrip()) for at, end in pairwise(cuts)]
    scores = Bm25(terms(text) for _, text in parts).scores(terms(summary))
    if not scores:
        return entry.start, entry.end
    at, text = parts[max(sorted(scores), key=scores.__getitem__)]
    return entry.start + at, entry.start + at + text.count("\n")


class _Groups:
    """Replays the answers to `group`."""

    def __init__(self, answers: Answers, live: set[str]) -> None:
        self._live = live
        self._member: dict[str, str | None] = {}
        self._merged: dict[str, str] = {}
        self._records: dict[str, list[Pattern]] = {}
        self.settled: set[str] = set()
        """Episodes that need no grouping. Those whose pattern has lost a source, and so its title, do."""
        for record in (one.record for one in answers.stored):
            if isinstance(record, Ungrouped):
                self._member |= dict.fromkeys(record.episodes)
                self.settled.update(record.episodes)
            elif isinstance(record, Pattern):
                self._add(record)

    def _add(self, record: Pattern) -> None:
        current = self._merged.get(record.id, record.id)
        self._merged = {old: current if new in record.merges else new for old, new in self._merged.items()}
        self._merged |= {old: current for old in record.merges if old != current}
        self._member |= dict.fromkeys(record.episodes, current)
        self._records.setdefault(current, []).append(record)
        if self._is_shown(record):
            self.settled.update(record.episodes)

    def _is_shown(self, record: Pattern) -> bool:
        return bool(record.title) and self._live.issuperset(record.episodes)

    def pattern_of(self, episode: str) -> str | None:
        pattern = self._member.get(episode)
        return pattern and self._merged.get(pattern, pattern)

    def described(
        self, pattern: str, episodes: Sequence[ReviewedEpisode], index: Index, masked: Callable[[str], str]
    ) -> ReviewedPattern:
        """Its words are the latest whose sources can all be shown, or else those of its first episode."""
        records = self._records[pattern]
        shown = next((one for one in reversed(records) if self._is_shown(one)), None)
        told = next((episode.takeaway for episode in reversed(episodes) if episode.takeaway), "")
        keys = dict.fromkeys(key for record in records for key in record.rules)
        documents = index.memory.by_path
        return ReviewedPattern(
            id=pattern,
            title=masked(shown.title) if shown else episodes[0].summary,
            episodes=tuple(episodes),
            reviewer=(shown or records[-1]).reviewer,
            takeaway=masked(shown.takeaway) if shown else told,
            rules=tuple(one.id for key in keys for one in index.public(key) if documents[one.path].layer in CURATED),
            skills=tuple(skill.path for skill in index.memory.skills if keys and skill_key(skill) in keys),
            former_ids=tuple(old for old, new in self._merged.items() if new == pattern),
        )
