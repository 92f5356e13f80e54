"""Turns the published report into pages. Nothing here knows the frame that they go into."""

from recallboard.config.settings import Settings
from recallboard.model.report import Report
from recallboard.site.pages.addresses import Section
from recallboard.site.pages.plan import Page, Plan, encode
from recallboard.site.pages.report_view import ReportView
from recallboard.site.pages.views import (
    agents,
    assets,
    digests,
    documents,
    feeds,
    findings,
    guide,
    knowledge,
    overview,
    promotion,
    review,
    skills,
    sources,
    topics,
)

__all__ = ["Page", "Plan", "Section", "encode", "plan_site"]

_VIEWS = (
    overview,
    knowledge,
    agents,
    findings,
    promotion,
    skills,
    digests,
    topics,
    sources,
    review,
    guide,
    documents,
    feeds,
    assets,
)


def plan_site(report: Report, settings: Settings) -> Plan:
    plan = Plan(ReportView(report, settings))
    for module in _VIEWS:
        module.add_to(plan)
    return plan
