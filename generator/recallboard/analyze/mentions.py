"""Finds files that a note names without a Markdown link: `@imports` and paths in code or prose."""

import re
from collections.abc import Iterator

from recallboard.analyze.outline import Outline
from recallboard.model.document import Link, LinkKind

_CODE_SPAN = re.compile(r"`([^`\n]{1,300}+)`")
_IMPORT = re.compile(r"(?<!\S)@((?:[\w.~/-]|\\ ){1,300}+)")
_FILE_IN_CODE = re.compile(r"(?:\{baseDir\}/)?[\w.~/-]+\.[A-Za-z][A-Za-z0-9]{0,4}")
_MARKDOWN_FILE = re.compile(r"(?<![A-Za-z0-9_.~/@:-])[A-Za-z0-9_.~/-]{1,300}+")
_LINK_OR_ADDRESS = re.compile(r"\]\([^()\n]{0,1000}+\)|\[\[[^\[\]\n]{0,300}+\]\]|https?://\S+")


def mentioned_files(text: str, lines: list[str], body_start: int, outline: Outline) -> Iterator[Link]:
    if outline.past_limit or not ("`" in text or "@" in text or ".md" in text):
        return
    for number, line in enumerate(lines[body_start - 1 :], body_start):
        if number in outline.code_lines:
            continue
        if "`" in line:
            for span in _CODE_SPAN.findall(line):
                if "." in span and _FILE_IN_CODE.fullmatch(span):
                    yield Link(LinkKind.MENTION, span, number)
            line = _CODE_SPAN.sub(" ", line)
        if "@" in line:
            for target in _IMPORT.findall(line):
                if (target := target.rstrip(".").replace("\\ ", " ")).lower().endswith(".md"):
                    yield Link(LinkKind.IMPORT, target, number)
        if ".md" in line:
            for word in _MARKDOWN_FILE.findall(_LINK_OR_ADDRESS.sub(" ", line)):
                if (word := word.rstrip(".")).endswith(".md") and len(word) > len(".md"):
                    yield Link(LinkKind.MENTION, word, number)
