"""Figures per layer, day, week and month."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace
from datetime import date

from recallboard.config import Settings
from recallboard.metrics.activity import activity
from recallboard.metrics.changes import weekly_changes
from recallboard.metrics.digests import digests
from recallboard.metrics.layers import layer_metrics
from recallboard.metrics.months import month_reviews
from recallboard.metrics.trend import trend
from recallboard.model.document import Document
from recallboard.model.memory import Memory
from recallboard.model.report import Report

__all__ = ["measure"]


def measure(
    report: Report,
    past: Iterable[tuple[date, Memory | None]],
    curated: Mapping[date, Sequence[Document]],
    settings: Settings,
) -> Report:
    """Add the figures to a report. `past` and `curated` hold memory as it stood on earlier Sundays."""
    memory = report.memory
    report = replace(
        report, layers=layer_metrics(memory), activity=activity(memory), trend=trend(report, past, settings)
    )
    report = replace(report, digests=digests(report, weekly_changes(memory, curated)))
    return replace(report, months=month_reviews(report))
