"""The figures at the end of each past week, from the same audit as today's."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from datetime import date

from recallboard.audit import audit, score
from recallboard.config import Settings
from recallboard.metrics.layers import owners, pass_rate
from recallboard.model.findings import Score
from recallboard.model.memory import Memory
from recallboard.model.metrics import TrendPoint
from recallboard.model.promotion import Promotion
from recallboard.model.report import Report
from recallboard.model.vocabulary import CURATED, Layer
from recallboard.text.weeks import week_of


def trend(report: Report, past: Iterable[tuple[date, Memory | None]], settings: Settings) -> tuple[TrendPoint, ...]:
    agents = owners(report.memory)
    points: list[TrendPoint] = []
    for day, memory in past:
        known = {}
        if memory is not None:
            findings = audit(memory, _known_by(report.promotion, memory), settings)
            known = {point.agent: point for point in _points(memory, score(memory, findings, settings))}
        points += (known.get(agent) or TrendPoint(agent, week_of(day), day) for agent in agents)
    return (*points, *_points(report.memory, report.scores))


def _points(memory: Memory, scores: Sequence[Score]) -> Iterator[TrendPoint]:
    for result in scores:
        agent = result.agent
        documents = memory.of(agent)
        staleness = [memory.is_stale(document) for document in documents]
        startups = (startup for startup in memory.startups if agent in (None, startup.agent))
        yield TrendPoint(
            agent=agent,
            week=week_of(memory.as_of),
            day=memory.as_of,
            score=result.value,
            gate_pass_rate=pass_rate(document for document in documents if document.layer in CURATED),
            stale=None if None in staleness and True not in staleness else staleness.count(True),
            longterm_tokens=sum(document.tokens for document in documents if document.layer is Layer.LONGTERM),
            startup_tokens=sum(file.tokens for startup in startups for file in startup.files),
        )


def _known_by(promotion: Promotion, memory: Memory) -> Promotion:
    """Today's patterns and recurrences, less what had not happened yet."""
    day = memory.as_of
    candidates = []
    for candidate in promotion.candidates:
        timeline = tuple(seen for seen in candidate.timeline if seen <= day)
        if len(timeline) >= 2:
            lineage = tuple(step for step in candidate.lineage if step.day and step.day <= day)
            candidates.append(
                replace(
                    candidate,
                    timeline=timeline,
                    days=len(timeline),
                    lineage=lineage,
                    covered_by=candidate.covered_by if candidate.covered_by in memory.by_path else None,
                    promoted_on=candidate.promoted_on if lineage else None,
                )
            )
    rules = (
        replace(rule, recurrences=tuple(quote for quote in rule.recurrences if quote.day and quote.day <= day))
        for rule in promotion.rules
        if rule.written and rule.written <= day and rule.path in memory.by_path
    )
    return Promotion(candidates=tuple(candidates), rules=tuple(rules))
