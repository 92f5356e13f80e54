"""A file is still the template that it started as.

## What it checks

Identity files, and the main files of memory and state, for fields without a value, for prompts such as
`_(pick a name)_` or `[Your name]`, and for the stock SOUL.md, USER.md and TOOLS.md of OpenClaw, known by checksums of
their lines. An optional field left empty in a file that is otherwise filled in is fine.

## Why it matters

The file costs tokens in every session, and tells the agent nothing about itself or the people that it serves.

## Example

```markdown
- **Name:**
- **Time zone:** _(fill in)_
```

## How to fix

Fill it in, or delete the parts that you do not need.
"""

import re
from collections.abc import Iterator

from recallboard.audit.problem import Problem, Subject, count, quote_lines
from recallboard.audit.stock import is_stock
from recallboard.language import pattern
from recallboard.memo import per_object
from recallboard.model.document import Document
from recallboard.model.vocabulary import Layer

_FIELD = re.compile(r"(\s*+)([-*+] ++)?(\*\*)?([^\s:：*#|>`][^:：*`]{0,40}+)(?:\*\*)?[:：](?:\*\*)?(.*)")
_BRACKETED = re.compile(r"[-*+\s_]*+(?:\((.*)\)|（(.*)）|\[(.*)\]|<(.*)>|【(.*)】)[*_.\s]*+")
_VARIABLE = re.compile(r"[-*+\s]*+(?:\{\{[\w .-]++\}\}|_{3,}+)\s*+")
_LONGEST_LINE = 300
_MANY_BLANKS = 3


def check(subject: Subject) -> Iterator[Problem]:
    for document in subject.documents(Layer.IDENTITY, Layer.LONGTERM, Layer.STATE, Layer.KNOWLEDGE):
        if blanks := _blanks(document):
            yield Problem(
                document,
                f"This is still a template, with {count(len(blanks), 'blank')} to fill in.",
                "Fill it in, or delete the parts that you do not need.",
                (blanks[0], blanks[-1]),
                quotes=tuple(quote_lines(document, line) for line in blanks[:_MANY_BLANKS]),
            )
        elif document.layer is Layer.IDENTITY and is_stock(document):
            fix = "Rewrite it for this agent, or delete it."
            yield Problem(document, "This is the runtime's stock text, with next to nothing of your own.", fix)


@per_object
def _blanks(document: Document) -> list[int]:
    """The lines that wait to be filled in, if they make up enough of the file."""
    if "template" in document.local_path.lower():
        return []
    commented = {line for first, last, _ in document.comments if last > first for line in range(first, last + 1)}
    left_out = document.code_lines | commented
    lines = [
        (number, line)
        for number, line in enumerate(document.lines, 1)
        if line.strip() and number >= document.body_start and number not in left_out
    ]
    blanks: list[int] = []
    filled = 0.0
    is_form = document.layer is Layer.IDENTITY
    for (number, line), (_, following) in zip(lines, [*lines[1:], (0, "")], strict=False):
        field = _FIELD.fullmatch(line) if len(line) <= _LONGEST_LINE else None
        if field and (field[2] or field[3] or _is_prompt(field[5])):
            if _is_prompt(field[5]) or (is_form and not field[5].strip() and _stays_empty(field, following)):
                blanks.append(number)
            else:
                filled += 1
        elif _is_prompt(line) and not (blanks and blanks[-1] == number - 1 and line[0].isspace()):
            blanks.append(number)
        elif not line.startswith("#") and not is_form:
            filled += 1
        elif line.lstrip().startswith(("- ", "* ", "|")) or len(line) > 100:
            filled += 0.5
    return blanks if len(blanks) > filled or len(blanks) >= max(_MANY_BLANKS, filled) else []


def _stays_empty(field: re.Match[str], following: str) -> bool:
    """A label can also introduce the lines below it."""
    if not following or following.startswith(("#", "---")) or _is_prompt(following):
        return True
    after = _FIELD.fullmatch(following[:_LONGEST_LINE])
    return bool(after and len(after[1]) <= len(field[1]) and after[2] == field[2])


def _is_prompt(text: str) -> bool:
    text = text.strip().lower()
    if not text or len(text) > _LONGEST_LINE or "](" in text or text.startswith(("<!--", "[[")):
        return False
    if (_VARIABLE.fullmatch(text) and text.strip("_")) or pattern("audit", "blanks").fullmatch(text.strip("-*_ .。")):
        return True
    bracketed = _BRACKETED.fullmatch(text)
    inside = "".join(filter(None, bracketed.groups())) if bracketed else ""
    return "?" in inside or "？" in inside or bool(pattern("audit", "prompts").search(inside))
