"""Automatic promotion has put fragments into curated memory.

## What it checks

Entries that a runtime promoted by itself, such as those under OpenClaw's "Promoted From Short-Term Memory": heartbeat
replies, turns of a conversation, the promoter's own bookkeeping, and scraps that teach nothing and were never recalled.
A promoted lesson or standing fact is left alone. Neighbouring fragments make one finding.

## Why it matters

They load in every session, push real memory past the limit, and may be promoted again from there.

## Example

```markdown
## Promoted From Short-Term Memory (2026-03-04)
- assistant: NO_REPLY [score=0.84 recalls=0 avg=0.60 source=memory/2026-03-01.md:7-7]
```

## How to fix

`recallboard tidy --fit` archives them. Then raise the runtime's thresholds for promotion, or
switch it off and use the promotion queue.
"""

import re
from collections.abc import Iterator
from dataclasses import replace
from itertools import groupby

from recallboard.analyze.lessons import assess
from recallboard.memo import per_object
from recallboard.model.assessment import Assessment
from recallboard.model.document import Document, Entry
from recallboard.model.findings import BY_WORDS
from recallboard.model.vocabulary import CURATED, Gate, Origin, Outcome
from recallboard.rules.problem import Problem, RuleContext, quote_entry
from recallboard.text.counting import count
from recallboard.text.lexicon import pattern

_NEVER_RECALLED = re.compile(r"\brecalls=0\b")
_TRAILER = re.compile(r" ?\[score=[^\[\]]*+\]")
_SHOWN = 3


def check(context: RuleContext) -> Iterator[Problem]:
    for document in context.documents(*CURATED):
        for run in _runs(document):
            yield Problem(
                document,
                f"Automatic promotion has put {count(len(run), 'fragment')} here, with nothing worth keeping.",
                "Delete them, and raise the runtime's thresholds for promotion.",
                (run[0].start, run[-1].end),
                parts=tuple(entry.id for entry in run),
                quotes=tuple(quote_entry(document, entry) for entry in run[:_SHOWN]),
                entry=run[0] if len(run) == 1 else None,
                entries=run,
                command=("tidy", "--fit"),
                judged_by=BY_WORDS,
            )


@per_object
def _runs(document: Document) -> list[tuple[Entry, ...]]:
    promoted = [entry for entry in document.entries if entry.origin is Origin.AUTO_PROMOTED]
    if not promoted:
        return []
    by_hand = assess(replace(document, entries=tuple(map(_as_if_authored, promoted)))).entries
    junk = {entry.id for entry, judged in zip(promoted, by_hand, strict=True) if _is_junk(entry, judged.assessment)}
    return [tuple(run) for is_junk, run in groupby(document.entries, lambda entry: entry.id in junk) if is_junk]


def _as_if_authored(entry: Entry) -> Entry:
    text, plain = _TRAILER.sub("", entry.text), _TRAILER.sub("", entry.plain)
    return entry.changed(origin=Origin.AUTHORED, text=text, plain=plain, headings=())


def _is_junk(entry: Entry, assessment: Assessment) -> bool:
    if pattern("placeholders", "junk").search(entry.plain.lower()):
        return True
    is_scrap = _TRAILER.sub("", entry.plain).rstrip().endswith((":", "："))
    lasts = (
        assessment.outcome(Gate.REUSABLE) is Outcome.PASS and assessment.outcome(Gate.CONCLUSION) is not Outcome.FAIL
    )
    return (is_scrap or not lasts) and bool(_NEVER_RECALLED.search(entry.text))
