"""A file that can go out of date has not been updated for over seven days.

## What it checks

The age of state files (a warning), and of long-term memory, knowledge and observations (a note), against
`audit.stale_days`. The finding says where the date came from, and quotes the oldest entries. Its cost in the score
starts at almost nothing and grows for 30 days. A folder of reports that were each written once makes one finding.

A new line renews no other. Under git, a fresh file gets a note if half of its entries are stale by their own dates: at
once for state, and 30 days later for the other layers. It costs only those entries' share.

An entry that names a file of the project is also held against that file's history. If half of its lines have changed
since the entry's date, that is the entry to verify first, in any layer and however fresh its own file is.

Age alone never flags identity, mistakes, daily notes and skills, nor an empty file. A file of unknown age raises no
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

from recallboard.model.document import Dated, Document, Entry
from recallboard.model.memory import Memory
from recallboard.model.vocabulary import Layer, Severity
from recallboard.rules.harm import FULL_AGE, growing
from recallboard.rules.problem import Problem, RuleContext, quote_entry, quote_lines
from recallboard.rules.report_folders import stale_reports
from recallboard.rules.substance import written_texts
from recallboard.text.counting import count
from recallboard.text.date_sources import date_origin

_SHOWN = 3
_VERIFY = "Check each entry: `recallboard confirm PATH:LINE` what still holds, and correct or `forget` the rest."


def check(context: RuleContext) -> Iterator[Problem]:
    memory = context.memory
    reports = stale_reports(memory)
    with_changes = {changed.path for changed in memory.repository.changed}
    for document in context.documents():
        outdated = (
            [entry for entry in document.entries if entry.id in memory.changed_files]
            if document.path in with_changes
            else []
        )
        if document.path in reports:
            if reports[document.path][0] is document:
                yield _old_reports(memory, reports[document.path])
        elif document.updated and memory.is_stale(document) and written_texts(document):
            yield _old_file(memory, document, document.updated, outdated)
        elif outdated:
            yield _outdated_entries(memory, document, outdated)
        elif document.changes and memory.is_stale(document) is False and (problem := _old_entries(memory, document)):
            yield problem


def _old_file(memory: Memory, document: Document, updated: Dated, outdated: Sequence[Entry]) -> Problem:
    age = (memory.as_of - updated.day).days
    oldest = sorted(written_texts(document).values(), key=lambda entry: entry.dated.day if entry.dated else date.max)
    first = f" Start with line {outdated[0].start}. {_change(memory, outdated)}" if outdated else ""
    return Problem(
        document,
        f"Last updated {count(age, 'day')} ago ({updated.day}, from {date_origin(updated.source)}): "
        f"verify before acting.{first}",
        _VERIFY,
        (updated.line or 1, updated.line or 1),
        quotes=tuple(quote_entry(document, entry) for entry in (outdated or oldest)[:_SHOWN]),
        severity=Severity.WARNING if document.layer is Layer.STATE else Severity.NOTE,
        by_time=True,
        extent=growing(age - memory.stale_days),
    )


def _old_entries(memory: Memory, document: Document) -> Problem | None:
    """Only git can tell that an entry was left alone while its file changed."""
    written = written_texts(document).values()
    limit = memory.stale_days + (0 if document.layer is Layer.STATE else FULL_AGE)
    ages = {entry.id: (memory.as_of - entry.dated.day).days for entry in written if entry.dated}
    old = [entry for entry in written if memory.is_entry_stale(entry) and ages.get(entry.id, 0) > limit]
    if not old or 2 * len(old) < len(written):
        return None
    old.sort(key=lambda entry: -ages[entry.id])
    return Problem(
        document,
        f"The file has new lines, but {len(old):,} of its {count(len(written), 'entry', 'entries')} "
        f"went unchanged for {count(ages[old[-1].id], 'day')} or more: verify before acting.",
        _VERIFY,
        (old[0].start, old[0].end),
        quotes=tuple(quote_entry(document, entry) for entry in old[:_SHOWN]),
        severity=Severity.NOTE,
        by_time=True,
        extent=sum(growing(ages[entry.id] - memory.stale_days) for entry in old) / len(written),
    )


def _outdated_entries(memory: Memory, document: Document, outdated: Sequence[Entry]) -> Problem:
    first = outdated[0]
    return Problem(
        document,
        f"Verify this entry first. {_change(memory, outdated)}",
        "Read the file as it is now, then correct the entry, or `recallboard confirm PATH:LINE` it.",
        (first.start, first.end),
        ("changed",),
        quotes=tuple(quote_entry(document, entry) for entry in outdated[:_SHOWN]),
        entries=tuple(outdated),
        severity=Severity.NOTE,
        by_time=True,
        extent=len(outdated) / len(document.entries),
    )


def _change(memory: Memory, outdated: Sequence[Entry]) -> str:
    changed = memory.changed_files[outdated[0].id][0]
    name = "A file that it names" if outdated[0].private else f"`{changed.target}`"
    others = f" The same goes for {count(len(outdated) - 1, 'other entry', 'other entries')}." if outdated[1:] else ""
    return (
        f"{name} has changed a good deal since it was written: {changed.share:.0%} of its lines, "
        f"in {count(changed.commits, 'commit')} up to {changed.day}.{others}"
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
