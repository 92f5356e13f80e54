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

from recallboard.audit.comparing.conflicts import Claim, Clash, claims, contradictions
from recallboard.audit.problem import Problem, Subject, quote_lines
from recallboard.model.vocabulary import Layer

_READ_FIRST = (Layer.IDENTITY, Layer.MISTAKES, Layer.LONGTERM, Layer.OBSERVATIONS, Layer.KNOWLEDGE, Layer.STATE)
_MESSAGES = {
    Clash.RULES: "This says the opposite of {}.",
    Clash.VALUES: "This and {} give different values for one thing.",
}


def check(subject: Subject) -> Iterator[Problem]:
    reported: set[frozenset[str]] = set()
    for agent in subject.memory.agents:
        documents = sorted(subject.of(agent.id, *_READ_FIRST), key=lambda document: _READ_FIRST.index(document.layer))
        for one, other in contradictions(claim for document in documents for claim in claims(document)):
            if (pair := frozenset((one.entry.id, other.entry.id))) not in reported:
                reported.add(pair)
                yield _problem(subject, agent.id, one, other)


def _problem(subject: Subject, agent: str, one: Claim, other: Claim) -> Problem:
    document, opposite = subject.memory.by_path[one.entry.path], subject.memory.by_path[other.entry.path]
    place = f"line {other.sentence.line}" + ("" if opposite is document else f" of {opposite.path}")
    return Problem(
        document,
        _MESSAGES[one.clash].format(place),
        "Find out which holds and delete the other, or say where each applies.",
        (one.sentence.line, one.sentence.line),
        tuple(sorted((one.entry.id, other.entry.id))),
        quotes=(quote_lines(document, one.sentence.line), quote_lines(opposite, other.sentence.line)),
        entry=one.entry,
        agent=agent,
    )
