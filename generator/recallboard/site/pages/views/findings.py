"""The findings, the scores that follow from them, and a page for each rule."""

from functools import partial

from markupsafe import Markup

from recallboard.model.findings import Finding
from recallboard.model.urls import rule_url
from recallboard.model.vocabulary import DEFAULT_SEVERITY
from recallboard.rules import rule_page
from recallboard.rules.harm import PART_OF
from recallboard.rules.ownership import agents_of
from recallboard.site.pages import addresses
from recallboard.site.pages.addresses import Section
from recallboard.site.pages.grouping import grouped
from recallboard.site.pages.listing import Facet, Listing, Order
from recallboard.site.pages.markdown import render_page
from recallboard.site.pages.plan import Plan, given
from recallboard.site.pages.report_view import ReportView


def add_to(plan: Plan) -> None:
    view = plan.view
    _finding_list(view).add_to(plan, "Findings", Section.FINDINGS, "findings")
    for score in view.report.scores:
        title = f"Health score · {view.name(score.agent)}" if score.agent else "Health score"
        plan.add(addresses.score_url(score.agent), title, Section.FINDINGS, "score", given(score=score))

    by_rule = grouped(view.report.findings, lambda finding: finding.rule)
    severities = DEFAULT_SEVERITY | dict(view.settings.audit.severity)

    def rule_values(rule: str) -> dict[str, object]:
        _, _, explanation = rule_page(rule).partition("\n")
        return {
            "text": Markup(render_page(explanation, top_heading=2)),
            "found": by_rule.get(rule, []),
            "severity": severities[rule],
        }

    rules = given(by_rule=by_rule, by_severity=grouped(severities, severities.__getitem__))
    plan.add(addresses.RULES, "Audit rules", Section.FINDINGS, "rules", rules)
    for rule in severities:
        plan.add(rule_url(rule), rule, Section.FINDINGS, "rule", partial(rule_values, rule))


def _finding_list(view: ReportView) -> Listing[Finding]:
    return Listing(
        addresses.FINDINGS,
        "finding",
        sorted(view.report.findings, key=lambda finding: finding.silenced),
        "most severe",
        [
            Facet("severity", lambda finding: [finding.severity]),
            Facet("rule", lambda finding: [finding.rule]),
            Facet("agent", lambda finding: agents_of(view.memory, finding), view.name),
            Facet("part", lambda finding: [PART_OF[finding.rule]]),
            Facet("state", lambda finding: ["silenced" if finding.silenced else "open"]),
        ],
        [
            Order("most-points", lambda finding: round(100 * finding.points), descending=True),
            Order("file", lambda finding: f"{finding.path} {finding.line}"),
            Order("rule", lambda finding: finding.rule),
        ],
        page_size=25,
    )
