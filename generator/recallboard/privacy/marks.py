"""Finds whatever a person meant as a mark that a whole file is private, however it is written."""

import re
import unicodedata
from collections.abc import Iterator, Mapping
from functools import cache

from recallboard.privacy.labels import alternation
from recallboard.privacy.passages import has_tag, unopened_tag, without_code
from recallboard.privacy.spans import fold, lazy_pattern
from recallboard.text.front_matter import lookup_text
from recallboard.text.lexicon import words

_YES = frozenset({"true", "yes", "on", "1"})
_BLOCK = lazy_pattern(
    r"\s*+(?:#[^\n]*+\s++)?[-–—+]{2,}+[ \t]*\w{0,4}\n(?:[^\n]*+\n){1,200}?[ \t]*+[-–—+.]{2,}+[ \t]*+(?:\n|\Z)"
)
_DECORATION = lazy_pattern(r"<!--|-->|[*_`\"'“”‘’\u200b-\u200d\ufeff]")
_FIELD = lazy_pattern(r"[^\w#]*+(?:is[ -]?)?(?P<key>[\w -]{2,20}?) ?(?:::?|=) ?(?P<value>[^\n]*)")
_WORD = lazy_pattern(r"[^\W_]+")
_OTHER_TAG = lazy_pattern(
    r"\[/private\]|<!-- ?(?:/ ?private|end private|private[: -](?:start|begin|end)) ?-->"
    r"|< /?private ?>|</ private>|<private ?/>|＜/?private＞|&lt;/private&gt;|\{[%{] ?(?:end|/)private"
)
_HEAD_LINES, _LONGEST_MARK = 3, 200


def is_well_marked(front_matter: Mapping[str, object]) -> bool:
    values = (lookup_text(front_matter, key) for key in ("private", "Private", "PRIVATE"))
    return any(value.partition("#")[0].strip().lower() in _YES for value in values)


def mark_line(text: str) -> int | None:
    """The line of the first mark. The further from the top of the file it stands, the plainer it must be."""
    lowered = fold(text)
    return _mark_at_top(lowered) or min(_marks_anywhere(text, lowered), default=None)


def _mark_at_top(lowered: str) -> int | None:
    start = unicodedata.normalize("NFKC", lowered[: 40 * _LONGEST_MARK])
    if not any(word in start for key in ("private", "public") for word in words("private", key)):
        return None
    header_end = block.end() if (block := _BLOCK().match(lowered)) else 0
    header_lines = lowered.count("\n", 0, header_end)
    top = lowered[: header_end + 20 * _LONGEST_MARK]
    key, seen = "", 0
    for number, line in enumerate(without_code(top).split("\n"), 1):
        plain = _plain(line)
        if number <= header_lines:
            # The items of a list, such as tags, belong to the field above them.
            key = found["key"] if (found := _FIELD().fullmatch(plain)) else key
            if _is_marking_field(plain if found else f"{key}: {plain.lstrip('- ')}", in_header=True):
                return number
        elif plain.strip("-") and not has_tag(line):
            if _is_marking_field(plain, in_header=not line.startswith(("- ", "* "))) or _banner().fullmatch(plain):
                return number
            if (seen := seen + 1) >= _HEAD_LINES:
                break
    return None


def _marks_anywhere(text: str, lowered: str) -> Iterator[int]:
    if "private" not in lowered or not ("</private>" in lowered or _anywhere().search(lowered)):
        return
    prose = without_code(lowered)
    for found in _anywhere().finditer(prose):
        if found["line"] is None or _plain(found["line"]).rpartition(":")[2].strip(" =") in words("private", "yes"):
            yield prose.count("\n", 0, found.start()) + 1
            break
    if (place := unopened_tag(prose)) is not None and unopened_tag(text) is not None:
        yield prose.count("\n", 0, place) + 1


def _plain(line: str) -> str:
    return " ".join(_DECORATION().sub("", unicodedata.normalize("NFKC", line[:_LONGEST_MARK])).split())


def _is_marking_field(plain: str, *, in_header: bool) -> bool:
    if not (found := _FIELD().fullmatch(plain)):
        return False
    key, value = found["key"], _WORD().findall(found["value"].partition(" #")[0] or found["value"])
    if not value:
        return False
    if key in words("private", "private"):
        is_slip = in_header and len(value) == 1 and value[0] not in words("private", "no")
        return value[0] in words("private", "yes") or is_slip
    if key in words("private", "public"):
        return in_header and len(value) == 1 and value[0] in words("private", "no")
    items = (item.strip(" #[]") for item in re.split(r",| (?=#)", found["value"]))
    return (
        in_header and key in words("private", "audience") and any(item in words("private", "private") for item in items)
    )


@cache
def _banner() -> re.Pattern[str]:
    """`PRIVATE`, `# Confidential - do not share`, `#journal #private`"""
    marks = alternation(words("private", "private"))
    return re.compile(rf"(?:\W*+(?:{marks})(?!\w))+\W*|(?:#[\w/-]+ )*#(?:{marks})(?: #[\w/-]+)*")


@cache
def _anywhere() -> re.Pattern[str]:
    """A line that is only the field, as YAML or as Logseq writes it, or a passage's tag in another notation."""
    line = r"^(?P<line>(?:<!-- ?|\*\*|[ \t]*+(?:- )?(?=private::))?private[* ]{0,2}[:：][^\n]{1,20})$"
    return re.compile(rf"{line}|^<!-- ?private ?-->|^#private *$|{_OTHER_TAG().pattern}", re.MULTILINE)
