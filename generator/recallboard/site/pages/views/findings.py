"""The findings, the scores that follow from them, and a page for each rule."""

from functools import partial

from markupsafe import Markup

from recallboard.model.findings import Finding
from recallboard.model.urls import rule_url
from recallboard.model.vocabulary import DEFAULT_SEVERITY
from recallboard.rules import rule_page
from recallboard.rules.ownership import agents_of
from recallboard.site.pages import addresses
from recallboard.site.pages.addresses import Section
from recallboard.site.pages.grouping import by_cause, grouped
from recallboard.site.pages.listing import Facet, Listing, Order
from recallboard.site.pages.markdown import render_page
from recallboard.site.pages.plan import Plan, given
from recallboard.site.pages.report_view import ReportView

Group = list[Finding]
"""One finding, or all the gate findings of one entry with the most severe first."""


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


def _finding_list(view: ReportView) -> Listing[Group]:
    part_of = {cost: part.name for score in view.report.scores for part in score.parts for cost in part.findings}

    def parts(group: Group) -> list[str]:
        return [part_of[finding.fingerprint] for finding in group if finding.fingerprint in part_of][:1]

    return Listing(
        addresses.FINDINGS,
        "finding",
        by_cause(view.report.findings),
        "most severe",
        [
            Facet("severity", lambda group: [finding.severity for finding in group]),
            Facet("rule", lambda group: [finding.rule for finding in group]),
            Facet("agent", lambda group: agents_of(view.memory, group[0]), view.name),
            Facet("part", parts),
            Facet("state", lambda group: ["silenced" if group[0].silenced else "open"]),
        ],
        [Order("file", lambda group: f"{group[0].path} {group[0].line}"), Order("rule", lambda group: group[0].rule)],
        page_size=25,
    )
