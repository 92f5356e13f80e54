"""Recognises the labelled parts of an entry: `**Fix:** ...`, `原因：...`, `### Cause`."""

import re
from collections.abc import Container
from functools import cache, lru_cache

from recallboard.analyze.plain import plain_text
from recallboard.model.document import Field
from recallboard.text.lexicon import languages, table
from recallboard.text.marks import LIST_MARKER

_LABELLED = re.compile(
    rf"[ \t>]*+(?:{LIST_MARKER} +)?"
    r"(?:#{1,6} +(?P<heading>[^:：]{1,60}+)(?:[:：]|$)|(?P<label>[^:：]{1,48}+)[:：]|\*\*(?P<bold>[^*]{1,40}+)\*\* *$)"
)
_DECORATION = re.compile(r"^(?:[\W\d_]|[一二三四五六七八九十]、)+|[\W\d_]*(?:[(（][^()（）]*[)）][\W_]*)?$")
_MOST_WORDS, _MOST_CHARACTERS = 3, 6
_TAKE_MODIFIERS = frozenset({"problem", "cause", "fix", "lesson", "conclusion", "next_step"})


@lru_cache(maxsize=20_000)
def role_of(label: str) -> str | None:
    """The role of a label, ignoring emoji, numbering, emphasis, a remark in brackets and a modifier or two."""
    core = _DECORATION.sub("", label[:80]).lower()
    if role := _roles().get(core):
        return role
    parts, joiner, most = (core.split(), " ", _MOST_WORDS) if core.isascii() else (list(core), "", _MOST_CHARACTERS)
    endings = (joiner.join(parts[start:]) for start in range(1, len(parts)) if len(parts) <= most)
    return next((role for ending in endings if (role := _roles().get(ending)) in _TAKE_MODIFIERS), None)


def label_role(line: str) -> str | None:
    found = _LABELLED.match(line)
    return role_of(found["heading"] or found["label"] or found["bold"]) if found else None


def read_fields(lines: list[str], start: int, end: int, code_lines: Container[int]) -> tuple[Field, ...]:
    """Each field runs to the next label, or to the entry's end."""
    labels = []
    for number in range(start, end + 1):
        found = None if number in code_lines else _LABELLED.match(lines[number - 1])
        if found and (role := role_of(label := found["heading"] or found["label"] or found["bold"])):
            labels.append((number, role, plain_text(label).strip("* "), found.end()))
    fields = []
    for index, (number, role, label, column) in enumerate(labels):
        last = labels[index + 1][0] - 1 if index + 1 < len(labels) else end
        text = "\n".join([lines[number - 1][column:].removeprefix("**"), *lines[number:last]])
        fields.append(Field(role, label, plain_text(text), number))
    return tuple(fields)


@cache
def _roles() -> dict[str, str]:
    lists = (table("fields", language).items() for language in languages())
    return {label: role for roles in lists for role, labels in roles for label in labels}
