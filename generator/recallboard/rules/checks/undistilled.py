"""Seven days of real notes have piled up since long-term memory last changed.

## What it checks

The days with authored daily notes since the agent's long-term memory was last updated, against
`audit.undistilled_days`. Skeletons, machine output and copies of earlier notes do not count. An agent with that many
days of notes and no curated memory at all gets the finding on its latest note. If the age of long-term memory is
unknown, there is no finding.

## Why it matters

Daily notes are not loaded after a day or two. What is not distilled from them is, in practice, forgotten.

## Example

MEMORY.md was last changed on 1 February, and there are notes for nine days in March.

## How to fix

Review the notes: `recallboard digest` lists what the week taught, and the promotion queue what recurs. Keep what
lasts with `recallboard note TEXT --to longterm` or `recallboard promote`.
"""

from collections.abc import Iterator

from recallboard.model.vocabulary import CURATED, Layer
from recallboard.rules.harm import growing
from recallboard.rules.problem import Problem, RuleContext
from recallboard.rules.substance import written_texts

_FIX = "Review those notes, and keep what will matter again in long-term memory."


def check(context: RuleContext) -> Iterator[Problem]:
    for agent in context.memory.agents:
        days = context.note_days[agent.id]
        if len(days) < context.settings.undistilled_days:
            continue
        longterm = context.of(agent.id, Layer.LONGTERM)
        filled = [document for document in longterm if written_texts(document)]
        dated = [(document.updated.day, document) for document in filled if document.updated]
        if not any(map(written_texts, context.of(agent.id, *CURATED))):
            document, since = longterm[0] if longterm else days[-1][1], len(days)
            message = f"There are notes for {len(days):,} days, and nothing is kept in long-term memory."
        elif dated and len(dated) == len(filled):
            changed, document = max(dated, key=lambda pair: pair[0])
            since = sum(day > changed for day, _ in days)
            if since < context.settings.undistilled_days:
                continue
            message = f"There are notes for {since:,} days since long-term memory last changed, on {changed}."
        else:
            continue
        yield Problem(
            document,
            message,
            _FIX,
            agent=agent.id,
            about_agent=True,
            command=_command(context, agent.id),
            by_time=True,
            extent=growing(since + 1 - context.settings.undistilled_days),
        )


def _command(context: RuleContext, agent: str) -> tuple[str, ...]:
    """Promotes the agent's best lesson that is ready to keep, if it has one."""
    for ready in context.promotion.ready:
        entry = context.memory.entry_by_id.get(ready)
        if entry and not entry.private and agent in context.memory.by_path[entry.path].agents:
            return ("promote", ready, "--to", "longterm")
    return ("note", "What these days taught", "--to", "longterm")
