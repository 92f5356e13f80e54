"""Figures per layer, day, week and month."""

from dataclasses import replace

from recallboard.config import Settings
from recallboard.metrics.activity import activity
from recallboard.metrics.changes import weekly_changes
from recallboard.metrics.digests import digests
from recallboard.metrics.layers import layer_metrics
from recallboard.metrics.months import month_reviews
from recallboard.metrics.trend import trend
from recallboard.model.history import History
from recallboard.model.report import Report

__all__ = ["measure"]


def measure(report: Report, history: History, settings: Settings) -> Report:
    """Add the figures to a report."""
    memory = report.memory
    points = trend(report, history.memories, settings)
    report = replace(report, layers=layer_metrics(memory), activity=activity(memory), trend=points)
    changes = weekly_changes(memory, history.kept, history.removals)
    report = replace(report, digests=digests(report, changes, history.deleted_skills))
    return replace(report, months=month_reviews(report))
