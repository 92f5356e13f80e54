"""A mistake is kept as a story instead of a rule.

## What it checks

Entries in the mistakes layer that narrate what happened at length, and either state no rule or bury a short one.
Entries with labelled parts, as in `.learnings/`, and files that hold one write-up each, as in `docs/solutions/`,
are meant to be long and are left alone.

## Why it matters

The mistakes file has to load whole in every session. A rule with its reason prevents the next failure; the story
only takes up the room.

## Example

```markdown
- On Monday I changed the fares and went on to the timetable. Later a passenger called, and we found that the old
  prices were still shown. I spent an hour in the logs, and it turned out that the cache had kept them.
```

## How to fix

Write the rule and its reason, and leave the story to the daily note. Where the rule is already spelt out,
`recallboard tidy` trims the entry to it.

```markdown
- After changing fares, clear the price cache, because it keeps old prices for a day (2026-03-02).
```
"""

import re
from collections.abc import Iterator

from recallboard.audit.furniture import memories
from recallboard.audit.problem import Problem, Subject, about_entry, quote_lines
from recallboard.language import pattern
from recallboard.lessons import rule_sentences
from recallboard.memo import per_object
from recallboard.model.document import Document, Entry
from recallboard.model.vocabulary import Kind, Layer, Role
from recallboard.text.tokens import estimate_tokens

_STORY_TOKENS, _STORY_SIGNS = 28, 4
_BURIED_TOKENS, _BURIED_SHARE = 35, 0.5
_READ = 4000
_SENTENCE_END = re.compile(r"[.!](?:\s|$)|[。！]")


def check(subject: Subject) -> Iterator[Problem]:
    for document in subject.documents(Layer.MISTAKES):
        for entry, rules in _stories(document):
            if rules:
                rule = quote_lines(document, entry.start, entry.end, " ".join(rules))
                message, fix = "The rule is buried in its story.", "Keep the rule and its reason; archive the story."
                yield about_entry(document, entry, message, fix, rule, command=("tidy",))
            else:
                message, fix = "This tells what happened, but gives no rule.", "Write what to do next time, and why."
                yield about_entry(document, entry, message, fix)


@per_object
def _stories(document: Document) -> list[tuple[Entry, tuple[str, ...]]]:
    """Each story with the rules that it states."""
    found = []
    for entry in memories(document) if document.role is not Role.ONE_MEMORY else ():
        if len(entry.fields) > 1 or not _narrates(entry.plain, _STORY_TOKENS):
            continue
        rules = rule_sentences(entry)
        story = entry.plain[:_READ]
        for rule in rules:
            story = story.replace(rule, "")
        if rules:
            if _narrates(story, _BURIED_TOKENS) and len("".join(rules)) <= _BURIED_SHARE * len(entry.plain):
                found.append((entry, rules))
        elif not entry.assessment.is_rule and entry.assessment.kind is not Kind.TASK:
            found.append((entry, rules))
    return found


def _narrates(text: str, tokens: int) -> bool:
    """Long enough, thick with the past tense, and told in several steps."""
    text = text[:_READ].lower()
    size = estimate_tokens(text)
    if size < tokens:
        return False
    steps = len(pattern("audit", "sequence").findall(text))
    signs = steps + len(pattern("audit", "narration").findall(text))
    sentences = len(_SENTENCE_END.findall(text))
    return signs >= max(_STORY_SIGNS, size / 15) and (steps >= 2 or (sentences >= 3 and signs > sentences))
