"""The stages in order. Each runs when it is first asked for, so a command pays only for what it uses."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import replace
from functools import cached_property, partial
from pathlib import Path
from typing import TYPE_CHECKING

from recallboard import cache, privacy
from recallboard.config import Settings
from recallboard.model.history import FOLLOWED, History
from recallboard.model.memory import Memory
from recallboard.model.repository import RepositoryFacts
from recallboard.model.workspace import SourceFile, Workspace
from recallboard.pipeline.reader import Reader, read_document
from recallboard.pipeline.replay import Past, read_past
from recallboard.privacy.sources import marked_among_skipped
from recallboard.workspace import read_workspace, read_workspace_at
from recallboard.workspace.removals import removing_commits

if TYPE_CHECKING:
    from recallboard.model.report import Report

__all__ = ["Run", "read_document"]


class Run:
    """One reading of the given folders.

    `history` adds figures, trends and digests. Without `assessed`, entries get no kind or verdicts and only `memory`
    is of use. `ref` reads a git commit instead of the disk. `previous` is an earlier run whose work on unchanged
    files is reused. `progress` hears each stage's name as it starts.
    """

    def __init__(
        self,
        paths: Sequence[Path],
        settings: Settings,
        *,
        history: bool = True,
        assessed: bool = True,
        ref: str | None = None,
        previous: "Run | None" = None,
        progress: Callable[[str], object] = lambda stage: None,
    ) -> None:
        self.paths, self.history, self.ref, self.progress = tuple(paths), history, ref, progress
        self._assessed, self._looks_back = assessed, assessed and ref is None
        # Both sides of a comparison must know the same credentials, or an old one would look new.
        self._other_texts: list[str] = previous._texts if previous and ref else []
        self.settings = replace(settings, as_of=settings.today)
        self._reader: Reader = Reader(self.settings, previous._reader if previous else None, assessed=assessed)

    @cached_property
    def workspace(self) -> Workspace:
        self.progress("Finding memory")
        # The quick commands read too few files to gain, and their masker does not know the past.
        if self._looks_back:
            cache.select([str(path.resolve()) for path in self.paths], self.settings.privacy.public)
        if self.ref is not None:
            return read_workspace_at(self.paths, self.settings, self.ref)
        return read_workspace(self.paths, self.settings)

    @cached_property
    def _past(self) -> Past:
        return read_past(self.workspace, self.settings) if self._looks_back else Past()

    @cached_property
    def _texts(self) -> list[str]:
        files = (*self.workspace.files, *self._past.files())
        texts = [text for file in files for text in (file.text, file.path)]
        # One stray byte has UTF-8 read in a code page, which garbles the labels of its passwords.
        guessed = (file.text.encode(file.encoding, "replace") for file in files if file.encoding != "utf-8")
        return list(dict.fromkeys([*texts, *(data.decode(errors="ignore") for data in guessed), *self._other_texts]))

    @cached_property
    def masker(self) -> privacy.Masker:
        """Knows the past too: a value that was labelled a password last month is still one."""
        masker = privacy.Masker(self._texts, public=self.settings.privacy.public)
        cache.set_scope(replace(self.settings, as_of=None), masker.fingerprint, evict=self._looks_back)
        return masker

    @cached_property
    def memory(self) -> Memory:
        masker = self.masker
        self.progress("Reading entries")
        return self._reader.memory(self.workspace, masker, check=self._check_repository if self._assessed else None)

    def _check_repository(self, memory: Memory) -> RepositoryFacts:
        # Imported late: `recall` and `brief` do without it, and start-up time counts there.
        from recallboard.rules.repository import check_repository

        parse = partial(self._reader.versions, masker=self.masker)
        return check_repository(self.workspace, memory, self.settings, self.ref, parse, self.masker.clean)

    def memory_of(self, files: Iterable[SourceFile]) -> Memory:
        """Only some files are parsed, though a credential that any file gives away is masked in them."""
        return self._reader.memory(replace(self.workspace, files=tuple(files)), self.masker)

    @cached_property
    def report(self) -> "Report":
        """Masked, with nothing withheld."""
        # Imported late: `recall` and `brief` stop at `memory`, and start-up time counts there.
        from recallboard import patterns, rules
        from recallboard.model.report import Report

        memory, settings = self.memory, self.settings
        self.progress("Finding patterns")
        promoted = patterns.find_promotion(memory, settings)
        self.progress("Auditing")
        findings, scores = rules.with_points(memory, rules.audit(memory, promoted, settings), settings)
        report = Report(memory, findings, scores, promoted)
        if not self.history:
            return report
        from recallboard.metrics import measure

        self.progress("Measuring")
        return measure(report, self._history, settings)

    @cached_property
    def _history(self) -> History:
        if not (self.history and self._looks_back):
            return History()
        return self._past.history(removing_commits(self.workspace, self.settings, FOLLOWED), self._reader, self.masker)

    @cached_property
    def digest(self) -> bytes:
        """Equal for two runs from which the same site follows, linked images included."""
        present = self.memory.digest
        linked = {link.file for links in self.memory.links.values() for link in links if link.file}
        return cache.digest(
            self.settings,
            present,
            sorted(marked_among_skipped(self.workspace)),
            self._history.digest,
            [(file, file.stat().st_ctime_ns) for file in sorted(linked) if file.is_file()],
        )

    @cached_property
    def published(self) -> "Report":
        """What the site, the report and the CI formats may show."""
        from recallboard.privacy.withholding import withhold

        return withhold(self.report, self.settings, marked_among_skipped(self.workspace))
