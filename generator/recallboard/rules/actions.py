"""Picks the findings that are most worth doing next."""

from collections import Counter

from recallboard.model.findings import Finding
from recallboard.model.report import Report
from recallboard.model.vocabulary import Severity
from recallboard.rules.ownership import findings_of

_WORTH = {Severity.ERROR: 100.0, Severity.WARNING: 10.0, Severity.NOTE: 1.0}
_URGENT = {"secret": 3.0, "hidden-text": 2.5, "truncated": 2.0, "repeated-mistake": 3.0, "silent-agent": 2.5}
_URGENT |= {"conflict": 2.0, "undistilled": 2.0, "junk-promoted": 1.8, "expired": 1.5, "stale": 1.3}
_SAME_RULE, _SAME_FILE, _SAME_AGENT = 0.02, 0.5, 0.9
"""What a finding keeps of its worth for each one already chosen with the same rule, file or agent."""


def next_actions(report: Report, agent: str | None = None, count: int = 5) -> tuple[Finding, ...]:
    """The weightiest open findings of one agent or of the team, varied in rule and place."""
    findings = [finding for finding in findings_of(report.memory, report.findings, agent) if not finding.silenced]
    chosen: list[Finding] = []
    rules: Counter[str] = Counter()
    paths: Counter[str] = Counter()
    agents: Counter[str] = Counter()

    def worth(finding: Finding) -> float:
        variety = _SAME_RULE ** rules[finding.rule] * _SAME_FILE ** paths[finding.path]
        return _WORTH[finding.severity] * _URGENT.get(finding.rule, 1) * variety * _SAME_AGENT ** agents[finding.agent]

    while findings and len(chosen) < count:
        best = max(findings, key=worth)
        chosen.append(best)
        rules[best.rule] += 1
        paths[best.path] += 1
        agents[best.agent] += 1
        findings = [other for other in findings if other is not best and not (best.entry and other.entry == best.entry)]
    return tuple(sorted(chosen, key=lambda finding: -_WORTH[finding.severity]))
