"""A failure came back after its rule or skill was written.

## What it checks

Each written rule and home-grown skill against the daily notes that are dated after it. The finding stands on the rule
and quotes the notes in which the failure returned, the latest first.

## Why it matters

A rule works if the mistake does not come back. This one is not loaded, not found, or not clear enough to act on.

## Example

In `memory/mistakes.md`:

```markdown
- 2026-03-01: Never restart the gate readers during boarding, because they forget scanned tickets.
```

and in the note of 12 March:

```markdown
- Restarted the gate readers while boarding; they lost the scanned tickets.
```

## How to fix

Check that the rule is in a file that loads at start-up, and that it names its trigger. If it is, make it a step of
a skill or an automatic check.
"""

from collections.abc import Iterator
from datetime import date

from recallboard.model.document import Document, Entry, Quote
from recallboard.model.vocabulary import Layer
from recallboard.rules.problem import Problem, RuleContext, is_audited, quote_lines
from recallboard.text.counting import count
from recallboard.text.dates import find_dates

_SHOWN = 5


def check(context: RuleContext) -> Iterator[Problem]:
    for record in context.promotion.rules:
        document = context.memory.by_path.get(record.path)
        returns = [quote for quote in record.recurrences if not _is_aftermath(quote, record.written)]
        days = sorted({quote.day for quote in returns if quote.day})
        if document is None or not days or not is_audited(document):
            continue
        entry = next((entry for entry in document.entries if entry.id == record.entry), None)
        if not _lays_down_a_rule(document, entry):
            continue
        kind = "rule" if record.entry else "skill"
        span = (record.start, record.end) if record.entry else (1, 1)
        written = f" on {record.written}" if record.written else ""
        latest = sorted(returns, key=lambda quote: quote.day or days[0], reverse=True)[:_SHOWN]
        yield Problem(
            document,
            f"The failure came back on {count(len(days), 'day')} after this {kind} was written{written}, "
            f"last on {days[-1]}.",
            f"Make sure that the {kind} is read in time and names its trigger, or turn it into an automatic check.",
            span,
            (record.entry or "",),
            parts=tuple(map(str, days)),
            quotes=(quote_lines(document, record.start, record.end), *latest),
            entry=entry,
        )


def _lays_down_a_rule(document: Document, entry: Entry | None) -> bool:
    """A fact that merely stands under a heading such as "Lessons" promised nothing."""
    if entry is None or document.layer is Layer.MISTAKES or entry.assessment.is_rule:
        return True
    return any(word in entry.plain.lower() for word in entry.assessment.words)


def _is_aftermath(quote: Quote, written: date | None) -> bool:
    """The next day's note that names the rule's own date is still about the first failure."""
    if not written or not quote.day or (quote.day - written).days > 1:
        return False
    return any(mention.resolve(written) == written for mention in find_dates(quote.text))
