"""Tells whether a write would keep an agent from loading its memory whole."""

from collections.abc import Iterator, Sequence

from recallboard.edit.open_workspace import OpenWorkspace
from recallboard.model.vocabulary import Layer, Role
from recallboard.model.workspace import LoadedFile, SourceFile
from recallboard.text.tokens import estimate_tokens
from recallboard.workspace.startups import read_startups

_MAKE_ROOM = "Make room with `recallboard tidy`, or move detail into a topic file."


def overflows(opened: OpenWorkspace, edited: Sequence[SourceFile]) -> list[str]:
    """Replays each owner's start-up with the edited files, since one file can also crowd out a later one."""
    paths = {file.path for file in edited}
    files = [*(file for file in opened.workspace.files if file.path not in paths), *edited]
    owners = [agent for agent in opened.workspace.agents if any(agent.id in file.agents for file in edited)]
    cut_before = {file.path for startup in opened.workspace.startups for file in startup.files if _excess(file, "")}
    problems = [
        f"{opened.run.masker.clean(file.path)} would be past its load limit: {excess} {_MAKE_ROOM}"
        for startup in read_startups(owners, files, opened.settings, opened.today)
        for file in startup.files
        if (file.path in paths or file.path not in cut_before) and (excess := _excess(file, startup.unit))
    ]
    return list(dict.fromkeys([*problems, *_long_mistakes(opened, edited)]))


def _excess(file: LoadedFile, unit: str) -> str:
    if file.limit and file.size > file.limit:
        return f"it would have {file.size:,} {unit}, of {file.limit:,} allowed."
    if file.line_limit and file.lines > file.line_limit:
        return f"it would have {file.lines:,} lines, of {file.line_limit:,} allowed."
    return f"only {file.loaded:,} of its {file.size:,} {unit} would fit in the start-up total." if file.cut else ""


def _long_mistakes(opened: OpenWorkspace, edited: Sequence[SourceFile]) -> Iterator[str]:
    budget = opened.settings.audit.mistakes_tokens
    for file in edited:
        if file.layer is Layer.MISTAKES and file.role is Role.NOTE and (size := estimate_tokens(file.text)) > budget:
            yield (
                f"{opened.run.masker.clean(file.path)} would be past its load limit: it would have about {size:,} "
                f"tokens, of {budget:,} allowed. {_MAKE_ROOM}"
            )
