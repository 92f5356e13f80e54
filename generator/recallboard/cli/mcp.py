"""`recallboard mcp`: the same commands as tools, on standard input and output."""

from datetime import date
from importlib.util import find_spec
from pathlib import Path

import click

from recallboard.cli.options import announced, settings_options
from recallboard.cli.workspace import agent_option, current_workspace, workspace_option
from recallboard.config import settings_for
from recallboard.errors import missing_extra


@click.command("mcp")
@workspace_option
@agent_option
@click.option("--read-only", is_flag=True, help="Leave out the tools that write.")
@settings_options
def command(
    workspace: Path | None, agent: str | None, read_only: bool, as_of: date | None, config: Path | None
) -> None:
    """Serve one workspace to an agent as an MCP server, on standard input and output. Needs the extra `mcp`."""
    if find_spec("mcp") is None:
        raise missing_extra("`recallboard mcp`", "mcp")
    from recallboard.mcp_server import Tools, server

    folder = (workspace or current_workspace()).resolve()
    announced(settings_for([folder], config, as_of))
    tools = Tools(folder, agent, config, as_of)
    tools.open(None, may_be_empty=True)  # A wrong folder or agent is said now, not at the first call.
    server(tools, read_only=read_only).run("stdio")
