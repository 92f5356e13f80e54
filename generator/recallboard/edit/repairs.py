"""Archives or re-verifies one entry, at once."""

import os
import re
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path

from recallboard.edit import archive
from recallboard.edit.changes import Changes, Copy
from recallboard.edit.narrowing import part_at
from recallboard.edit.open_workspace import OpenWorkspace
from recallboard.edit.storage import real_location, save
from recallboard.errors import RefusedError, UsageError
from recallboard.model.document import Document, Entry, Shape
from recallboard.model.memory import Memory
from recallboard.model.vocabulary import Layer, Role

SHORTEST_PREFIX = 4
"""Of an id, as it may be typed."""

_PLACE = re.compile(r"(?P<path>.+?)(?::|#L)(?P<line>\d{1,9})(?:-L?(?P<end>\d{1,9}))?")
_VERIFIED = re.compile(r" ?<!-- (written \([\d-]{10}\), )?verified [\d-]{10} -->")
_LINE_END = re.compile(r"\s*+(?:\\|\^[\w-]++)?\s*+$")
"""A hard break or a block's id, which must stay last."""


@dataclass(frozen=True, slots=True)
class Chosen:
    """An entry in the file where it is to be changed."""

    changes: Changes
    copy: Copy
    document: Document
    entry: Entry
    """Or the part of one that was named."""

    @property
    def is_part(self) -> bool:
        return self.entry not in self.document.entries

    @property
    def place(self) -> str:
        return f"{self.copy.file.path}:{self.entry.start}"


def forget(opened: OpenWorkspace, wanted: str) -> list[str]:
    """`wanted` is an entry's id or PATH:LINE. Returns a line on each thing that was done."""
    with editing(opened, wanted) as chosen:
        return retire(chosen, "It was forgotten on request.")


def confirm(opened: OpenWorkspace, wanted: str) -> list[str]:
    """Marks an entry as verified today, in a comment: its id stays the same, and so does a review of it."""
    with editing(opened, wanted, whole=True) as chosen:
        document, entry, file = chosen.document, chosen.entry, chosen.copy.file
        if document.layer is Layer.DAILY:
            raise RefusedError(f"{chosen.place} is in a daily note, which records a day and never goes stale")
        number = _line_to_mark(chosen)
        line = file.line(number)
        # Without this, the day of verifying would be taken for the day of writing.
        written = f"written ({entry.written.day}), " if entry.written and not entry.labels else ""
        if earlier := _VERIFIED.search(line):
            line, written = line[: earlier.start()] + line[earlier.end() :], earlier[1] or ""
        end = len(line.rstrip().removesuffix("|").rstrip()) if entry.shape is Shape.ROW else _text_end(line)
        file.replace(number, number, [f"{line[:end]} <!-- {written}verified {opened.today} -->{line[end:]}"])
        after = chosen.changes.opened.document(file, document.layer).entries
        if not any(one.start == entry.start and one.dated and one.dated.day == opened.today for one in after):
            raise RefusedError(
                f"{chosen.place} has no line that can carry a date; add (verified {opened.today}) by hand"
            )
        return [f"Confirmed {chosen.place} on {opened.today}: {entry.title}"]


@contextmanager
def editing(opened: OpenWorkspace, wanted: str, *others: Path, whole: bool = False) -> Iterator[Chosen]:
    """Finds the entry, and saves the changes at the end, all under the lock. `others` are further files to lock.

    If another command came first, the entry is found again by its id, so a line number never hits its neighbour.
    """
    document, entry, place, lines = _find(opened, opened.run.memory, wanted)
    offsets = [line - entry.start for line in lines]
    if document.role is Role.ARCHIVE:
        raise RefusedError(f"{document.path} is an archive, which is kept as it is")
    if document.layer is Layer.DAILY and document.day != opened.today:
        raise RefusedError(f"{document.path} is a past daily note, and those are never edited; note what holds now")
    owners = [agent.folder for agent in opened.workspace.agents if opened.id_of(agent) in document.agents]
    places = [place or document.location, *others]
    with opened.writing([*places, *(folder for folder in owners if folder.is_relative_to(opened.root))]):
        opened = opened.current(places)
        memory = opened.run.memory
        if entry.id not in memory.entry_by_id:
            raise RefusedError(f"{document.path}:{entry.start} has just been changed or removed; nothing was written")
        entry = memory.entry_by_id[entry.id]
        changes, document = Changes(opened), memory.by_path[entry.path]
        copies = [copy for copy in changes.copies(document) if place in (None, copy.file.location)]
        if not copies:
            raise RefusedError(f"{document.path} lies in another agent's folder; leave out --agent, or name that one")
        entry = entry if whole else part_at(document, entry, *(entry.start + offset for offset in offsets))
        yield Chosen(changes, copies[0], document, entry)
        save(changes.files)


