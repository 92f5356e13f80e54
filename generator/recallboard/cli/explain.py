"""`recallboard explain`: a rule's page."""

from datetime import date
from pathlib import Path

import click

from recallboard.cli.options import settings_options
from recallboard.model.vocabulary import DEFAULT_SEVERITY
from recallboard.rules import rule_page, rule_summary


@click.command("explain")
@click.argument("rule", required=False)
@settings_options
def command(rule: str | None, as_of: date | None, config: Path | None) -> None:
    """Print a rule's page as Markdown. With no RULE, list the rules."""
    if rule is not None:
        click.echo(rule_page(rule), nl=False)
        return
    for name, severity in DEFAULT_SEVERITY.items():
        click.echo(f"- `{name}` ({severity}): {rule_summary(name)}")
