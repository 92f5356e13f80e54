"""`recallboard digest`: one week as Markdown."""

from datetime import date, timedelta
from pathlib import Path

import click

from recallboard.cli.options import announced, paths_argument, public_option, settings_options
from recallboard.config import settings_for
from recallboard.config.checks import suggestion
from recallboard.errors import UsageError
from recallboard.formats.digest import digest_markdown
from recallboard.formats.leaks import require_clean
from recallboard.model.metrics import Digest
from recallboard.model.report import Report
from recallboard.model.urls import week_url
from recallboard.pipeline import Run
from recallboard.text.weeks import week_days, week_of


@click.command("digest")
@paths_argument
@click.option(
    "--week",
    metavar="W",
    help="An ISO week such as 2026-W10, a date in it, or `last` for the last full week. Default: the newest.",
)
@click.option("--agent", metavar="ID", help="One agent instead of the team.")
@public_option
@settings_options
def command(
    paths: tuple[Path, ...], week: str | None, agent: str | None, public: bool, as_of: date | None, config: Path | None
) -> None:
    """Print a weekly digest as Markdown."""
    settings = announced(settings_for(paths, config, as_of, public=public))
    wanted = None if week is None else _week(week, settings.today)
    run = Run(paths, settings)
    report = run.published
    ids = [known.id for known in report.memory.agents]
    if agent is not None and agent not in ids:
        raise UsageError(f"--agent: there is no agent {agent!r}{suggestion(agent, ids)}")
    digest = _digest(report, wanted, agent)
    text = digest_markdown(digest, report, settings.site.url if digest in report.digests else None)
    require_clean(run.masker, text.encode(errors="replace"), "the digest")
    click.echo(text, nl=False)


def _week(given: str, today: date) -> str:
    try:
        if given == "last":
            day = today - timedelta(weeks=1)
        else:
            day = week_days(given)[0] if "-W" in given.upper() else date.fromisoformat(given)
    except (ValueError, OverflowError):
        raise UsageError(f"--week: {given!r} is not a week such as 2026-W10, a date, or `last`") from None
    if week_of(day) > week_of(today):
        raise UsageError(f"--week: {week_of(day)} has not begun; this is {week_of(today)}")
    return week_of(day)


def _digest(report: Report, week: str | None, agent: str | None) -> Digest:
    """A week in which nothing was written still has a digest, which says so."""
    today = report.memory.as_of
    by_week = {digest.week: digest for digest in report.digests if digest.agent == agent}
    week = week or max(by_week, default=week_of(today))
    monday, sunday = week_days(week)
    return by_week.get(week) or Digest(agent, week, monday, min(sunday, today), week_url(week, agent))
