"""GitHub's alerts and Obsidian's callouts: a quote whose first line is `[!TYPE]`, with or without a title."""

import re
from typing import NamedTuple

from recallboard.site.pages.markdown.events import events_of

_MARKER = re.compile(rb"[ \t]*>[ ]{0,3}(\[!([a-zA-Z][\w-]{0,30})(?:\|[\w -]{0,40})?\][+-]?)(?=\s|\Z)")
_STYLES = {
    "tip": "tip hint success check done",
    "warning": "warning attention question help faq",
    "caution": "caution danger error failure fail missing bug",
}
_STYLE_OF = {name: style for style, names in _STYLES.items() for name in names.split()}


class Callout(NamedTuple):
    style: str
    default_title: str


def find_callouts(source: bytes) -> tuple[bytes, dict[int, Callout]]:
    """The source with each marker turned into a heading's `#`, and the callouts by where their quotes start.

    A heading ends with its line, as a callout's title does. No byte moves.
    """
    if b"[!" not in source:
        return source, {}
    rewritten, callouts = bytearray(source), {}
    for event, place in events_of(source):
        opened = event.get("Start") if isinstance(event, dict) else None
        if isinstance(opened, dict) and "BlockQuote" in opened and (marker := _MARKER.match(source, place["start"])):
            name = marker[2].decode().lower()
            callouts[place["start"]] = Callout(_STYLE_OF.get(name, "note"), name.capitalize())
            rewritten[marker.start(1) : marker.end(1)] = b"#".ljust(len(marker[1]))
    return bytes(rewritten), callouts
