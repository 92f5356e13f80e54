"""Adds an entry to a file in the form that the file, or its runtime, uses."""

import json
import os
import re
from datetime import date
from itertools import count
from pathlib import Path
from urllib.parse import quote

from recallboard.analyze.fields import label_role
from recallboard.analyze.outline import read_outline
from recallboard.analyze.plain import first_line
from recallboard.edit.layout import Layout
from recallboard.edit.storage import TextFile
from recallboard.model.urls import slug
from recallboard.model.vocabulary import Layer
from recallboard.text.front_matter import read_front_matter

SEPARATOR = "§"
TITLES = {Layer.LONGTERM: "Memory", Layer.MISTAKES: "Mistakes", Layer.OBSERVATIONS: "Observations"}
MEMORY_TYPES = {Layer.LONGTERM: "project", Layer.MISTAKES: "feedback"}
"""The layers that an auto-memory folder keeps as one file for each memory."""

_HEADING = re.compile(r"^#{1,6} .*", re.MULTILINE)
_FENCE = re.compile(r"^ {0,3}(`{3,}|~{3,})", re.MULTILINE)
_HTML_CLOSERS = ("-->", "</pre>", "</script>", "</style>", "</textarea>", "?>", "]]>", ">")
_NAME_WORDS = 6
_DESCRIPTION_LENGTH = 150


def start_curated(file: TextFile, layer: Layer) -> None:
    if not file.text.strip() and layer in TITLES:
        file.append(f"# {TITLES[layer]}")


def has_blocks(file: TextFile) -> bool:
    return SEPARATOR in file.text.split("\n")


def append_block(file: TextFile, text: str) -> range:
    """An entry of a file that is divided by `§` lines."""
    _close_block(file)
    if file.text.strip() and file.text.rstrip().rpartition("\n")[2] != SEPARATOR:
        file.append(SEPARATOR)
    return file.append(text)


def append_section(file: TextFile, text: str) -> range:
    """Set off by a blank line."""
    _close_block(file)
    if file.line(len(file)).strip():
        file.append("")
    return file.append(text)


def append_bullet(file: TextFile, bullet: str, heading: str | None) -> range:
    """Under `heading`, which is added unless it is the file's last; for None, under whatever is last.

    A bullet with a label such as "Fix:" gets the heading anew, or it would be read as part of the one above.
    """
    _close_block(file)
    if heading is not None and ([heading] != _HEADING.findall(file.text)[-1:] or label_role(bullet.partition("\n")[0])):
        append_section(file, heading)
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
    about = [f"name: {yaml_text(title)}", f"description: {yaml_text(description)}", f"type: {MEMORY_TYPES[layer]}"]
    return "\n".join(["---", *about, f"modified: {today}", "---", "", body])


def yaml_text(text: str) -> str:
    """Its first line as a value for front matter."""
    return json.dumps(_one_line(first_line(text, _DESCRIPTION_LENGTH)), ensure_ascii=False)


def list_in_index(index: TextFile, target: Path, title: str) -> None:
    """Adds a link unless there is one: the agent finds no other file. `target` leads from the index's folder."""
    if not re.search(rf"(?<![\w-]){re.escape(address(target))}|\[\[{re.escape(target.stem)}\]\]", index.text):
        append_bullet(index, link_line(title, target, Path()), None)


def link_line(title: str, target: Path, folder: Path) -> str:
    return f"- [{literal(title)}]({address(Path(os.path.relpath(target, folder)))})"


def literal(text: str) -> str:
    """On one line, and escaped so that it cannot become a link, an import or HTML."""
    return re.sub(r"[\[\]\\<]|(?<!\S)@", r"\\\g<0>", _one_line(text))


def address(path: Path) -> str:
    return re.sub(r"[\s()<>%#]", lambda found: quote(found[0]), path.as_posix())


def _one_line(text: str) -> str:
    """Some runtimes end the front matter at any `---`."""
    return re.sub(r"-{3,}", "—", "".join(filter(str.isprintable, " ".join(text.split()))))


def _close_block(file: TextFile) -> None:
    """Ends the code, comment or raw HTML that the file leaves open, which would swallow whatever follows."""
    lines = file.text.split("\n")

    def ends_with(closer: str) -> bool:
        outline = read_outline([*lines, closer, "", "# Next"], read_front_matter(file.text).body_start)
        return bool(outline.past_limit) or any(heading.line == len(lines) + 3 for heading in outline.headings)

    if not ends_with(""):
        fences = dict.fromkeys(_FENCE.findall(file.text))
        file.append(next(filter(ends_with, (*sorted(fences, key=len), *_HTML_CLOSERS)), ""))
