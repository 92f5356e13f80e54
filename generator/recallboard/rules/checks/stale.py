"""A file that can go out of date has not been updated for over seven days.

## What it checks

The age of state files (a warning), and of long-term memory, knowledge and observations (a note), against
`audit.stale_days`. The finding says where the date came from, and quotes the oldest entries. Its cost in the score
starts at almost nothing and grows for 30 days. A folder of reports that were each written once makes one finding.

Identity, mistakes, daily notes and skills never go stale, nor does an empty file. A file of unknown age raises no
finding, and is left out of the score.

## Why it matters

An agent takes what it reads for the present. The flag blocks nothing: it says to verify before acting.

## Example

```markdown
> Last updated: 2026-02-10

## In Progress
- Moving the timetable to the new server
```

## How to fix

Go through its entries. `recallboard confirm PATH:LINE` dates one that still holds, `recallboard note TEXT --replaces
PATH:LINE` corrects one, and `recallboard forget PATH:LINE` archives one. A new `Last updated` line renews no entry.
"""

from collections.abc import Iterator, Sequence
from datetime import date

from recallboard.model.document import Dated, Document
from recallboard.model.memory import Memory
from recallboard.model.vocabulary import PERISHABLE, Layer, Severity
from recallboard.rules.harm import growing
from recallboard.rules.problem import Problem, RuleContext, quote_entry, quote_lines
from recallboard.rules.report_folders import stale_reports
from recallboard.rules.substance import written_texts
from recallboard.text.counting import count
from recallboard.text.date_sources import date_origin

_SHOWN = 3
_VERIFY = "Check each entry: confirm what still holds, and correct or forget the rest."


def check(context: RuleContext) -> Iterator[Problem]:
    memory = context.memory
    reports = stale_reports(memory)
    for document in context.documents(*PERISHABLE):
        if document.updated and memory.is_stale(document) and written_texts(document):
            if document.path not in reports:
                yield _old_file(memory, document, document.updated)
            elif reports[document.path][0] is document:
                yield _old_reports(memory, reports[document.path])


def _old_file(memory: Memory, document: Document, updated: Dated) -> Problem:
    age = (memory.as_of - updated.day).days
    oldest = sorted(written_texts(document).values(), key=lambda entry: entry.dated.day if entry.dated else date.max)
    return Problem(
        document,
        f"Last updated {count(age, 'day')} ago ({updated.day}, from {date_origin(updated.source)}): "
        "verify before acting.",
        _VERIFY,
        (updated.line or 1, updated.line or 1),
        quotes=tuple(quote_entry(document, entry) for entry in oldest[:_SHOWN]),
        severity=Severity.WARNING if document.layer is Layer.STATE else Severity.NOTE,
        by_time=True,
        extent=growing(age - memory.stale_days),
    )


def _old_reports(memory: Memory, reports: Sequence[Document]) -> Problem:
    oldest, newest = (memory.age(report) or 0 for report in (reports[0], reports[-1]))
    ages = f"{newest:,} to {oldest:,}" if newest < oldest else f"{oldest:,}"
    return Problem(
        reports[0],
        f"This and {count(len(reports) - 1, 'other file')} in its folder are {ages} days old, "
        "and most were never revised: verify before acting.",
        "If they are finished reports, move them to an `archive` folder. Otherwise check each one.",
        quotes=tuple(quote_lines(report, 1, text=report.title) for report in reports[:_SHOWN]),
        severity=Severity.NOTE,
        by_time=True,
        extent=growing(oldest - memory.stale_days),
    )
