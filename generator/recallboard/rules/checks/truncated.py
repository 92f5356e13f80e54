"""Part of a start-up file is cut off, so the agent never sees it.

## What it checks

Each agent's start-up files, in load order, against the limits of its runtime. The finding spans the lines that are
lost and quotes the rules among them. OpenClaw cuts the middle of a file; Claude Code and Codex cut its end.
Limits can be overridden under `[runtimes]` in the settings.

## Why it matters

Nobody is told. The rule is in the file, so everyone believes that the agent knows it.

## Example

A MEMORY.md of 25,000 characters under OpenClaw, whose limit is 20,000: about 5,000 characters from the middle
never reach the model.

## How to fix

Shorten the file. `recallboard tidy` archives what is doubled, expired or covered by a skill. Move detail into topic
files that are searched when needed, and keep the rules in the part that loads.
"""

from collections.abc import Iterator

from recallboard.model.document import Document, Entry
from recallboard.model.vocabulary import Kind
from recallboard.model.workspace import LoadedFile, Startup
from recallboard.rules.problem import Problem, RuleContext, quote_lines
from recallboard.rules.startup import loaded_files
from recallboard.text.counting import count

_SHOWN = 10


def check(context: RuleContext) -> Iterator[Problem]:
    seen: set[tuple[str, tuple[tuple[int, int], ...]]] = set()
    for startup, file, document in loaded_files(context):
        if file.cut and (file.path, file.cut) not in seen:
            seen.add((file.path, file.cut))
            yield _problem(startup, file, document)


def _problem(startup: Startup, file: LoadedFile, document: Document) -> Problem:
    lost = {line for start, end in file.cut for line in range(start, end + 1)}
    rules = [entry for entry in document.entries if _is_rule(entry) and _is_cut(entry, lost)]
    first, last = file.cut[0][0], file.cut[-1][1]
    lines = f"part or all of line {first}" if first == last else f"lines {first} to {last}"
    if len(file.cut) > 1:
        lines = f"{len(lost):,} of {lines}"
    among = f", with {count(len(rules), 'rule')}" if rules else ""
    quotes = tuple(quote_lines(document, rule.start, rule.end, rule.text) for rule in rules[:_SHOWN])
    return Problem(
        document,
        f"The agent never sees {lines}{among}. {file.cut_reason}",
        f"{_shorten(startup, file)}: keep the rules, and move detail into topic files.",
        (first, last),
        (startup.agent,),
        # Against a baseline, the cut is new when it takes another rule, or passes a power of two in lines.
        parts=(*(f"cut {power}" for power in range(len(lost).bit_length())), *(rule.id for rule in rules)),
        quotes=quotes or (quote_lines(document, first, min(last, first + 2)),),
        agent=startup.agent,
        command=("tidy",),
    )


def _shorten(startup: Startup, file: LoadedFile) -> str:
    if file.line_limit and file.lines > file.line_limit:
        return f"Shorten it by at least {count(file.lines - file.line_limit, 'line')}"
    if file.limit and file.size > file.limit:
        return f"Shorten it by at least {file.size - file.limit:,} {startup.unit}"
    return f"Shorten it, or the files that load before it, by about {file.size - file.loaded:,} {startup.unit}"


def _is_rule(entry: Entry) -> bool:
    return entry.assessment.is_rule or entry.assessment.kind is Kind.LESSON


def _is_cut(entry: Entry, lost: set[int]) -> bool:
    return not lost.isdisjoint(range(entry.start, entry.end + 1))
