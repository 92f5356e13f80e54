"""Finds folders of one-off reports, which age together and are not meant to be kept up."""

import posixpath
from collections.abc import Mapping

from recallboard.memo import per_object
from recallboard.model.document import Document
from recallboard.model.memory import Memory
from recallboard.model.vocabulary import Layer, Role
from recallboard.rules.problem import is_audited
from recallboard.rules.substance import written_texts

_FEWEST = 3
_MEMORY_FOLDERS = ("", "memory", "memories", "memory-bank")


@per_object
def stale_reports(memory: Memory) -> Mapping[str, tuple[Document, ...]]:
    """For each stale report, by path, all the stale ones of its folder, the oldest first."""
    folders: dict[str, list[Document]] = {}
    for document in memory.of(None, Layer.KNOWLEDGE):
        if may_be_a_report(document) and is_audited(document) and memory.is_stale(document) and written_texts(document):
            folders.setdefault(posixpath.dirname(document.path), []).append(document)
    groups = (
        tuple(sorted(stale, key=lambda document: (-(memory.age(document) or 0), document.path)))
        for stale in folders.values()
        if len(stale) >= _FEWEST and 2 * sum(map(_was_written_once, stale)) > len(stale)
    )
    return {document.path: group for group in groups for document in group}


def may_be_a_report(document: Document) -> bool:
    """A plain note in a folder of its own kind, below the agent's memory."""
    folder = posixpath.basename(posixpath.dirname(document.local_path))
    return document.role is Role.NOTE and folder not in _MEMORY_FOLDERS


def _was_written_once(document: Document) -> bool:
    return len({change.day for change in document.changes if not change.dates_nothing}) <= 1
