"""Adds an entry to a file in the form that the file, or its runtime, uses."""

import json
import os
import re
from datetime import date
from itertools import count
from pathlib import Path
from urllib.parse import quote

from recallboard.analyze.fields import label_role
from recallboard.analyze.plain import first_line
from recallboard.edit.fences import unclosed_fence
from recallboard.edit.layout import Layout
from recallboard.edit.open_workspace import OpenWorkspace
from recallboard.edit.storage import TextFile
from recallboard.model.urls import slug
from recallboard.model.vocabulary import Layer

SEPARATOR = "§"
TITLES = {Layer.LONGTERM: "Memory", Layer.MISTAKES: "Mistakes", Layer.OBSERVATIONS: "Observations"}
MEMORY_TYPES = {Layer.LONGTERM: "project", Layer.MISTAKES: "feedback"}
"""The layers that an auto-memory folder keeps as one file for each memory."""

_HEADING = re.compile(r"^#{1,6} .*", re.MULTILINE)
_NAME_WORDS = 6
_DESCRIPTION_LENGTH = 150


def start_curated(file: TextFile, layer: Layer) -> None:
    if not file.text.strip():
        file.append(f"# {TITLES[layer]}")


def has_blocks(file: TextFile) -> bool:
    return SEPARATOR in file.text.split("\n")


def append_block(file: TextFile, text: str) -> range:
    """An entry of a file that is divided by `§` lines."""
    if file.text.strip() and file.text.rstrip().rpartition("\n")[2] != SEPARATOR:
        file.append(SEPARATOR)
    return file.append(text)


def append_section(file: TextFile, text: str) -> range:
    """Set off by a blank line."""
    _close_fence(file)
    if file.line(len(file)).strip():
        file.append("")
    return file.append(text)


def append_bullet(file: TextFile, bullet: str, heading: str | None) -> range:
    """Under `heading`, which is added unless it is the file's last; for None, under whatever is last.

    A bullet with a label such as "Fix:" gets the heading anew, or it would be read as part of the one above.
    """
    if heading is not None and ([heading] != _HEADING.findall(file.text)[-1:] or label_role(bullet.partition("\n")[0])):
        append_section(file, heading)
    _close_fence(file)
    continues_list = file.line(len(file)).startswith(("- ", "  "))
    return file.append(bullet) if continues_list else append_section(file, bullet)


def is_flat_list(file: TextFile) -> bool:
    """Bullets with no sections."""
    return "\n- " in f"\n{file.text}" and all(heading.startswith("# ") for heading in _HEADING.findall(file.text))


def free_topic(layout: Layout, layer: Layer, title: str) -> Path:
    """An unused name. Digits are left out, since a date in it would make the file a daily note."""
    name = "_".join(slug(re.sub(r"\d", "", title)).split("-")[:_NAME_WORDS])
    choices = (layout.topic(f"{MEMORY_TYPES[layer]}_{name}{f'_{n}' if n > 1 else ''}") for n in count(1))
    return next(place for place in choices if not os.path.lexists(place))


def topic_text(layer: Layer, title: str, description: str, body: str, today: date) -> str:
    """One memory as a file of its own."""
    about = {"name": title, "description": first_line(description, _DESCRIPTION_LENGTH)}
    lines = [f"{key}: {json.dumps(_one_line(value), ensure_ascii=False)}" for key, value in about.items()]
    return "\n".join(["---", *lines, f"type: {MEMORY_TYPES[layer]}", f"modified: {today}", "---", "", body])


def listed_in_index(opened: OpenWorkspace, layout: Layout, place: Path, title: str) -> list[TextFile]:
    """The index with a link to the file, where there is an index and it has none: the agent finds nothing else."""
    if layout.index is None or not place.is_relative_to(layout.index.parent):
        return []
    index, target = opened.open(layout.index), place.relative_to(layout.index.parent).as_posix()
    address = re.sub(r"[\s()<>%#]", lambda found: quote(found[0]), target)
    if not re.search(rf"(?<![\w-]){re.escape(address)}|\[\[{re.escape(place.stem)}\]\]", index.text):
        label = re.sub(r"([\[\]\\])", r"\\\1", _one_line(title))
        append_bullet(index, f"- [{label}]({address})", None)
    return [index]


def _one_line(text: str) -> str:
    """Some runtimes end the front matter at any `---`."""
    return re.sub(r"-{3,}", "—", "".join(filter(str.isprintable, " ".join(text.split()))))


def _close_fence(file: TextFile) -> None:
    if fence := unclosed_fence(file.text):
        file.append(fence)
