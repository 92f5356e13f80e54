"""What changed in memory between a commit and now."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass, replace

from recallboard.metrics.changes import entry_changes
from recallboard.model.document import Document
from recallboard.model.memory import Memory
from recallboard.model.metrics import Digest, EntryChange
from recallboard.model.promotion import Promotion
from recallboard.model.report import Report
from recallboard.model.vocabulary import Layer
from recallboard.pipeline import Run
from recallboard.privacy.withholding import withhold


@dataclass(frozen=True)
class IdentityChange:
    kind: str
    path: str | None
    """None where the name is withheld."""


@dataclass(frozen=True)
class NewCut:
    """Lines that an agent used to get, or that are new, and that its runtime now drops."""

    agent: str
    path: str
    lines: tuple[int, ...]


@dataclass(frozen=True)
class Difference:
    entries: tuple[EntryChange, ...]
    identity: tuple[IdentityChange, ...]
    cuts: tuple[NewCut, ...]
    scores: tuple[tuple[str | None, int | None, int | None], ...]
    """(agent, before, after), the team first."""


def difference(past: Run, now: Run) -> Difference:
    earlier = {score.agent: score.value for score in past.report.scores}
    scores = sorted(now.report.scores, key=lambda score: score.agent is not None)
    return Difference(
        entries=_entries(past, now),
        identity=tuple(_identity(past, now)),
        cuts=tuple(_new_cuts(past.report.memory, now)),
        scores=tuple((score.agent, earlier.get(score.agent), score.value) for score in scores),
    )


def _entries(past: Run, now: Run) -> tuple[EntryChange, ...]:
    def masked(text: str) -> str:
        # Only one side may have the label that gives a value away.
        return now.masker.mask(past.masker.mask(text).text).text

    found = entry_changes(past.report.memory.documents, now.report.memory.documents)
    changes = tuple(replace(change, text=masked(change.text), before=masked(change.before)) for change in found)
    # The publishing filter works on a report, so the changes pass through it as a digest of one.
    today = now.settings.today
    carrier = Report(now.memory, (), (), Promotion(), digests=(Digest(None, "", today, today, "", changes=changes),))
    return withhold(carrier, now.settings).digests[0].changes or ()


def _identity(past: Run, now: Run) -> Iterator[IdentityChange]:
    before, after = ({file.path: file.text for file in run.workspace.files} for run in (past, now))
    documents = {document.path for run in (past, now) for document in run.report.memory.of(None, Layer.IDENTITY)}
    for path in sorted(documents):
        if before.get(path) != after.get(path):
            kind = "added" if path not in before else "removed" if path not in after else "changed"
            yield IdentityChange(kind, path if _name_is_published(path, past, now) else None)


def _name_is_published(path: str, *runs: Run) -> bool:
    return all(path in run.published.memory.by_path for run in runs if path in run.report.memory.by_path)


def _new_cuts(past: Memory, now: Run) -> Iterator[NewCut]:
    """Lines are matched by their text, since an edit above moves them."""
    already = Counter((agent, document.key, text) for agent, document, _, text in _cut_lines(past))
    found: dict[tuple[str, str], list[int]] = {}
    for agent, document, number, text in _cut_lines(now.report.memory):
        already[agent, document.key, text] -= 1
        if already[agent, document.key, text] < 0:
            found.setdefault((agent, document.path), []).append(number)
    for (agent, path), numbers in found.items():
        yield NewCut(agent, path if _name_is_published(path, now) else "a withheld file", tuple(numbers))


def _cut_lines(memory: Memory) -> Iterator[tuple[str, Document, int, str]]:
    for startup in memory.startups:
        for file in startup.files:
            if document := memory.by_path.get(file.path):
                for start, end in file.cut:
                    numbered = enumerate(document.lines[start - 1 : end], start)
                    yield from ((startup.agent, document, number, text) for number, text in numbered if text.strip())
