"""A fact's stated period is over.

## What it checks

Sentences in identity, state, curated memory and knowledge that hold until a date ("until", "expires", "有效期至",
"まで"), however the date is written (`5pm on 2/15/26`, `[[2026-02-15]]`, "the end of Q1 2026"), between two dates,
or for a time counted from the day of writing ("for the next two weeks"). The last day itself is still valid. A fresh
stamp on the file changes nothing. The past tense, open tasks, what comes round every year and whatever stands under
a heading such as "History" are left alone.

## Why it matters

The agent has no reason to doubt it, and goes on obeying a freeze that ended weeks ago.

## Example

Read on 20 March:

```markdown
- Pier 2 is closed until 2026-02-28.
```

## How to fix

Extend the date if it still holds. Otherwise `recallboard tidy` archives an entry that says nothing else, and
`recallboard forget PATH:LINE` any entry.
"""

from collections.abc import Iterator
from datetime import date

from recallboard.memo import per_object
from recallboard.model.document import Document, Entry, Sentence, Shape
from recallboard.model.vocabulary import CURATED, PERISHABLE, Layer, Origin
from recallboard.rules.history import is_history
from recallboard.rules.periods import last_day, may_state_a_period
from recallboard.rules.problem import Problem, RuleContext, quote_lines
from recallboard.rules.proofs import doubt_about_expiry
from recallboard.text.counting import count
from recallboard.text.sentences import split_clauses


def check(context: RuleContext) -> Iterator[Problem]:
    today = context.memory.as_of
    for document in context.documents(Layer.IDENTITY, *(CURATED | PERISHABLE)):
        for entry, span, end in _periods(document):
            if end < today:
                yield Problem(
                    document,
                    f"Its period ended on {end}, {count((today - end).days, 'day')} ago.",
                    "Extend the date if it still holds; otherwise cut what has ended, or `recallboard forget` it.",
                    span,
                    (entry.id, str(end)),
                    quotes=(quote_lines(document, *span),),
                    entry=entry,
                    command=() if doubt_about_expiry(document, entry, today) else ("tidy",),
                    by_time=True,
                )


@per_object
def _periods(document: Document) -> list[tuple[Entry, tuple[int, int], date]]:
    """The span is the whole entry where its first line states the period, and else the line that does."""
    found = []
    for entry in document.entries:
        if entry.origin is not Origin.AUTHORED or entry.checked is not None:
            continue
        header = entry.lead if entry.shape is Shape.ROW else ""
        if not (may_state_a_period(entry.plain) or may_state_a_period(header)) or is_history(document, entry):
            continue
        written = entry.written.day if entry.written else None
        near = written or (document.updated.day if document.updated else None)
        ends: dict[int, date] = {}
        for sentence in entry.sentences:
            counted_from = None if _is_standing_order(document, sentence) else written
            for clause in () if sentence.is_heading else split_clauses(sentence.text):
                if end := last_day(_with_columns(clause, header), counted_from, near):
                    ends[sentence.line] = max(end, ends.get(sentence.line, end))
        if entry.start in ends:
            found.append((entry, (entry.start, entry.end), max(ends.values())))
        else:
            found.extend((entry, (line, line), end) for line, end in ends.items())
    return found


def _is_standing_order(document: Document, sentence: Sentence) -> bool:
    """In "Read the log (today only)", an instruction means whichever day it is read on."""
    is_step = "order" in sentence.cues and "rule" not in sentence.cues
    return document.layer is Layer.IDENTITY and is_step and sentence.text.rstrip(".。").endswith((")", "）"))


def _with_columns(row: str, header: str) -> str:
    """A table's row with each cell led by its column's name, such as "Valid until"."""
    names, cells = header.strip("| ").split("|"), row.split(" · ")
    if not header or len(names) != len(cells):
        return row
    return " | ".join(f"{name.strip()}: {cell.strip()}" for name, cell in zip(names, cells, strict=True))
