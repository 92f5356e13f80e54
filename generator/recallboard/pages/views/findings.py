"""The findings, the scores that follow from them, and a page for each rule."""

from functools import partial

from markupsafe import Markup

from recallboard.audit import rule_page
from recallboard.audit.ownership import agents_of
from recallboard.model.findings import Finding
from recallboard.model.urls import rule_url
from recallboard.model.vocabulary import DEFAULT_SEVERITY
from recallboard.pages import addresses
from recallboard.pages.addresses import Section
from recallboard.pages.board import Board
from recallboard.pages.grouping import by_cause, grouped
from recallboard.pages.listing import Facet, Listing, Order
from recallboard.pages.markdown import render_page
from recallboard.pages.plan import Plan, given

Group = list[Finding]
"""One finding, or all the gate findings of one entry with the most severe first."""


def add_to(plan: Plan) -> None:
    board = plan.board
    _finding_list(board).add_to(plan, "Findings", Section.FINDINGS, "findings")
    for score in board.report.scores:
        title = f"Health score · {board.name(score.agent)}" if score.agent else "Health score"
        plan.add(addresses.score_url(score.agent), title, Section.FINDINGS, "score", given(score=score))

    by_rule = grouped(board.report.findings, lambda finding: finding.rule)
    severities = DEFAULT_SEVERITY | dict(board.settings.audit.severity)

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


def _finding_list(board: Board) -> Listing[Group]:
    part_of = {cost: part.name for score in board.report.scores for part in score.parts for cost in part.findings}

    def parts(group: Group) -> list[str]:
        return [part_of[finding.fingerprint] for finding in group if finding.fingerprint in part_of][:1]

    return Listing(
        addresses.FINDINGS,
        "finding",
        by_cause(board.report.findings),
        "most severe",
        [
            Facet("severity", lambda group: [finding.severity for finding in group]),
            Facet("rule", lambda group: [finding.rule for finding in group]),
            Facet("agent", lambda group: agents_of(board.memory, group[0]), board.name),
            Facet("part", parts),
            Facet("state", lambda group: ["silenced" if group[0].silenced else "open"]),
        ],
        [Order("file", lambda group: f"{group[0].path} {group[0].line}"), Order("rule", lambda group: group[0].rule)],
        page_size=25,
    )
