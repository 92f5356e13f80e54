"""Names the topic files that take moved text, and writes it into them."""

import os
import re
from collections.abc import Iterator
from datetime import date
from itertools import count
from pathlib import Path

from recallboard.edit import appending
from recallboard.edit.changes import Changes, Copy
from recallboard.edit.storage import Privacy, TextFile, make_private
from recallboard.model.document import Document
from recallboard.model.urls import slug
from recallboard.model.vocabulary import Layer, Role
from recallboard.text.dates import find_dates
from recallboard.workspace.layers import place as placement

_MARKER = "<!-- recallboard:moved v1 "
_NAME_WORDS, _NAME_LENGTH = 6, 48
_NUMBERING = re.compile(r"^\W*\d+(?:\.\d+)*[.)、]? ")
_ASIDE = re.compile(r"[(（\[][^()（）\[\]]*+[)）\]]")
_CLOCK = re.compile(r"\b\d\d?:\d\d\b")


def subject(title: str) -> str:
    """A heading without its number and its day. Sections on one subject share a file."""
    title = _ASIDE.sub(lambda aside: "" if any(find_dates(aside[0])) else aside[0], title)
    for day in reversed(list(find_dates(title))):
        title = title[: day.start] + title[day.end :]
    title = " ".join(_NUMBERING.sub("", _CLOCK.sub("", title)).split()).strip(" -–—:：,，")
    return title if any(map(str.isalpha, title)) else ""


def is_topic(document: Document) -> bool:
    """Whether `tidy --fit` made it."""
    return any(f"<!-- {text} ".startswith(_MARKER) for _, _, text in document.comments[:1])


def open_topic(changes: Changes, copy: Copy, title: str, privacy: Privacy) -> TextFile:
    """The file for text of this title from this source, which an earlier or a killed run may have started."""
    for place in _places(copy, title, privacy):
        if not os.path.lexists(place) or place.is_file():
            file = changes.open(place)
            is_own = (
                _marker(copy, file) in file.text
                and changes.opened.privacy_of(file, Layer.KNOWLEDGE).withheld >= privacy.withheld
            )
            if is_own or (file.original is None and not len(file)):
                changes.add_topic(changes.receiver(place), copy.layout.agent, Layer.KNOWLEDGE)
                return file
    raise AssertionError


def add_text(topic: TextFile, copy: Copy, title: str, texts: list[str], day: date | None, privacy: Privacy) -> None:
    """`day` is that of the newest entry. It is stated, since git will take the text for new."""
    if not len(topic):
        front = f"---\ndate: {day}\n---\n\n" if day else ""
        topic.append(f"{front}# {title}\n\n{_marker(copy, topic)}")
    there = topic.original_text
    if new := [text for text in texts if f"\n{text}\n" not in there]:
        appending.append_section(topic, "\n\n".join(new))
    make_private(topic, privacy)


def _marker(copy: Copy, topic: TextFile) -> str:
    source = appending.address(Path(os.path.relpath(copy.file.location, topic.location.parent)))
    return f"{_MARKER}{source} -->"


def _places(copy: Copy, title: str, privacy: Privacy) -> Iterator[Path]:
    """Only names that are read as a topic: not as a daily note, an archive, state or the user's profile."""
    words = slug(title).split("-") if title else []
    name = "-".join(words[:_NAME_WORDS])[:_NAME_LENGTH].strip("-")
    general = f"more-{slug(copy.file.location.stem)}"
    ending = "-private" if privacy.withheld else ""
    choices = [f"{name}{ending}", f"{name}-topic", f"on-{name}-topic"] if name else [f"{general}{ending}"]
    usable = next(filter(_is_read_as_topic, (*choices, f"{general}-topic")), "more")
    return (copy.layout.moved_topic(usable if number == 1 else f"{usable}-{number}") for number in count(1))


def _is_read_as_topic(name: str) -> bool:
    found = placement(f"memory/topics/{name}.md")
    return found is not None and found.role is Role.NOTE and found.layer is Layer.KNOWLEDGE
