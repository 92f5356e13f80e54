"""Strips Markdown marks, for matching words and for titles."""

import re

from recallboard.text.shortening import shorten
from recallboard.text.terminal import COLOUR_CODE

_LINE_MARKS = re.compile(
    r"^[ \t>]*+(?:```.*|~~~.*|#{1,6} +|(?:[-*+]|[0-9]{1,3}[.)])(?: +|$)(?:\[[ xX]\](?: +|$))?)?", re.MULTILINE
)
_LINK = re.compile(r"!?\[([^\[\]\n]{0,300}+)\]\([^()\n]{0,1000}+\)")
_WIKI_LINK = re.compile(r"\[\[(?:[^\[\]|\n]{0,200}+\|)?([^\[\]\n]{1,200}+)\]\]")
_EMPHASIS = re.compile(r"([*_])(?<![\w*].)([^\s*_][^*\n]{0,300}?)(?<=\S)\1(?![\w*])")
_CELL_END = re.compile(r"(?<!\\)\|")
_TITLE_LENGTH = 80


def plain_text(markdown: str, *, whole_lines: bool = True) -> str:
    text = without_comments(markdown)
    if "\x1b" in text:
        text = COLOUR_CODE.sub("", text)
    if whole_lines:
        text = _LINE_MARKS.sub("", text)
    if "[" in text:
        text = _LINK.sub(r"\1", _WIKI_LINK.sub(r"\1", text))
    text = text.replace("**", "").replace("`", "")
    if "*" in text or "_" in text:
        text = _EMPHASIS.sub(r"\2", text)
    return text.strip()


def without_comments(text: str) -> str:
    if "<!--" not in text:
        return text
    before, *parts = text.split("<!--")
    return before + "".join(part.partition("-->")[2] if "-->" in part else f"<!--{part}" for part in parts)


def without_pipes(text: str) -> str:
    """A table's row, quoted away from its table, as a run of cells."""
    if "\n" in text or not text.startswith("|"):
        return text
    return " · ".join(filter(None, map(str.strip, _CELL_END.split(text))))


def first_line(text: str, length: int = _TITLE_LENGTH) -> str:
    return shorten(text[: length + 1].partition("\n")[0].strip(), length)
