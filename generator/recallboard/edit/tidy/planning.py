"""Works through the chores in memory until none is left, so that a second run has nothing to do."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field, replace
from pathlib import Path

from recallboard.edit import archive
from recallboard.edit.layout import Layout
from recallboard.edit.open_workspace import OpenWorkspace
from recallboard.edit.storage import TextFile, changed_meanwhile, real_location
from recallboard.edit.tidy.chores import Chore, chores
from recallboard.edit.tidy.trimming import trimmed
from recallboard.model.document import Document
from recallboard.model.memory import Memory
from recallboard.model.workspace import Agent, FileDates, SourceFile
from recallboard.patterns import find_promotion
from recallboard.pipeline import Run
from recallboard.rules import audit
from recallboard.workspace.startups import read_startups

_MOST_ROUNDS = 20
_FOR_A_PERSON = ("conflict", "junk-promoted", "truncated", "over-budget")
"""Findings that call for cleaning, but not of a kind that is safe without judgement."""


@dataclass
class Plan:
    archives: dict[Path, TextFile] = field(default_factory=dict)
    edited: dict[Path, TextFile] = field(default_factory=dict)
    """By real location, as are the archives."""
    done: list[str] = field(default_factory=list)
    left: list[str] = field(default_factory=list)

    @property
    def files(self) -> list[TextFile]:
        """In the order of saving: text is in its archive before it leaves its file."""
        return [file for file in (*self.archives.values(), *self.edited.values()) if file.changed]


def plan_tidy(opened: OpenWorkspace) -> Plan:
    """For the agent that was named, or else for all. One change can lead to another, as a trimmed rule to a merge."""
    planner, run = _Planner(opened), opened.run
    for _ in range(_MOST_ROUNDS):
        if not planner.do_round(run.memory):
            break
        run = _with_edits(opened, run, planner.plan.edited)
    return planner.plan


@dataclass(frozen=True, slots=True)
class _Copy:
    """One real file behind a document; a document that agents share by copy has several."""

    file: TextFile
    layout: Layout


class _Planner:
    def __init__(self, opened: OpenWorkspace) -> None:
        self.opened, self.plan = opened, Plan()
        self._sources = {file.location: file for file in opened.workspace.files}
        self._layouts: dict[str, Layout] = {}
        self._copies: dict[Path, list[_Copy]] = {}
        self._first_said: dict[str, str] = {}
        """What is left keeps its first wording, whose line numbers are still those of the files on disk."""

    def do_round(self, memory: Memory) -> bool:
        """Whether it changed anything."""
        promotion = find_promotion(memory, self.opened.settings)
        findings = audit(memory, promotion, self.opened.settings)
        checked = [
            self._checked(chore) for chore in chores(memory, promotion, findings) if self._covers(chore.document)
        ]
        sure = {chore.entry.id: chore for chore in reversed(checked) if not chore.doubt}
        ready = [chore for chore in sure.values() if not (chore.relies_on and chore.relies_on.id in sure)]
        left = {
            f"{chore.entry.id} {chore.reason}": self._line(chore)
            for chore in checked
            if chore.doubt and chore.entry.id not in sure
        } | {
            finding.fingerprint: f"{self._place(document, finding.line)}: {finding.message} {finding.fix}"
            for finding in findings
            if finding.rule in _FOR_A_PERSON and not finding.silenced
            if self._covers(document := memory.by_path[finding.path])
        }
        self.plan.left = [self._first_said.setdefault(key, line) for key, line in left.items()]
        ready.sort(key=lambda chore: (chore.document.path, chore.entry.start))
        self.plan.done += map(self._line, ready)
        # From the foot of each file, so that the lines above keep their numbers.
        records: dict[TextFile, list[archive.Record]] = {}
        for chore in reversed(ready):
            for file, record in self._carry_out(chore):
                records.setdefault(file, []).append(record)
        for file in reversed(records):
            archive.keep(file, records[file][::-1], self.opened.today)
        return bool(ready)

    def _covers(self, document: Document) -> bool:
        return self.opened.named is None or self.opened.id_of(self.opened.named) in document.agents

    def _checked(self, chore: Chore) -> Chore:
        if chore.doubt:
            return chore
        document, entry = chore.document, chore.entry
        copies = self._copies_of(self._sources[document.location])
        doubt = next(filter(None, (archive.why_stuck(copy.file, document, entry) for copy in copies)), "")
        if not copies:
            doubt = "It lies in another agent's folder."
        elif any(copy.file.is_read_only for copy in copies):
            doubt = "Its file is read-only."
        elif chore.trims and (entry.private or copies[0].file.excerpt(entry.start, entry.end) != entry.text):
            doubt = "It holds a credential, or private or hidden text."
        return replace(chore, doubt=doubt)

    def _carry_out(self, chore: Chore) -> Iterator[tuple[TextFile, archive.Record]]:
        """Yields what must be kept, with its archive."""
        document, entry = chore.document, chore.entry
        for copy in self._copies[document.location]:
            file = self.plan.edited.setdefault(copy.file.location, copy.file)
            span = (entry.start, entry.end) if chore.trims else archive.span_of(file, document, entry)
            record = archive.record_of(file, document, entry, span, chore.reason)
            yield self._archive(archive.archive_place(copy.layout, record)), record
            if chore.trims:
                file.replace(*span, trimmed(entry))
            else:
                archive.take_out(file, *span)

    def _copies_of(self, source: SourceFile) -> list[_Copy]:
        if source.location not in self._copies:
            copies: dict[Path, _Copy] = {}
            for place in (self.opened.root / path for path in (source.path, *source.copies)):
                # Memory that a team shares from above lies in no agent's folder.
                holder = self.opened.holder(place) or self.opened.named or self._first_owner(source)
                if self.opened.named in (None, holder):
                    file = self.opened.open(place)
                    if file.original_text != source.text:
                        raise changed_meanwhile(file.path)
                    if holder.id not in self._layouts:
                        self._layouts[holder.id] = Layout(self.opened, holder)
                    copies.setdefault(file.location, _Copy(file, self._layouts[holder.id]))
            self._copies[source.location] = list(copies.values())
        return self._copies[source.location]

    def _first_owner(self, source: SourceFile) -> Agent:
        return next(agent for agent in self.opened.workspace.agents if agent.id == source.agents[0])

    def _archive(self, place: Path) -> TextFile:
        location = real_location(place, self.opened.root)
        if location not in self.plan.archives:
            self.plan.archives[location] = self.opened.open(place)
        return self.plan.archives[location]

    def _line(self, chore: Chore) -> str:
        return f"{self._place(chore.document, chore.entry.start)}: {chore.reason} {chore.doubt}".rstrip()

    def _place(self, document: Document, line: int) -> str:
        """With the number that the line had before any change."""
        file = next((copy.file for copy in self._copies.get(document.location, ()) if len(copy.file) >= line), None)
        return f"{document.path}:{line}" if file is None else f"{file.path}:{file.first_number(line)}"


def _with_edits(opened: OpenWorkspace, run: Run, edited: Mapping[Path, TextFile]) -> Run:
    """The workspace as it would be read after saving."""
    by_path = {file.path: file for file in edited.values()}
    files, dates = list(opened.workspace.files), dict(opened.workspace.dates)
    for at, source in enumerate(files):
        paths = (opened.run.masker.clean(path) for path in (source.path, *source.copies))
        if (file := next((by_path[path] for path in paths if path in by_path), None)) is not None:
            files[at] = replace(source, text=file.text)
            dates[source.path] = _moved_dates(dates.get(source.path, FileDates()), file)
    startups = read_startups(opened.workspace.agents, files, opened.settings, opened.today)
    again = Run(run.paths, opened.settings, history=False, previous=run)
    again.workspace = replace(opened.workspace, files=tuple(files), dates=dates, startups=startups)
    again.masker = run.masker
    return again


def _moved_dates(dates: FileDates, file: TextFile) -> FileDates:
    days = dates.line_days
    numbers = (file.first_number(number) for number in range(1, len(file) + 1))
    return replace(dates, line_days=tuple(days[number - 1] for number in numbers if number <= len(days)))
