"""Part of a start-up file is cut off, so the agent never sees it.

## What it checks

Each agent's start-up files, in load order, against the limits of its runtime. The finding spans the lines that are
lost and quotes the rules among them. OpenClaw cuts the middle of a file; Claude Code, Codex and Windsurf cut its end.
Limits can be overridden under `[runtimes]` in the settings.

## Why it matters

Nobody is told. The rule is in the file, so everyone believes that the agent knows it.

## Example

A MEMORY.md of 25,000 characters under OpenClaw, whose limit is 20,000: about 5,000 characters from the middle
never reach the model.

## How to fix

`recallboard tidy --fit` previews moving detail into topic files, which are searched when needed, until the file has
room to grow. The finding says how much must go: enough that it is not `over-budget` either.
"""

import math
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
    cut: set[tuple[str, str]] = set()
    for startup, file, document in loaded_files(context):
        if file.cut and (file.path, file.cut) not in seen:
            seen.add((file.path, file.cut))
            yield _problem(startup, file, document, context.settings.near_limit, (startup.agent, file.path) not in cut)
            cut.add((startup.agent, file.path))


def _problem(startup: Startup, file: LoadedFile, document: Document, near: float, is_first: bool) -> Problem:
    lost = sum(end - start + 1 for start, end in file.cut)
    rules = [entry for entry in document.entries if _is_rule(entry) and _is_cut(entry, file)]
    first, last = file.cut[0][0], file.cut[-1][1]
    lines = f"part or all of line {first}" if first == last else f"lines {first} to {last}"
    if len(file.cut) > 1:
        lines = f"{lost:,} of {lines}"
    among = f", with {count(len(rules), 'rule')}" if rules else ""
    quotes = tuple(quote_lines(document, rule.start, rule.end, rule.text) for rule in rules[:_SHOWN])
    return Problem(
        document,
        f"The agent never sees {lines}{among}. {file.cut_reason}",
        f"{_shorten(startup, file, near)}: keep the rules, and move detail into topic files.",
        (first, last),
        (startup.agent,) if is_first else (startup.agent, startup.tool),
        # Against a baseline, the cut is new when it takes another rule, or passes a power of two in lines.
        parts=(*(f"cut {power}" for power in range(lost.bit_length())), *(rule.id for rule in rules)),
        quotes=quotes or (quote_lines(document, first, min(last, first + 2)),),
        agent=startup.agent,
        command=("tidy", "--fit"),
    )


def _shorten(startup: Startup, file: LoadedFile, near: float) -> str:
    """Far enough that `over-budget` does not take this finding's place."""

    def excess(size: int, limit: int | None) -> int:
        return max(0, size - math.ceil(near * limit) + 1) if limit else 0

    own, lines = excess(file.size, file.limit), excess(file.lines, file.line_limit)
    counted = [] if file.on_request else [each for each in startup.files if not each.on_request]
    # Each other file that is too long has its own finding, and is taken as mended.
    others = sum(each.size - excess(each.size, each.limit) * bool(each.cut) for each in counted if each is not file)
    total = excess(file.size + others, startup.total_limit) if counted else 0
    if total > own:
        least = f", at least {own:,} of them here" if own else ""
        return f"Shorten it, or the other start-up files, by {total:,} {startup.unit}{least}"
    amounts = [count(lines, "line")] * bool(lines) + [f"{own:,} {startup.unit}"] * bool(own)
    return f"Shorten it by at least {' and '.join(amounts)}" if amounts else "Shorten the files that load before it"


def _is_rule(entry: Entry) -> bool:
    return entry.assessment.is_rule or entry.assessment.kind is Kind.LESSON


def _is_cut(entry: Entry, file: LoadedFile) -> bool:
    return any(start <= entry.end and entry.start <= end for start, end in file.cut)
