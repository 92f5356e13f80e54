"""Two entries give opposite rules, or two values for one thing.

## What it checks

One agent's identity files, curated memory, state and knowledge, sentence by sentence: a rule against its negation,
a preference against its reverse, and two numbers, days, places or names for the same thing. Both must be in the same
scope, so rules under headings for different repositories do not conflict. Nor do exceptions, or what is told in
the past tense or under a heading such as "History". The finding quotes both sides.

The instruction files of different tools in one repository are compared too. Those for one folder, or for some globs,
are compared only with others for the same.

Word lists only guess. A review (`recallboard review`) clears a pair that does not conflict, and finds others, in any
language. The finding says which it rests on.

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

from recallboard.model.document import Document, Entry, Quote
from recallboard.model.findings import BY_REVIEW, BY_WORDS
from recallboard.model.memory import Memory
from recallboard.model.vocabulary import Layer
from recallboard.rules.comparing.conflicts import claims, contradictions
from recallboard.rules.comparing.stances import PREFERENCE, RULE
from recallboard.rules.problem import Problem, RuleContext, quote_lines

_READ_FIRST = (Layer.IDENTITY, Layer.MISTAKES, Layer.LONGTERM, Layer.OBSERVATIONS, Layer.KNOWLEDGE, Layer.STATE)

_Side = tuple[Entry, int]
"""An entry, and the line of its claim."""


def check(context: RuleContext) -> Iterator[Problem]:
    memory = context.memory
    reported: set[frozenset[str]] = set()
    for agent in memory.agents:
        documents = sorted(context.of(agent.id, *_READ_FIRST), key=lambda document: _READ_FIRST.index(document.layer))
        for one, other in contradictions(claim for document in documents for claim in claims(document)):
            settled = memory.review.comparison(one.entry.id, other.entry.id)
            pair = frozenset((one.entry.id, other.entry.id))
            if pair not in reported and (settled is None or settled.relation == "conflict"):
                reported.add(pair)
                is_rule = one.stance.slot in (RULE, PREFERENCE)
                says = (
                    "This says the opposite of {}." if is_rule else "This and {} give different values for one thing."
                )
                yield _problem(memory, agent.id, (one.entry, one.line), (other.entry, other.line), says)
    for entry, opposite in context.reviewed_pairs("conflict"):
        if frozenset((entry.id, opposite.id)) not in reported:
            yield _problem(memory, None, (entry, entry.start), (opposite, opposite.start), "This contradicts {}.")


def _problem(memory: Memory, agent: str | None, own: _Side, theirs: _Side, says: str) -> Problem:
    (entry, line), (other, other_line) = own, theirs
    document, opposite = memory.by_path[entry.path], memory.by_path[other.path]
    place = f"line {other_line}" + ("" if opposite is document else f" of {opposite.path}")
    settled = memory.review.comparison(entry.id, other.id)
    fix = "Find out which holds and delete the other, or say where each applies."
    if settled and settled.keep:
        fix = f"The review holds {'this one' if settled.keep == entry.id else place} to be right: forget the other."
    return Problem(
        document,
        says.format(place) + _of_different_tools(memory, document, opposite),
        fix,
        (line, line),
        tuple(sorted((entry.id, other.id))),
        quotes=(_quote(document, own), _quote(opposite, theirs)),
        entry=entry,
        other_entry=other.id,
        agent=agent,
        judged_by=BY_REVIEW if settled else BY_WORDS,
    )


def _quote(document: Document, side: _Side) -> Quote:
    """A sentence that begins on the line may be wrapped on to the next."""
    entry, line = side
    later = (sentence.line for sentence in entry.sentences if sentence.line > line)
    return quote_lines(document, line, min(later, default=entry.end + 1) - 1)


def _of_different_tools(memory: Memory, one: Document, other: Document) -> str:
    tools = [tool for startup in memory.startups if startup.agent in one.agents for tool in startup.every_tool]
    own, theirs = (
        {tool.title for tool in tools if any(file.path == document.path for file in (*tool.files, *tool.conditional))}
        for document in (one, other)
    )
    if not own or not theirs or own == theirs:
        return ""
    return f" This one is read by {' and '.join(sorted(own))}, and that one by {' and '.join(sorted(theirs))}."
