"""`recallboard check`: audit without a site."""

import os
import sys
from dataclasses import replace
from datetime import date
from pathlib import Path

import click

from recallboard.cli.options import announced, paths_argument, public_option, settings_options
from recallboard.cli.progress import progress_line
from recallboard.config import settings_for
from recallboard.errors import UsageError
from recallboard.formats.annotations import check_annotations
from recallboard.formats.baseline import read_baseline, write_baseline
from recallboard.formats.difference import difference
from recallboard.formats.judgement import FAIL_ON, Judgement, Policy, judge
from recallboard.formats.leaks import require_clean
from recallboard.formats.markdown import check_markdown
from recallboard.formats.places import repository_paths, within_repository
from recallboard.formats.report_json import report_json
from recallboard.formats.sarif import check_sarif
from recallboard.formats.text import check_text
from recallboard.model.vocabulary import DEFAULT_SEVERITY
from recallboard.pipeline import Run
from recallboard.rules.catalogue import rules_named
from recallboard.text.counting import count
from recallboard.text.terminal import printable

FORMATS = ("text", "json", "sarif", "github", "markdown")
_FILE = click.Path(path_type=Path)


def _rules(context: click.Context, option: click.Parameter, values: tuple[str, ...]) -> frozenset[str]:
    try:
        return rules_named(values)
    except UsageError as error:
        raise click.BadParameter(str(error)) from None


@click.command("check")
@paths_argument
@click.option(
    "--format", "form", type=click.Choice(FORMATS), default="text", show_default=True, help="`json` is the report."
)
@click.option("--select", metavar="RULES", multiple=True, callback=_rules, help="Only these rules, comma-separated.")
@click.option("--ignore", metavar="RULES", multiple=True, callback=_rules, help="Leave out these rules.")
@click.option(
    "--fail-on",
    type=click.Choice(tuple(FAIL_ON)),
    default="error",
    show_default=True,
    help="Exit 1 for findings at or above this severity.",
)
@click.option("--min-score", metavar="N", type=click.IntRange(0, 100), help="Exit 1 if the team's score is lower.")
@click.option("--since", metavar="REF", help="Fail only for what is new since this commit.")
@click.option("--baseline", metavar="FILE", type=_FILE, help="Fail only for what is not in this file.")
@click.option("--write-baseline", "new_baseline", metavar="FILE", type=_FILE, help="Accept today's findings; exit 0.")
@public_option
@settings_options
def command(
    paths: tuple[Path, ...],
    form: str,
    select: frozenset[str],
    ignore: frozenset[str],
    fail_on: str,
    min_score: int | None,
    since: str | None,
    baseline: Path | None,
    new_baseline: Path | None,
    public: bool,
    as_of: date | None,
    config: Path | None,
) -> None:
    """Audit memory without building a site."""
    if new_baseline and (baseline or since is not None):
        raise UsageError("--write-baseline accepts every finding, so it cannot go with --baseline or --since")
    settings = announced(settings_for(paths, config, as_of, public=public))
    # A rule that is asked for by name runs even if the settings ignore it.
    ignored = tuple(rule for rule in settings.audit.ignore if rule not in select)
    settings = replace(settings, audit=replace(settings.audit, ignore=ignored))
    policy = Policy((select or frozenset(DEFAULT_SEVERITY)) - ignore, fail_on, min_score)
    accepted = read_baseline(baseline) if baseline else None

    with progress_line() as show:
        run = Run(paths, settings, history=form == "json", progress=show)
        if new_baseline:
            findings = judge(run, policy).new
            write_baseline(new_baseline, findings, run.published.memory.as_of)
            accepted, policy = read_baseline(new_baseline), replace(policy, min_score=None)
        past = None if since is None else _run_at(since, run)
        judgement = judge(run, policy, accepted, past)
        output = _rendered(form, judgement, run, past, since or "").encode(errors="replace")
    require_clean(run.masker, output, "the output")
    click.echo(output, nl=False)
    if new_baseline:
        click.echo(printable(f"Wrote {count(len(judgement.known), 'finding')} to {new_baseline}."), err=True)
    if not judgement.passed:
        click.get_current_context().exit(1)


def _run_at(ref: str, now: Run) -> Run | None:
    """None before a repository's first commit, where everything is new."""
    _ = now.published  # First, so that the past reuses its work on unchanged files.
    past = Run(now.paths, now.settings, history=False, ref=ref, previous=now)
    try:
        _ = past.workspace
    except UsageError:
        if ref != "HEAD" or any(within_repository(path) is None for path in now.paths):
            raise
        return None
    return past


def _rendered(form: str, judgement: Judgement, run: Run, past: Run | None, ref: str) -> str:
    match form:
        case "json":
            return report_json(judgement.report, judgement.comparison())
        case "sarif":
            return check_sarif(judgement, repository_paths(run))
        case "github":
            return check_annotations(judgement, repository_paths(run))
        case "markdown":
            return check_markdown(judgement, difference(past, run) if past else None, ref)
    terminal = sys.stdout.isatty() and os.environ.get("TERM") != "dumb"
    return check_text(judgement, colour=terminal and not os.environ.get("NO_COLOR"))
