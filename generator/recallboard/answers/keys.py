"""Names an entry by its content, so that an answer follows it when it moves and lapses when it is edited."""

import re
from collections.abc import Iterable, Sequence
from datetime import date
from weakref import WeakKeyDictionary

from recallboard.model.document import DateSource, Document, Entry
from recallboard.model.memory import Memory, Skill
from recallboard.model.urls import short_hash
from recallboard.model.vocabulary import CURATED, Layer, Origin, Role
from recallboard.model.workspace import SourceFile

SHORT_COMMENT = re.compile(r"<!--[^<>]{0,200}-->")
"""Such as the marks of `confirm` and `promote`. A reviewer is not shown them, and a key ignores them."""
_READ_LAYERS = CURATED | {Layer.DAILY, Layer.KNOWLEDGE, Layer.STATE}
_UNREAD_ORIGINS = (Origin.SKELETON, Origin.DREAMING)
_DAYS_OF_EDITING = (DateSource.GIT, DateSource.FILE_TIME, DateSource.STAMP, DateSource.REVIEW)
_known: WeakKeyDictionary[Document, tuple[str, ...]] = WeakKeyDictionary()


def content_key(text: str) -> str:
    """Part of the stored format. Spacing, short comments and a leading list or heading mark make no difference."""
    words = SHORT_COMMENT.sub("", text).split() or text.split()
    if len(words) > 1 and words[0][-1] in "-*+.)#" and not words[0].strip("-*+.)#0123456789"):
        del words[0]
    return short_hash(" ".join(words), length=14)


def skill_key(skill: Skill) -> str:
    return short_hash("skill", skill.folder.folder_name, length=14)


def reviewable(document: Document) -> Sequence[Entry]:
    """The entries that are worth a reviewer's time, private ones included."""
    if document.layer not in _READ_LAYERS or document.role in (Role.ARCHIVE, Role.DREAMING) or document.installed:
        return ()
    return [entry for entry in document.entries if entry.origin not in _UNREAD_ORIGINS]


def day_of(entry: Entry, document: Document) -> date | None:
    """The day that the note itself gives. The day of a commit or a stamp says nothing of when something happened."""
    written = entry.written
    return document.day or (written.day if written and written.source not in _DAYS_OF_EDITING else None)


class Index:
    """One memory's entries by key. Keys rest on the unmasked text, so that no setting or new mask changes them."""

    def __init__(self, memory: Memory, files: Iterable[SourceFile]) -> None:
        self.memory = memory
        texts = {file.location: file.text for file in files}
        self.key_of: dict[str, str] = {}
        """By entry id."""
        self.entries: dict[str, list[Entry]] = {}
        for document in memory.documents:
            if document.layer is not Layer.SKILLS or (document.role is Role.SKILL and not document.installed):
                for entry, key in zip(document.entries, _keys(document, texts[document.location]), strict=True):
                    self.key_of[entry.id] = key
                    self.entries.setdefault(key, []).append(entry)

    def public(self, key: str) -> list[Entry]:
        return [entry for entry in self.entries.get(key, ()) if not entry.private]

    def all_public(self, keys: Iterable[str]) -> bool:
        """Whether a reviewer's words about these entries may still be shown."""
        return all(map(self.public, keys))

    def day(self, entry: Entry) -> date | None:
        return day_of(entry, self.memory.by_path[entry.path])


def _keys(document: Document, text: str) -> tuple[str, ...]:
    if document not in _known:
        lines = text.split("\n")
        _known[document] = tuple(content_key(" ".join(lines[one.start - 1 : one.end])) for one in document.entries)
    return _known[document]
