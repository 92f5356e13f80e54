"""`recallboard init`: start a workspace, or give one a CI workflow."""

import os
from datetime import date
from pathlib import Path

import click

from recallboard.cli.options import announced, settings_options
from recallboard.cli.workspace import agent_option, say
from recallboard.config import settings_for
from recallboard.edit.hooks import install_hook
from recallboard.edit.open_workspace import OpenWorkspace
from recallboard.edit.starting import create, methods, start
from recallboard.errors import UsageError
from recallboard.formats.workflows import WORKFLOW_PATHS, workflow_advice, workflow_files

_DEFAULT_METHOD = "fenglei"
_GITLAB_INCLUDE = ".gitlab/recallboard.yml"


@click.command("init")
@click.argument("folder", metavar="[DIR]", type=click.Path(path_type=Path, file_okay=False), default=".")
@click.option(
    "--method", type=click.Choice(list(methods())), help=f"The way to keep memory. Default: {_DEFAULT_METHOD}."
)
@click.option("--ci", type=click.Choice(list(WORKFLOW_PATHS)), help="Write a workflow that checks and publishes it.")
@click.option("--source", metavar="SPEC", help="Where the workflow installs Recallboard from: a git URL or a wheel.")
@click.option("--pages", is_flag=True, help="Publish to Pages, which is usually public, instead of as an artifact.")
@click.option("--hooks", is_flag=True, help="Have Claude Code run `recallboard brief --missing` when a session starts.")
@agent_option
@settings_options
def command(
    folder: Path,
    method: str | None,
    ci: str | None,
    source: str | None,
    pages: bool,
    hooks: bool,
    agent: str | None,
    as_of: date | None,
    config: Path | None,
) -> None:
    """Write a method's starter files and an agent skill into DIR. Nothing is ever overwritten.

    With --ci or --hooks and no --method, a folder that already holds memory gets only those.
    """
    if not ci and (source or pages):
        raise UsageError("--source and --pages describe a workflow; add --ci github or --ci gitlab")
    settings = announced(settings_for([folder], config, as_of))
    real = Path(os.path.realpath(folder))
    top = next((above for above in (real, *real.parents) if (above / ".git").exists()), real)
    workflows = workflow_files(ci, source, pages, real.relative_to(top).as_posix()) if ci else {}
    folder.mkdir(parents=True, exist_ok=True)
    opened = OpenWorkspace(folder, settings, agent, may_be_empty=True)
    has_memory = bool(opened.workspace.files)
    if hooks:
        say("\n".join(install_hook(opened)))
        opened = opened.again()  # A folder that was empty is now a Claude Code project.
    if method or not (ci or hooks) or not has_memory:
        for line in start(opened, method or _DEFAULT_METHOD):
            say(line)
    if ci:
        _add_workflows(top, workflows)
        for line in workflow_advice(ci, source, pages):
            say(line)


def _add_workflows(top: Path, workflows: dict[str, str]) -> None:
    """GitLab has one pipeline file, so a project's own is asked to include ours."""
    for path, text in workflows.items():
        place = top / path
        is_foreign = place.is_file() and b"recallboard build" not in place.read_bytes()
        is_included = is_foreign and path == WORKFLOW_PATHS["gitlab"]
        say(create(top, {top / _GITLAB_INCLUDE if is_included else place: text})[0])
        if is_included:
            say(f"Add this line to {path}: include: {{local: {_GITLAB_INCLUDE}}}")
