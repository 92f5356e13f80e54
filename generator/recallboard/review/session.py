"""The workspace as one step of a review sees it."""

from collections.abc import Iterable
from copy import copy
from functools import cached_property
from pathlib import Path

from recallboard.answers import Answers, read_answers
from recallboard.answers.keys import Index
from recallboard.edit.storage import Privacy
from recallboard.edit.storage.privacy import denied_by
from recallboard.errors import UsageError
from recallboard.model.document import Entry
from recallboard.model.memory import Memory
from recallboard.model.promotion import Promotion
from recallboard.patterns import find_promotion
from recallboard.pipeline import Run
from recallboard.privacy.sources import source_privacy
from recallboard.text.shortening import shorten
from recallboard.workspace.git.repositories import Finder


class Session:
    """`run` must be assessed.

    With `withheld`, private entries are offered for reading too, in packets of their own. With `agent`, an id, only
    that agent's items are asked about.
    """

    def __init__(self, run: Run, *, withheld: bool = False, agent: str | None = None) -> None:
        self.run, self.withheld, self.agent = run, withheld, agent
        if agent is not None and agent not in (ids := [one.id for one in run.memory.agents]):
            raise UsageError(f"there is no agent {agent!r} here; choose one of: {shorten(', '.join(ids), 300)}")
        self._finder = Finder()

    def renewed(self) -> "Session":
        """After a write."""
        run = Run(self.run.paths, self.run.settings, history=False, previous=self.run)
        return Session(run, withheld=self.withheld, agent=self.agent)

    def with_withheld(self) -> "Session":
        """For an answer, which need not repeat the option that its packet was printed with."""
        wider = copy(self)
        wider.withheld = True
        return wider

    @property
    def memory(self) -> Memory:
        return self.run.memory

    @cached_property
    def index(self) -> Index:
        return Index(self.memory, self.run.workspace.files)

    @cached_property
    def answers(self) -> Answers:
        return read_answers(self.run.workspace)

    @cached_property
    def promotion(self) -> Promotion:
        return find_promotion(self.memory, self.run.settings)

    def keys(self, entries: Iterable[Entry]) -> tuple[str, ...]:
        return tuple(dict.fromkeys(self.index.key_of[entry.id] for entry in entries))

    def entries(self, ids: Iterable[str]) -> tuple[Entry, ...]:
        return tuple(self.memory.entry_by_id[entry] for entry in ids)

    def agents(self, entry: Entry) -> tuple[str, ...]:
        return self.memory.by_path[entry.path].agents

    def home(self, entry: Entry) -> Path:
        """Answers lie in their agent's folder, where they are found whichever PATH is given."""
        agent = self.agents(entry)[0]
        return next(one.folder for one in self.memory.agents if one.id == agent)

    def privacy(self, sources: Iterable[Entry]) -> Privacy:
        """What an answer about these entries needs. Text from two repositories may be committed to neither."""
        entries = list(sources)
        paths = {entry.path for entry in entries}
        is_withheld = any(entry.private for entry in entries)
        places = [self._places[path] for path in paths]
        spans_repositories = len({repository for _, repository in places}) > 1
        found = Privacy(withheld=is_withheld, ignored=spans_repositories)
        for privacy, _ in places:
            found |= privacy
        return found

    @cached_property
    def _places(self) -> dict[str, tuple[Privacy, tuple[Path, ...]]]:
        documents = [document for document in self.memory.documents if not document.installed]
        sources = source_privacy(documents)
        return {
            one.path: (
                Privacy(
                    ignored=sources[one.path].ignored,
                    denied=denied_by(one.location) if sources[one.path].owner_only else 0,
                ),
                tuple(self._finder.tops(str(one.location.parent))[:1]),
            )
            for one in documents
        }
