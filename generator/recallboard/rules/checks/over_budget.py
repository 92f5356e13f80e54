"""Start-up memory is close to a limit, or past a budget.

## What it checks

- A start-up file, or all of them together, at 90% of the runtime's limit (`audit.near_limit`). A file that is
  already cut is reported as `truncated` instead. Hermes cuts nothing, but refuses new entries past its limit.
- A mistakes file of over 4,000 tokens (`audit.mistakes_tokens`), which is too long to load whole in every session.
- A start-up load above `audit.token_budget`, if you set one.

Token counts are estimates: one for four ASCII characters, and one for each Chinese or Japanese character.

## Why it matters

The next few entries will be cut off without a word, and every token here is paid for in every session.

## Example

A MEMORY.md of 19,200 characters under OpenClaw, whose limit is 20,000.

## How to fix

Run `recallboard tidy --fit`, trim mistakes to their rules, and move detail into topic files.
"""

from collections.abc import Iterator

from recallboard.model.document import Document
from recallboard.model.vocabulary import Layer
from recallboard.model.workspace import LoadedFile, Startup
from recallboard.rules.problem import Problem, RuleContext
from recallboard.rules.startup import loaded_files

_FIT = ("tidy", "--fit")
_MAKE_ROOM = "Make room: archive what is doubled or out of date, and move detail into topic files."


def check(context: RuleContext) -> Iterator[Problem]:
    reported = {file.path for _, file, _ in loaded_files(context) if file.cut}
    for startup, file, document in loaded_files(context):
        if file.path not in reported and (fill := _fill(file, startup.unit, context.settings.near_limit)):
            reported.add(file.path)
            message = f"{fill} {file.cut_reason}".strip()
            yield Problem(document, message, _MAKE_ROOM, identity=("file",), agent=startup.agent, command=_FIT)
    for startup in context.memory.startups:
        # One finding of each kind for an agent, about its dearest tool.
        dearest = max(
            startup.every_tool, key=lambda tool: (tool.total_limit is not None, sum(f.tokens for f in tool.files))
        )
        yield from _whole_load(context, dearest)
    budget = context.settings.mistakes_tokens
    for document in context.documents(Layer.MISTAKES):
        if document.tokens > budget and document.path not in reported and len(document.entries) > 1:
            yield Problem(
                document,
                f"At an estimated {document.tokens:,} tokens, this mistakes file is too long to load whole; "
                f"its budget is {budget:,}.",
                "Keep each rule with its reason, and archive the stories.",
                identity=("mistakes",),
                command=_FIT,
            )


def _fill(file: LoadedFile, unit: str, near: float) -> str:
    for size, limit, name in ((file.size, file.limit, unit), (file.lines, file.line_limit, "lines")):
        if limit and size >= near * limit:
            return f"This file uses {size:,} of the {limit:,} {name} that its runtime allows ({size * 100 // limit}%)."
    return ""


def _whole_load(context: RuleContext, startup: Startup) -> Iterator[Problem]:
    files = [file for file in startup.files if file.path in context.memory.by_path]
    if not files:
        return
    largest = context.memory.by_path[max(files, key=lambda file: file.tokens).path]
    size, limit = startup.spent, startup.total_limit
    if limit and len(files) > 1 and size >= context.settings.near_limit * limit and not any(f.cut for f in files):
        message = f"The start-up files use {size:,} of the {limit:,} {startup.unit} that the runtime loads in all."
        yield _about_load(startup, largest, "total", message)
    tokens, budget = sum(file.tokens for file in startup.files), context.settings.token_budget
    if budget and tokens > budget:
        message = f"The start-up files cost an estimated {tokens:,} tokens, and the budget is {budget:,}."
        yield _about_load(startup, largest, "tokens", message)


def _about_load(startup: Startup, largest: Document, kind: str, message: str) -> Problem:
    message += " This is the largest."
    return Problem(largest, message, _MAKE_ROOM, identity=(kind,), agent=startup.agent, about_agent=True, command=_FIT)
