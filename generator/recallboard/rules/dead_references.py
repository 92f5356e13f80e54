"""What `dead-path` and `dead-command` share: which dead references stand in a document, and how they came to be."""

from collections.abc import Collection, Iterator

from recallboard.model.document import Document
from recallboard.model.memory import Memory
from recallboard.model.repository import DeadReference
from recallboard.rules.problem import RuleContext, is_audited

SHORT_COMMIT = 7


def standing(context: RuleContext, kinds: Collection[str]) -> Iterator[tuple[Document, list[DeadReference]]]:
    """Each thing that a document names in vain, with every place where it does.

    A past week borrows today's references, so its document may not name them yet.
    """
    memory = context.memory
    found: dict[tuple[str, str, str], dict[int, DeadReference]] = {}
    for dead in memory.repository.dead:
        if dead.kind in kinds and _stands(memory, dead):
            found.setdefault((dead.path, dead.kind, dead.target), {}).setdefault(dead.line, dead)
    for (path, *_), places in found.items():
        yield memory.by_path[path], [places[line] for line in sorted(places)]


def _stands(memory: Memory, dead: DeadReference) -> bool:
    document = memory.by_path.get(dead.path)
    return document is not None and is_audited(document) and dead.target in document.text


def may_name(document: Document, dead: DeadReference) -> bool:
    """Whether a message may give the paths around it, which would give private words away."""
    return not document.withheld and dead.line not in document.private_lines


def cause(dead: DeadReference, act: str) -> str:
    if dead.is_uncommitted:
        return f"A change that is not committed yet {act}."
    return f"Commit {dead.commit[:SHORT_COMMIT]} {act} on {dead.day}."
