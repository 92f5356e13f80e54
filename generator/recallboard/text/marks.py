"""The marks that open a line of Markdown: quotes, list markers, checkboxes and labels."""

import re
from typing import NamedTuple

LIST_MARKER = r"(?:[-*+]|[0-9]{1,3}[.)])"
"""Markdown's own markers, for use inside a larger pattern. A space must follow."""

_ITEM = re.compile(
    rf"(?P<indent>[ \t>]*+)(?P<marker>{LIST_MARKER}(?=[ \t]|$)|[•・]|[0-9]{{1,3}}[、）])[ \t]*+"
    r"(?:\[(?P<box>[ xX])\](?:[ \t]++|$))?"
)
_LABEL = re.compile(r"(?:\*\*)?([^:：`*\n]{1,48}+)(?:\*\*)?(?:：|:(?=[\s*]|$|[^\x00-\x7f]))(?:\*\*)?\s*+")


class ListItem(NamedTuple):
    indent: int
    marker: str
    checked: bool | None
    """None without a checkbox."""
    start: int
    """The column at which its text begins."""

    @property
    def is_numbered(self) -> bool:
        return self.marker[0].isdigit()


def list_item(line: str) -> ListItem | None:
    """Also reads the markers that people type and Markdown does not know, such as `•` and `1、`."""
    found = _ITEM.match(line)
    if not found:
        return None
    return ListItem(len(found["indent"]), found["marker"], found["box"] != " " if found["box"] else None, found.end())


def without_marker(line: str) -> str:
    """The line's text after any indentation, quote marks, list marker and checkbox."""
    found = _ITEM.match(line)
    return line[found.end() :] if found else line.lstrip(" \t>")


def split_label(text: str) -> tuple[str, str]:
    """`**Cause:** a full disk` as its label and the rest. A time or an address has no label, which is then empty."""
    found = _LABEL.match(text)
    return (found[1].strip(), text[found.end() :]) if found else ("", text)
