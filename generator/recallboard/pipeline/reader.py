"""Takes source files through masking, parsing, assessment and dating, each once."""

from collections.abc import Callable
from dataclasses import fields, replace
from datetime import date
from typing import TYPE_CHECKING

from recallboard import cache
from recallboard.analyze.addresses import document_urls
from recallboard.analyze.dating import with_dates
from recallboard.analyze.document import parse_document
from recallboard.analyze.links import resolve_links
from recallboard.analyze.skills import collect_skills, installed_paths
from recallboard.config import Settings
from recallboard.model.document import Document
from recallboard.model.interning import interned
from recallboard.model.memory import Memory
from recallboard.model.repository import RepositoryFacts
from recallboard.model.workspace import FileDates, SourceFile, Workspace
from recallboard.pipeline.names import with_masked_names
from recallboard.privacy import Masked, Masker, screened
from recallboard.privacy.summaries import without_summaries

if TYPE_CHECKING:
    from recallboard.answers import Reviews

_NO_DATES = FileDates()


def read_document(source: SourceFile, as_of: date) -> Document:
    """One file on its own, with no history."""
    masked = Masker([source.text], public=False).mask(source.text)
    return with_dates(_assess(_undated(source, masked, Settings(as_of=as_of), installed=False)), _NO_DATES, as_of)


def _assess(document: Document) -> Document:
    # Imported late: `recall` and `brief` need no verdicts, and start-up time counts there.
    from recallboard.analyze.lessons import assess

    return assess(document)


def _undated(source: SourceFile, masked: Masked, settings: Settings, *, installed: bool) -> Document:
    document = parse_document(source, masked.text, masked.private_lines)
    document = replace(document, secrets=masked.secrets, hidden=masked.hidden, installed=installed)
    return screened(document, settings)


class Reader:
    """Hands out the same Document for the same file and dates, within a run and from the run before."""

    def __init__(self, settings: Settings, previous: "Reader | None" = None, *, assessed: bool = True) -> None:
        self._settings, self._assessed = settings, assessed
        self._conditions = cache.digest(replace(settings, as_of=None))
        self._analysed: dict[tuple[SourceFile, bool, bool], Document] = {}
        self._dated: dict[tuple[Document, FileDates, str | None], Document] = {}
        self._memories: dict[date | None, Memory] = {}
        self._harmless_names: set[str] = set()
        self._masking: object = None
        self._urls: dict[str, str] = {}
        self._reviews: Reviews | None = None
        self._facts = RepositoryFacts()
        # Only the run before is kept, so a long `serve` does not hoard every version of a file.
        self._previous = (
            previous if previous and (previous._settings, previous._assessed) == (settings, assessed) else None
        )
        if previous:
            previous._previous = None

    def memory(
        self,
        workspace: Workspace,
        masker: Masker,
        day: date | None = None,
        check: Callable[[Memory], RepositoryFacts] | None = None,
    ) -> Memory:
        """`day` is that of a past workspace, which is read after the present one and borrows its addresses.

        `check` holds the present against its repository, and a past workspace borrows those facts too.
        """
        workspace = with_masked_names(workspace, masker, self._harmless_names)
        if day is None:
            self._urls = document_urls(workspace.files)
        installed = installed_paths(workspace.skills, workspace.files)
        documents = tuple(
            self._date(
                self._analyse(file, masker, installed=file.path in installed, assessed=self._assessed),
                workspace.dates.get(file.path, _NO_DATES),
                self._urls.get(file.path),
            )
            for file in workspace.files
        )
        links = resolve_links(documents, workspace.agents, [folder for _, folder in workspace.roots])
        documents = without_summaries(documents, links)
        memory = Memory(
            as_of=day or self._settings.today,
            stale_days=self._settings.audit.stale_days,
            agents=workspace.agents,
            documents=documents,
            skills=collect_skills(workspace.skills, documents, links),
            startups=workspace.startups,
            links=links,
            skipped=workspace.skipped,
            recalls=workspace.recalls,
            recall_logged=workspace.recall_logged,
        )
        if self._assessed:
            memory = self._reviewed(memory, workspace, masker, is_past=day is not None)
        self._facts = check(memory) if check else self._facts
        memory = replace(memory, repository=self._facts.until(memory.as_of))
        earlier = self._previous._memories.get(day) if self._previous else None
        is_same = earlier and all(getattr(earlier, part.name) == getattr(memory, part.name) for part in fields(Memory))
        self._memories[day] = earlier if earlier and is_same else memory
        return self._memories[day]

    def _reviewed(self, memory: Memory, workspace: Workspace, masker: Masker, *, is_past: bool) -> Memory:
        """The answers on disk today hold for past weeks and commits too, since they follow an entry's text."""
        from recallboard.answers import Reviews, read_answers

        if self._reviews is None or not is_past:
            self._reviews = Reviews(read_answers(workspace), masker)
        return self._reviews.applied(memory, workspace.files)

    def versions(self, files: tuple[SourceFile, ...], masker: Masker) -> tuple[Document, ...]:
        """Past files, cut into entries but not dated, and assessed only where that is already done."""
        named = with_masked_names(Workspace((), files), masker, self._harmless_names).files
        return tuple(
            self._analysed.get((file, False, True)) or self._analyse(file, masker, installed=False, assessed=False)
            for file in named
        )

    def _analyse(self, file: SourceFile, masker: Masker, *, installed: bool, assessed: bool) -> Document:
        def analyse() -> Document:
            document = _undated(file, masker.mask(file.text), self._settings, installed=installed)
            return _assess(document) if assessed else document

        key = (file, installed, assessed)
        if key not in self._analysed:
            self._masking = masker.fingerprint
            known = self._previous._analysed if self._previous and self._previous._masking == self._masking else {}
            self._analysed[key] = known.get(key) or interned(
                cache.cached("document", lambda: (key, self._conditions, masker.fingerprint), Document, analyse),
                file.text,
            )
        return self._analysed[key]

    def _date(self, document: Document, dates: FileDates, url: str | None) -> Document:
        key = (document, dates, url)
        if key not in self._dated:
            self._dated[key] = (self._previous._dated.get(key) if self._previous else None) or replace(
                with_dates(document, dates, self._settings.today), url=None if document.withheld else url
            )
        return self._dated[key]
