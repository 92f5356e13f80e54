"""Finds the lines of a template that still wait to be filled in."""

import re

from recallboard.memo import per_object
from recallboard.model.document import Document
from recallboard.model.vocabulary import Layer, Origin
from recallboard.text.lexicon import pattern
from recallboard.text.marks import LIST_MARKER, list_item, without_marker

_FIELD = re.compile(
    rf"(?P<indent>\s*+)(?P<bullet>{LIST_MARKER} ++)?"
    r"(?P<bold>\*\*)?(?P<label>[^\s:：*#|>`][^:：*`]{0,40}+)(?:\*\*)?"
    r"[:：](?:\*\*)?(?P<value>.*)"
)
_EMPTY_ROW = re.compile(r"\|[^|]*\w[^|]*+\|(?:\s*+\|)++\s*+")
_BRACKETED = re.compile(r"[*\s_]*+(?:\((.*)\)|（(.*)）|\[(.*)\]|<(.*)>|【(.*)】)[*_.\s]*+")
_VARIABLE = re.compile(r"[*\s]*+(?:\{\{[\w .-]++\}\}|_{3,}+)\s*+")
_CAPITALS = re.compile(r"\[[A-Z]{2,}+(?:[ _][A-Z]{2,}+)++\](?!\()")
_CODE = re.compile(r"`[^`]*+`")
_LONGEST_LINE = 300
_PROSE_LINE = 100
_MANY = 3


@per_object
def blank_lines(document: Document) -> list[int]:
    """Empty unless they outweigh what is filled in."""
    if document.plain_only or "template" in document.local_path.lower():
        return []
    is_form = document.layer is Layer.IDENTITY
    if is_form and document.origin is Origin.SKELETON and not document.entries:
        return [heading.line for heading in document.headings if heading.level > 1]
    lines = _body(document)
    blanks: list[int] = []
    filled = 0.0
    for (number, line), (_, following) in zip(lines, [*lines[1:], (0, "")], strict=False):
        field = _FIELD.fullmatch(line) if len(line) <= _LONGEST_LINE else None
        if _is_blank(line, field, following, is_form=is_form):
            is_hint = line[0].isspace() and not field and blanks[-1:] == [number - 1]
            blanks += [] if is_hint else [number]
        elif not line.startswith("#"):
            # A form comes with instructions, so its short plain lines prove little.
            is_bullet = (item := list_item(line)) is not None and not item.is_numbered
            is_own = is_bullet or line.lstrip().startswith("|") or len(line) > _PROSE_LINE
            filled += 1 if not is_form or (field and field["value"].strip()) else 0.5 * is_own
    return blanks if len(blanks) > filled or len(blanks) >= max(_MANY, filled) else []


def _body(document: Document) -> list[tuple[int, str]]:
    commented = {line for first, last, _ in document.comments if last > first for line in range(first, last + 1)}
    left_out = document.code_lines | commented
    numbered = enumerate(document.lines[document.body_start - 1 :], document.body_start)
    return [(number, line) for number, line in numbered if line.strip() and number not in left_out]


def _is_blank(line: str, field: re.Match[str] | None, following: str, *, is_form: bool) -> bool:
    if len(line) > _LONGEST_LINE:
        return False
    if (_is_prompt(line) and line.strip("_ ")) or (field and _is_prompt(field["value"])):
        return True
    if not is_form:
        return False
    if field and not field["value"].strip():
        return _stays_empty(field, following)
    if field and not field["bullet"] and pattern("placeholders", "blanks").fullmatch(field["label"].lower()):
        return True
    return bool(_EMPTY_ROW.fullmatch(line) or _CAPITALS.search(_CODE.sub("", line)))


def _stays_empty(field: re.Match[str], following: str) -> bool:
    """A label can also introduce the lines below it."""
    if following.strip("_ ") and _is_prompt(following):
        return True
    if not following or following.startswith(("#", "---")):
        return bool(field["bullet"]) or len(field["label"].split()) == 1
    after = _FIELD.fullmatch(following[:_LONGEST_LINE])
    return bool(after and len(after["indent"]) <= len(field["indent"]) and after["bullet"] == field["bullet"])


def _is_prompt(text: str) -> bool:
    text = without_marker(text).strip().lower()
    if not text or len(text) > _LONGEST_LINE or "](" in text or text.startswith(("<!--", "[[")):
        return False
    if _VARIABLE.fullmatch(text) or pattern("placeholders", "blanks").fullmatch(text.strip("-*_ .。()（）[]")):
        return True
    bracketed = _BRACKETED.fullmatch(text)
    inside = "".join(filter(None, bracketed.groups())) if bracketed else ""
    return "?" in inside or "？" in inside or bool(pattern("placeholders", "prompts").search(inside))
