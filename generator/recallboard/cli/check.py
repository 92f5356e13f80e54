"""`recallboard check`: audit without a site."""

from datetime import date
from pathlib import Path

import click

from recallboard.cli.options import paths_argument, settings_for, settings_options
from recallboard.export.report_json import report_json
from recallboard.model.vocabulary import Severity
from recallboard.pipeline import Run
from recallboard.text.terminal import printable


@click.command("check")
@paths_argument
@click.option("--format", "form", type=click.Choice(["text", "json"]), default="text")
@settings_options
def command(paths: tuple[Path, ...], form: str, as_of: date | None, config: Path | None) -> None:
    """Audit memory without building a site."""
    report = Run(paths, settings_for(paths, config, as_of), history=form == "json").published
    findings = [finding for finding in report.findings if not finding.silenced]
    if form == "json":
        click.echo(report_json(report), nl=False)
    else:
        for finding in findings:
            click.echo(printable(f"{finding.path}:{finding.line}: {finding.rule} {finding.message}"))
    if any(finding.severity is Severity.ERROR for finding in findings):
        click.get_current_context().exit(1)
