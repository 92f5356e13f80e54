"""Runs the rules and turns their problems into findings."""

import shlex
from collections import Counter
from collections.abc import Iterator, Mapping

from recallboard.config import Settings
from recallboard.model.document import Entry
from recallboard.model.findings import BY_REVIEW, BY_WORDS, Finding
from recallboard.model.memory import Memory
from recallboard.model.promotion import Promotion
from recallboard.model.urls import short_hash
from recallboard.model.vocabulary import DEFAULT_SEVERITY, Severity
from recallboard.rules.catalogue import rule_check
from recallboard.rules.problem import Problem, RuleContext
from recallboard.rules.silencing import Silencer

_RANK = {severity: rank for rank, severity in enumerate(Severity)}
_FINGERPRINT_LENGTH = 16

_LEAVING = ("junk-promoted", "expired")
_EXPLAINED_BY = {
    "gate-reusable": (*_LEAVING, "story-not-rule"),
    "gate-conclusion": (*_LEAVING, "story-not-rule"),
    "gate-boundaries": _LEAVING,
    "gate-retrievable": _LEAVING,
    "gate-timely": _LEAVING,
    "duplicate": (*_LEAVING, "done-in-state"),
    "expired": ("done-in-state",),
    "relative-date": _LEAVING,
}
"""One cause is one finding: a rule keeps quiet about an entry that one of these reports as a whole."""


def audit(memory: Memory, promotion: Promotion, settings: Settings) -> tuple[Finding, ...]:
    """Every finding, the most severe first and then by place."""
    context = RuleContext(memory, promotion, settings.audit)
    problems = {rule: list(rule_check(rule)(context)) for rule in DEFAULT_SEVERITY if rule not in settings.audit.ignore}
    silencer = Silencer(settings.audit.silence)
    findings = [
        finding for rule in problems for finding in _findings(rule, _unexplained(rule, problems), context, silencer)
    ]
    findings.sort(key=lambda finding: (_RANK[finding.severity], finding.path, finding.line, finding.rule))
    return tuple(findings)


def _unexplained(rule: str, problems: Mapping[str, list[Problem]]) -> list[Problem]:
    causes = (cause for other in _EXPLAINED_BY.get(rule, ()) for cause in problems.get(other, ()))
    explained = {entry.id for cause in causes for entry in cause.entries or _whole_entry(cause)}
    return [problem for problem in problems[rule] if not (problem.entry and problem.entry.id in explained)]


def _whole_entry(problem: Problem) -> tuple[Entry, ...]:
    entry = problem.entry
    return (entry,) if entry and problem.span == (entry.start, entry.end) else ()


def _findings(rule: str, problems: list[Problem], context: RuleContext, silencer: Silencer) -> Iterator[Finding]:
    seen: Counter[tuple[str, ...]] = Counter()
    for problem in problems:
        agent = problem.agent or problem.document.agents[0]
        identity = (rule, agent if problem.about_agent else problem.document.key, *problem.identity)
        parts = sorted({short_hash(*identity, part, length=_FINGERPRINT_LENGTH) for part in problem.parts})
        whole = (*identity, *parts)
        seen[whole] += 1
        fingerprint = short_hash(*whole, seen[whole], length=_FINGERPRINT_LENGTH)
        silenced_by = silencer.source(rule, problem, fingerprint)
        yield Finding(
            rule=rule,
            severity=context.settings.severity.get(rule) or problem.severity or DEFAULT_SEVERITY[rule],
            path=problem.document.path,
            line=problem.span[0],
            end_line=problem.span[1],
            agent=agent,
            message=problem.message,
            fix=problem.fix,
            fingerprint=fingerprint,
            silenced=bool(silenced_by),
            silenced_by=silenced_by,
            quotes=problem.quotes,
            entry=problem.entry.id if problem.entry else None,
            command=_command(rule, problem, agent if len(context.memory.agents) > 1 else None),
            by_time=problem.by_time,
            parts=tuple(parts),
            entries=tuple(entry.id for entry in problem.entries),
            extent=problem.extent,
            judged_by=problem.judged_by or _gate_judged_by(rule, problem),
            renamed=problem.renamed,
            other_entry=problem.other_entry,
            lost_entries=problem.lost_entries,
        )


def _gate_judged_by(rule: str, problem: Problem) -> str:
    if not rule.startswith("gate-") or rule == "gate-timely":
        return ""
    entries = problem.entries or filter(None, [problem.entry])
    verdicts = (one for entry in entries for one in entry.assessment.verdicts if rule == f"gate-{one.gate}")
    return BY_REVIEW if all(verdict.reviewer for verdict in verdicts) else BY_WORDS


def _command(rule: str, problem: Problem, agent: str | None) -> str:
    if not problem.command:
        return problem.shell_command or f"recallboard explain {rule}"
    return shlex.join(("recallboard", *problem.command, *(("--agent", agent) if agent else ())))
