"""Picks the findings that are most worth doing next."""

from recallboard.model.document import DateSource
from recallboard.model.findings import Finding
from recallboard.model.memory import Memory
from recallboard.model.report import Report
from recallboard.model.vocabulary import Severity
from recallboard.rules.harm import PART_OF, harm
from recallboard.rules.ownership import findings_of

_WORTHWHILE_POINTS = 2.0


def next_actions(report: Report, agent: str | None = None, count: int = 5) -> tuple[Finding, ...]:
    """The worst open finding of each rule that matters, for one agent or the team, the most harmful first.

    Errors and warnings matter. Notes do where those of one rule cost two points between them.
    """
    by_rule: dict[str, list[Finding]] = {}
    for finding in findings_of(report.memory, report.findings, agent):
        if not finding.silenced and not _asks_for_a_known_date(report.memory, finding):
            by_rule.setdefault(finding.rule, []).append(finding)
    worst = [
        first
        for findings in by_rule.values()
        if (first := max(findings, key=urgency)).severity is not Severity.NOTE
        or sum(finding.points for finding in findings) >= _WORTHWHILE_POINTS
    ]
    chosen: dict[str, Finding] = {}
    for finding in sorted(worst, key=urgency, reverse=True):
        chosen.setdefault(finding.entry or finding.fingerprint, finding)
    return tuple(chosen.values())[:count]


def urgency(finding: Finding) -> tuple[bool, bool, bool, float, float]:
    is_minor = finding.severity is Severity.NOTE
    is_unsafe = PART_OF[finding.rule] == "Safety"
    return not is_minor, is_unsafe, finding.severity is Severity.ERROR, harm(finding), finding.points


def _asks_for_a_known_date(memory: Memory, finding: Finding) -> bool:
    if finding.rule != "gate-timely":
        return False
    entries = (memory.entry_by_id.get(entry or "") for entry in finding.entries or (finding.entry,))
    return all(entry and entry.dated and entry.dated.source is DateSource.GIT for entry in entries)
