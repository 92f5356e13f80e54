"""What a note says, and its Markdown."""

import re
from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from datetime import date
from enum import StrEnum
from functools import cached_property

from recallboard.analyze.plain import first_line, plain_text
from recallboard.edit.fences import open_fences
from recallboard.errors import UsageError
from recallboard.privacy.passages import private_passages
from recallboard.text import lexicon
from recallboard.text.marks import list_item

PARTS = ("context", "conclusion", "lesson", "next_step", "files", "project")
"""The labelled parts of an entry, in the order in which they are written."""

_CONTROL = re.compile("[\x00-\x08\x0b\x0c\x0e-\x1f\x7f\ud800-\udfff]")
_STRUCTURE = re.compile(r"^(\s*+)(?=#{1,6}(?:\s|$)|(?:§|=++|-++)\s*+$)")
_TITLE_LENGTH = 60


class Work(StrEnum):
    """What a note tells the state file."""

    PROGRESS = "progress"
    PENDING = "pending"
    DECISION = "decision"
    DONE = "done"


@dataclass(frozen=True)
class Note:
    text: str
    title: str = ""
    parts: Mapping[str, str] = field(default_factory=dict)
    """By a name in PARTS."""
    tags: tuple[str, ...] = ()

    def __post_init__(self) -> None:
        require_text(self.text, "the note")
        require_text(self.everything, "the note")

    @property
    def everything(self) -> str:
        return "\n".join((self.title, self.text, *self.parts.values(), *self.tags))

    @cached_property
    def words(self) -> Mapping[str, str]:
        """The fixed words, in the note's language."""
        return words_for(self.everything)

    @property
    def summary(self) -> str:
        """Its opening words, up to any private passage: they may come to stand in a file name or an index."""
        return plain_text(_public_start(self.text)) or self.words["heading"]

    @property
    def name(self) -> str:
        return " ".join(_public_start(self.title).split()) or first_line(self.summary, _TITLE_LENGTH)

    def with_title_inside(self) -> "Note":
        """For a place where it gets no heading."""
        return replace(self, text=f"{self.title}: {self.text}", title="") if self.title else self

    def heading(self, before: str = "", after: str = "") -> str:
        title = " ".join(self.title.split()) or self.words["heading"]
        return " ".join(filter(None, ("##", before, title, after)))

    def bullet(self, *, label: str = "", day: date | None = None) -> str:
        """One list item with its parts inside it, so that it is one entry wherever it stands."""
        first, *rest = _contained(self.text)
        opening = " ".join(filter(None, ("-", label and f"{label}:", first, f"({day})" if day else "")))
        lines = [opening, *_indented(rest, 2)]
        said = {**self.parts, "tags": " ".join(map(_hashtag, self.tags))}
        for part in (*PARTS, "tags"):
            if said.get(part, "").strip():
                first, *rest = _contained(said[part])
                lines += [f"  - **{self.words[part]}:** {first}", *_indented(rest, 4)]
        return "\n".join(lines)

    def paragraph(self, day: date | None = None) -> str:
        """The same without its list mark, for a file whose entries are divided in another way."""
        return "\n".join(line[2:] for line in self.bullet(day=day).split("\n"))


def require_text(text: str, name: str) -> None:
    if not text.strip():
        raise UsageError(f"{name} is empty")
    if found := _CONTROL.search(text):
        raise UsageError(f"{name} holds U+{ord(found[0]):04X}, which is not text")


def words_for(text: str) -> Mapping[str, str]:
    return {**lexicon.table("notes", "en"), **lexicon.table("notes", lexicon.detect(text) or "en")}


def _public_start(text: str) -> str:
    return text[: min((passage.start for passage in private_passages(text)), default=None)]


def _contained(text: str) -> list[str]:
    """Its lines, with nothing that could start a section or run on past the entry."""
    lines = [line.rstrip() for line in re.split(r"\r\n|\r|\n", text.strip())]
    if (item := list_item(lines[0])) and not item.is_numbered and not item.indent:
        lines[0] = lines[0].removeprefix(item.marker).lstrip()
    fences = list(open_fences(lines))
    lines = [line if fence else _STRUCTURE.sub(r"\1\\", line) for line, fence in zip(lines, fences, strict=True)]
    if fences[0]:
        lines.insert(0, "")
    return [*lines, fences[-1]] if fences[-1] else lines


def _indented(lines: list[str], width: int) -> list[str]:
    return [" " * width + line if line else "" for line in lines]


def _hashtag(tag: str) -> str:
    return "#" + "-".join(tag.lstrip("#").split())
