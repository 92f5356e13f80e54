"""Two entries give opposite rules, or two values for one thing.

## What it checks

One agent's identity files, curated memory, state and knowledge, sentence by sentence: a rule against its negation,
a preference against its reverse, and two numbers, days, places or names for the same thing. Both must be in the same
scope, so rules under headings for different repositories do not conflict. Nor do exceptions, or what is told in
the past tense or under a heading such as "History". The finding quotes both sides.

## Why it matters

The agent obeys whichever it read last, or found first.

## Example

```markdown
- The booking API listens on port 8080.
- The booking API listens on port 9090.
```

## How to fix

Find out which holds, and delete the other. If both do, say where each applies.
"""

from collections.abc import Iterator

from recallboard.model.vocabulary import Layer
from recallboard.rules.comparing.conflicts import Claim, claims, contradictions
from recallboard.rules.comparing.stances import PREFERENCE, RULE
from recallboard.rules.problem import Problem, RuleContext, quote_lines

_READ_FIRST = (Layer.IDENTITY, Layer.MISTAKES, Layer.LONGTERM, Layer.OBSERVATIONS, Layer.KNOWLEDGE, Layer.STATE)


def check(context: RuleContext) -> Iterator[Problem]:
    reported: set[frozenset[str]] = set()
    for agent in context.memory.agents:
        documents = sorted(context.of(agent.id, *_READ_FIRST), key=lambda document: _READ_FIRST.index(document.layer))
        for one, other in contradictions(claim for document in documents for claim in claims(document)):
            if (pair := frozenset((one.entry.id, other.entry.id))) not in reported:
                reported.add(pair)
                yield _problem(context, agent.id, one, other)


def _problem(context: RuleContext, agent: str, one: Claim, other: Claim) -> Problem:
    document, opposite = context.memory.by_path[one.entry.path], context.memory.by_path[other.entry.path]
    place = f"line {other.line}" + ("" if opposite is document else f" of {opposite.path}")
    is_rule = one.stance.slot in (RULE, PREFERENCE)
    return Problem(
        document,
        f"This says the opposite of {place}." if is_rule else f"This and {place} give different values for one thing.",
        "Find out which holds and delete the other, or say where each applies.",
        (one.line, one.line),
        tuple(sorted((one.entry.id, other.entry.id))),
        quotes=(quote_lines(document, one.line), quote_lines(opposite, other.line)),
        entry=one.entry,
        agent=agent,
    )
