"""The edits of one command, kept in memory until they are saved together."""

from dataclasses import dataclass, replace
from pathlib import Path

from recallboard.edit import appending, archive
from recallboard.edit.layout import Layout
from recallboard.edit.open_workspace import OpenWorkspace
from recallboard.edit.storage import TextFile, changed_meanwhile, real_location
from recallboard.model.document import Document, Entry
from recallboard.model.memory import Memory
from recallboard.model.vocabulary import Layer
from recallboard.model.workspace import Agent, FileDates, SourceFile


@dataclass(frozen=True, slots=True)
class Copy:
    """One real file behind a document; a document that agents share by copy has several."""

    file: TextFile
    layout: Layout


class Changes:
    def __init__(self, opened: OpenWorkspace) -> None:
        self.opened = opened
        self.archives: list[TextFile] = []
        self._files: dict[Path, TextFile] = {}
        self._receivers: set[TextFile] = set()
        self._records: dict[TextFile, list[archive.Record]] = {}
        self._new: dict[TextFile, SourceFile] = {}
        self._layouts: dict[str, Layout] = {}
        self._copies: dict[Path, list[Copy]] = {}

    @property
    def files(self) -> list[TextFile]:
        """In the order of saving: text is in its new place before it leaves the old, and a file goes last of all."""
        while self._records:
            file, records = self._records.popitem()
            archive.keep(file, sorted(records, key=lambda record: record.place), self.opened.today)
        changed = (file for file in self._files.values() if file.changed)
        return sorted(changed, key=lambda file: (file not in self._receivers, file.removed))

    def open(self, place: Path) -> TextFile:
        location = real_location(place, self.opened.root)
        if location not in self._files:
            self._files[location] = self.opened.open(place)
        return self._files[location]

    def receiver(self, place: Path) -> TextFile:
        """A file that takes text from another, and so is saved first."""
        self._receivers.add(file := self.open(place))
        return file

    def add_topic(self, file: TextFile, agent: Agent, layer: Layer) -> None:
        """Makes a new file part of `memory()`."""
        if self.opened.source_at(file.location) is None:
            self._new[file] = self.opened.source(file, layer, agent)

    def layout(self, agent: Agent) -> Layout:
        if agent.id not in self._layouts:
            self._layouts[agent.id] = Layout(self.opened, agent)
        return self._layouts[agent.id]

    def copies(self, document: Document) -> list[Copy]:
        """Those that may be changed: with an agent named, none in another's folder."""
        if document.location not in self._copies:
            source = self.opened.source_at(document.location) or self._new[self._files[document.location]]
            copies = (self._copy(source, self.opened.root / path) for path in (source.path, *source.copies))
            self._copies[document.location] = [*{copy.file: copy for copy in [*filter(None, copies)][::-1]}.values()][
                ::-1
            ]
        return self._copies[document.location]

    def keep(
        self, copy: Copy, document: Document, entry: Entry | None, span: tuple[int, int], reason: str
    ) -> archive.Record:
        """Puts these lines of an entry into its archive, and leaves the file as it is."""
        record = archive.record_of(copy.file, document, entry, span, reason)
        file = self.receiver(archive.archive_place(copy.layout, record))
        if file not in self.archives:
            self.archives.append(file)
        self._records.setdefault(file, []).append(record)
        return record

    def remove(self, copy: Copy, document: Document, entry: Entry, reason: str) -> archive.Record:
        """Moves an entry to its archive. Of several in one file, remove the lowest first."""
        span = archive.span_of(copy.file, document, entry)
        record = self.keep(copy, document, entry, span, reason)
        archive.take_out(copy.file, *span)
        return record

    def list_in_index(self, layout: Layout, place: Path, title: str) -> TextFile | None:
        """Returns the index, where the agent finds this file only through one."""
        if layout.index is None or not place.is_relative_to(layout.index.parent):
            return None
        appending.list_in_index(index := self.open(layout.index), place.relative_to(layout.index.parent), title)
        return index

    def moved(self, copy: Copy, record: archive.Record) -> str:
        """A line that tells where a record went."""
        return f"Moved {record.origin} to {self.opened.shown(archive.archive_place(copy.layout, record))}"

    def memory(self) -> Memory:
        """The workspace as it would be read after saving, but for the archives."""
        sources, dates = list(self.opened.workspace.files), dict(self.opened.workspace.dates)
        for at, source in enumerate(sources):
            for copy in self._copies.get(source.location, ())[:1]:
                if copy.file.changed:
                    sources[at] = replace(source, text=copy.file.text)
                    dates[source.path] = _moved_dates(dates.get(source.path, FileDates()), copy.file)
            if (file := self._files.get(source.location)) in self._receivers and file and file not in self.archives:
                sources[at] = replace(source, text=file.text)
        sources += (replace(source, text=file.text) for file, source in self._new.items())
        return self.opened.read(sources, dates)

    def first_place(self, document: Document, line: int) -> str:
        """With the number that the line had before any change."""
        file = next((copy.file for copy in self._copies.get(document.location, ()) if len(copy.file) >= line), None)
        return f"{document.path}:{line}" if file is None else f"{file.path}:{file.first_number(line) or line}"

    def _copy(self, source: SourceFile, place: Path) -> Copy | None:
        # Memory that a team shares from above lies in no agent's folder.
        first_owner = next(agent for agent in self.opened.workspace.agents if agent.id == source.agents[0])
        holder = self.opened.holder(place) or self.opened.named or first_owner
        if self.opened.named not in (None, holder):
            return None
        file = self.open(place)
        if file not in self._new and file.original_text != source.text:
            raise changed_meanwhile(file.path)
        return Copy(file, self.layout(holder))


def _moved_dates(dates: FileDates, file: TextFile) -> FileDates:
    numbers = [file.first_number(number) for number in range(1, len(file) + 1)]
    days, origins = (
        tuple(each[number - 1] if 0 < number <= len(each) else None for number in numbers) if each else ()
        for each in (dates.line_days, dates.line_origins)
    )
    return replace(dates, line_days=days, line_origins=origins)
