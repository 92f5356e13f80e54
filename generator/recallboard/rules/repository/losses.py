"""Tells text that was lost from text that was moved, archived or reworded."""

from collections import Counter
from collections.abc import Iterable, Mapping
from functools import cached_property

from recallboard.model.document import Document, Entry
from recallboard.model.memory import Memory
from recallboard.model.repository import Overwrite
from recallboard.model.vocabulary import Origin
from recallboard.privacy.spans import MASK
from recallboard.rules.blanks import blank_lines
from recallboard.rules.boilerplate import is_boilerplate
from recallboard.rules.problem import quote_lines
from recallboard.rules.substance import wording, written_texts
from recallboard.text.similarity import containment
from recallboard.text.terms import terms
from recallboard.workspace.replaced import FEWEST_CHARACTERS, Replaced

_REWORDED = 0.5
"""The share of an entry's terms that its file must still hold."""
_MOVED = 0.7
"""The same for one entry of another file, where chance has more to choose from."""
_SHOWN = 3


class Survivors:
    """Looks an earlier entry up in today's memory."""

    def __init__(self, memory: Memory) -> None:
        self.memory = memory

    @cached_property
    def _wordings(self) -> set[int]:
        return set[int]().union(*map(written_texts, self.memory.documents))

    @cached_property
    def _entries(self) -> list[Entry]:
        return [entry for document in self.memory.documents if not document.installed for entry in document.entries]

    def missing(self, entries: Iterable[Entry]) -> list[Entry]:
        changed = [entry for entry in entries if wording(entry) not in self._wordings]
        holders = self._holders({term for entry in changed for term in entry.terms}) if changed else {}
        return [entry for entry in changed if not _is_held(set(entry.terms), holders)]

    def _holders(self, wanted: set[str]) -> Mapping[str, list[int]]:
        found: dict[str, list[int]] = {term: [] for term in wanted}
        for number, entry in enumerate(self._entries):
            for term in wanted.intersection(entry.terms):
                found[term].append(number)
        return found


def _is_held(own: set[str], holders: Mapping[str, list[int]]) -> bool:
    shared: Counter[int] = Counter()
    for term in own:
        shared.update(holders[term])
    return max(shared.values(), default=0) >= _MOVED * len(own)


def overwrite(
    change: Replaced, before: Document, survivors: Survivors, elsewhere: Iterable[str], *, public: bool
) -> Overwrite | None:
    """None unless most of what was written is gone. Filling in a template, or removing a credential, is no loss."""
    now = survivors.memory.by_path.get(before.path)
    if before.origin is not Origin.AUTHORED or blank_lines(before) or (now is None and before.withheld):
        return None
    written = [entry for entry in written_texts(before).values() if not is_boilerplate(before, entry)]
    if now and _is_translated(before, now):
        return None
    lost = _not_in([entry for entry in written if MASK not in entry.text], now.text if now else "")
    if _is_most(lost, written):
        lost = survivors.missing(lost)
    for text in elsewhere if _is_most(lost, written) else ():
        lost = [entry for entry in lost if entry.plain not in text and entry.text not in text]
    if not _is_most(lost, written):
        return None
    is_open = now and not public and not any(one.withheld or one.private_lines or one.secrets for one in (before, now))
    return Overwrite(
        before.path,
        before.agents,
        before.local_path,
        before.repository_path or "",
        change.commit.id if change.commit else "",
        change.day,
        change.blob,
        len(lost),
        len(written),
        tuple(quote_lines(before, 1, text=entry.text) for entry in lost[:_SHOWN]) if is_open else (),
    )


def _not_in(entries: list[Entry], text: str) -> list[Entry]:
    said = set(terms(text))
    return [entry for entry in entries if entry.terms and containment(set(entry.terms), said) < _REWORDED]


def _is_most(lost: list[Entry], written: list[Entry]) -> bool:
    size = sum(len(entry.plain) for entry in lost)
    return size >= FEWEST_CHARACTERS and 2 * size > sum(len(entry.plain) for entry in written)


def _is_translated(before: Document, now: Document) -> bool:
    """Another language, and about as many entries: terms cannot tell whether it says the same."""
    old, new = (Counter(entry.language for entry in document.entries).most_common(1) for document in (before, now))
    return bool(old and new) and old[0][0] != new[0][0] and 0.8 <= len(now.entries) / len(before.entries) <= 1.25
