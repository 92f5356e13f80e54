"""A mistake is kept as a story instead of a rule.

## What it checks

Entries in the mistakes layer that narrate what happened in several steps, and state no rule or bury a short one.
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

from collections.abc import Iterator
from dataclasses import replace
from functools import lru_cache
from itertools import groupby

from recallboard.analyze.lessons import rule_sentences
from recallboard.memo import per_object
from recallboard.model.document import Document, Entry
from recallboard.model.findings import BY_WORDS
from recallboard.model.vocabulary import Kind, Layer, Role
from recallboard.rules.boilerplate import memories
from recallboard.rules.problem import Problem, RuleContext, about_entry, quote_lines
from recallboard.rules.proofs import doubt_about_trim
from recallboard.text.lexicon import pattern
from recallboard.text.sentences import split_sentences
from recallboard.text.tokens import estimate_tokens

_STORY_TOKENS, _STORY_SIGNS = 16, 4
_BURIED_TOKENS, _BURIED_SHARE = 35, 0.5
_STEPS = range(3, 12)
_NO_RULE, _WRITE_ONE = "This tells what happened, but gives no rule.", "Write what to do next time, and why."
_READ = 4000


def check(context: RuleContext) -> Iterator[Problem]:
    return (replace(problem, judged_by=BY_WORDS) for problem in _problems(context))


def _problems(context: RuleContext) -> Iterator[Problem]:
    for document in context.documents(Layer.MISTAKES):
        for entry, rules in _stories(document):
            if rules:
                rule = quote_lines(document, entry.start, entry.end, " ".join(rules))
                message, fix = "The rule is buried in its story.", "Keep the rule and its reason; archive the story."
                yield about_entry(
                    document, entry, message, fix, rule, command=() if doubt_about_trim(entry, rules) else ("tidy",)
                )
            else:
                yield about_entry(document, entry, _NO_RULE, _WRITE_ONE)
        for run in _told_in_bullets(document):
            span = (run[0].start, run[-1].end)
            quotes = (quote_lines(document, *span),)
            yield Problem(document, _NO_RULE, _WRITE_ONE, span, (run[0].id,), quotes=quotes, entry=run[0], entries=run)


@per_object
def _told_in_bullets(document: Document) -> list[tuple[Entry, ...]]:
    """Sections whose entries are the steps of one story, with no rule among them."""
    stories = {entry.id for entry, _ in _stories(document)}
    sections = (tuple(run) for _, run in groupby(memories(document), lambda entry: entry.section))
    return [
        run
        for run in sections
        if len(run) in _STEPS
        and not any(entry.id in stories or entry.fields or rule_sentences(entry) for entry in run)
        and _narrates(text := "\n".join(entry.plain for entry in run), _STORY_TOKENS)
        and len(pattern("narrative", "sequence").findall(text.lower())) >= len(run)
    ]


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


@lru_cache(maxsize=20_000)
def _narrates(text: str, tokens: int) -> bool:
    """Long enough, thick with the past tense, and told in several steps."""
    sentences, text = len(split_sentences(text[:_READ])), text[:_READ].lower()
    size = estimate_tokens(text)
    if size < tokens:
        return False
    steps = len(pattern("narrative", "sequence").findall(text))
    signs = steps + len(pattern("narrative", "narration").findall(text))
    return signs >= max(_STORY_SIGNS, size / 15) and (steps >= 2 or (sentences >= 3 and signs > sentences))
