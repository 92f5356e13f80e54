"""Finds whatever a person meant as a mark that a file is private, however it is written.

A mark is a label: a stretch between punctuation that says "private" and nothing else. "Private notes" is one, and
"Private networks" is not. The further from the top of the file it stands, the plainer its notation must be.
"""

import re
import unicodedata
from collections.abc import Iterator, Mapping
from difflib import get_close_matches
from functools import cache

from recallboard.privacy.labels import alternation
from recallboard.privacy.passages import PRIVATE, has_tag, private_passages, unopened_tag, without_code
from recallboard.privacy.spans import fold, lazy_pattern, lines_holding, replaced
from recallboard.text.front_matter import lookup_text
from recallboard.text.lexicon import words
from recallboard.text.marks import list_item, without_marker

_YES = frozenset({"true", "yes", "on", "1"})
_BLOCK = lazy_pattern(
    r"\s*+(?:#[^\n]*+\s++)?[-–—+]{2,}+[ \t]*\w{0,4}\n(?:[^\n]*+\n){1,200}?[ \t]*+[-–—+.]{2,}+[ \t]*+(?:\n|\Z)"
    r"|\{\n(?:[^\n]*+\n){1,200}?\}"
)
_PASTED = lazy_pattern(r"\A\s*+(?:```\w*+(?=\n---)|`[^`\n]++`(?=\n))")
"""A mark that was copied from the manual, with the code marks around it."""
_DECORATION = lazy_pattern(rf"<!--|-->|{PRIVATE}|[*`\"“”\u200b-\u200d\ufeff]|(?<!\w)['‘’]|['‘’](?!\w)")
_FIELD = lazy_pattern(r"\W*+(?P<key>[\w -]{2,20}?) ?(?:::?|=|\|| - | (?=true|yes)) ?(?P<value>.*)")
_BREAK = lazy_pattern(r"[][(){}【】#:|,;/!.。—–]| - ")
_WORD = lazy_pattern(r"[^\W_]+")
_HEAD_LINES, _HEAD_FIELDS, _LONGEST_MARK, _LONGEST_VALUE = 3, 12, 200, 80
_TYPO = 0.85


def is_well_marked(front_matter: Mapping[str, object]) -> bool:
    values = (lookup_text(front_matter, key) for key in ("private", "Private", "PRIVATE"))
    return any(value.partition("#")[0].strip().lower() in _YES for value in values)


def mark_line(text: str) -> int | None:
    """The line of the first mark."""
    lowered = fold(text)
    return _mark_at_top(lowered) or min(_marks_anywhere(text, lowered), default=None)


def _mark_at_top(lowered: str) -> int | None:
    top = _PASTED().sub(lambda found: "" if "```" in found[0] else found[0].replace("`", ""), lowered[:50_000])
    header_end = block.end() if (block := _BLOCK().match(top)) else 0
    header_lines = top.count("\n", 0, header_end)
    top = top[: header_end + 10 * _LONGEST_MARK]
    if not _hint().search(unicodedata.normalize("NFKC", top)):
        return None
    key, seen, fields = "", 0, 0
    for number, line in enumerate(without_code(top).split("\n"), 1):
        plain = _plain(line)
        field = _FIELD().fullmatch(plain)
        if number <= header_lines:
            # A value on a later line, such as a tag, belongs to the empty field above it.
            key = ("" if field["value"] else field["key"]) if field else key
            whole = f"{key}: {plain}" if key and not field and plain.strip("-") else plain
            if _is_label(plain) or _marks_in_header(whole, is_nested=line.startswith(" ")):
                return number
        elif plain.strip("-") and not has_tag(line):
            if _marks_in_head(plain, is_title=not seen + fields and line.startswith("# ")):
                return number
            # A row of fields is a header too.
            seen, fields = (seen, fields + 1) if field else (seen + 1, fields)
            if seen >= _HEAD_LINES or fields >= _HEAD_FIELDS:
                break
    return None


def _marks_in_header(plain: str, *, is_nested: bool) -> bool:
    """Front matter holds no prose, so any field that says it counts, and so does any short value."""
    for field in filter(None, map(_FIELD().fullmatch, (plain, *re.split("[{,]", plain)[1:]))):
        key, value = field["key"].strip(), _WORD().findall(field["value"].partition(" #")[0] or field["value"])
        is_yes, is_no = (bool(value) and value[0] in words("private", answer) for answer in ("yes", "no"))
        if _is_label(key) and field["value"] and not is_no:
            return True
        if is_yes and get_close_matches(key, words("private", "private"), cutoff=_TYPO):
            return True
        if not is_nested and key in words("private", "flag" if is_yes else "public") and (is_yes or is_no):
            return True
        if _names_audience(field) or (len(field["value"]) <= _LONGEST_VALUE and _holds_label(field["value"])):
            return not is_no
    return False


