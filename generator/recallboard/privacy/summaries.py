"""Withholds the lines that sum up a withheld file: `- [Me](user_me.md): has asthma`."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from functools import lru_cache

from recallboard.model.document import Document
from recallboard.model.memory import ResolvedLink
from recallboard.model.vocabulary import Role


def without_summaries(
    documents: tuple[Document, ...], links: Mapping[str, Sequence[ResolvedLink]]
) -> tuple[Document, ...]:
    """An index says in one line what each file holds, so that line is as private as the file."""
    withheld = {document.path for document in documents if document.withheld}

    def screened(index: Document) -> Document:
        lines = frozenset(one.link.line for one in links.get(index.path, ()) if one.document in withheld)
        return _with_private(index, lines) if lines else index

    return tuple(screened(one) if one.role is Role.INDEX else one for one in documents)


@lru_cache(maxsize=1024)
def _with_private(index: Document, lines: frozenset[int]) -> Document:
    """Remembered, since an unchanged file must stay the same object."""
    spans = {entry.id: range(entry.start, entry.end + 1) for entry in index.entries}
    spans = {name: span for name, span in spans.items() if not lines.isdisjoint(span)}
    entries = tuple(entry.changed(private=True) if entry.id in spans else entry for entry in index.entries)
    tags = tuple(dict.fromkeys(tag for entry in entries if not entry.private for tag in entry.tags))
    return replace(index, private_lines=index.private_lines.union(lines, *spans.values()), entries=entries, tags=tags)
