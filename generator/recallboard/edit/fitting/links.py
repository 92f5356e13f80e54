"""Keeps links working when their text moves to another folder, or their target to another file."""

import os
import re
from collections.abc import Iterable
from pathlib import Path
from urllib.parse import unquote

from recallboard.edit.appending import address
from recallboard.edit.storage import TextFile
from recallboard.model.document import Document, Heading
from recallboard.model.memory import Memory
from recallboard.model.urls import slug

_DEFINITION = re.compile(r" {0,3}(\[[^\]]++\]): ")
_TARGET = re.compile(
    r"(`++).*?(?<!`)\1(?!`)"
    r"|(?P<before>\]\(<?|^ {0,3}\[[^\]^]++\]: +<?|\b(?:src|href)=\")(?P<target>(?<=<)[^<>]++|[^\s()<>\"]++)"
    r"|(?P<wiki>\[\[)(?=#)"
)
_ELSEWHERE = re.compile(r"[A-Za-z][A-Za-z0-9+.-]*:|[/~$\\{]")


def is_definition(line: str) -> bool:
    """Of a reference link or a footnote."""
    return bool(_DEFINITION.match(line))


def linked_headings(memory: Memory, document: Document) -> set[Heading]:
    links = (*memory.backlinks.get(document.path, ()), *memory.links.get(document.path, ()))
    wanted = {
        slug(link.fragment).replace("-", "") for link in links if link.document == document.path and link.fragment
    }
    return {heading for heading in document.headings if slug(heading.text).replace("-", "") in wanted}


def relocated(file: TextFile, document: Document, numbers: Iterable[int], folder: Path) -> list[str]:
    """These lines as they must read in `folder`."""

    def moved(found: re.Match[str]) -> str:
        if found["wiki"]:
            return f"[[{file.location.stem}"
        if not found["target"] or _ELSEWHERE.match(found["target"]):
            return found[0]
        if found["target"].startswith("#"):
            return found["before"] + address(Path(os.path.relpath(file.location, folder))) + found["target"]
        first, _, rest = found["target"].removeprefix("./").partition("/")
        if rest and (inner := file.location.parent / unquote(first)) in (folder, *folder.parents):
            return found["before"] + _joined(inner, folder, rest)
        return found["before"] + _joined(file.location.parent, folder, found["target"].removeprefix("./"))

    lines = ((file.line(number), number in document.code_lines) for number in numbers)
    return [line if is_code else _TARGET.sub(moved, line) for line, is_code in lines]


def definitions_for(text: str, document: Document) -> list[int]:
    """The lines that define the reference links and footnotes in a text."""
    found = ((number, _DEFINITION.match(line)) for number, line in enumerate(document.lines, 1))
    return [number for number, label in found if label and label[1].lower() in text.lower()]


def _joined(base: Path, folder: Path, target: str) -> str:
    return f"{address(Path(os.path.relpath(base, folder)))}/{target}".removeprefix("./")
