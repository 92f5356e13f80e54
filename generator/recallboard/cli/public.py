"""The option that every publishing command takes."""

import click

public_option = click.option(
    "--public", is_flag=True, help="Also mask personal details, and show deleted text as counts only."
)
