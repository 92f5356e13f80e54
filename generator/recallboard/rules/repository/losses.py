"""Tells text that was lost from text that was moved, archived or reworded."""

from collections import Counter
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from itertools import chain

from recallboard.model.document import Document, Entry, Shape
from recallboard.model.memory import Memory
from recallboard.model.repository import Overwrite
from recallboard.model.vocabulary import Layer, Origin, Role
from recallboard.privacy.spans import MASK
from recallboard.rules.blanks import blank_lines
from recallboard.rules.boilerplate import is_boilerplate
from recallboard.rules.problem import quote_lines
from recallboard.rules.substance import written_texts
from recallboard.text.similarity import containment
from recallboard.text.terms import terms
from recallboard.workspace.replaced import FEWEST_CHARACTERS, Replaced

_REWORDED = 0.5
"""The share of an entry's terms that its file must still hold."""
_MOVED = 0.7
"""The same for one entry of another file, where chance has more to choose from."""
_FEWEST_TERMS = 4
_SHOWN = 3


@dataclass(frozen=True, slots=True)
class Suspect:
    """A replacement after which the file itself no longer says most of what it did."""

    change: Replaced
    before: Document
    written: list[Entry]
    lost: list[Entry]


def suspect(change: Replaced, before: Document, memory: Memory) -> Suspect | None:
    """Filling in a template, translating, or removing a credential is no loss."""
    now = memory.by_path.get(before.path)
    if before.origin is not Origin.AUTHORED or blank_lines(before) or (now is None and before.withheld):
        return None
    if now and _is_translated(before, now):
        return None
    written = [entry for entry in written_texts(before).values() if not _is_preamble(before, entry)]
    if before.role is Role.INDEX:  # A line that only leads to a topic file holds nothing of its own.
        linking = {link.line for link in before.links}
        written = [entry for entry in written if entry.start not in linking]
    lost = _not_in([entry for entry in written if MASK not in entry.text], now.text if now else "")
    return Suspect(change, before, written, lost) if _is_most(lost, written) else None


def without_moved(found: Suspect, texts: Iterable[str]) -> Suspect:
    for text in texts:
        found = replace(found, lost=[entry for entry in found.lost if entry.text not in text])
    return found


def overwrites(suspects: Sequence[Suspect], memory: Memory, *, public: bool) -> Iterator[Overwrite]:
    """Those whose text is in no other file either. One pass over today's memory serves them all."""
    wanted = {term for found in suspects for entry in found.lost for term in entry.terms}
    holders: dict[str, list[int]] = {term: [] for term in wanted}
    today = (entry for document in memory.documents if not document.installed for entry in document.entries)
    for number, entry in enumerate(today if wanted else ()):
        for term in wanted.intersection(entry.terms):
            holders[term].append(number)
    for found in suspects:
        lost = [entry for entry in found.lost if not _has_moved(entry, holders)]
        if _is_most(lost, found.written):
            yield _overwrite(replace(found, lost=lost), memory.by_path.get(found.before.path), public=public)


def _has_moved(entry: Entry, holders: Mapping[str, list[int]]) -> bool:
    """As a whole, or sentence by sentence into several entries."""
    parts = [set(terms(sentence.text)) & holders.keys() for sentence in entry.sentences if not sentence.is_heading]
    held = sum(len(part) for part in parts if len(part) >= _FEWEST_TERMS and _is_held(part, holders))
    return _is_held(set(entry.terms), holders) or held > _MOVED * max(sum(map(len, parts)), len(set(entry.terms)))


def _is_held(own: set[str], holders: Mapping[str, list[int]]) -> bool:
    shared = Counter(chain.from_iterable(holders[term] for term in own))
    return max(shared.values(), default=0) >= _MOVED * len(own)


def _overwrite(found: Suspect, now: Document | None, *, public: bool) -> Overwrite:
    before, change = found.before, found.change
    is_open = now and not public and not any(one.withheld or one.private_lines or one.secrets for one in (before, now))
    return Overwrite(
        before.path,
        before.agents,
        before.local_path,
        before.repository_path or "",
        change.commit.id if change.commit else "",
        change.day,
        change.blob,
        len(found.lost),
        round(_size(found.lost) / _size(found.written), 2),
        tuple(quote_lines(before, 1, text=entry.text) for entry in found.lost[:_SHOWN]) if is_open else (),
    )


def _is_preamble(document: Document, entry: Entry) -> bool:
    opens = entry is document.entries[0] and entry.shape is Shape.PARAGRAPH and document.layer is not Layer.DAILY
    return (opens and "preamble" in entry.cues) or is_boilerplate(document, entry)


def _not_in(entries: list[Entry], text: str) -> list[Entry]:
    said = set(terms(text))
    return [entry for entry in entries if entry.terms and containment(set(entry.terms), said) < _REWORDED]


def _size(entries: list[Entry]) -> int:
    return sum(len(entry.plain) for entry in entries)


def _is_most(lost: list[Entry], written: list[Entry]) -> bool:
    return _size(lost) >= FEWEST_CHARACTERS and 2 * _size(lost) > _size(written)


def _is_translated(before: Document, now: Document) -> bool:
    """Another language, or a mended encoding, at about the same length: terms cannot tell if it says the same."""
    old, new = (Counter(entry.language for entry in document.entries).most_common(1) for document in (before, now))
    return bool(old and new) and old[0][0] != new[0][0] and len(now.entries) >= 0.8 * len(before.entries)
