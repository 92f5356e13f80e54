"""The `recallboard` command: finds the subcommand and turns failures into exit codes."""

import os
import sys
from importlib import import_module
from io import TextIOWrapper
from typing import Any, cast

import click

from recallboard.errors import INTERRUPTED, RecallboardError
from recallboard.text.terminal import printable
from recallboard.version import __version__

COMMANDS = (
    "build",
    "serve",
    "check",
    "explain",
    "digest",
    "init",
    "note",
    "recall",
    "brief",
    "review",
    "promote",
    "tidy",
    "share",
    "mcp",
    "forget",
    "confirm",
    "dismiss",
)


class Commands(click.Group):
    """Imports only the command that runs, so that the quick ones never load MkDocs."""

    def list_commands(self, ctx: click.Context) -> list[str]:
        return list(COMMANDS)

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        if cmd_name not in COMMANDS:
            return None
        return cast(click.Command, import_module(f"recallboard.cli.{cmd_name}").command)

    def invoke(self, ctx: click.Context) -> Any:
        try:
            return super().invoke(ctx)
        except RecallboardError as error:
            _fail(ctx, str(error), error.exit_code)
        except click.UsageError as error:
            _fail(ctx, error.format_message(), error.exit_code)
        except KeyboardInterrupt:
            _fail(ctx, "interrupted", INTERRUPTED)
        except BrokenPipeError:
            # The reader left, as `head` does. Without this, Python complains again while it flushes at exit.
            os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
            ctx.exit(RecallboardError.exit_code)
        except OSError as error:
            place = f"{error.filename}: " if error.filename else ""
            _fail(ctx, f"{place}{error.strerror or error}", RecallboardError.exit_code)
        except MemoryError:
            _fail(ctx, "out of memory", RecallboardError.exit_code)


def _fail(ctx: click.Context, message: str, code: int) -> None:
    for line in message.split("\n"):
        click.echo(f"recallboard: {printable(line)}", err=True)
    ctx.exit(code)


@click.group(cls=Commands, context_settings={"help_option_names": ["-h", "--help"], "max_content_width": 110})
@click.version_option(__version__, prog_name="recallboard", message="%(prog)s %(version)s")
def main() -> None:
    """Audit the Markdown memory of AI agents, and publish it as a static site."""
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, TextIOWrapper):
            stream.reconfigure(encoding="utf-8", errors="replace")
