"""Strips Markdown marks, for matching words and for titles."""

import re
from operator import itemgetter

from recallboard.text.marks import LIST_MARKER
from recallboard.text.shortening import shorten
from recallboard.text.terminal import COLOUR_CODE

_LINE_MARKS = re.compile(
    rf"^[ \t>]*+(?:```.*|~~~.*|#{{1,6}} +|{LIST_MARKER}(?: +|$)(?:\[[ xX]\](?: +|$))?)?", re.MULTILINE
)
_LINK = re.compile(r"[!\[](?:(?<=!)\[|(?<=\[))([^\[\]\n]{0,300}+)\]\([^()\n]{0,1000}+\)")
_WIKI_LINK = re.compile(r"\[\[(?:[^\[\]|\n]{0,200}+\|)?([^\[\]\n]{1,200}+)\]\]")
_EMPHASIS = re.compile(r"([*_])(?<![\w*].)([^\s*_][^*\n]{0,300}?)(?<=\S)\1(?![\w*])")
_CODE_SPAN = re.compile(r"`[^`\n]{1,300}+`")
_CALLOUT = re.compile(r"^([ \t]*+>[ \t>]*+)\[![a-zA-Z][\w-]{0,30}(?:\|[\w -]{0,40})?\][+-]?(?:[ \t]++|$)", re.MULTILINE)
_CELL_END = re.compile(r"(?<!\\)\|")
_FIRST_GROUP = itemgetter(1)
_TITLE_LENGTH = 80


def plain_text(markdown: str, *, whole_lines: bool = True) -> str:
    text = without_comments(markdown)
    if "\x1b" in text:
        text = COLOUR_CODE.sub("", text)
    return without_inline_marks(_LINE_MARKS.sub("", text) if whole_lines else text)


def without_inline_marks(text: str, *, keep_code: bool = False) -> str:
    """Links become their text and emphasis goes. With `keep_code`, code spans stay as they are written."""
    if keep_code and not ("[" in text or "*" in text or "_" in text):
        return text
    if keep_code and "`" in text:
        spans = iter(_CODE_SPAN.findall(text))
        around = without_inline_marks(_CODE_SPAN.sub("\0", text.replace("\0", "")))
        return re.sub("\0", lambda _: next(spans, ""), around)
    if "[[" in text:
        text = _WIKI_LINK.sub(_FIRST_GROUP, text)
    if "](" in text:
        text = _LINK.sub(_FIRST_GROUP, text)
    text = text.replace("**", "").replace("`", "")
    if "*" in text or "_" in text:
        text = _EMPHASIS.sub(r"\2", text)
    return text.strip()


def without_comments(text: str, *, keep_lines: bool = False) -> str:
    if "<!--" not in text:
        return text
    before, *parts = text.split("<!--")
    kept = [before]
    for comment, closed, after in (part.partition("-->") for part in parts):
        kept.append("\n" * (keep_lines * comment.count("\n")) + after if closed else f"<!--{comment}")
    return "".join(kept)


def without_callouts(text: str) -> str:
    """Without the `[!WARNING]` that opens a quotation."""
    return _CALLOUT.sub(r"\1", text) if "[!" in text else text


def without_pipes(text: str) -> str:
    """A table's row, quoted away from its table, as a run of cells."""
    if "\n" in text or not text.startswith("|"):
        return text
    return " · ".join(filter(None, map(str.strip, _CELL_END.split(text))))


def first_line(text: str, length: int = _TITLE_LENGTH) -> str:
    return shorten(text[: length + 1].partition("\n")[0].strip(), length)