def retire(chosen: Chosen, reason: str) -> list[str]:
    """Moves the entry to the archive. A file that is one memory goes whole, with its line in the index."""
    changes, copy, entry = chosen.changes, chosen.copy, chosen.entry
    require_movable(chosen)
    if entry.shape is not Shape.FILE:
        return [f"{changes.moved(copy, changes.remove(copy, chosen.document, entry, reason))}: {entry.title}"]
    done = [f"{changes.moved(copy, changes.keep(copy, chosen.document, entry, (1, len(copy.file)), reason))}"]
    for listing in reversed(index_lines(chosen)):
        done.append(changes.moved(listing.copy, changes.remove(listing.copy, listing.document, listing.entry, reason)))
    copy.file.remove()
    return [*done, f"Removed {copy.file.path}"]


def require_movable(chosen: Chosen) -> None:
    if reason := archive.why_stuck(chosen.copy.file, chosen.document, chosen.entry, whole_file=True):
        raise RefusedError(f"not written: {chosen.place} cannot be taken out. {reason}")


def index_lines(chosen: Chosen) -> list[Chosen]:
    """The lines of an index that list the entry's file and no other."""
    changes, memory = chosen.changes, chosen.changes.opened.run.memory
    found: list[Chosen] = []
    for path, line in sorted(
        {(link.source, link.link.line) for link in memory.backlinks.get(chosen.document.path, ())}
    ):
        index = memory.by_path[path]
        targets = {other.document for other in memory.links[path] if other.link.line == line}
        for entry in index.entries if index.role is Role.INDEX and len(targets) == 1 else ():
            if entry.start == entry.end == line and entry.shape is Shape.BULLET:
                found += (Chosen(changes, copy, index, entry) for copy in changes.copies(index)[:1])
    return found


def _find(opened: OpenWorkspace, memory: Memory, wanted: str) -> tuple[Document, Entry, Path | None, tuple[int, int]]:
    """With the real file, where a path names one, and the lines that were named."""
    wanted = wanted.strip()
    if named := _PLACE.fullmatch(wanted):
        document, location = _document_at(opened, memory, named["path"])
        line, end = int(named["line"]), int(named["end"] or named["line"])
        entries = [entry for entry in document.entries if entry.start <= end and line <= entry.end]
        if len(entries) != 1:
            held = f"{len(entries)} entries; name one line" if entries else "no entry; `recallboard recall` shows lines"
            raise UsageError(f"{opened.run.masker.clean(wanted)} holds {held}")
        return document, entries[0], location, (line, end)
    ids = [known for known in memory.entry_by_id if len(wanted) >= SHORTEST_PREFIX and known.startswith(wanted)]
    if len(ids) != 1:
        raise UsageError(f"{opened.run.masker.clean(wanted)!r} is neither the id of one entry nor PATH:LINE")
    entry = memory.entry_by_id[ids[0]]
    return memory.by_path[entry.path], entry, None, (entry.start, entry.end)


def _document_at(opened: OpenWorkspace, memory: Memory, path: str) -> tuple[Document, Path]:
    """The path may start at the agent that was named, at the workspace or at the current folder."""
    bases = (opened.named.folder if opened.named else opened.root, opened.root, Path.cwd())
    places = {
        opened.root / each: source.location
        for source in opened.workspace.files
        for each in (source.path, *source.copies)
    }
    for base in bases:
        place = Path(os.path.normpath(base / path.replace("\\", "/")))
        if location := places.get(place):
            return next(one for one in memory.documents if one.location == location), real_location(place, opened.root)
    raise UsageError(f"{opened.run.masker.clean(path)} is no memory file of this workspace")


def _line_to_mark(chosen: Chosen) -> int:
    """The one that was marked before, or else its last line of prose."""
    document, entry, file = chosen.document, chosen.entry, chosen.copy.file
    aside = {line for first, last, _ in document.comments if first < last for line in range(first, last + 1)}
    aside |= document.code_lines | {heading.line for heading in document.headings}
    lines = [
        number
        for number in range(entry.start, entry.end + 1)
        if number not in aside and file.is_intact(number, number) and any(map(str.isalnum, file.line(number)))
        if entry.shape is Shape.ROW or not file.line(number).lstrip().startswith("|")
    ]
    return max(lines, key=lambda number: (bool(_VERIFIED.search(file.line(number))), number), default=entry.start)


def _text_end(line: str) -> int:
    found = _LINE_END.search(line)
    return found.start() if found else len(line)
