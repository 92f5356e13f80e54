"""The reasons to refuse a note, each with what to change."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from recallboard.edit.notes.note import Note
from recallboard.edit.open_workspace import OpenWorkspace
from recallboard.errors import RefusedError
from recallboard.model.document import Document, Entry
from recallboard.model.vocabulary import CURATED, Layer, Outcome, Role
from recallboard.model.workspace import SourceFile
from recallboard.pipeline import read_document


def require_harmless(opened: OpenWorkspace, note: Note) -> None:
    """No option overrides this."""
    for masked in map(opened.run.masker.mask, (note.everything, note.bullet())):
        if masked.secrets:
            raise RefusedError(
                f"not written: it holds a credential ({masked.secrets[0].kind}). "
                "Say where the value is kept, such as the name of a variable, and leave the value out."
            )
        if masked.hidden:
            raise RefusedError(f"not written: it holds hidden text ({masked.hidden[0].kind}). Retype it.")


def refuse(problems: Sequence[str]) -> None:
    if problems:
        listed = "".join(f"\n  {problem}" for problem in problems)
        raise RefusedError(f"not written:{listed}\nChange that, or add --force to write it as it is.")


def weaknesses(opened: OpenWorkspace, source: SourceFile, layer: Layer, lines: range) -> Iterator[str]:
    """Judges the entry on `lines` where it will stand, just as the audit would afterwards."""
    document = read_document(replace(source, layer=layer), opened.today)
    new = [entry for entry in document.entries if entry.start <= lines[-1] and entry.end >= lines[0]]
    failed = (verdict for entry in new for verdict in entry.assessment.verdicts if verdict.outcome is Outcome.FAIL)
    yield from dict.fromkeys(f"Fails the {verdict.gate} gate. {verdict.reason} {verdict.mend}" for verdict in failed)
    for entry in new:
        if same := _duplicate(opened, document, entry):
            place = opened.run.masker.clean(same.path)
            yield f"It duplicates {place}:{same.start}. Edit that entry instead."


def _duplicate(opened: OpenWorkspace, document: Document, entry: Entry) -> Entry | None:
    """The file itself is taken as it is now, under the lock: another writer may just have added the same."""
    # Imported late: a daily note needs none of the audit.
    from recallboard.analyze.lessons import assess
    from recallboard.rules import duplicate_of

    memory, agent = opened.run.memory, opened.id_of(opened.agent)
    earlier = replace(document, agents=(agent,), entries=tuple(old for old in document.entries if old is not entry))
    others = [
        # An auto-memory folder keeps its long-term memories as topic files.
        assess(replace(other, layer=Layer.LONGTERM) if other.layer is Layer.KNOWLEDGE else other)
        for other in memory.of(agent, Layer.IDENTITY, Layer.KNOWLEDGE, *CURATED)
        if other.location != document.location and other.role is not Role.INDEX
        if other.layer is not Layer.KNOWLEDGE or other.role is Role.ONE_MEMORY
    ]
    return duplicate_of(entry, replace(memory, documents=(earlier, *others)), agent, opened.settings)
