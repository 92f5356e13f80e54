"""Finished work still stands in a state file.

## What it checks

Entries of CONTEXT.md and its like that are ticked, struck out, marked as done, or listed under a heading such as
"Completed". An entry with an open part is not finished. Decisions stay, and so does everything in a file whose job is
to record progress, such as a session log or Cline's `progress.md`.

## Why it matters

State is what is going on right now. Finished tasks bury the open ones, and may be done twice.

## Example

```markdown
## In Progress
- [ ] Import the summer fares
- [x] Print the timetable
```

## How to fix

Delete it; the daily note has the record. `recallboard tidy` clears what is plainly finished into the archive, and
`recallboard forget PATH:LINE` any entry.
"""

import re
from collections.abc import Iterator
from dataclasses import replace
from functools import cache
from pathlib import PurePosixPath

from recallboard.memo import per_object
from recallboard.model.document import Document, Entry, Shape
from recallboard.model.findings import BY_WORDS
from recallboard.model.vocabulary import Layer
from recallboard.rules.problem import Problem, RuleContext, about_entry
from recallboard.rules.proofs import doubt_about_finished
from recallboard.rules.substance import wording, written_texts
from recallboard.text.lexicon import pattern
from recallboard.text.marks import split_label, without_marker

_RECORD_FILE = re.compile(r"progress|(?<![a-z])log|log$|history|journal")
_OPEN_PART = re.compile(r"\[ \]|[⏳🔄🚧❌⬜]")
_STRUCK = re.compile(r"~~[^~]++~~")
_TICKS = ("✅", "✔", "☑", "✓")
_ASIDE = re.compile(r"[(（][^()（）]*+[)）]|[\d:/-]{4,}+|[^\w\s]")
_READ = 1000


def check(context: RuleContext) -> Iterator[Problem]:
    for document in context.documents(Layer.STATE):
        for entry in _finished(document):
            if doubt_about_finished(document, entry):
                fix = "If nothing of it is still open, archive it with `recallboard forget`."
                problem = about_entry(document, entry, "This work looks finished, but still stands in state.", fix)
                yield replace(problem, judged_by=BY_WORDS)
            else:
                message, fix = "This work is finished, but still stands in state.", "Clear it into the archive."
                yield about_entry(document, entry, message, fix, command=("tidy",))


@per_object
def _finished(document: Document) -> list[Entry]:
    if _RECORD_FILE.search(PurePosixPath(document.path).stem.lower()):
        return []
    return [entry for entry in document.entries if wording(entry) in written_texts(document) and _is_finished(entry)]


def _is_finished(entry: Entry) -> bool:
    heading = " ".join(_ASIDE.sub(" ", (entry.headings[-1] if entry.headings else "").lower()).split())
    if _OPEN_PART.search(entry.text) or _tells_of_open_work(entry):
        return False
    if entry.checked:
        return not pattern("headings", "record").search(heading) or _is_work(heading)
    if pattern("headings", "done").fullmatch(heading):
        return True
    if entry.shape not in (Shape.BULLET, Shape.ROW, Shape.SECTION, Shape.BLOCK) or pattern("headings", "record").search(
        heading
    ):
        return False
    if pattern("progress", "unfinished").search(entry.plain.lower()):
        return False
    text = entry.plain[:_READ].lower()
    first = text.partition("\n")[0].strip()
    if _STRUCK.match(without_marker(entry.text)) or _done_mark().search(first) or _done_status().search(text):
        return True
    # After a label, a tick says that something is well, not that it is over.
    ticked = first.startswith(_TICKS) or (first.endswith(_TICKS) and not split_label(first)[0])
    return _is_work(heading) and bool(ticked or pattern("progress", "done_opening").match(first))


def _tells_of_open_work(entry: Entry) -> bool:
    """A ticked task may itself be worded as one, as in "[x] Follow up with the port"."""
    found = pattern("progress", "open_work").finditer(entry.plain[:_READ].lower())
    return any(word.start() > 0 or not entry.checked for word in found)


def _is_work(heading: str) -> bool:
    return bool(pattern("headings", "work").search(heading))


@cache
def _done_mark() -> re.Pattern[str]:
    """The word as a label before the task, or as a verdict after it."""
    done = f"(?:{pattern('progress', 'done').pattern})"
    label = rf"^\W{{0,4}}{done}(?:[\]】)）:：]| [-–—] )"
    verdict = rf"(?:[-–—:：(（\[【|,，→✅]) ?{done}(?: on)?[\W\d]{{0,24}}$"
    ending = rf"(?:{pattern('progress', 'done_ending').pattern})[\W\d]{{0,24}}$"
    return re.compile(f"{label}|{verdict}|{ending}")


@cache
def _done_status() -> re.Pattern[str]:
    status, done = (pattern("progress", key).pattern for key in ("status", "done"))
    return re.compile(rf"^(?:{status})[:：]\W{{0,4}}(?:{done})\W*$", re.MULTILINE)
