"""Changes to what is stored: pruning, asking again, and discarding a reviewer's answers."""

from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass, field

from msgspec.structs import replace

from recallboard.answers import answer_files as stored_files
from recallboard.answers.episodes import standing_episodes
from recallboard.answers.records import AnyRecord, Compared, Episode, Overrule, Pattern, Read, Skip, Ungrouped
from recallboard.answers.store import AnswerFile, Stored
from recallboard.edit.storage import Privacy, TextFile
from recallboard.model.document import Entry
from recallboard.review.packet import Sourced
from recallboard.review.session import Session
from recallboard.review.storing import answer_files, line_of, open_file, write
from recallboard.review.tasks import TASKS


@dataclass(slots=True)
class Plan:
    """Counts are of lines. Nothing changes until `carry_out`."""

    removed: int = 0
    trimmed: int = 0
    hidden: int = 0
    """Moved out of git, because their sources have become private."""
    files: list[TextFile] = field(default_factory=list)

    def carry_out(self) -> None:
        write(self.files)


def ask_again(session: Session) -> Plan:
    return _plan(session, lambda record: None if isinstance(record, Skip) else record)


def discard(session: Session, reviewer: str) -> Plan:
    return _plan(session, lambda record: None if record.by == reviewer else record)


def prune(session: Session) -> Plan:
    """Damaged lines stay: a newer release may be able to read them."""
    pruner = _Pruner(session)
    return _plan(session, pruner.standing, pruner.exposed_sources)


def exposed(session: Session) -> int:
    """How many lines that git can see hold a reviewer's words about what has since become private."""
    pruner = _Pruner(session)
    shared = (one.record for one in session.answers.stored if not one.file.is_private)
    return sum(bool(pruner.exposed_sources(record)) for record in shared)


def _plan(
    session: Session,
    kept: Callable[[AnyRecord], AnyRecord | None],
    exposed_sources: Callable[[AnyRecord], tuple[Entry, ...]] = lambda record: (),
) -> Plan:
    plan, moved = Plan(), list[Sourced]()
    by_file: dict[AnswerFile, list[Stored]] = {file: [] for file in stored_files(session.run.workspace)}
    for one in session.answers.stored:
        by_file[one.file].append(one)
    for source, lines in by_file.items():
        changes: dict[int, list[str]] = {}
        for one in lines:
            record = kept(one.record)
            if record is None:
                plan.removed += 1
                changes[one.line] = []
            elif not source.is_private and (sources := exposed_sources(record)):
                moved.append(Sourced(record, sources))
                changes[one.line] = []
            elif record != one.record:
                plan.trimmed += 1
                changes[one.line] = [line_of(record)]
        if changes:
            file = open_file(source.home, source.location.relative_to(source.home).as_posix())
            for number in sorted(changes, reverse=True):
                file.replace(number, number, changes[number])
            plan.files.append(file)
    plan.hidden = len(moved)
    plan.files[:0] = answer_files(session, "moved", moved)
    return plan


class _Pruner:
    def __init__(self, session: Session) -> None:
        self._session, self._entries = session, session.index.entries
        episodes = standing_episodes(session.answers)
        self._episodes = {one.id: one for one in episodes if self._all_stand(one.entries + one.also)}
        self._reads = {key: record for record in session.answers.of(Read) for key in record.entries}
        self._waiting: dict[str, set[str]] = {}

    def standing(self, record: AnyRecord) -> AnyRecord | None:
        """What is left of it without the entries that are gone, and without its words about them."""
        match record:
            case Read() | Overrule():
                keys = tuple(key for key in record.entries if key in self._entries)
                if isinstance(record, Read) and not any(self._reads[key] == record for key in keys):
                    return None
                if self._all_stand(self._keys(record)):
                    return record
                trimmed = replace(record, entries=keys, why="")
                return None if not keys else replace(trimmed, also=()) if isinstance(trimmed, Read) else trimmed
            case Episode():
                return record if self._episodes.get(record.id) == record else None
            case Ungrouped():
                return record if record.episodes[0] in self._episodes else None
            case Pattern():
                ids = tuple(episode for episode in record.episodes if episode in self._episodes)
                if ids == record.episodes:
                    return record
                return replace(record, episodes=ids, title="", takeaway="") if ids else None
            case Skip():
                items = tuple(item for item in record.items if item in self._items(record.task))
                return replace(record, items=items) if items else None
        return record if self._all_stand(self._keys(record)) else None

    def _all_stand(self, keys: Iterable[str]) -> bool:
        return all(key in self._entries for key in keys)

    def exposed_sources(self, record: AnyRecord) -> tuple[Entry, ...]:
        """Its sources, if they ask for privacy. Of an entry's copies, the most open one counts."""
        privacy = self._session.privacy
        sources = tuple(
            min(self._entries[key], key=lambda entry: privacy([entry]) != Privacy())
            for key in self._keys(record)
            if key in self._entries
        )
        return sources if any(privacy([entry]) != Privacy() for entry in sources) else ()

    def _keys(self, record: AnyRecord) -> Iterator[str]:
        if isinstance(record, Pattern | Ungrouped):
            episodes = (self._episodes[episode] for episode in record.episodes if episode in self._episodes)
            yield from (key for episode in episodes for key in episode.entries)
        elif isinstance(record, Read | Episode | Compared):
            yield from record.entries + record.also
        else:
            yield from record.items if isinstance(record, Skip) else record.entries

    def _items(self, name: str) -> set[str]:
        if name not in self._waiting:
            items = TASKS[name].waiting(self._session.with_withheld()) if name in TASKS else ()
            self._waiting[name] = {item.key for item in items}
        return self._waiting[name]
