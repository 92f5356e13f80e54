"""Hashtags and project tags."""

import re
from collections.abc import Iterable, Mapping, Sequence

from recallboard.model.document import Field
from recallboard.text.front_matter import lookup
from recallboard.text.lexicon import words

_HASHTAG = re.compile(r"#(?<![\w&/#(\[=\"'`-]#)([^\W\d_][\w/-]{0,47}(?:\+\+|(?<=#[a-zA-Z])#)?)(?![\w/-])")
_COLOUR = re.compile(r"[0-9a-f]{3}|[0-9a-f]{6}|[0-9a-f]{8}")
_INLINE_CODE = re.compile(r"`[^`\n]*`")
_PROJECT_TAG = re.compile(r"(?:[0-9:]{4,5} +)?[\[【]([^\W\d_][\w .-]{1,30})[\]】](?![(\[\]:])")
_RECORD_ID = re.compile(r"[a-z]{2,5}-[0-9]{8}")
_LIST_MARK = re.compile(r"[,，、;；]|\s+(?=#)")
_HAS_LETTER = re.compile(r"\w").search
_PROSE = re.compile(r"[<()（）]|[.!?] |(?: \S+){4}")
_LONGEST_NAME = 40


def read_tags(prose: Iterable[str], fields: Sequence[Field]) -> tuple[str, ...]:
    tags = [
        tag
        for line in prose
        if "#" in line
        for tag in _HASHTAG.findall(_INLINE_CODE.sub("", line).lower())
        if not _COLOUR.fullmatch(tag.rstrip("/"))
    ]
    return tuple(dict.fromkeys([*tags, *_field_names(fields, "tags")])) if tags or fields else ()


def without_tags(text: str) -> str:
    """One line without its hashtags, and without a `[project]` at its start."""
    opening = _PROJECT_TAG.match(text)
    text = text[opening.end() :] if opening else text
    return (_HASHTAG.sub("", text) if "#" in text else text).strip()


def read_projects(titles: Iterable[str], fields: Sequence[Field]) -> tuple[str, ...]:
    """From a Project field, or a `[name]` that opens the entry or a heading above it."""
    tagged = [found[1].strip().lower() for found in map(_PROJECT_TAG.match, titles) if found]
    if not tagged and not fields:
        return ()
    names = [
        name
        for name in tagged
        if name.count(" ") < 3 and name not in words("tags", "states") and not _RECORD_ID.match(name)
    ]
    return tuple(dict.fromkeys([*names, *_field_names(fields, "project")]))


def front_matter_names(data: Mapping[str, object], key: str) -> tuple[str, ...]:
    value = lookup(data, key)
    items = value if isinstance(value, list) else [value]
    return tuple(dict.fromkeys(name for item in items if isinstance(item, str) for name in _names(item)))


def _field_names(fields: Sequence[Field], role: str) -> list[str]:
    return [name for field in fields if field.role == role for name in _names(field.text.partition("\n")[0])]


def _names(text: str) -> list[str]:
    parts = (part.lstrip(" #[【.。").rstrip(" ]】.。").lower() for part in _LIST_MARK.split(text[:1000]))
    # The sign belongs to a name such as C#.
    names = (part if len(part) == 2 else part.strip(" #[]【】") for part in parts)
    return [name for name in names if len(name) <= _LONGEST_NAME and _HAS_LETTER(name) and not _PROSE.search(name)]
