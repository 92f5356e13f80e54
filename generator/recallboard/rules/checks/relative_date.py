"""A curated entry hangs on "tomorrow" or "next week", and does not say which day that is.

## What it checks

Sentences in long-term memory, mistakes and observations that name a day only by its distance from the day of writing,
in an entry that gives no date of its own. Rules and routines ("each evening, shape tomorrow's loaves"), quotations and
code are left alone, and so are daily notes, whose name says which day it was.

## Why it matters

Curated memory is read for months. To the agent, "tomorrow" is always tomorrow.

## Example

```markdown
- The harbour inspector comes tomorrow at ten.
```

## How to fix

Write the day, or forget the entry if it is over. Where git or a heading tells when it was written, the finding says so.
"""

import re
from collections.abc import Iterator

from recallboard.memo import per_object
from recallboard.model.document import DateSource, Document, Entry, Sentence
from recallboard.model.vocabulary import CURATED
from recallboard.rules.boilerplate import memories
from recallboard.rules.history import is_history, is_log
from recallboard.rules.problem import Problem, RuleContext, quote_lines
from recallboard.text.lexicon import pattern
from recallboard.text.periods import RelativeDate, find_periods, find_relative

_NOT_ITS_OWN = re.compile(r'`[^`]*+`|"[^"]*+"|“[^”]*+”|「[^」]*+」')
_GENERAL = ("rule", "supposition", "lesson", "advice")
_POSSESSIVE = ("'s", "’s", "的", "の")
_EXACT_DAYS = 2
_CURRENT_PERIODS = (7, 31)
"""The reach of "this week" and "this month"."""


def check(context: RuleContext) -> Iterator[Problem]:
    for document in context.documents(*CURATED):
        for entry, sentence, relative in _hanging(document):
            yield Problem(
                document,
                f"This names a day only by its distance from the day of writing.{_meant(entry, relative)}",
                "Write the date, or forget the entry if it is over.",
                (sentence.line, sentence.line),
                (entry.id,),
                quotes=(quote_lines(document, sentence.line, text=sentence.text),),
                entry=entry,
            )


def _meant(entry: Entry, relative: RelativeDate) -> str:
    if entry.written is None or entry.written.source is DateSource.FILE_TIME:
        return ""
    meant = f", so it means {relative.last_day(entry.written.day)}" if abs(relative.days) <= _EXACT_DAYS else ""
    return f" It was written on {entry.written.day}{meant}."


@per_object
def _hanging(document: Document) -> list[tuple[Entry, Sentence, RelativeDate]]:
    found = []
    for entry in () if is_log(document) else memories(document):
        if not any(relative.days for relative in find_relative(entry.plain)) or is_history(document, entry):
            continue
        if not any(period.has_day for period in find_periods(entry.plain)):
            own = ((entry, sentence, day) for sentence in entry.sentences if (day := _relative_day(entry, sentence)))
            found += list(own)[:1]
    return found


def _relative_day(entry: Entry, sentence: Sentence) -> RelativeDate | None:
    """Under a dated heading, the past and "this week" can be placed; only a plan goes on looking open."""
    text = _NOT_ITS_OWN.sub(" ", sentence.text)
    found = list(find_relative(text))
    # "Yesterday's losers rise today" compares two days, whichever they are.
    is_general = len({one.days for one in found}) > 1 or pattern("claims", "recurring").search(entry.plain.lower())
    if is_general or sentence.is_heading or not sentence.cues.isdisjoint(_GENERAL):
        return None
    for relative in found:
        is_plan = relative.days > 0 and relative.days not in _CURRENT_PERIODS
        if not text[relative.end :].startswith(_POSSESSIVE) and (is_plan or not (entry.labels or sentence.is_rule)):
            return relative if relative.days else None
    return None
