"""A start-up file is ignored or blocked whole by its runtime.

## What it checks

- OpenClaw loads MEMORY.md and USER.md only under exactly those names.
- Hermes blocks SOUL.md, or one memory entry, that holds an invisible character, even the joiner inside an emoji.
- Cursor ignores `.md` files in `.cursor/rules/`, and Copilot those in `.github/instructions/` whose names do not end in
  `.instructions.md`. A file that a rule refers to is left alone.
- Roo ignores `.roorules` once `.roo/rules/` has a file, and Codex ignores an AGENTS.md beside an AGENTS.override.md.

A file that another of the repository's tools loads is not flagged.

## Why it matters

The file is in the right folder and looks fine, so everyone believes that the agent knows what it says.

## Example

`memory.md` in an OpenClaw workspace.

## How to fix

Rename or move the file as the finding says, or remove the character.
"""

from collections.abc import Iterator

from recallboard.rules.problem import Problem, RuleContext, quote_lines


def check(context: RuleContext) -> Iterator[Problem]:
    seen: set[tuple[str, tuple[int, int]]] = set()
    for startup in context.memory.startups:
        for tool in startup.every_tool:
            others = (each for each in startup.every_tool if each is not tool)
            loaded = {file.path for other in others for file in (*other.files, *other.conditional)}
            for ignored in tool.ignored:
                document = context.memory.by_path.get(ignored.path)
                if document and ignored.path not in loaded and (ignored.path, ignored.span) not in seen:
                    seen.add((ignored.path, ignored.span))
                    is_entry = any(file.path == ignored.path for file in tool.files)
                    entries = [entry for entry in document.entries if ignored.span[0] <= entry.start <= ignored.span[1]]
                    yield Problem(
                        document,
                        f"The agent never gets this {'entry' if is_entry else 'file'}. {ignored.reason}",
                        ignored.fix,
                        ignored.span,
                        tuple(entry.id for entry in entries[:1] if is_entry),
                        quotes=(quote_lines(document, *ignored.span),) if is_entry or ignored.span[0] > 1 else (),
                        agent=startup.agent,
                        extent=len(entries) / max(1, len(document.entries)) if is_entry else 1.0,
                    )
