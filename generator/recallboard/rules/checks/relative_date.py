"""A curated entry hangs on "tomorrow" or "next week", and does not say which day that is.

## What it checks

Sentences in long-term memory, mistakes and observations that name a day only by its distance from the day of writing,
in an entry that gives no date of its own. Rules and routines ("each evening, shape tomorrow's loaves"), names,
quotations and code are left alone, and so are daily notes, whose name says which day it was.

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
from recallboard.text.terms import terms

_NOT_ITS_OWN = re.compile(r'`[^`]*+`|"[^"]*+"|“[^”]*+”|「[^」]*+」')
_NAME = re.compile(r"(?<=[a-z,] )[A-Z][a-z]+|\w+\.[a-z]+")
"""Capitalised in mid-sentence, or part of an address."""
_OF_A_KIND = re.compile(r"[A-Za-z]+[^su\W]s [a-z]+[^s\W]\b")
"""A bare plural and its verb, as in "Invoices are"."""
_PRESENT = re.compile(r" [a-z]+[^su\W]s | is ")
_GENERAL = ("absolute", "supposition", "lesson", "advice")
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
        if _is_a_day(text, relative, sentence) and (is_plan or not (entry.labels or sentence.is_rule)):
            return relative if relative.days else None
    return None


def _is_a_day(text: str, relative: RelativeDate, sentence: Sentence) -> bool:
    """Rather than a name, a term of payment, or whichever day a routine runs on."""
    if _NAME.match(text, relative.start) or text[relative.end :].startswith(_POSSESSIVE):
        return False
    if _OF_A_KIND.match(text) and any(map(str.isdigit, text[relative.start : relative.end])):
        return False
    before = text[: relative.start].lower()
    if "rule" in sentence.cues:  # "Call Ann tomorrow" is a task, and "Give the weather for tomorrow" a routine.
        return relative.days > 0 and text.isascii() and bool(terms("".join(before.split()[-1:])))
    is_past = pattern("narrative", "narration").search(text.lower()) or "done" in sentence.cues
    return relative.days >= 0 or bool(is_past) or not _PRESENT.search(before)