def _marks_in_head(plain: str, *, is_title: bool) -> bool:
    """The title, and the few lines below it. An item of a list more often speaks of something else."""
    is_item, (first, *others) = bool(list_item(plain)), _stretches(without_marker(plain)) or [""]
    if (is_title and _holds_label(plain)) or (_is_label(first) and all(map(_is_label, others))):
        return True
    if field := _FIELD().fullmatch(without_marker(plain)):
        key, value = field["key"].strip(), _WORD().findall(field["value"])
        if _is_label(key) and value and value[0] in words("private", "yes"):
            return True
        if not is_item and len(value) == 1 and value[0] in words("private", "no"):
            return key in words("private", "public")
        if not is_item and (_names_audience(field) or (len(value) == 1 and _is_label(key))):
            return True
    # "Private: the harbour master decides" and "Private, fast links" go on to speak of something else.
    opens_with_label = _is_label(first) and not plain.partition(first)[2].startswith((":", ",", "/"))
    return not is_item and (opens_with_label or (plain.startswith("> [!") and _holds_label(plain)))


def _marks_anywhere(text: str, lowered: str) -> Iterator[int]:
    listed = [word for key in ("private", "flag") for word in words("private", key)]
    found = [(number, start) for number, start in lines_holding(lowered, listed) if _is_notation(text, start)]
    if not found and "</private>" not in lowered:
        return
    prose = without_code(lowered)
    if (place := unopened_tag(prose)) is not None and unopened_tag(text) is not None:
        yield prose.count("\n", 0, place) + 1
    if found:
        lines = without_code(replaced(text, private_passages(text), lambda _: PRIVATE)).split("\n")
        yield from (number + 1 for number, _ in found if _is_notation(lines[number], 0))


def _is_notation(text: str, start: int) -> bool:
    """Whether the line holds a mark as some editor, generator or habit writes it."""
    line = text[start : start + 10 * _LONGEST_MARK].partition("\n")[0].replace(PRIVATE, "")
    lowered = fold(line)
    if found := _notation().search(lowered):
        return found["before"] not in words("language", "stop")
    if lowered.startswith("#"):
        stretches = [one for one in _stretches(lowered) if one not in words("private", "topic")]
        return bool(stretches) and all(map(_is_label, stretches))
    shouted = _BREAK().split(without_marker(line))[0]
    return shouted.isupper() and shouted.isascii() and _is_label(shouted.lower()) and "_" not in shouted


def _names_audience(field: re.Match[str]) -> bool:
    return field["key"].strip() in words("private", "audience") and any(
        map(_is_label, (*_stretches(field["value"]), *_BREAK().sub(" ", field["value"]).split()))
    )


def _plain(line: str) -> str:
    line = _DECORATION().sub("", unicodedata.normalize("NFKC", line[:_LONGEST_MARK]))
    return " ".join(line.replace("_", " ").split())


def _stretches(plain: str) -> list[str]:
    return [stretch.strip() for stretch in _BREAK().split(plain) if _WORD().search(stretch)]


def _holds_label(plain: str) -> bool:
    return any(map(_is_label, _stretches(plain)))


def _is_label(stretch: str) -> bool:
    return bool(_label().fullmatch(" ".join(_WORD().findall(stretch))))


def _any(*keys: str) -> str:
    return alternation(word for key in keys for word in words("private", key))


@cache
def _hint() -> re.Pattern[str]:
    """A header's key may be misspelt, so any field that is switched on is worth a look."""
    return re.compile(rf"{_any('private', 'public', 'flag')}|publish|share|: true")


@cache
def _label() -> re.Pattern[str]:
    marks = alternation(" ".join(_WORD().findall(word)) for word in words("private", "private"))
    return re.compile(rf"(?:(?:{_any('filler')}) ?){{0,5}}(?:{marks})(?: ?(?:{marks}|{_any('filler')})){{0,8}}")


@cache
def _notation() -> re.Pattern[str]:
    mark, yes = f"(?:{_any('private')})", f"(?:{_any('yes')})"
    ends = "(?:start|begin|end)"
    notations = (
        rf"^(?:<!-- ?|\*\*|- \*\*)?{mark}[* ]{{0,2}}[:：=][* \xa0]{{0,4}}{yes}[ *>-]*$",  # A field on its own line
        rf"(?<![\w:]){mark}:: ?{yes}\b",  # Logseq's and Dataview's property
        rf"(?:^|(?P<before>\S*+) )#{mark}(?:/\S++)?(?: #\S++)*+ *$",  # A tag, but not "posted in #private"
        rf"<!-- ?(?:recallboard: ?|/ ?|{ends} )?{mark}(?:[: -]{ends})? ?(?:-->|:)",
        rf"^[ >]*+(?:::: ?|!!! |\[!){mark}\b|class=.{mark}[\"']",  # A callout or a container
        rf"^\W{{0,6}}[\[(]{mark}[\])] +\w",  # Before an item
        # A passage's tag, but not ours.
        rf"\[/{mark}\]|</(?!private\s*>)(?:{_any('private', 'flag')})\\?>|< /?private ?>|</ private>|<private ?/>",
        r"＜/?private＞|&lt;/private&gt;|\{[%{] ?(?:end|/)private",
    )
    return re.compile("|".join(notations))
